"""Moving through a list: by the clock, with a pause after each option, or a step at a time."""

from dataclasses import replace

from pidice.dialogue.menu.topics import CHOICE
from pidice.dialogue.phases import InMenu
from pidice.dialogue.state import State
from pidice.engine.beats import Beat
from pidice.narration.script import Sound

_CHOICE_ROUNDS = 10  # then the box goes to sleep, and asks again when it is woken
_PAUSES_AFTER_CHOICES = 3  # so that a late press for the last choice does not make the first


def after_speech(state: State, menu: InMenu) -> None:
    """The prompt or an option has been told."""
    timings = state.table.settings.timings
    if state.typing.digits:
        return
    if menu.offered < 0:
        _offer(state, menu, menu.first)
    elif menu.waits:
        state.phase = replace(menu, next_at=state.now + timings.sleep)
    else:
        grace = timings.menu_grace if has_run_out(menu) else 0
        ends_round = menu.topic.name == CHOICE and (menu.offered + 1) % len(menu.options) == 0
        pauses = _PAUSES_AFTER_CHOICES if ends_round else menu.question.pauses
        seconds = timings.menu_pause * pauses + grace
        state.phase = replace(menu, next_at=state.now + seconds)


def has_run_out(menu: InMenu) -> bool:
    """Whether the list closes if its pause passes with no press."""
    rounds = _CHOICE_ROUNDS if menu.topic.name == CHOICE else menu.question.rounds
    return menu.waits or menu.offered + 1 >= len(menu.options) * rounds


def move_on(state: State, menu: InMenu) -> None:
    """For a moment, a press still means the option before."""
    grace_until = state.now + state.table.settings.timings.menu_grace
    _offer(state, menu, menu.offered + 1, grace_until)


def end_grace(state: State) -> None:
    assert state.menu
    state.phase = replace(state.menu, grace_until=None)


def step(state: State, menu: InMenu, way: int = 1) -> None:
    """To the next option or the one before. The clock stops until the menu closes."""
    option = menu.first if menu.current is None else (menu.current + way) % len(menu.options)
    state.hands = state.hands.without_cool_down()
    _offer(state, replace(menu, waits=True), option)


def _offer(state: State, menu: InMenu, offered: int, grace_until: float | None = None) -> None:
    state.phase = replace(menu, offered=offered, grace_until=grace_until, next_at=None)
    state.tell((Beat(menu.options[offered % len(menu.options)]),))


def press(state: State, menu: InMenu) -> None:
    if menu.current is None:
        state.play(Sound.TICK)
        # Whoever presses during the question may be mashing, and must not meet Yes first.
        if 0 in menu.question.careful and not menu.waits:
            state.phase = replace(menu, first=1)
    else:
        if menu.current in menu.question.rattles:
            state.play(Sound.RATTLE)
        state.hush()
        state.phase = replace(menu, chosen=menu.current, next_at=None)
