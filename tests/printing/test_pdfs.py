import re
import subprocess
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pidice.games.race.rules.board import Board, Place, Text
from pidice.games.race.speech.explain import effect_in_short, explain_rules
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.printing.colour.colour_board import draw_board
from pidice.printing.colour.place_pictures import picture, picture_for, picture_names
from pidice.printing.drawing.canvas import Box, Drawing
from pidice.printing.drawing.lettering import fit_text, width_of
from pidice.printing.game_length import timed_stats
from pidice.printing.paper.pdf import new_pdf
from pidice.printing.paper.pieces import WIDTH, paint_pieces
from pidice.printing.paper.rules_sheet import rules_pdf
from pidice.printing.paper.sheets import OVERLAP, board_pdf, tile
from pidice.printing.tactile.tactile_board import draw_tactile
from pidice.printing.text_art import board_lines
from tests.support.boards import bundled
from tests.support.lines import text as said

JUNGLE = bundled("jungle-book")
AWKWARD = "Æøå <b> & 5% {nb} {} [[x]] (\\"


def poppler(pdf, *command):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def text_of(pdf, *pages):
    return " ".join(poppler(pdf, "pdftotext", "-raw", *pages, "-", "-").decode().split())


def pages_of(pdf):
    """Each page's size in millimetres."""
    sizes = re.findall(
        r"size: +([\d.]+) x ([\d.]+)", poppler(pdf, "pdfinfo", "-l", "99", "-").decode()
    )
    return [tuple(round(float(side) * 25.4 / 72) for side in size) for size in sizes]


def pixels(pdf, page=1):
    """The pages as images, at two pixels to a millimetre."""
    image = poppler(pdf, "pdftoppm", "-r", "50.8", "-f", str(page), "-l", str(page), "-")
    return np.asarray(Image.open(BytesIO(image))).astype(int)


def label_box(label):
    return Box.at(label.centre, width_of(label.text, label.size, label.bold), label.size)


def test_the_jungle_book_is_one_a3_sheet_with_a_sign_for_every_place():
    pdf = board_pdf(draw_board(JUNGLE, "nb"), "a3", "Jungelboken", "nb")
    assert pages_of(pdf) == [(420, 297)]
    printed = text_of(pdf).lower()
    for place in JUNGLE.places:
        sign = f"{place.number} {place.name.into('nb')} {effect_in_short(place, 'nb')}"
        assert sign.lower() in printed


def test_the_jungle_books_words_can_be_read_and_cover_nothing():
    drawing = draw_board(JUNGLE, "en")
    assert min(label.size for label in drawing.labels) > 2
    assert not any(a.meets(b) for a, b in combinations(map(label_box, drawing.labels), 2))


def test_every_jungle_book_place_has_its_own_picture():
    squares = [JUNGLE.start, *JUNGLE.place_on, JUNGLE.squares]
    chosen = [picture_for(JUNGLE, square) for square in squares]
    assert chosen == ["cave", *(place.picture for place in JUNGLE.places), "rock"]
    assert len(set(chosen)) == 18


