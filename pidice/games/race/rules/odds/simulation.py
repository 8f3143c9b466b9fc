"""Estimates the odds by playing many games, where the exact figures would take too long."""

from itertools import count

import numpy as np

from pidice.errors import PidiceError
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.odds.chain import every_roll
from pidice.games.race.rules.odds.race import TOO_LONG, Effort, RaceOdds
from pidice.games.race.rules.odds.remembered_rolls import RememberedRolls, Timer

_FEWEST_GAMES = 10
_OVERTIME = 100_000  # extra rolls, enough to finish that many games if each lasts most of a day


def simulate(board: Board, players: int, timer: Timer, effort: Effort) -> RaceOdds:
    """Every game that is begun is finished, since leaving out a long one would bias the means."""
    if not effort.random:
        raise PidiceError("These odds cannot be worked out exactly.")
    rules, rolls = RememberedRolls(board, players, timer), every_roll(board)
    results: list[tuple[int, int, float]] = []
    state, rounds, seconds = rules.start, 1, 0.0
    for played in count(1):
        after, begun, taken = rules.play(state, rolls[int(effort.random() * len(rolls))])
        rounds += begun
        seconds += taken
        if after:
            state = after
        else:
            results.append((state[0], rounds, seconds / 60))
            effort.progress("simulated rolls", played, max(played, effort.rolls))
            if played >= effort.rolls and len(results) >= _FEWEST_GAMES:
                break
            state, rounds, seconds = rules.start, 1, 0.0
        if played > effort.rolls + _OVERTIME:
            raise PidiceError(TOO_LONG)
    return _summarise(results, players)


def _summarise(results: list[tuple[int, int, float]], players: int) -> RaceOdds:
    winners, rounds, minutes = map(np.array, zip(*results, strict=True))
    games, wins = len(results), np.bincount(winners, minlength=players)
    # Adding two wins and two losses (Agresti and Coull) keeps a few games from seeming certain.
    padded = (wins + 2) / (games + 4)
    return RaceOdds(
        (wins / games).tolist(),
        float(rounds.mean()),
        float(minutes.mean()),
        (np.bincount(rounds)[1:] / games).tolist(),
        games,
        float(2 * np.sqrt(padded * (1 - padded) / (games + 4)).max()),
        float(2 * rounds.std(ddof=1) / games**0.5),
        float(2 * minutes.std(ddof=1) / games**0.5),
    )
