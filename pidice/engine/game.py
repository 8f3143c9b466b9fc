"""The rules of a game, as the box needs them. `Presenter` has what is said and shown."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from pidice.engine.dice import Dice, Roll
from pidice.settings import Settings

Position = TypeVar("Position")  # each game has its own type for how things stand

Ranking = tuple[tuple[int, ...], ...]  # the seats in first place, in second place, and so on


@dataclass(frozen=True)
class Turn:
    """What can happen next. With both dice and choices, the player may roll or choose."""

    seat: int  # counted from 0
    dice: Dice | None = None
    choices: tuple[str, ...] = ()  # keys, which go into the saved game
    # It is the middle of a player's turn, so whatever needs no person takes no press of its own.
    continues: bool = False
    reports: tuple[str, ...] = ()  # choices that are never asked for: anyone may make one now

    @property
    def is_forced(self) -> bool:
        return self.dice is None and len(self.choices) == 1


@dataclass(frozen=True)
class Step(Generic[Position]):
    """One roll or one choice. A game may subclass it to note what happened on the way."""

    player: int
    roll: Roll  # empty if nothing was rolled
    after: Position
    choice: str = field(default="", kw_only=True)


StepType = TypeVar("StepType", bound=Step[Any])


class Game(ABC, Generic[Position, StepType]):
    """A game is a frozen dataclass, and its fields are saved with every session of it."""

    id: str  # as the settings and the commands name it
    takes_turns: ClassVar[bool] = True  # False for just a die, which has no players and no winner

    @abstractmethod
    def start(self, players: int) -> Position: ...

    @abstractmethod
    def turn(self, at: Position) -> Turn | None:
        """None once the game is over."""

    @abstractmethod
    def play(self, at: Position, action: Roll | str) -> StepType:
        """`action` is a roll or a choice that `turn` allows."""

    @abstractmethod
    def ranking(self, at: Position) -> Ranking:
        """Those who have finished so far. Seats that tie share a place."""

    @abstractmethod
    def can_have(self, step: StepType, players: int) -> bool:
        """Whether a step from a saved game is one that the box could go on from."""

    def box_choice(self, at: Position) -> str | None:
        """What the box chooses when it is the player. None means that it rolls."""
        return None

    def summary(self, at: Position) -> dict[str, object]:
        """This game's own keys in the JSON of `pidice status` and `pidice replay`."""
        return {}

    def rolls_alone(self, steps: Sequence[StepType]) -> int | None:
        """How long a game for one took, for her record. None if it cannot count as one."""
        return sum(bool(step.roll) for step in steps)

    def points_alone(self, at: Position) -> int | None:
        """For a game whose record is the most points: what a finished game for one came to."""
        return None

    def following(self, last: "Game[Any, Any]") -> Self:
        """This game, with whatever carries over from the one that was played before it."""
        return self

    def with_settings(self, settings: Settings) -> Self:
        """This game, with whatever the settings decide of it. A change holds from the next step."""
        return self

    def returned_to(self, earlier: Self) -> Self:
        """This game, with the lessons since `earlier` taken back."""
        return earlier

    def plays_like(self, other: Self) -> bool:
        """Whether `other`, a newer version of this game, differs only in words and drawing."""
        return True


AnyGame = Game[Any, Any]
