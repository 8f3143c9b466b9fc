"""The exact odds for pegs that never affect one another.

One peg's chain is enough for any number of players: whoever needs the fewest rounds wins, and
the earlier seat takes a tie.
"""

import numpy as np

from pidice.games.race.rules.moves import Position
from pidice.games.race.rules.odds.chain import Array, Chain
from pidice.games.race.rules.odds.race import RaceOdds, TooCostlyError
from pidice.games.race.rules.odds.solving import follow, totals

_MOST_MISSING_STATES = 1000  # states with a throw to miss; a larger board may have one a position


def race_apart(chain: Chain[Position], to_go: Array, players: int) -> RaceOdds:
    """`to_go` holds the rounds and the seconds that one peg has left, from each position."""
    states = _states(chain)
    moves, readings = _by_rounds(chain, states)
    found, where = follow(moves, readings)
    wins, seconds, before = found.T
    after = np.append(before[1:], where.sum())
    # The chance that nobody else has won when a seat's turn comes, in each round.
    others = np.array([after**seat * before ** (players - 1 - seat) for seat in range(players)])
    chances = others @ wins
    mean_rounds = (before**players).sum()
    mean_seconds = (others @ seconds).sum()

    if (left := where.sum()) > 1e-16:
        # The chances no longer change, so each later turn is as likely to win as the last one.
        ahead = np.array([to_go[position] + (missed, 0) for position, missed in states])
        rounds_left, seconds_left = (where / left) @ ahead
        reached = (1 - 1 / rounds_left) ** np.arange(players)
        chances += left**players * reached / reached.sum()
        mean_rounds += left**players * rounds_left / reached.sum()
        mean_seconds += left**players * seconds_left
    last_round = (others * wins).sum(axis=0)
    return RaceOdds(
        chances.tolist(), float(mean_rounds), float(mean_seconds / 60), last_round.tolist()
    )


def _states(chain: Chain[Position]) -> dict[tuple[int, int], int]:
    """Numbers each way that a round can begin: a position, and the throws still to be missed."""
    ends = set(zip(chain.targets.tolist(), chain.rounds.tolist(), strict=True))
    states = {(0, 0)} | {(end, missed) for end, rounds in ends for missed in range(rounds)}
    if sum(missed > 0 for _, missed in states) > max(_MOST_MISSING_STATES, len(chain.positions)):
        raise TooCostlyError
    return {state: n for n, state in enumerate(sorted(states))}


def _by_rounds(chain: Chain[Position], states: dict[tuple[int, int], int]) -> tuple[Array, Array]:
    """The chain with one step for each round, and three readings for each of its states.

    The readings are the chance of winning in that round, its seconds, and 1 for still playing.
    """
    passes = chain.rounds > 0
    ends = np.zeros((len(chain.positions), len(states) + 2))
    reached = zip(chain.targets[passes].tolist(), chain.rounds[passes].tolist(), strict=True)
    columns = np.array([states[end, rounds - 1] for end, rounds in reached], np.intp)
    np.add.at(ends, (chain.sources[passes], columns), chain.chances[passes])
    ends[:, -2], ends[:, -1] = chain.wins, chain.seconds
    turn = totals(chain.matrix(~passes), ends[:, :-1].sum(axis=1), ends)
    both = np.zeros((len(states), ends.shape[1]))
    for (position, missed), n in states.items():
        if missed:
            both[n, states[position, missed - 1]] = 1
        else:
            both[n] = turn[position]
    return both[:, :-2], np.column_stack([both[:, -2:], np.ones(len(both))])
