"""Makes a board of the snakes and ladders that were read from lists."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pidice.advice.phrase import phrase
from pidice.games.race.boards.importing.jump_list import JumpList, ListError, ListFault
from pidice.games.race.boards.importing.other_numbers import sizes_in
from pidice.games.race.boards.importing.titles import counts_from_zero, last_square_in
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.checks.board_faults import faults
from pidice.storage.toml.problems import FaultyFileError, Problem


def board_from_lists(jump_lists: Sequence[JumpList], squares: int | None = None) -> Board:
    """A board with the usual rules. It may have faults, which `check_board` finds."""
    jumps = {start: end for each in jump_lists for start, end in each.jumps.items()}
    usual, size = Board(), stated_size(jump_lists)
    if squares and squares != size.get("squares"):
        size = {"squares": squares}
    squares = size.get("squares", usual.squares)
    side = math.isqrt(squares)
    titles = (piece.text for each in jump_lists for piece in each.left_out if piece.is_harmless)
    # Only a peg that starts beside the board can climb from 1, or slide to 0.
    starts_beside = 1 in jumps or 0 in jumps.values() or any(map(counts_from_zero, titles))
    return replace(
        usual,
        squares=squares,
        columns=size.get("columns", side if side * side == squares else usual.columns),
        start=0 if starts_beside else usual.start,
        ladders={start: end for start, end in jumps.items() if end >= start},
        snakes={start: end for start, end in jumps.items() if end < start},
    )


def check_board(board: Board, jump_lists: Sequence[JumpList]) -> None:
    """Raises FaultyFileError with the faults of the first list that has any."""
    problems: dict[str, list[Problem]] = {}
    for fault in faults(board):
        start = int(fault.path[-1]) if fault.path[-1].isdigit() else -1
        origin = next((each for each in jump_lists if start in each.jumps), jump_lists[0])
        is_too_small = max(start, board.jumps.get(start, 0)) > board.squares
        message = fault.phrase.then(phrase("pairs.size") if is_too_small else None)
        problem = Problem(fault.path, message, origin.lines.get(start))
        problems.setdefault(origin.source, []).append(problem)
    if problems:
        raise FaultyFileError(*next(iter(problems.items())))


def stated_size(jump_lists: Sequence[JumpList]) -> dict[str, int]:
    """The "squares" and "columns" that the lists give, if any. Refuses a size that is unclear."""
    highest = max(square for each in jump_lists for pair in each.jumps.items() for square in pair)
    stated: dict[str, int] = {}
    refusal = None
    for jump_list in jump_lists:
        for piece in jump_list.left_out:
            sizes = sizes_in(piece.text)
            if piece.is_harmless and (last := last_square_in(piece.text, highest)):
                sizes.append(("squares", last))
            for name, number in sizes:
                refusal = jump_list.refusal(ListError(ListFault.SIZE, piece.text), piece.line)
                if stated.setdefault(name, number) != number:
                    raise refusal
    if refusal is None:
        return {}
    if size := _squares_and_columns(stated, highest):
        return size
    raise refusal


def _squares_and_columns(stated: dict[str, int], highest: int) -> dict[str, int] | None:
    """None if the stated numbers disagree, or are too few to give the size."""
    rows, columns = stated.get("rows"), stated.get("columns")
    totals = {stated["squares"]} if "squares" in stated else set()
    if size := stated.get("size"):
        totals.add(size if size >= highest else size * size)
    if "side" in stated:
        totals.add(stated["side"] * stated["other_side"])
        if stated["side"] != stated["other_side"] and not (rows or columns):
            return None  # "9 x 10" does not say which of the two is the length of a row
    if rows and columns and not totals:
        totals.add(rows * columns)
    if len(totals) != 1 or 0 in stated.values():
        return None
    (squares,) = totals
    if rows:
        columns = columns or math.ceil(squares / rows)
        if math.ceil(squares / columns) != rows:
            return None
    return {"squares": squares} | ({"columns": columns} if columns else {})
