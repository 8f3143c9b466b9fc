"""A peg lands, and the squares act on it until it comes to rest."""

from itertools import combinations_with_replacement

from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import EFFECTS, Landing, effect_of
from pidice.games.race.rules.track import FIRST_THROW, HELD, LOST, Leg, RollContext, walk

_ALONE = RollContext()


class EndlessChainError(Exception):
    """A chain came back to a square that it had left. The board checks refuse such a board."""


def rolls_from(board: Board, square: Square) -> list[tuple[int, ...]]:
    """One roll for each different move that a peg can make from this square."""
    rolls = combinations_with_replacement(range(1, 7), board.rules.dice)
    special = board.first_throws if square == board.start else {}
    return sorted(
        {roll if roll in special else sum(roll): roll for roll in rolls}.values(), key=sum
    )


def set_out(board: Board, square: Square, roll: tuple[int, ...]) -> tuple[Leg, ...]:
    """The legs that the roll itself causes, before any square acts on the peg."""
    if square == board.start:
        if (end := board.first_throws.get(tuple(sorted(roll)))) is not None:
            return (Leg(FIRST_THROW, square, end),)
        if needed := board.rules.start_on:
            return walk(board, square, 1) if roll == (needed,) else (Leg(HELD, square, square),)
    return walk(board, square, sum(roll))


def travel(board: Board, square: Square, steps: int, turn: RollContext = _ALONE) -> tuple[Leg, ...]:
    """The legs of one peg's whole move. A special first throw needs the dice in `turn`."""
    legs = set_out(board, square, turn.roll or (steps,))
    if legs[-1].how in (LOST, HELD):
        return legs
    return legs + settle(board, legs[-1].end, turn, going_after(legs, steps))


def going_after(legs: tuple[Leg, ...], going: int) -> int:
    """The signed step count after these legs. A jump does not change its direction."""
    return (effect_of(legs[-1]).along * abs(going)) or going


def settle(
    board: Board, square: Square, turn: RollContext = _ALONE, going: int = 1
) -> tuple[Leg, ...]:
    """The legs that the squares cause, from when a peg lands here until it comes to rest."""
    legs: tuple[Leg, ...] = ()
    left = set()
    while found := _effect_on(board, square):
        legs += act(board, square, *found, turn, going)
        if not EFFECTS[found[0]].sends or legs[-1].how == LOST:
            break
        left.add((square, going))
        square, going = legs[-1].end, going_after(legs, going)
        if not board.rules.chain:
            # Standing on a fork decides the next move, so the players must hear of it.
            return legs + (act(board, square, "detour") if square in board.forks else ())
        if (square, going) in left:
            raise EndlessChainError(f"the chain through {square} never ends")
    return legs


def act(
    board: Board,
    square: Square,
    effect: str,
    amount: int = 0,
    turn: RollContext = _ALONE,
    going: int = 1,
) -> tuple[Leg, ...]:
    """The legs that one effect causes for a peg on this square."""
    landing, sends = Landing(effect, board, square, amount, turn, going), EFFECTS[effect].sends
    return sends(landing) if sends else landing.to(square, amount)


def _effect_on(board: Board, square: Square) -> tuple[str, int] | None:
    if square in board.jumps:
        return "ladder" if square in board.ladders else "snake", 0
    if square in board.forks:
        return "detour", 0
    place = board.place_on.get(square)
    return (place.effect, place.amount) if place else None
