"""The board's file has changed under a running game."""

from dataclasses import replace

from pidice.dialogue.game_in_file import holds_same_moves, on_offer
from pidice.dialogue.menu.questions import Asking, Outcome, confirm
from pidice.dialogue.next_game import same_again
from pidice.dialogue.table import Table
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.race.menu.corrections import replay
from pidice.games.race.menu.pick_jump import refused
from pidice.games.race.rules.corrections import landings
from pidice.games.race.rules.edits import changed_squares


def newer_board(table: Table, about: int) -> Asking[Outcome]:
    narrator, record, board = table.narrator, table.record, on_offer(table)
    say = narrator.say
    if board is None or not (yield from confirm(narrator, say("newer.changed") + say("newer.use"))):
        return Outcome(then=Topic("menu"))
    if not (record.has_begun and holds_same_moves(board, record.game.board)):
        prompt = say("newer.needs_new_game") + say("new.sure")
        if record.has_begun and not (yield from confirm(narrator, prompt)):
            return refused(narrator)
        return Outcome(new_game=same_again(table))

    # As in a correction, a peg whose last move ended on a changed square follows the change.
    changed = changed_squares(board, record.game.board)
    afresh = {
        n: record.moves[n].claimed
        for n in record.last_moves().values()
        if changed.intersection(landings(board, record.moves[n]))
    }
    outcome = replay(table, afresh, race=record.race.with_file(table.shelf[record.board_ref]))
    news = outcome.say if afresh else ()
    return replace(outcome, say=pages(say("newer.done")) + news) if outcome.action else outcome
