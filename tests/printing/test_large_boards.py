"""Checks the shortcuts that keep a large board quick to draw."""

import math
from itertools import combinations

from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from pidice.cli import main, waiting
from pidice.games.race.rules.board import Board
from pidice.printing.drawing.canvas import Box
from pidice.printing.drawing.layout import neighbours
from pidice.printing.tactile.tactile_board import draw_tactile

COORDINATES = st.floats(-20, 20)


@given(st.lists(st.tuples(COORDINATES, COORDINATES), max_size=20), st.floats(0.1, 30))
def test_no_two_close_squares_are_overlooked(points, reach):
    centres = dict(enumerate(points))
    pairs = combinations(centres, 2)
    close = {(a, b) for a, b in pairs if math.dist(centres[a], centres[b]) < 0.999 * reach}
    assert close <= set(neighbours(centres, reach))


def test_a_long_snake_or_ladder_comes_in_pieces_smaller_than_a_sheet():
    drawing = draw_tactile(Board(squares=60, columns=2, ladders={2: 58}, snakes={59: 3}))
    assert Box.around(drawing.centres.values()).height > 1000
    assert max(shape.box.height for shape in drawing.shapes) < 150


def test_progress_goes_to_standard_error_once_the_job_is_long(tmp_path, monkeypatch):
    path = tmp_path / "small.toml"
    path.write_text("squares = 12\n[ladders]\n2 = 9\n[snakes]\n11 = 3\n")

    def printed(patience):
        monkeypatch.setattr(waiting, "INTERVAL", patience)
        words = ["board", "print", str(path), "--tactile", "-o", str(tmp_path)]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    short, long = printed(math.inf), printed(0)
    assert (short.stderr, short.stdout) == ("", long.stdout)
    assert long.stderr.splitlines() == [
        "Drawing ways for snakes and ladders: 1 of 2",
        "Drawing ways for snakes and ladders: 2 of 2",
        "Drawing snakes and ladders: 1 of 2",
        "Drawing snakes and ladders: 2 of 2",
        "Drawing sheets: 1 of 1",
        "Drawing pages of rules: 1 of 1",
    ]
