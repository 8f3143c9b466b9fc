"""The raised board, read back from the pixels of its PDF."""

import math
import subprocess
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from pidice.games.race.rules.board import Board, Detour, Place
from pidice.printing.drawing.canvas import Box
from pidice.printing.paper.pdf import new_pdf, paint
from pidice.printing.paper.sheets import tile
from pidice.printing.tactile import braille
from pidice.printing.tactile.tactile_board import draw_tactile
from tests.support.boards import bundled

PIXELS = 5  # to a millimetre
MIXED = {
    "squares": 12,
    "columns": 4,
    "ladders": {2: 11},
    "snakes": {10: 3},
    "places": (Place(1, 6, effect="miss"), Place(20, 7)),
}


def liblouis(numbers):
    done = subprocess.run(
        ["lou_translate", "--forward", "unicode.dis,en-ueb-g2.ctb"],
        input="".join(f"{number}\n" for number in numbers),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return done.stdout.split()


def raised(drawing):
    """Where the page is black."""
    pdf = new_pdf("test", "en")
    pdf.add_page(format=(drawing.width, drawing.height))
    paint(pdf, drawing, Box(0, 0, drawing.width, drawing.height), 0, 0)
    command = ["pdftoppm", "-r", str(PIXELS * 25.4), "-"]
    page = subprocess.run(command, input=bytes(pdf.output()), capture_output=True, check=True)
    return np.asarray(Image.open(BytesIO(page.stdout)))[:, :, 2] < 128


def feel(black, left, top, cells):
    """Read cells at the standard spacing, and count what else is raised within 3 mm of them."""
    width = (cells - 1) * 6.1 + 4
    x0, y0 = round((left - 2.7) * PIXELS), round((top - 2.7) * PIXELS)
    patch = black[y0 : y0 + round(11.9 * PIXELS), x0 : x0 + round((width + 5.4) * PIXELS)].copy()
    text = ""
    for cell in range(cells):
        bits = 0
        for dot in range(6):
            x = round((left + 0.75 + cell * 6.1 + dot // 3 * 2.5) * PIXELS) - x0
            y = round((top + 0.75 + dot % 3 * 2.5) * PIXELS) - y0
            bits |= int(patch[y, x]) << dot
            patch[y - 5 : y + 6, x - 5 : x + 6] = False
        text += chr(0x2800 + bits)
    return text, int(patch.sum())


def test_every_number_is_written_as_liblouis_writes_it():
    numbers = range(1, 1001)
    assert [braille.cells(number) for number in numbers] == liblouis(numbers)


@pytest.mark.parametrize(
    ("board", "numbers"),
    [
        (bundled("classic-1943"), range(1, 101)),
        (bundled("jungle-book"), range(1, 17)),
        (Board(**MIXED), [*range(1, 13), 1, 20]),
        (Board(**MIXED, numbering="spiral"), [*range(1, 13), 1, 20]),
        (Board(**MIXED, numbered=False, detours=(Detour("side", 4, 9, 2),)), [1, 20]),
    ],
    ids=["grid", "trail", "grid with places", "spiral", "trail with snakes"],
)
def test_the_page_has_each_number_in_braille_with_nothing_raised_near_it(
    board, numbers, monkeypatch
):
    corners, emboss = [], braille.emboss

    def spy(drawing, number, corner):
        corners.append((number, corner))
        return emboss(drawing, number, corner)

    monkeypatch.setattr(braille, "emboss", spy)
    black = raised(draw_tactile(board))
    assert sorted(number for number, _ in corners) == sorted(numbers)
    wanted = liblouis(number for number, _ in corners)
    felt = [feel(black, *at, len(cells)) for (_, at), cells in zip(corners, wanted, strict=True)]
    assert felt == [(cells, 0) for cells in wanted]


@pytest.mark.parametrize("paper", ["a3", "a4"])
@pytest.mark.parametrize("id", ["blank-100", "jungle-book"])
def test_no_join_between_sheets_cuts_through_braille(id, paper):
    drawing = draw_tactile(bundled(id))
    tiling = tile(drawing, paper)
    assert tiling.sheets > 1
    assert len(drawing.keep_whole) >= 16
    for box in (box.grown(-3) for box in drawing.keep_whole):
        assert not any(box.left < x < box.right for x, _ in tiling.columns)
        assert not any(box.top < y < box.bottom for y, _ in tiling.rows)


def test_a_big_board_takes_more_sheets_and_never_smaller_squares():
    drawing = draw_tactile(Board(squares=1000))
    assert drawing.pitch >= 40
    assert tile(drawing, "a3").sheets > 10


def test_a_trails_squares_are_a_fingers_width_apart():
    centres = draw_tactile(bundled("jungle-book")).centres.values()
    assert min(math.dist(a, b) for a, b in combinations(centres, 2)) >= 21.9


def test_a_finger_can_leave_a_spirals_square_only_along_the_track():
    drawing = draw_tactile(Board(squares=14, columns=4, start=0, numbering="spiral"))
    black, reach = raised(drawing), drawing.pitch / 2
    for square, (x, y) in drawing.centres.items():
        open_to = set()
        for dx, dy in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            column, row = round((x + dx) * PIXELS), round((y + dy) * PIXELS)
            if not black[row - 3 : row + 3, column - 3 : column + 3].all():
                open_to.add((round(x + 2 * dx), round(y + 2 * dy)))
        next_door = (drawing.centres.get(square + step) for step in (-1, 1))
        assert open_to == {(round(x), round(y)) for x, y in filter(None, next_door)}
