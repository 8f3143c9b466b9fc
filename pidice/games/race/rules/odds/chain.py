"""A game as a Markov chain, found by asking the rules what every roll does."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import product
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from pidice.engine.dice import Roll
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.landing import set_out
from pidice.games.race.rules.moves import Position, RaceState, again_for, play
from pidice.games.race.rules.odds.remembered_rolls import Timer as Timer

Array = NDArray[np.float64]
State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class Chain(Generic[State]):
    """The positions that can be reached, with the start first.

    Each roll that does not win is a link from a source position to a target position.
    """

    positions: list[State]
    sources: NDArray[np.intp]
    targets: NDArray[np.intp]
    chances: Array
    rounds: NDArray[np.intp]  # for each link, how many rounds begin before the next roll
    wins: Array  # for each position, the chance that its roll wins
    seconds: Array  # for each position, the mean time that its roll takes
    fewest_rolls: int | None

    def matrix(self, chosen: NDArray[np.bool_] | slice = slice(None)) -> Array:
        """The chance of going from each position to each other, by the chosen links."""
        moves = np.zeros((len(self.wins),) * 2)
        np.add.at(moves, (self.sources[chosen], self.targets[chosen]), self.chances[chosen])
        return moves


def lone_position(board: Board, square: Square, sixes: int = 0) -> Position:
    """One peg on a square. A second player stays at the start, to show whether the turn passes."""
    return Position((square, board.start), 0, (0, 0), sixes=sixes)


def lone_chain(board: Board, timer: Timer) -> Chain[Position]:
    """The chain of one peg by itself. If it must wait it is freed at once, as in a game for one."""

    def play_roll(position: Position, roll: Roll) -> tuple[Position | None, int, float]:
        move = play(RaceState(board, position), roll)[1]
        after = move.after
        if after.winner is not None:
            return None, 0, timer(move)
        rounds = 1 - after.owed[0] if after.turn else 0
        return lone_position(board, after.squares[0], after.sixes), rounds, timer(move)

    return explore(board, lone_position(board, board.start), play_roll)


def explore(
    board: Board,
    start: State,
    play_roll: Callable[[State, Roll], tuple[State | None, int, float]],
    progress: Callable[[int], None] = lambda rolls_played: None,
) -> Chain[State]:
    """Plays every roll from every position that can be reached.

    `play_roll` returns the next position (None for a win), the rounds begun and the seconds taken.
    """
    rolls, positions = distinct_rolls(board), [start]
    index, depth, fewest = {start: 0}, [0], None
    links, chances, wins, seconds = list[int](), list[float](), list[float](), list[float]()
    for row, position in enumerate(positions):  # breadth first: the list grows as we go
        progress(row * len(rolls))
        wins.append(0)
        seconds.append(0)
        for roll, chance in rolls:
            after, rounds, taken = play_roll(position, roll)
            seconds[row] += chance * taken
            if after is None:
                wins[row] += chance
                fewest = fewest or depth[row] + 1
                continue
            if (column := index.setdefault(after, len(positions))) == len(positions):
                positions.append(after)
                depth.append(depth[row] + 1)
            links += row, column, rounds
            chances.append(chance)
    sources, targets, begun = np.array(links, np.intp).reshape(-1, 3).T.copy()
    return Chain(
        positions,
        sources,
        targets,
        np.array(chances),
        begun,
        np.array(wins, float),
        np.array(seconds, float),
        fewest,
    )


def every_roll(board: Board) -> list[Roll]:
    """The 6 or 36 equally likely rolls. The first of each kind stands in for the others of it."""
    rolls = list(product(range(1, 7), repeat=board.rules.dice))
    kinds = [(sum(r), again_for(board, r), set_out(board, board.start, r)) for r in rolls]
    return [rolls[kinds.index(kind)] for kind in kinds]


def distinct_rolls(board: Board) -> list[tuple[Roll, float]]:
    """One roll of each kind that the rules tell apart, with the chance of that kind."""
    rolls = every_roll(board)
    return [(roll, times / len(rolls)) for roll, times in Counter(rolls).items()]
