"""The odds of a race between several pegs, and how much work may go into finding them."""

from collections.abc import Callable
from dataclasses import dataclass

TOO_LONG = "The rolls of a game here are too many to count. Take away some snakes."


@dataclass(frozen=True)
class RaceOdds:
    """The odds when the first seat starts. Each error is two standard errors of a simulation."""

    win_chance: list[float]
    mean_rounds: float
    mean_minutes: float
    last_round: list[float]  # the chance that the game ends in round 1, 2, 3...
    simulated_games: int = 0
    win_chance_error: float = 0  # the largest error of any seat's chance
    mean_rounds_error: float = 0
    mean_minutes_error: float = 0


@dataclass(frozen=True)
class Effort:
    """The limit on work when pegs affect one another.

    It is counted in rolls and not in seconds, so that every machine gives the same figures.
    """

    rolls: int = 300_000  # about how many rolls may be played
    random: Callable[[], float] | None = None  # from 0 up to 1; a simulation needs it
    progress: Callable[[str, int, int], None] = lambda what, done, total: None


class TooCostlyError(Exception):
    """The exact figures would take too long."""
