"""Boards that are not numbered to and fro from the bottom left."""

import pytest

from pidice.dialogue.speech.repertoire import repertoire
from pidice.games.race.boards.collection import Boards
from pidice.games.race.speech.explain import explain_rules
from tests.support.lines import grid, line, text

# 13 12 11 10  9
# 14 23 22 21  8
# 15 24 25 20  7
# 16 17 18 19  6
#  1  2  3  4  5
SPIRAL = 'squares = 25\ncolumns = 5\nnumbering = "spiral"\n[snakes]\n18 = 11\n'
#  5  4  3  2  1
# 10  9  8  7  6
# 15 14 13 12 11
ROWS = 'squares = 15\ncolumns = 5\nstart = 0\ncorner = "top right"\nnumbering = "rows"\n'


@pytest.fixture
def alone(switch_on, home):
    def alone(board, style="guided"):
        Boards(home).save("attic", board.encode())
        players = f'players = [{{ name = "Anna", style = "{style}" }}]'
        return switch_on(f'language = "en"\nboard = "attic"\n{players}')

    return alone


def go(*ways):
    parts = (text(f"part.{way}", count=count) for way, count in ways)
    return line("move.directions", directions=", ".join(parts))


def test_fingers_are_led_round_a_spiral_also_after_a_power_cut(alone):
    box = alone(SPIRAL)
    assert go(("right", 4), ("up", 1)) in box.roll(5)
    box.switch_on()
    assert go(("up", 3), ("left", 2)) in box.roll(5)
    assert go(("left", 2), ("down", 3)) in box.roll(5)
    assert line("game.on_grid", grid=grid(2, 1)) in box.menu("menu.where")
    box.roll(2)
    box.press()
    assert box.listen().opens_with(line("move.snake"), line("move.brief", end=11), go(("up", 3)))
    assert box.sentences <= set(repertoire(box.state.table))


def test_fingers_come_in_at_the_corner_and_go_back_along_rows_that_run_alike(alone):
    box = alone(ROWS)
    assert go(("onto_top_right", 1), ("left", 3)) in box.roll(4)
    assert go(("left", 1), ("far_right", 1), ("down", 1), ("left", 1)) in box.roll(3)
    box.roll(5)
    box.roll(5)  # to 15, and back to 13
    box.press()
    assert go(("right", 2)) in box.listen()
    assert box.sentences <= set(repertoire(box.state.table))
    told = [sentence.caption for sentence in explain_rules(box.board, "en")]
    assert told[1:4] == [
        text(f"explain.{k}") for k in ("top_right", "rows_leftward", "rows_counted")
    ]


def test_a_spiral_is_taught_by_its_numbers_and_stays_a_spiral(alone, home):
    box = alone(SPIRAL, "normal")
    box.menu("menu.grown_ups", "settings.board", "teach.teach", "teach.elsewhere", "correct.ladder")
    assert line("ask.span") in box.heard
    box.choose(line("ask.row_span", row_first=1, row_last=5), line("ask.number", square=3))
    box.choose(line("ask.row_span", row_first=21, row_last=25), line("ask.number", square=22))
    box.choose("ask.yes", "teach.done")
    board = Boards(home).load("attic")
    assert (board.ladders, board.numbering) == ({3: 22}, "spiral")
    assert line("move.leads", grid=grid(4, 3)) in box.roll(2)
    assert line("ask.a_row") not in box.heard


def test_rows_are_chosen_by_their_number_from_the_bottom(alone):
    box = alone(ROWS, "normal")
    box.menu("menu.grown_ups", "settings.board", "teach.teach", "teach.elsewhere", "correct.ladder")
    assert box.on_offer[:3] == [
        line("ask.a_row", row=row, row_first=first) for row, first in ((3, 1), (2, 6), (1, 11))
    ]


SIDES = {1: "right", 5: "up", 9: "left", 13: "down", 16: "right", 19: "up", 21: "left"}
SIDES |= {23: "down", 24: "right"}


@pytest.mark.parametrize(
    ("board", "hints", "end"),
    [
        (SPIRAL, {first: f"find.side_{way}" for first, way in SIDES.items()}, "find.middle"),
        (ROWS, dict.fromkeys((1, 6, 11), "find.right"), "find.bottom"),
    ],
    ids=["spiral", "rows"],
)
def test_find_the_square_hints_at_where_the_numbers_really_run(alone, board, hints, end):
    box = alone(board)
    box.menu("menu.new_game", "find.title")
    box.wait(5)
    while box.state.menu:
        first = max(first for first in hints if first <= box.heard[-1].values["end"])
        for presses in range(3):
            box.press()
            box.wait(10)
            if presses == 0:
                assert box.heard[-1] == line(hints[first], row_first=first)
    assert line(end) in box.heard
    assert line("find.up") not in box.heard
    assert box.sentences <= set(repertoire(box.state.table))
