"""Leaving a game: pausing it, going on with it, and switching off."""

from pidice.dialogue import game_beats
from pidice.dialogue.menu.items import choose_item
from pidice.dialogue.questions import SHORT_PAUSE, Asking, Outcome, Question
from pidice.dialogue.table import Item, Table
from pidice.engine.actions import Paused
from pidice.engine.beats import Beat, Gate, pages
from pidice.engine.screens import TextScreen

_NUMBERS = range(1, 6)
_WANTED = (4, 3, 5)


def stop_for_now(table: Table) -> Asking[Outcome]:
    if not table.session.is_in_progress:
        return switch_off(table)
    items = [
        Item("menu.pause", lambda table: Outcome(action=Paused(True)), careful=True),
        Item("menu.off", switch_off),
    ]
    return choose_item(table, "", items, title="menu.stop")


def unpause(table: Table, seems_a_toddler: int) -> Asking[Outcome]:
    """It takes a listener to wait for a number. After many stray presses, it takes three."""
    say = table.narrator.say
    numbers = tuple(say("roll.just_one", roll=n) for n in _NUMBERS)
    for wanted in _WANTED if seems_a_toddler else _WANTED[:1]:
        missed = say("pause.missed", count=wanted)
        prompt = say("pause.wait_for", count=wanted)
        answer = yield Question(
            prompt, numbers, rounds=1, closing=missed, pauses=SHORT_PAUSE, takes=bool
        )
        if answer not in (str(wanted), _NUMBERS.index(wanted)):
            return Outcome(pages(missed, Gate.FREE))
    standing = game_beats.coming_back(table.after(Paused(False)))
    return Outcome(pages(say("pause.over"), Gate.FREE) + standing, Paused(False))


def switch_off(table: Table) -> Asking[Outcome]:
    narrator = table.narrator
    keys = ["ask.no", "ask.keep", "ask.yes", *["menu.off_paused"] * table.session.is_in_progress]
    answer = keys[(yield Question(narrator.say("menu.sure_off"), tuple(map(narrator.say, keys))))]
    if answer in ("ask.no", "ask.keep"):
        return Outcome()
    screen = TextScreen(narrator.text("menu.goodbye"))
    goodbye = Beat(narrator.say("menu.goodbye"), screen, switches_off=True)
    return Outcome((goodbye,), None if answer == "ask.yes" else Paused(True))
