"""The rules of Pig."""

from dataclasses import dataclass, replace

from pidice.engine.dice import Dice, Roll
from pidice.engine.game import Game, Ranking, Step, Turn

GOAL = 100
BANK = "bank"
_DIE = Dice()
_BOX_BANKS_AT = 20  # from here on, another roll loses at least as much as it wins, on average


@dataclass(frozen=True)
class Points:
    banked: tuple[int, ...]  # for each seat
    seat: int = 0  # whose turn it is
    at_stake: int = 0  # what she has rolled in this turn


PigStep = Step[Points]


@dataclass(frozen=True)
class Pig(Game[Points, PigStep]):
    id = "pig"

    def start(self, players: int) -> Points:
        return Points((0,) * players)

    def turn(self, at: Points) -> Turn | None:
        if self.ranking(at):
            return None
        return Turn(at.seat, _DIE, (BANK,), continues=True) if at.at_stake else Turn(at.seat, _DIE)

    def play(self, at: Points, action: Roll | str) -> PigStep:
        if isinstance(action, str):
            return Step(at.seat, (), _end_of_turn(at), choice=action)
        rolled = replace(at, at_stake=0 if action == (1,) else at.at_stake + action[0])
        goes_on = rolled.at_stake and at.banked[at.seat] + rolled.at_stake < GOAL
        return Step(at.seat, action, rolled if goes_on else _end_of_turn(rolled))

    def ranking(self, at: Points) -> Ranking:
        return tuple((seat,) for seat, points in enumerate(at.banked) if points >= GOAL)

    def box_choice(self, at: Points) -> str | None:
        return BANK if at.at_stake >= _BOX_BANKS_AT else None

    def summary(self, at: Points) -> dict[str, object]:
        return {"scores": list(at.banked)}

    def can_have(self, step: PigStep, players: int) -> bool:
        at = step.after
        are_points = all(0 <= points < 2 * GOAL for points in (*at.banked, at.at_stake))
        are_points = are_points and (bool(step.roll) or not at.at_stake)
        is_action = _DIE.can_show(step.roll) if step.roll else step.choice == BANK
        return len(at.banked) == players and 0 <= at.seat < players and are_points and is_action


def _end_of_turn(at: Points) -> Points:
    banked = list(at.banked)
    banked[at.seat] += at.at_stake
    return Points(tuple(banked), (at.seat + 1) % len(banked))
