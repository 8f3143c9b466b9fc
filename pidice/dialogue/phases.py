"""What the box can be doing. Each phase holds only its own data; `machine` has the transitions."""

from dataclasses import dataclass
from typing import NamedTuple

from pidice.dialogue.questions import Question
from pidice.dialogue.table import Table
from pidice.engine.actions import Played
from pidice.engine.beats import Beats
from pidice.engine.dice import Roll
from pidice.engine.topic import Topic
from pidice.narration.script import Script


@dataclass(frozen=True)
class Playing:
    """Between two presses of a game: telling a move, or waiting for the next."""

    quiet_since: float
    reminders: int = 0
    rattle_started: bool = False  # the die rattles at a first edge, which may yet be noise


class PendingStep(NamedTuple):
    """A roll or a choice, and all that follows from it. A hold may still drop it."""

    before: Table
    action: Played
    after: Table
    beats: Beats


@dataclass(frozen=True)
class Rattling:
    """The button is down. The roll is worked out now, so letting go only has to save it."""

    step: PendingStep | None = None
    actions: tuple[Roll | str, ...] = ()  # what this press has come to so far, until it is a step
    is_let_go: bool = False  # a choice has been made, and only waits for the dice that it rolls
    untold: Beats = ()  # older news that the menu cut off, which is told before the step


class GoingOn:
    """The button is down between two legs of a guided move."""


class Refusing:
    """The button is down, and the game is over or paused."""


@dataclass(frozen=True)
class Counting:
    """A real die has been thrown, and each press is one of its dots."""

    dots: tuple[int, ...] = (0,)  # for each die so far
    after_break: bool = False
    ends: float | None = None  # when the box stops waiting for another press
    spoilt: bool = False  # some presses were missed, or she has said that the count is wrong
    read_back: bool = False  # the whole throw has been said, and a press now says that it is wrong


@dataclass(frozen=True)
class InMenu:
    topic: Topic
    question: Question
    options: tuple[Script, ...]  # the question's own, and the way back
    untold: Beats  # what the menu cut off, to be told when it closes
    offered: int = -1  # counts on through the rounds; -1 while the prompt is told
    grace_until: float | None = None  # until then, a press means the option before
    next_at: float | None = None
    chosen: int | None = None  # the button is down on this option
    waits: bool = False  # the clock is stopped, and the player steps through the list herself
    first: int = 0  # the option that is offered first
    confirms: int | None = None  # the box is asking whether she really meant this answer

    @property
    def current(self) -> int | None:
        """The option that a press would choose now."""
        if self.offered < 0:
            return None
        return (self.offered - (self.grace_until is not None)) % len(self.options)

    @property
    def would_roll(self) -> bool:
        return self.current is not None and self.current == self.question.rolls

    @property
    def has_chosen_to_roll(self) -> bool:
        return self.chosen is not None and self.chosen == self.question.rolls


@dataclass(frozen=True)
class Asleep:
    first_start: InMenu | None = None  # its question is asked again on waking


class Off:
    """The goodbye has been said, and the Pi is shutting down."""


Pressed = Rattling | GoingOn | Refusing
Phase = Playing | Pressed | Counting | InMenu | Asleep | Off
