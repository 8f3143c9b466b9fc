"""Events and house rules on paper and in the terminal."""

from dataclasses import replace
from itertools import combinations

import pytest

from pidice.games.race.rules.board import Place
from pidice.narration.catalogue import LANGUAGES
from pidice.printing.colour.colour_board import draw_board
from pidice.printing.colour.place_pictures import picture_for
from pidice.printing.drawing.canvas import Box
from pidice.printing.paper.rules_sheet import rules_pdf
from pidice.printing.tactile.tactile_board import draw_tactile
from pidice.printing.text_art import board_lines
from tests.printing.test_pdfs import label_box, pages_of, text_of
from tests.support.boards import bundled, typed
from tests.support.lines import text as said

GOOSE = bundled("goose")
GEESE = "5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59"
EVENTS = """
squares = 20
columns = 5
rules.meet = "bump"
[events]
3 = "go to 17"
6 = "go to 2"
8 = "miss 2 throws"
11 = "extra throw"
"""
DETOUR = '"woods 2" = "back 1"\n[detours.woods]\nfrom = 12\nto = 15\nsquares = 3'
BOARDS = {"grid": typed(EVENTS), "trail": typed("numbered = false" + EVENTS + DETOUR)}


def words_on(drawing):
    return " ".join(label.text for label in drawing.labels)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_goose_has_one_sheet_of_rules_that_lists_the_geese_once(language):
    pdf = rules_pdf(GOOSE, language, tactile=True)
    text = text_of(pdf)
    assert len(pages_of(pdf)) == 1
    assert text.count(GEESE) == text.count(said("print.repeat", language=language)) == 1
    assert all(event.story.into(language) in text for event in GOOSE.events)
    assert sum(GEESE in line for line in board_lines(GOOSE, language)) == 1


def test_the_goose_is_a_spiral_with_its_own_pictures_and_words_that_cover_nothing():
    drawing = draw_board(GOOSE, "da")
    assert GOOSE.grid.is_spiral
    assert all(picture_for(GOOSE, event.square) == event.picture for event in GOOSE.events)
    assert sum(shape.svg.startswith("<g") for shape in drawing.shapes) == len(GOOSE.events)
    assert not any(a.meets(b) for a, b in combinations(map(label_box, drawing.labels), 2))
    assert said("explain.turn_back", language="da") in words_on(drawing)


@pytest.mark.parametrize("shape", BOARDS)
def test_the_colour_board_has_each_effect_and_the_house_rule(shape):
    board = BOARDS[shape]
    words = words_on(draw_board(board, "en"))
    assert said("effect.miss_many", amount=2) in words
    assert said("explain.bump") in words
    assert ("17" in words) == board.numbered  # a trail shows no number to go to
    assert "0" not in words.split()
    assert "\n".join(board_lines(board, "en")).count("!") == 2 * len(board.events)


@pytest.mark.parametrize("shape", BOARDS)
def test_fingers_can_tell_four_kinds_of_event_apart(shape):
    board = BOARDS[shape]
    drawing = draw_tactile(board)
    bare = draw_tactile(replace(board, events=tuple(replace(e, square=0) for e in board.events)))
    added = [figure for figure in drawing.shapes if figure not in bare.shapes]
    marks = {}
    for event in board.events:
        square = Box.at(drawing.centres[event.square], drawing.pitch / 2, drawing.pitch / 2)
        own = [figure for figure in added if figure.box.meets(square)]
        points = [point for figure in own for point in figure.points]
        marks[event.square] = [round(y - points[0][1]) for _, y in points]
    assert len(added) == len(board.events) + 1  # the two bars
    assert all(marks[a] != marks[b] for a, b in combinations((3, 6, 8, 11), 2))
    assert marks[3][1] < 0 < marks[6][1]
    assert marks.get("woods 2", marks[6]) == marks[6]


def test_an_event_on_a_crowded_trail_keeps_its_sign():
    crowded = replace(bundled("jungle-book"), events=(Place(0, 22, effect="repeat"),))
    assert said("effect.repeat") in words_on(draw_board(crowded, "en"))
