"""A board's odds. They are exact for one peg, and for a race unless that would take too long."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pidice.errors import PidiceError
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.meeting import pegs_interact
from pidice.games.race.rules.moves import Position
from pidice.games.race.rules.odds.apart import race_apart
from pidice.games.race.rules.odds.chain import Array, Chain, Timer, lone_chain
from pidice.games.race.rules.odds.pair import race_of_two
from pidice.games.race.rules.odds.race import TOO_LONG, Effort, RaceOdds, TooCostlyError
from pidice.games.race.rules.odds.simulation import simulate
from pidice.games.race.rules.odds.solving import follow, totals

_EXACT_ONLY = Effort()


@dataclass(frozen=True, kw_only=True)
class Stats(RaceOdds):
    """The odds of the race, and the rolls that one peg needs when it is alone on the board."""

    mean_rolls: float
    median_rolls: int | None  # None if it is more than `solving.HORIZON`
    mode_rolls: int | None
    fewest_rolls: int


def stats(
    board: Board, players: int = 2, timer: Timer = lambda move: 0, effort: Effort = _EXACT_ONLY
) -> Stats:
    """`printing/game_length.py` has the timer that gives the minutes, and the random numbers."""
    if board.start == board.squares:
        raise PidiceError("The pegs start on the last square, so there is no game to count.")
    chain = lone_chain(board, timer)
    moves = chain.matrix()
    rounds = np.bincount(chain.sources, chain.chances * chain.rounds, len(moves)) + chain.wins
    with np.errstate(all="ignore"):
        gains = np.column_stack([np.ones(len(moves)), rounds, chain.seconds])
        to_go = totals(moves, chain.wins, gains)
    if chain.fewest_rolls is None or not np.isfinite(to_go).all():
        raise PidiceError(TOO_LONG)
    ending = follow(moves, chain.wins[:, None])[0][:, 0]
    del moves  # on a large board it is many megabytes
    # The small margins keep rounding from deciding an exact tie.
    median = int(np.searchsorted(ending.cumsum(), 0.5 - 1e-12)) + 1
    mode = int(np.argmax(ending >= ending.max() * (1 - 1e-12))) + 1
    halfway = median <= len(ending)
    return Stats(
        mean_rolls=float(to_go[0, 0]),
        median_rolls=median if halfway else None,
        mode_rolls=mode if halfway else None,
        fewest_rolls=chain.fewest_rolls,
        **vars(_race(board, chain, to_go[:, 1:], players, timer, effort)),
    )


def _race(
    board: Board, lone: Chain[Position], to_go: Array, players: int, timer: Timer, effort: Effort
) -> RaceOdds:
    with suppress(TooCostlyError):
        if players == 1 or not pegs_interact(board):
            return race_apart(lone, to_go, players)
        if players == 2:
            return race_of_two(board, lone, timer, effort)
    return simulate(board, players, timer, effort)
