"""What pegs do to one another: the rule for meeting, and freeing a peg that waits."""

from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.track import BUMPED, MEETING, MET, SWAPPED, TURNED_BACK, Leg

Waiting = tuple[tuple[int, Square], ...]  # seats and squares; whoever has waited longest first


def pegs_interact(board: Board) -> bool:
    """Whether one peg can change what happens to another. If not, the odds need follow only one."""
    return board.has_waiting_squares or board.rules.meet != "share"


def with_meeting(
    board: Board, legs: tuple[Leg, ...], mover: int, pegs: tuple[Square, ...]
) -> tuple[Leg, ...]:
    """The legs, followed by what happens if the move ends on another peg.

    Any meeting in `legs` is worked out again, since a correction may have moved the other pegs.
    """
    legs = tuple(leg for leg in legs if leg.how not in MEETING)
    began, end, rule = pegs[mover], legs[-1].end, board.rules.meet
    met = [seat for seat, square in enumerate(pegs) if square == end and seat != mover]
    place = board.place_on.get(end)
    is_safe = end in (board.start, board.squares, began) or (place and place.effect == "wait")
    if rule == "share" or is_safe or not met:
        return legs
    if rule == "turn back":
        return *legs, Leg(TURNED_BACK, end, began)
    how, to = (BUMPED, board.start) if rule == "bump" else (SWAPPED, began)
    return *legs, *(Leg(how, end, to, seat=seat) for seat in met), Leg(MET, end, end)


def waiting_after(waiting: Waiting, mover: int, legs: tuple[Leg, ...]) -> Waiting:
    """Who waits after these legs. A peg that lands on a waiting peg takes its place."""
    others = tuple(each for each in waiting if each[0] != mover)
    if not legs or legs[-1].how != "wait":
        return others
    end = legs[-1].end
    return *(each for each in others if each[1] != end), (mover, end)
