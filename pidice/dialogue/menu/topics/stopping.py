"""Leaving a game: pausing it, going on with it, and switching off."""

from pidice.dialogue import game_beats
from pidice.dialogue.questions import Asking, Outcome, Question, confirm
from pidice.dialogue.table import Table
from pidice.engine.actions import Paused
from pidice.engine.beats import Beat, Gate, pages
from pidice.engine.screens import TextScreen
from pidice.engine.topic import Topic

_RIDDLE = (("pause.first", 4), ("pause.second", 3), ("pause.third", 5))


def offer_pause(table: Table, about: int) -> Asking[Outcome]:
    wanted = yield from confirm(table.narrator, table.narrator.say("pause.sure"))
    usual = table.menu.opens_with(table) if table.session.news else None
    return Outcome(action=Paused(True)) if wanted else Outcome(then=usual or Topic("menu"))


def unpause(table: Table, about: int) -> Asking[Outcome]:
    """A toddler can hold a button. It takes a listener to wait for the right number three times."""
    say = table.narrator.say
    numbers = tuple(say("roll.just_one", roll=n) for n in range(1, 6))
    for prompt, wanted in _RIDDLE:
        if (yield Question(say(prompt), numbers, rounds=1)) + 1 != wanted:
            return Outcome()
    said = pages(say("pause.over"), Gate.FREE) + game_beats.coming_back(table.after(Paused(False)))
    return Outcome(said, Paused(False))


def switch_off(table: Table) -> Asking[Outcome]:
    narrator = table.narrator
    keys = ["ask.no", "ask.yes", *["menu.off_paused"] * table.session.is_in_progress]
    answer = keys[(yield Question(narrator.say("menu.sure_off"), tuple(map(narrator.say, keys))))]
    if answer == "ask.no":
        return Outcome()
    screen = TextScreen(narrator.text("menu.goodbye"))
    goodbye = Beat(narrator.say("menu.goodbye"), screen, switches_off=True)
    return Outcome((goodbye,), None if answer == "ask.yes" else Paused(True))
