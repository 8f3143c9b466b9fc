"""Timed edges become gestures. Bounce, mashing and a shaky double press give one press.

An edge counts only once the contact has stayed so for `contact_bounce`. A pulse on a long wire
is then no press, and a worn switch that opens for a moment has not been let go.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeVar

from pidice.dialogue.inputs import Button, Edge
from pidice.settings import Settings

T = TypeVar("T")


class Gesture(Enum):
    DOWN = auto()
    UP = auto()  # the end of a short press
    EARLY = auto()  # a press within the cool-down
    RISING = auto()  # held for long enough that letting go will repeat
    REPEAT = auto()
    TAP = auto()  # of the small button: the next item in a list, and otherwise a repeat
    MENU = auto()
    STUCK = auto()


class Stage(Enum):
    SHORT = auto()
    LONG = auto()
    SPENT = auto()  # letting go does nothing
    STUCK = auto()


@dataclass(frozen=True)
class Press:
    since: float
    stage: Stage = Stage.SHORT
    early: bool = False  # it may become a hold, but never a press


@dataclass(frozen=True)
class Hands:
    # One press for each button, so that a stuck one does not disable the others.
    presses: Mapping[Button, Press] = field(default_factory=dict)
    # Edges that may yet be bounce, each with the time at which it will count.
    unsettled: Mapping[Button, tuple[Edge, float]] = field(default_factory=dict)
    released: float = -math.inf

    @property
    def busy(self) -> bool:
        return any(press.stage in (Stage.SHORT, Stage.LONG) for press in self.presses.values())

    @property
    def rising_since(self) -> float | None:
        return next((p.since for p in self.presses.values() if p.stage is Stage.LONG), None)

    @property
    def may_be_pressing(self) -> bool:
        """Whether the big button or the switch has just closed, which may be a press or noise."""
        stirred = self.unsettled.keys() - self.presses.keys() - {Button.SMALL}
        return bool(stirred) and not self.busy

    def without_cool_down(self) -> "Hands":
        return replace(self, released=-math.inf)

    def forgetting(self, button: Button) -> "Hands":
        """As if that button had never gone down."""
        presses, unsettled = _without(self.presses, button), _without(self.unsettled, button)
        return replace(self, presses=presses, unsettled=unsettled)

    def holding(self, button: Button, press: Press) -> "Hands":
        return replace(self, presses={**self.presses, button: press})


Change = tuple[Hands, Gesture | None]


def with_edge(hands: Hands, edge: Edge, now: float, settings: Settings) -> Hands:
    if edge.button is Button.SWITCH and settings.buttons.switch_steps:
        edge = replace(edge, button=Button.SMALL)
    settled = now + (0 if edge.steady else settings.timings.contact_bounce)
    return replace(hands, unsettled={**hands.unsettled, edge.button: (edge, settled)})


def next_change(hands: Hands, settings: Settings) -> tuple[float, Button] | None:
    """When an edge will count, or a press turn into something else, if no edge comes first."""
    dues = [(settled, button) for button, (_, settled) in hands.unsettled.items()]
    dues += [
        (press.since + _next_stage(button, press, settings)[0], button)
        for button, press in hands.presses.items()
        if press.stage is not Stage.STUCK
    ]
    return min(dues, default=None)


def change(hands: Hands, button: Button, due: float, settings: Settings) -> Change:
    """Makes the change that `next_change` named."""
    press = hands.presses.get(button)
    edge, settled = hands.unsettled.get(button, (None, math.inf))
    if press and settled > due:
        _, stage, gesture = _next_stage(button, press, settings)
        return hands.holding(button, replace(press, stage=stage)), gesture
    hands = replace(hands, unsettled=_without(hands.unsettled, button))
    if edge is None or edge.down == bool(press):
        return hands, None
    return _release(hands, button, press, due) if press else _press(hands, button, due, settings)


def _press(hands: Hands, button: Button, now: float, settings: Settings) -> Change:
    if hands.busy:
        return hands.holding(button, Press(now, Stage.SPENT)), None
    early = now - hands.released < settings.timings.cool_down
    hands = hands.holding(button, Press(now, early=early))
    if button is Button.SMALL:
        return hands, None
    return hands, Gesture.EARLY if early else Gesture.DOWN


def _next_stage(button: Button, press: Press, settings: Settings) -> tuple[float, Stage, Gesture]:
    timings = settings.timings
    if press.stage is Stage.LONG:
        return timings.hold_for_menu, Stage.SPENT, Gesture.MENU
    if press.stage is Stage.SHORT and button is Button.SMALL:
        return timings.small_hold, Stage.SPENT, Gesture.MENU
    if press.stage is Stage.SHORT and not settings.buttons.hold_rolls:
        return timings.hold_to_repeat, Stage.LONG, Gesture.RISING
    return timings.stuck, Stage.STUCK, Gesture.STUCK


def _release(hands: Hands, button: Button, press: Press, now: float) -> Change:
    hands = replace(hands, presses=_without(hands.presses, button), released=now)
    if press.stage is Stage.LONG:
        return hands, Gesture.REPEAT
    if press.stage is Stage.SHORT and not press.early:
        return hands, Gesture.TAP if button is Button.SMALL else Gesture.UP
    return hands, None


def _without(by_button: Mapping[Button, T], button: Button) -> dict[Button, T]:
    return {other: value for other, value in by_button.items() if other is not button}
