"""Undoing steps and lessons, and putting them back."""

from pidice.dialogue.questions import SHORT_PAUSE, Asking, Outcome, choose, refused
from pidice.dialogue.table import Table
from pidice.engine.actions import PutBack, Revision, Undone
from pidice.engine.beats import Beat, pages
from pidice.engine.game import AnyGame
from pidice.engine.screens import TextScreen
from pidice.narration.script import Script

_ONE_BY_ONE = 5  # steps; longer ways back are offered in tens
_BREAKS = 3


def tell_undo(table: Table) -> Script:
    """The item says what it would take back."""
    say, session = table.narrator.say, table.session
    if session.lessons or not session.steps:
        return say("menu.undo_lesson")
    return table.presenter.tell_as_past(session.steps[session.undoing(1).keep]) + say("menu.undo")


def undo(table: Table) -> Outcome:
    lessons = table.session.lessons
    return _told(
        table, Undone(*_reaching(table, lessons[-1])) if lessons else table.session.undoing(1)
    )


def go_further_back(table: Table) -> Asking[Outcome]:
    """She names roughly how far, hears how the game stood then, and adjusts roll by roll."""
    narrator, session, say = table.narrator, table.session, table.narrator.say
    steps = len(session.steps)
    to_breaks = [steps - n for n in reversed(session.breaks) if n and steps - n > _ONE_BY_ONE]
    counts = [*range(2, min(steps, _ONE_BY_ONE) + 1), *range(10, steps + 1, 10)]
    options = [
        (say("undo.none"), 0),
        *((say("undo.to_break", count=count), count) for count in to_breaks[:_BREAKS]),
        *((say("undo.count", count=count), count) for count in counts),
    ]
    count = yield from choose(
        narrator,
        say("undo.how_many"),
        options,
        {n: n for n in range(1, steps + 1)},
        pauses=SHORT_PAUSE,
    )
    while count:
        action = session.undoing(count)
        then = table.presenter.tell_earlier_position(session.position_after(action.keep))
        then += table.presenter.tell_as_past(session.steps[action.keep]) + say("undo.before_that")
        options = [(say("ask.yes"), count), (say("ask.no"), 0)]
        options += [(say("undo.earlier"), count + 1)] * (count < steps)
        options += [(say("undo.later"), count - 1)] * (count > 1)
        if (
            answer := (yield from choose(narrator, then, options, careful=frozenset({0})))
        ) == count:
            return _told(table, action)
        count = answer
    return refused(narrator)


def put_back(table: Table) -> Outcome:
    return _told(table, PutBack(*_reaching(table, table.session.undone[-1])))


def _reaching(table: Table, revision: Revision) -> tuple[int, tuple[object, ...], AnyGame | None]:
    game = revision.game and table.session.game.returned_to(revision.game)
    return revision.keep, revision.steps, game


def _told(table: Table, action: Revision) -> Outcome:
    session, after, back = table.session, table.after(action), isinstance(action, Undone)
    steps = () if action.game else session.steps[action.keep :] + action.steps
    script: Script = table.narrator.say("undo.done" if back else "undo.redone")
    script += after.presenter.tell_change(session.position, after.session.position, steps, back)
    screen = after.presenter.show_position(after.session, after.session.position)
    said = pages(script) if isinstance(screen, TextScreen) else (Beat(script, screen),)
    return Outcome(said, action, corrects=frozenset(step.player for step in steps))
