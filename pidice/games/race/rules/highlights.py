"""What was worth noticing in a move, or in a whole game. It follows from the moves alone."""

from collections.abc import Sequence
from itertools import groupby

from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import EFFECTS
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import BOUNCE, WALK, ahead, behind, steps_to_finish

MISHAPS = ("back", "miss")  # the icons of the effects that a player is glad to escape
_RARE = ("comeback", "longest_ladder", "same_snake")
# These two are fractions of the board's length.
_UNDER_WAY = 0.15  # before this, the lead changes with every roll
_FAR_BEHIND = 0.3


def highlight(board: Board, moves: Sequence[Move]) -> str | None:
    """The key of a remark on the last move, or None.

    A turn gets one remark at most, and only a rare remark may follow straight after another.
    """
    last = len(moves) - 1
    found, first = _what_happened(board, moves, last), last
    while found and first and moves[first - 1].again:
        first -= 1
    since = first if found in _RARE else max(first - 1, 0)
    crowded = found and any(_what_happened(board, moves, n) for n in range(since, last))
    return None if crowded else found


def _what_happened(board: Board, moves: Sequence[Move], n: int) -> str | None:
    move = moves[n]
    if not (move.legs and move.roll) or move.place or board.is_unknown(move.legs[-1].end):
        return None
    seat, leg = move.player, move.legs[-1]
    if leg.how == "wait":  # a peg that must wait gets no cheer, however far ahead it is
        return None
    if leg.how == "snake":
        own = (earlier for earlier in moves[:n] if earlier.player == seat)
        return "same_snake" if any(leg in earlier.legs for earlier in own) else None
    passed = _leader(board, moves[n - 1].after) if n else None
    # It is no feat to pass a peg that cannot move.
    could_move = passed not in (None, seat) and not moves[n - 1].after.waits(passed or 0)
    takes_lead = could_move and _leader(board, move.after) == seat
    if takes_lead and _was_far_behind(board, moves[:n], seat):
        return "comeback"
    if leg.how == "ladder" and _is_longest(board, leg.start):
        return "longest_ladder"
    if takes_lead:
        return "lead"
    return _near_miss(board, leg.end) if leg.how in (WALK, BOUNCE) else None


def _leader(board: Board, position: Position) -> int | None:
    """The leading seat, or None if the race is level, has hardly begun or has been won."""
    left = [steps_to_finish(board, square) for square in position.squares]
    under_way = min(left) < (1 - _UNDER_WAY) * board.squares and position.winner is None
    return left.index(min(left)) if under_way and left.count(min(left)) == 1 else None


def _was_far_behind(board: Board, moves: Sequence[Move], seat: int) -> bool:
    """Whether this player has been far behind at any time since she last led."""
    for move in reversed(moves):
        left = [steps_to_finish(board, square) for square in move.after.squares]
        if left[seat] == min(left):
            return False
        if left[seat] - min(left) >= _FAR_BEHIND * board.squares:
            return True
    return False


def _is_longest(board: Board, foot: Square) -> bool:
    lengths = {start: top - start for start, top in board.ladders.items()}
    others = [length for start, length in lengths.items() if start != foot]
    known = isinstance(foot, int) and foot in lengths and not board.learning
    return known and bool(others) and lengths[int(foot)] > max(others)


def _near_miss(board: Board, square: Square) -> str | None:
    for beside in (ahead(board, square, 1), behind(board, square, 1)):
        if beside in board.snakes:
            return "near_snake"
    return "near_place" if mishap_beside(board, square) else None


def mishap_beside(board: Board, square: Square) -> str | None:
    """Which of `MISHAPS` a neighbouring square would have caused, if any."""
    neighbours = ahead(board, square, 1), behind(board, square, 1)
    places = (board.place_on[each] for each in neighbours if each in board.place_on)
    icons = (EFFECTS[place.effect].icon for place in places)
    return next((icon for icon in icons if icon in MISHAPS), None)


def lead_changes(board: Board, moves: Sequence[Move]) -> int:
    leaders = (_leader(board, move.after) for move in moves)
    return max(len(list(groupby(seat for seat in leaders if seat is not None))) - 1, 0)
