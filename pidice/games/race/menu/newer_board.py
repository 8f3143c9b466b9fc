"""The board's file has changed under a running game."""

from dataclasses import replace

from pidice.dialogue.game_in_file import on_offer
from pidice.dialogue.next_game import same_again
from pidice.dialogue.questions import Asking, Outcome, confirm, refused
from pidice.engine.beats import pages
from pidice.games.race.menu.corrections import replay
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.race import Race
from pidice.games.race.rules.corrections import landings
from pidice.games.race.rules.edits import changed_squares


def newer_board(table: RaceTable, about: int) -> Asking[Outcome]:
    narrator, newer = table.narrator, on_offer(table.whole)
    say = narrator.say
    if not isinstance(newer, Race) or not (
        yield from confirm(narrator, say("newer.changed") + say("newer.use"))
    ):
        return refused(narrator)
    if not (table.moves and newer.has_track_of(table.race)):
        prompt = say("newer.needs_new_game") + say("new.sure")
        if table.moves and not (yield from confirm(narrator, prompt)):
            return refused(narrator)
        return Outcome(new_game=same_again(table.whole))

    # As in a correction, a peg whose last move ended on a changed square follows the change.
    changed = changed_squares(newer.board, table.board)
    afresh = {
        n: table.moves[n].claimed
        for n in table.last_moves().values()
        if changed.intersection(landings(newer.board, table.moves[n]))
    }
    outcome = replay(table, afresh, race=newer)
    news = outcome.say if afresh else ()
    return replace(outcome, say=pages(say("newer.done")) + news) if outcome.action else outcome
