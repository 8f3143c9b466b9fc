"""Finding a square that has no number: so many steps from something that has a name."""

from dataclasses import dataclass

from pidice.games.race.rules.board import Board, Square


@dataclass(frozen=True)
class Bearing:
    """Where a square lies, as a number of steps from a landmark."""

    landmark: Square  # a place, a fork, the start or the finish
    steps: int  # below zero: before it
    into_detour: bool = False  # counted along the side path from its fork


def bearing(board: Board, square: Square) -> Bearing:
    """Counts from the nearest landmark on the same path. Of two as near, the one behind wins."""
    named = (*board.places, *(event for event in board.events if event.name.versions))
    if isinstance(square, str):
        detour, step = board.side_squares[square]
        near = [Bearing(detour.fork, step, into_detour=True)]
        for place in named:
            path, at = board.side_squares.get(place.square, (None, 0))
            if path is detour:
                near.append(Bearing(place.square, step - at))
    else:
        marks = (board.start, board.squares, *(place.square for place in named))
        near = [Bearing(mark, square - mark) for mark in marks if isinstance(mark, int)]
    return min(near, key=lambda found: (abs(found.steps), found.steps < 0))
