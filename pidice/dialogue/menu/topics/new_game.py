"""Starting another game."""

from dataclasses import replace

from pidice.dialogue.menu.pick_game import pick_board, pick_players, pick_way, seated
from pidice.dialogue.menu.questions import Asking, Outcome, choose, choose_key, confirm
from pidice.dialogue.next_game import begin, board_for, changed_game, same_again
from pidice.dialogue.orders import Reload
from pidice.dialogue.table import Table
from pidice.engine.actions import DiceChosen
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.dice.menu import pick_dice


def new_game(in_use: Table) -> Asking[Outcome]:
    table, is_just_a_die = in_use.after(DiceChosen(None)), not in_use.record.way.is_a_race
    narrator, settings = table.narrator, table.settings
    changed, was_a_race = changed_game(table), table.record.way.is_a_race
    keys = (
        ["changed"] * bool(changed) + ["same"] * was_a_race + ["players", "board", "order", "die"]
    )
    options = [(narrator.say(f"new.{key}"), key) for key in keys]
    if not is_just_a_die and narrator.board.is_grid:
        options.insert(keys.index("same") + 1, (narrator.say("find.title"), "find"))
    what = yield from choose(narrator, narrator.say("new.what"), options, order=Reload(True))
    if what == "find":
        return Outcome(pages(narrator.say("find.intro")), then=Topic("find"), by_chance=True)
    if what == "die":
        return (yield from pick_dice(in_use))
    # Before the other questions, so that "No" throws no answers away.
    sure = narrator.say("dice.waiting") * is_just_a_die + narrator.say("new.sure")
    if table.record.is_in_progress and not (yield from confirm(narrator, sure)):
        return Outcome(pages(narrator.say("refuse.unchanged")))

    # A die that the first release saved has no board or players, so the settings supply them.
    base = changed if changed and (what == "changed" or not was_a_race) else table.record
    ref, players, clockwise, way = base.board_ref, base.players, base.game.clockwise, base.way
    if not was_a_race and what in ("changed", "players", "order"):
        way = yield from pick_way(narrator, board_for(table, ref))
    match what:
        case "players":
            known = settings.players + players + settings.others
            players = yield from pick_players(narrator, board_for(table, ref), known)
            settings = seated(table, players)
        case "board":
            ref = yield from pick_board(table, narrator, "setup.which_board")
            way = yield from pick_way(narrator, table.shelf[ref])
            settings = replace(settings, board=ref)
        case "order":
            turns = ("clockwise", "anticlockwise")
            clockwise = (yield from choose_key(narrator, "new", "which_way", turns)) == "clockwise"
    record = same_again(table) if what == "same" else begin(table, ref, players, clockwise, way)
    return Outcome(new_game=record, settings=settings)