def test_every_picture_reaches_the_page():
    names = picture_names()
    drawing = Drawing(400, 200, {}, 1)
    boxes = [Box.at((20 + n % 10 * 40, 20 + n // 10 * 40), 30, 30) for n in range(len(names))]
    drawing.shapes += map(picture, names, boxes)
    page = pixels(board_pdf(drawing, "a3", "", "en"))[97:, 20:]
    for name, box in zip(names, boxes, strict=True):
        left, top, right, bottom = (round(2 * side) for side in box)
        assert (page[top:bottom, left:right].min(axis=2) < 200).mean() > 0.15, name


def test_a4_sheets_cut_and_joined_give_the_a3_board():
    drawing = draw_board(bundled("classic-1943"), "en")
    drawing.width, drawing.height = 276, 316  # whole pixels
    tiling = tile(drawing, "a4")
    tiles, whole = (board_pdf(drawing, paper, "", "en") for paper in ("a4", "a3"))
    assert pages_of(tiles) == [(297, 210)] * 2

    def middle(page, height):
        top, left = page.shape[0] // 2 - round(height), page.shape[1] // 2 - 276
        return page[top : top + round(2 * height), left : left + 2 * 276]

    join = tiling.rows[0][1]
    upper, lower = middle(pixels(tiles, 1), join + OVERLAP), middle(pixels(tiles, 2), 316 - join)
    joined = np.vstack([upper[: round(2 * join)], lower])
    assert abs(joined - middle(pixels(whole), 316)).mean() < 2
    assert abs(upper[round(2 * join) :] - lower[: round(2 * OVERLAP)]).mean() < 2
    assert said("print.sheet", row=2, column=1) in text_of(tiles)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_and_the_key_fit_one_a4_sheet_and_the_pieces_another(language):
    pdf = rules_pdf(JUNGLE, language, tactile=True)
    assert pages_of(pdf) == [(210, 297)] * 2
    text, pieces = text_of(pdf, "-l", "1"), text_of(pdf, "-f", "2")
    words, minutes = catalogue(language), timed_stats(JUNGLE, 4, language).mean_minutes
    assert words.text("print.direction", menu=words.text("menu.new_game")[:-1]) in text
    assert words.text("print.length", count=round(minutes)) in text
    assert [pieces.count(name.into(language)) for name in JUNGLE.characters] == [2] * 8
    for sentence in explain_rules(JUNGLE, language):
        assert sentence.caption in text
    for place in JUNGLE.places:
        assert place.story.into(language) in text


def test_each_piece_fits_a_stone_has_its_own_outline_and_folds_onto_itself():
    pdf = new_pdf("", "en")
    pdf.add_page()
    paint_pieces(pdf, JUNGLE, "en", Box(0, 2, 200, 297))
    ink = pixels(bytes(pdf.output())).min(axis=2) < 250
    outlines = [ink[top : top + 172, 30 + 100 * n :][:, :40] for top in (0, 188) for n in range(4)]
    assert draw_board(JUNGLE, "en").pitch > WIDTH
    assert min((a ^ b).sum() for a, b in combinations(outlines, 2)) > 100
    assert max((outline ^ outline[::-1]).sum() for outline in outlines) < 100


def test_only_a_board_with_characters_has_pieces():
    assert len(pages_of(rules_pdf(Board(squares=9), "en"))) == 1
    many = tuple(Text({"": f"Fox{n}"}) for n in range(50))
    pieces = text_of(rules_pdf(Board(squares=9, characters=many), "en"), "-f", "2")
    assert set(re.findall(r"Fox(\d+)", pieces)) == set("01234567")


def test_a_key_too_long_for_one_sheet_runs_on_and_loses_nothing():
    places = tuple(Place(n, n + 1, Text({"": f"Stop-{n}!"})) for n in range(1, 71))
    pdf = rules_pdf(Board(places=places), "en")
    assert len(pages_of(pdf)) > 1
    assert re.findall(r"Stop-(\d+)!", text_of(pdf)) == [str(n) for n in range(1, 71)]


@pytest.mark.parametrize("numbered", [True, False])
def test_names_stay_text(numbered):
    name = Text({"": AWKWARD})
    place = Place(1, 2, name, name, "miss", picture="../../x")
    board = Board(name, squares=4, numbered=numbered, places=(place,))
    drawing = draw_board(board, "en")
    assert AWKWARD in text_of(board_pdf(drawing, "a3", AWKWARD, "en"))
    assert text_of(rules_pdf(board, "en")).count(AWKWARD) == 3
    assert AWKWARD in " ".join(ElementTree.fromstring(drawing.svg()).itertext())


@pytest.mark.parametrize("text", ["Kaa", "a long name " * 20, "W" * 200])
def test_long_names_are_fitted_and_never_clipped(text):
    box = Box(0, 0, 40, 8)
    labels = fit_text(text, box, 6)
    assert "".join(label.text for label in labels).replace(" ", "") == text.replace(" ", "")
    corners = [
        corner for label in labels for corner in (label_box(label)[:2], label_box(label)[2:])
    ]
    assert Box.around([*corners, box[:2], box[2:]]) == box


@pytest.mark.parametrize(
    "board",
    [
        Board(squares=1, start=0),
        Board(squares=1, start=0, numbered=False),
        Board(squares=30, columns=1, snakes={29: 28}, ladders={2: 3}),
        Board(squares=1000, columns=1000),
        Board(squares=1000, numbered=False),
        replace(JUNGLE, positions={}),
    ],
    ids=["one square", "one stone", "one column", "one row", "long trail", "no positions"],
)
def test_boards_of_any_shape_have_every_square_on_paper_and_room_for_a_peg(board):
    for drawing in (draw_board(board, "en"), draw_tactile(board)):
        assert set(drawing.centres) == set(board.track)
        assert drawing.pitch >= 10
        for x, y in drawing.centres.values():
            assert 5 <= x <= drawing.width - 5
            assert 5 <= y <= drawing.height - 5
        tiling = tile(drawing, "a4")
        for spans, page in zip((tiling.columns, tiling.rows), tiling.page, strict=True):
            assert max(end - start for start, end in spans) <= page - 15.9


def test_a_snake_to_square_0_leads_to_the_start_on_every_sheet():
    board = Board(squares=20, start=0, columns=5, snakes={13: 0})
    snake = f"13→{said('screen.start')}"
    assert snake in text_of(rules_pdf(board, "en"))
    shown = list(board_lines(board, "en"))
    assert shown[-4:] == ["| 0  |", "+----+", "", f"{said('print.snakes')}: {snake}"]
    for draw in (lambda board: draw_board(board, "en"), draw_tactile):
        drawing = draw(board)
        start = Box.at(drawing.centres[0], drawing.pitch, drawing.pitch).grown(-4)
        plain = draw(replace(board, snakes={})).shapes
        assert any(shape.box.meets(start) for shape in drawing.shapes if shape not in plain)
