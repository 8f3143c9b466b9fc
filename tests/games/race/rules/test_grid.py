"""Where the numbers lie, against sheets that are spelt out square by square."""

from itertools import pairwise, product

import pytest

from pidice.games.race.boards.board_file import board_text, board_warnings
from pidice.games.race.rules.grid import CORNERS, NUMBERINGS, Grid
from pidice.storage.toml.problems import FaultyFileError
from tests.support.boards import typed

SHEETS = {  # the top row first
    ("bottom left", "zigzag"): "9 10 . . / 8 7 6 5 / 1 2 3 4",
    ("bottom right", "zigzag"): ". . 10 9 / 5 6 7 8 / 4 3 2 1",
    ("top left", "zigzag"): "1 2 3 4 / 8 7 6 5 / 9 10 . .",
    ("bottom left", "rows"): "9 10 . . / 5 6 7 8 / 1 2 3 4",
    ("top right", "rows"): "4 3 2 1 / 8 7 6 5 / . . 10 9",
    ("bottom left", "spiral"): "9 8 7 6 / 10 . . 5 / 1 2 3 4",
    ("top left", "spiral"): "1 10 9 8 / 2 . . 7 / 3 4 5 6",
    ("bottom left", "clockwise spiral"): "3 4 5 6 / 2 . . 7 / 1 10 9 8",
    ("bottom right", "clockwise spiral"): "6 7 8 9 / 5 . . 10 / 4 3 2 1",
    ("top right", "clockwise spiral"): "8 9 10 1 / 7 . . 2 / 6 5 4 3",
}


@pytest.mark.parametrize(("corner", "numbering"), SHEETS)
def test_a_file_gives_this_sheet_and_is_written_back_as_it(corner, numbering):
    board = typed(f'squares = 10\ncolumns = 4\ncorner = "{corner}"\nnumbering = "{numbering}"')
    at = board.grid.square_at
    rows = (" ".join(str(at.get((row, n), ".")) for n in (1, 2, 3, 4)) for row in (3, 2, 1))
    assert " / ".join(rows) == SHEETS[corner, numbering]
    assert typed(board_text(board)) == board


def test_every_size_fits_its_sheet_and_only_rows_that_run_alike_have_gaps():
    for squares, columns, corner, numbering in product(
        range(2, 27), range(1, 8), CORNERS, NUMBERINGS
    ):
        grid = Grid(squares, columns, corner, numbering)
        assert len(grid.square_at) == squares
        assert all(0 < row <= grid.height and 0 < n <= grid.width for row, n in grid.square_at)
        assert grid.cell(0) not in grid.square_at
        if numbering != "rows":
            assert all(len(grid.ways(a, b)) == 1 for a, b in pairwise(range(squares + 1)))


def test_a_misspelt_numbering_is_refused_and_one_on_a_trail_is_warned_of():
    with pytest.raises(FaultyFileError, match='"clockwise spiral"'):
        typed('numbering = "spirall"')
    trail = 'squares = 20\ncorner = "top left"\nnumbered = false'
    assert [warning.line for warning in board_warnings(trail.encode(), "trail.toml")] == [2]
    assert typed(trail).grid.is_usual
