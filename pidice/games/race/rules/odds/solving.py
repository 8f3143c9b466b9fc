"""Sums over a Markov chain that is small enough to be a full matrix."""

import numpy as np

from pidice.games.race.rules.odds.chain import Array

HORIZON = 102_400  # the most rolls or rounds that are followed one by one
_STRIDE = 64  # steps that are followed at once


def totals(moves: Array, leaves: Array, gains: Array) -> Array:
    """The expected sum of `gains` from each position until a peg leaves: x = gains + moves @ x.

    Each row of `moves` and its chance in `leaves` add up to 1. An ordinary solver subtracts, and
    on a board that takes 10^16 rolls no digit survives that. This one (Grassmann, Taksar and
    Heyman's method, applied to halves of the matrix) only adds, multiplies and divides.
    """
    if len(moves) == 1:
        return gains / leaves[:, None]
    half = len(moves) // 2
    across, back = moves[:half, half:], moves[half:, :half]
    rest = len(moves) - half
    first = totals(
        moves[:half, :half],
        leaves[:half] + across.sum(axis=1),
        np.column_stack([across, leaves[:half], gains[:half]]),
    )
    through = back @ first
    second = totals(
        moves[half:, half:] + through[:, :rest],
        leaves[half:] + through[:, rest],
        gains[half:] + through[:, rest + 1 :],
    )
    return np.vstack([first[:, rest + 1 :] + first[:, :rest] @ second, second])


def follow(moves: Array, readings: Array) -> tuple[Array, Array]:
    """Step a peg from the start until it has surely left, or the horizon is reached.

    Returns the mean of each column of `readings` before every step, and where the peg may
    still be.
    """
    ahead = [readings]
    while len(ahead) < _STRIDE:
        ahead.append(moves @ ahead[-1])
    stride, during = np.linalg.matrix_power(moves, _STRIDE), np.hstack(ahead)
    where, found = np.eye(1, len(moves))[0], list[Array]()
    while len(found) * _STRIDE < HORIZON and where.sum() > 1e-16:
        found.append(where @ during)
        where = where @ stride
    return np.reshape(found, (-1, readings.shape[1])), where
