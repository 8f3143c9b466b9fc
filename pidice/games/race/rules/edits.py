"""What the players can teach the box about their board."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import reduce
from typing import Any, get_args

from pidice.games.race.rules.board import Board, Finish, Meet, RollAgain, Square, ThreeSixes, Wait
from pidice.games.race.rules.checks.board_faults import faults

HOUSE_RULES: Mapping[str, tuple[int | str, ...]] = {
    "finish": get_args(Finish),
    "roll_again": get_args(RollAgain),
    "start": (1, 0),
    "start_on": tuple(range(7)),
    "three_sixes": get_args(ThreeSixes),
    "meet": get_args(Meet),
    "wait": get_args(Wait),
}


@dataclass(frozen=True)
class Jump:
    """A ladder or a snake starts on this square. It replaces any that started there before."""

    square: int
    end: int


@dataclass(frozen=True)
class Plain:
    """Nothing starts on this square. A place there keeps its name and loses its effect."""

    square: Square


@dataclass(frozen=True)
class Cleared:
    """The box forgets every snake and ladder, and starts learning the board."""


@dataclass(frozen=True)
class Learned:
    """The box knows every snake and ladder, and stops asking about squares."""


@dataclass(frozen=True)
class HouseRule:
    """One of `HOUSE_RULES` gets this value."""

    key: str
    value: int | str


@dataclass(frozen=True)
class Changes:
    """Whatever plays differently on `after` than on `before`, to be carried over to a third board.

    That is how lessons reach the owner's file, which she may have edited meanwhile. A square that
    she has changed stays as she has it, and a change that would give her board a fault is left out.
    """

    before: Board
    after: Board


Edit = Jump | Plain | Cleared | Learned | HouseRule | Changes


def what_acts(board: Board) -> dict[Square, str]:
    """Each square that does something to a peg, with a text that stands for what it does."""
    places = {
        p.square: f"{p.effect} {p.amount}" for p in board.place_on.values() if p.effect != "nothing"
    }
    return places | {start: str(end) for start, end in board.jumps.items()}


def changed_squares(board: Board, other: Board) -> set[Square]:
    return {square for square, _ in what_acts(board).items() ^ what_acts(other).items()}


def amended(board: Board, edits: Iterable[Edit]) -> Board:
    """The board with these edits made.

    Making an edit twice changes nothing more, so it is safe to repeat them after a power cut.
    """
    for edit in edits:
        match edit:
            case Cleared():
                board = replace(board, ladders={}, snakes={}, learning=True)
            case Learned():
                board = replace(board, learning=False)
            case Jump(square, end):
                board = _with_jump(board, square, end)
            case Plain(square):
                board = with_effect(_with_jump(board, square, None), square, "nothing", 0)
            case HouseRule("start", int(start)):
                board = replace(board, start=start)
            case HouseRule():
                change: dict[str, Any] = {edit.key: edit.value}
                board = replace(board, rules=replace(board.rules, **change))
            case Changes(before, after):
                board = _carried_over(board, before, after)
    return board


def _carried_over(board: Board, before: Board, after: Board) -> Board:
    def with_square(board: Board, square: Square) -> Board:
        board = _with_jump(board, square, after.jumps.get(square))
        place = after.place_on.get(square)
        return with_effect(board, square, place.effect, place.amount) if place else board

    def with_rules(board: Board) -> Board:
        old, new = ({**asdict(each.rules), "start": each.start} for each in (before, after))
        return amended(board, [HouseRule(key, new[key]) for key in new if new[key] != old[key]])

    if after.learning != before.learning:
        board = replace(board, learning=after.learning)
    squares = sorted(changed_squares(before, after) - changed_squares(before, board), key=str)
    whole = with_rules(reduce(with_square, squares, board))
    if not faults(whole):
        return whole
    for square in squares:
        board = _if_faultless(with_square(board, square), board)
    return _if_faultless(with_rules(board), board)


def _if_faultless(changed: Board, otherwise: Board) -> Board:
    return otherwise if faults(changed) else changed


def _with_jump(board: Board, square: Square, end: int | None) -> Board:
    ladders = {foot: top for foot, top in board.ladders.items() if foot != square}
    snakes = {head: tail for head, tail in board.snakes.items() if head != square}
    if end is not None and isinstance(square, int):
        (ladders if end > square else snakes)[square] = end
    return replace(board, ladders=ladders, snakes=snakes)


def with_effect(board: Board, square: Square, effect: str, amount: int) -> Board:
    """Changes the place or event on this square, if there is one."""
    places, events = (
        tuple(replace(p, effect=effect, amount=amount) if p.square == square else p for p in some)
        for some in (board.places, board.events)
    )
    return replace(board, places=places, events=events)
