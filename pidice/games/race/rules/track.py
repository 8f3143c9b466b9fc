"""One peg on the track: where a number of steps takes it."""

from dataclasses import dataclass
from typing import NamedTuple

from pidice.games.race.rules.board import Board, Square

How = str  # what makes a leg: one of those below, or the name of a square's effect

WALK = "walk"
BOUNCE = "bounce"  # back from the last square
LOST = "lost"  # too many steps, so the peg stays
PUT = "put"  # the players said that the peg is here
FIRST_THROW = "first_throw"  # a special throw from the start
HELD = "held"  # not the roll that lets a peg onto the board
THIRD_SIX = "third_six"  # it moves nothing, or sends the peg to the start
# When a move ends on another peg. The first two move that peg.
BUMPED, SWAPPED, TURNED_BACK = "bumped", "swapped", "turned_back"
MET = "met"  # ends a move that bumped or swapped: the mover stays where it landed
MEETING = (BUMPED, SWAPPED, TURNED_BACK, MET)


@dataclass(frozen=True)
class Leg:
    """One stretch of a move, such as the counted steps, a bounce or a slide down a snake."""

    how: How
    start: Square
    end: Square
    steps: int = 0
    seat: int | None = None  # whose peg it moves, unless that is the roller's own


class RollContext(NamedTuple):
    """The dice and the pegs, for squares that depend on them. The board checks leave it empty."""

    roll: tuple[int, ...] = ()
    seat: int = 0
    pegs: tuple[Square, ...] = ()  # everyone's, before the roll


def walk(board: Board, square: Square, steps: int, how: How = WALK) -> tuple[Leg, ...]:
    """The legs for counting steps forward, under the board's rule for the finish."""
    end, last = ahead(board, square, steps), board.squares
    if isinstance(end, str) or end <= last:
        return (Leg(how, square, end, steps),)
    if board.rules.finish == "stay":
        return (Leg(LOST, square, square, steps),)
    to_last = Leg(how, square, last, steps - (end - last))
    if board.rules.finish == "pass":
        return (to_last,)
    back = min(end - last, last - board.start)
    return to_last, Leg(BOUNCE, last, last - back, back)


def ahead(board: Board, square: Square, steps: int) -> Square:
    """The square that lies so many steps ahead. It may be beyond the last square."""
    if isinstance(square, str):
        detour, step = board.side_squares[square]
    elif square in board.forks:
        detour, step = board.forks[square], 0
    else:
        return square + steps
    step += steps
    return (
        detour.square(step) if step <= detour.length else detour.rejoin + step - detour.length - 1
    )


def behind(board: Board, square: Square, steps: int) -> Square:
    """The square so many steps back along the peg's own path, and no further than the start."""
    if isinstance(square, str):
        detour, step = board.side_squares[square]
        if steps < step:
            return detour.square(step - steps)
        square, steps = detour.fork, steps - step
    return max(square - steps, board.start)


def steps_to_finish(board: Board, square: Square) -> int:
    """The steps along the path that a peg would take, ignoring what the squares do."""
    far = 1 + max((detour.length for detour in board.detours), default=0)
    return board.squares - (int(ahead(board, square, far)) - far)
