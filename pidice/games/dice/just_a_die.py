"""Just a die is a game that never ends. Each step is one throw, and nothing is kept track of."""

from dataclasses import dataclass, replace
from typing import Self

from pidice.engine.dice import COUNTS, LONGEST_FACE, SIDES, Dice, Roll, numbered
from pidice.engine.game import Game, Ranking, Step, Turn
from pidice.settings import COLOURS, Settings

Throw = Step[None]


@dataclass(frozen=True)
class JustADie(Game[None, Throw]):
    dice: Dice

    id = "just-a-die"
    takes_turns = False

    def __post_init__(self) -> None:
        check_dice(self.dice)

    def start(self, players: int) -> None:
        return None

    def turn(self, at: None) -> Turn:
        return Turn(0, self.dice)

    def play(self, at: None, action: Roll | str) -> Throw:
        assert isinstance(action, tuple)
        return Step(0, action, None)

    def ranking(self, at: None) -> Ranking:
        return ()

    def can_have(self, step: Throw, players: int) -> bool:
        return self.dice.can_show(step.roll)

    def summary(self, at: None) -> dict[str, object]:
        # Scripts can count on `squares` whatever is being played.
        return {"squares": [1], "dice": {"count": self.dice.count, "faces": self.dice.faces}}

    def with_settings(self, settings: Settings) -> Self:
        if self.dice.kind != "own" or not settings.die.faces:
            return self
        return replace(self, dice=replace(self.dice, faces=settings.die.faces))


def ready_made(settings: Settings) -> dict[str, Dice]:
    """The dice that the menu offers by name."""
    dice = {"colours": Dice(1, COLOURS[:6], "colours"), "one_two_three": Dice(1, numbered(3))}
    return dice | ({"own": Dice(1, settings.die.faces, "own")} if settings.die.faces else {})


def check_dice(dice: Dice) -> None:
    """Raises ValueError for dice that the box does not have. A saved game may hold anything."""
    is_known = dice.kind in ("numbers", "own") or set(dice.faces) <= set(COLOURS)
    fits = all(0 < len(face) <= LONGEST_FACE for face in dice.faces)
    is_sound = is_known and fits and dice.kind != "pictures"
    if not (is_sound and dice.count in COUNTS and len(dice.faces) in SIDES):
        raise ValueError(f"the box has no such dice: {dice}")
