"""The exact odds for two pegs that affect one another, from every position of both."""

import numpy as np

from pidice.games.race.rules.board import Board
from pidice.games.race.rules.moves import Position
from pidice.games.race.rules.odds.chain import Array, Chain, distinct_rolls, explore
from pidice.games.race.rules.odds.race import Effort, RaceOdds, TooCostlyError
from pidice.games.race.rules.odds.remembered_rolls import CompactState, RememberedRolls, Timer

_NEGLIGIBLE = 1e-13
_TOO_SMALL_TO_PLOT = 1e-4
_LINKS_PER_ROLL = 5000  # how many links may be followed for each roll that the effort allows


def race_of_two(board: Board, lone: Chain[Position], timer: Timer, effort: Effort) -> RaceOdds:
    squares = len({position.squares for position in lone.positions})
    expected_rolls = 2 * squares * len(lone.positions) * len(distinct_rolls(board))

    def check_progress(rolls: int) -> None:
        if max(rolls, expected_rolls) > effort.rolls:
            raise TooCostlyError
        effort.progress("every roll from every position", rolls, max(rolls, expected_rolls))

    rules = RememberedRolls(board, 2, timer)
    chain = explore(board, rules.start, rules.play, check_progress)
    steps = effort.rolls * _LINKS_PER_ROLL // (len(chain.sources) + _LINKS_PER_ROLL)
    visits = _visits(chain, steps)
    turns = [seat for seat, _, _ in chain.positions]
    return RaceOdds(
        np.bincount(turns, visits * chain.wins, 2).tolist(),
        float(1 + (visits[chain.sources] * chain.chances) @ chain.rounds),
        float(visits @ chain.seconds / 60),
        _last_round(chain, steps // 4),
    )


def _visits(chain: Chain[CompactState], steps: int) -> Array:
    """The mean number of rolls from each position. There are too many positions for a matrix."""
    size = len(chain.positions)
    where, visits, left, rate = np.eye(1, size)[0], np.zeros(size), 1.0, 0.0
    for _ in range(steps):
        # A quarter stays put at each step, or the chances would swing between the seats for ever.
        visits += 0.75 * left * where
        rolled = np.bincount(chain.targets, where[chain.sources] * chain.chances, size)
        previous, where = where, 0.25 * where + 0.75 * rolled
        left *= where.sum()
        if left < _NEGLIGIBLE:
            return visits
        where /= where.sum()
        previous_rate, rate = rate, where @ chain.wins
        change = abs(where - previous).sum()
        if abs(rate - previous_rate) < _NEGLIGIBLE * rate and change < _NEGLIGIBLE:
            # The chances no longer change, so each later roll is as likely to win as this one.
            visits += left * where / rate
            return visits
    raise TooCostlyError


def _last_round(chain: Chain[CompactState], steps: int) -> list[float]:
    """The chance of ending in each round, precise enough for a plot. A long list is cut short."""
    size = len(chain.positions)
    coming = np.zeros((chain.rounds.max(initial=0) + 1, size))  # a row for each round ahead
    coming[0, 0], found, targets = 1, [0.0], chain.rounds * size + chain.targets
    round_start = coming.copy()
    for _ in range(steps):
        found[-1] += float(coming[0] @ chain.wins)
        rolled = np.bincount(targets, coming[0][chain.sources] * chain.chances, coming.size)
        coming[0] = 0
        coming += rolled.reshape(coming.shape)
        if (playing := float(coming.sum())) < _TOO_SMALL_TO_PLOT:
            break
        if coming[0].sum() < 1e-6 * playing:  # the round is over
            coming = np.vstack([coming[1:], np.zeros(size)])
            if abs(coming / playing - round_start).sum() < 1e-3:
                # The chances no longer change, so the same share of games ends in each later round.
                share = found[-1] / (found[-1] + playing)
                left = playing * (1 - share) ** np.arange(steps)
                return found + [share * float(chance) for chance in left[left > _TOO_SMALL_TO_PLOT]]
            round_start = coming / playing
            found.append(0)
    return found
