"""The menu's own items. The first is harmless, and none is offered while it has no use."""

from pidice.dialogue.game_in_file import on_offer
from pidice.dialogue.menu.questions import Asking, Outcome, choose_key
from pidice.dialogue.menu.topics import going_back, just_a_die
from pidice.dialogue.menu.topics.new_game import new_game
from pidice.dialogue.menu.topics.preferences import preferences
from pidice.dialogue.menu.topics.scores import tell_scores
from pidice.dialogue.menu.topics.stopping import switch_off
from pidice.dialogue.next_game import play_again
from pidice.dialogue.table import Table
from pidice.engine.actions import Corrected, Paused
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.race.rules.moves import play_on
from pidice.games.race.speech.turns import tell_skipped

_TOPICS = {
    "newer_board": "newer board",
    "different": "different",
    "claim": "claim",
    "teach": "count up",
}


def main_menu(table: Table, win_untold: int) -> Asking[Outcome]:
    match key := (
        yield from choose_key(table.narrator, "menu", "title", _items(table, win_untold))
    ):
        case "where":
            return Outcome(where=True)
        case "play_again":
            return Outcome(new_game=play_again(table))
        case "play_on":
            move = play_on(table.record.game, table.record.moves[-1])
            action = Corrected(len(table.record.moves) - 1, (move,))
            return Outcome(pages(tell_skipped(table.narrator, move)), action)
        case "undo":
            return (yield from going_back.undo(table))
        case "further":
            return (yield from going_back.go_further_back(table))
        case "redo":
            return (yield from going_back.put_back(table))
        case "repeat":
            return Outcome(repeat=True)
        case "new_game":
            return (yield from new_game(table))
        case "back_to_game":
            return just_a_die.back_to_game(table)
        case "other_dice":
            return (yield from just_a_die.pick_dice(table))
        case "settings":
            return (yield from preferences(table))
        case "pause":
            return Outcome(action=Paused(True))
        case "scores":
            return Outcome(tell_scores(table), then=Topic("scores"))
        case "off":
            return (yield from switch_off(table))
    return Outcome(then=Topic(_TOPICS[key]))


def _items(table: Table, win_untold: int) -> list[str]:
    saved, record, own = table.saved, table.record, table.record.way.menu
    is_over = record.is_over and not win_untold
    offered = {
        "where": "where" in own,
        "play_on": is_over and record.game.position.can_play_on,
        "play_again": is_over,
        "newer_board": bool(on_offer(table)),
        "undo": "undo" in own,
        "further": "undo" in own and len(record.moves) > 1,
        "redo": bool(record.undone),
        "teach": "different" in own and record.game.board.learning and not record.is_in_progress,
        "different": "different" in own,
        "claim": "claim" in own,
        "repeat": True,
        "back_to_game": bool(saved and saved.dice and saved.way.is_a_race),
        "other_dice": not record.way.is_a_race,
        "new_game": True,
        "settings": True,
        "pause": record.is_in_progress,
        "scores": bool(record.earlier_scores if win_untold else record.scores),
        "off": True,
    }
    keys = [key for key, holds in offered.items() if holds]
    if offered["play_on"] and len(record.players) == 2:  # second place is settled already
        keys[1:3] = "play_again", "play_on"
    return keys
