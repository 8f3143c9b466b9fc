"""The turns of Ludo. Of the pegs, the box knows only who has none out and who is home."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from pidice.engine.dice import Dice, Roll
from pidice.engine.game import Game, Ranking, Step, Turn
from pidice.settings import LudoRules, Settings

TRIES = 3
DICE = {  # by the game's id
    "ludo": Dice(),
    "ludo-danish": Dice(1, ("1", "2", "globe", "4", "star", "6"), "pictures"),
}


class Report(StrEnum):
    """What a player can tell the box at any time, also out of turn."""

    NONE_OUT = "none-out"
    NONE_OUT_BEFORE = "none-out-before"  # told a roll late, so that roll was her first try
    PEG_OUT = "peg-out"  # the box is wrong to think that she has none out
    HOME = "home"

    def about(self, seat: int) -> str:
        """The choice as it is saved and typed, such as "home=2"."""
        return f"{self}={seat + 1}"


def report_in(choice: str) -> Report:
    return Report(choice.partition("=")[0])


@dataclass(frozen=True)
class Turns:
    has_peg_out: tuple[bool, ...]  # for each seat
    seat: int = 0  # whose turn it is
    failed_tries: int = 0  # in this turn
    is_extra_roll: bool = False
    home: tuple[int, ...] = ()  # the seats, in the order in which they got there
    just_rolled: int | None = None  # the seat whose only roll has just ended her turn


LudoStep = Step[Turns]


@dataclass(frozen=True)
class Ludo(Game[Turns, LudoStep]):
    id: str
    rules: LudoRules = field(default_factory=LudoRules)

    def __post_init__(self) -> None:
        if self.id not in DICE:  # a saved game may hold anything
            raise ValueError(f"there is no Ludo called {self.id}")

    @property
    def dice(self) -> Dice:
        return DICE[self.id]

    @property
    def best_face(self) -> str:
        """The face that brings a peg out."""
        return "6" if self.dice.are_ordinary else "globe"

    def start(self, players: int) -> Turns:
        return Turns((False,) * players)

    def turn(self, at: Turns) -> Turn | None:
        """The others play on for the places, until only one is left."""
        if at.home and len(seats_playing(at)) < 2:
            return None
        reports = (r.about(seat) for r in Report for seat in self.who_can_report(at, r))
        return Turn(at.seat, self.dice, reports=tuple(reports))

    def who_can_report(self, at: Turns, report: Report) -> list[int]:
        playing = seats_playing(at)
        if report is Report.HOME:
            return playing
        if report is Report.PEG_OUT:
            return [seat for seat in playing if not at.has_peg_out[seat]]
        out = [seat for seat in playing if at.has_peg_out[seat]]
        if report is Report.NONE_OUT:
            return out
        return [seat for seat in out if seat == at.just_rolled and self.rules.three_tries]

    def play(self, at: Turns, action: Roll | str) -> LudoStep:
        if isinstance(action, tuple):
            return Step(at.seat, action, self._after_roll(at, action))
        seat = int(action.partition("=")[2]) - 1
        return Step(seat, (), _after_report(at, report_in(action), seat), choice=action)

    def _after_roll(self, at: Turns, roll: Roll) -> Turns:
        if self.dice.showing(roll) == (self.best_face,):
            out = _with_peg_out(at, at.seat, True)
            again = Turns(out.has_peg_out, at.seat, is_extra_roll=True, home=at.home)
            return again if self.rules.extra_roll else _next_turn(out)
        if at.has_peg_out[at.seat]:
            return replace(_next_turn(at), just_rolled=None if at.is_extra_roll else at.seat)
        if self.rules.three_tries and at.failed_tries + 1 < TRIES:
            return Turns(at.has_peg_out, at.seat, at.failed_tries + 1, home=at.home)
        return _next_turn(at)

    def ranking(self, at: Turns) -> Ranking:
        return tuple((seat,) for seat in at.home)

    def rolls_alone(self, steps: object) -> None:
        """The box has not seen the pegs, so it keeps no record."""

    def with_settings(self, settings: Settings) -> Self:
        return replace(self, rules=settings.ludo)

    def can_have(self, step: LudoStep, players: int) -> bool:
        at, seats = step.after, range(players)
        reports = {report.about(step.player) for report in Report}
        is_action = self.dice.can_show(step.roll) if step.roll else step.choice in reports
        are_seats = {at.seat, *at.home} <= set(seats) and len(set(at.home)) == len(at.home)
        return is_action and are_seats and len(at.has_peg_out) == players


def seats_playing(at: Turns) -> list[int]:
    """Those who are not home, in the order of play from the current player."""
    count = len(at.has_peg_out)
    seats = ((at.seat + n) % count for n in range(count))
    return [seat for seat in seats if seat not in at.home]


def _after_report(at: Turns, report: Report, seat: int) -> Turns:
    if report is Report.HOME:
        at = replace(at, home=(*at.home, seat))
        return _next_turn(at) if seat == at.seat else at
    at = _with_peg_out(at, seat, report is Report.PEG_OUT)
    if report is Report.NONE_OUT_BEFORE:
        return Turns(at.has_peg_out, seat, failed_tries=1, home=at.home)
    # If she had a peg out all along, the roll that she has made was her turn.
    return _next_turn(at) if seat == at.seat and at.failed_tries else at


def _with_peg_out(at: Turns, seat: int, is_out: bool) -> Turns:
    return replace(at, has_peg_out=(*at.has_peg_out[:seat], is_out, *at.has_peg_out[seat + 1 :]))


def _next_turn(at: Turns) -> Turns:
    following = next((seat for seat in seats_playing(at) if seat != at.seat), at.seat)
    return Turns(at.has_peg_out, following, home=at.home)
