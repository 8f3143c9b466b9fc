"""Any dice, with names and turns. The box does not know the game, so nobody ever wins."""

from dataclasses import dataclass, field
from typing import Self

from pidice.engine.dice import Dice, Roll
from pidice.engine.game import AnyGame, Game, Ranking, Step, Turn
from pidice.games.dice.just_a_die import check_dice


@dataclass(frozen=True)
class WhoseTurn:
    players: int
    seat: int = 0


TurnStep = Step[WhoseTurn]


@dataclass(frozen=True)
class DiceInTurns(Game[WhoseTurn, TurnStep]):
    dice: Dice = field(default_factory=Dice)

    id = "dice-in-turns"

    def __post_init__(self) -> None:
        check_dice(self.dice)

    def start(self, players: int) -> WhoseTurn:
        return WhoseTurn(players)

    def turn(self, at: WhoseTurn) -> Turn:
        return Turn(at.seat, self.dice)

    def play(self, at: WhoseTurn, action: Roll | str) -> TurnStep:
        assert isinstance(action, tuple)
        return Step(at.seat, action, WhoseTurn(at.players, (at.seat + 1) % at.players))

    def ranking(self, at: WhoseTurn) -> Ranking:
        return ()

    def can_have(self, step: TurnStep, players: int) -> bool:
        at = step.after
        return self.dice.can_show(step.roll) and at.players == players and 0 <= at.seat < players

    def summary(self, at: WhoseTurn) -> dict[str, object]:
        return {"dice": {"count": self.dice.count, "faces": self.dice.faces}}

    def following(self, last: AnyGame) -> Self:
        return last if isinstance(last, type(self)) else self
