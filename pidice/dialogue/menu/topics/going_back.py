"""Undoing rolls and lessons, and putting them back. Each is asked about first."""

from pidice.dialogue.menu.questions import BRISK, Asking, Outcome, choose, confirm
from pidice.dialogue.speech import game_beats
from pidice.dialogue.table import Table
from pidice.engine.actions import PutBack, Revision, Undone
from pidice.engine.beats import Beat, pages
from pidice.games.race.menu.pick_jump import refused
from pidice.games.race.race import Race
from pidice.games.race.rules.edits import Changes
from pidice.games.race.speech.turns import tell_as_past
from pidice.games.race.view.race_screens import pegs_screen
from pidice.narration.script import Script

_ONE_BY_ONE = 5  # rolls; longer ways back are offered in tens
_BREAKS = 3


def undo(table: Table) -> Asking[Outcome]:
    narrator, record = table.narrator, table.record
    if record.lessons:
        lesson = record.lessons[-1]
        action = Undone(lesson.keep, lesson.moves, _returned_to(record.race, lesson.race))
        question: Script = narrator.say("undo.lesson")
    elif record.moves:
        action = Undone(len(record.moves) - 1)
        question = tell_as_past(narrator, record.moves[-1]) + narrator.say("undo.sure")
    else:
        return Outcome(pages(narrator.say("undo.nothing")))
    return _told(table, action) if (yield from confirm(narrator, question)) else refused(narrator)


def go_further_back(table: Table) -> Asking[Outcome]:
    """She names roughly how far, hears how the game stood then, and adjusts roll by roll."""
    narrator, record, say = table.narrator, table.record, table.narrator.say
    moves = len(record.moves)
    to_breaks = [moves - n for n in reversed(record.breaks) if n and moves - n > _ONE_BY_ONE]
    counts = [*range(2, min(moves, _ONE_BY_ONE) + 1), *range(10, moves + 1, 10)]
    options = [
        (say("undo.none"), 0),
        *((say("undo.to_break", count=count), count) for count in to_breaks[:_BREAKS]),
        *((say("undo.count", count=count), count) for count in counts),
    ]
    count = yield from choose(narrator, say("undo.how_many"), options, pauses=BRISK)
    while count:
        keep = moves - count
        then = record.way.tell_earlier_pegs(narrator, record.position_after(keep))
        then += tell_as_past(narrator, record.moves[keep]) + say("undo.before_that")
        options = [(say("ask.no"), 0), (say("ask.yes"), count)]
        options += [(say("undo.earlier"), count + 1)] * (count < moves)
        options += [(say("undo.later"), count - 1)] * (count > 1)
        if (answer := (yield from choose(narrator, then, options))) == count:
            return _told(table, Undone(keep))
        count = answer
    return refused(narrator)


def put_back(table: Table) -> Asking[Outcome]:
    narrator, record, undone = table.narrator, table.record, table.record.undone[-1]
    if not (yield from confirm(narrator, narrator.say("undo.redo_sure"))):
        return refused(narrator)
    return _told(table, PutBack(undone.keep, undone.moves, _returned_to(record.race, undone.race)))


def _returned_to(race: Race, earlier: Race | None) -> Race | None:
    """Taking a lesson back is a lesson too, since it must reach the board's file."""
    return earlier and race.taught(Changes(race.board, earlier.board))


def _told(table: Table, action: Revision) -> Outcome:
    narrator, record, after = table.narrator, table.record, table.after(action)
    back, heard = isinstance(action, Undone), record.game.position
    moves = () if action.race else record.moves[action.keep :] + action.moves
    movers = frozenset(move.player for move in moves if not move.roll_off)
    script: Script = narrator.say("undo.done" if back else "undo.redone")
    script += game_beats.tell_pegs_to_move(after, heard, movers, back and not action.race)
    script += game_beats.tell_other_changes(after, heard)
    screen = pegs_screen(narrator, after.record)
    said = (Beat(script, screen),) if record.way.follows_pegs else pages(script)
    return Outcome(said, action, corrects=frozenset(move.player for move in moves))
