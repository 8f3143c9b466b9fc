import math
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pidice.games.race.rules.board import Board, Detour, Place
from pidice.printing.drawing.layout import lay_out, main_path, side_path
from tests.support.boards import bundled

JUNGLE = bundled("jungle-book")


def test_a_grid_starts_bottom_left_and_zigzags_to_the_top_left():
    centres = lay_out(Board(start=0)).centres
    assert [centres[square] for square in (0, 1, 10, 11, 100)] == [
        (0.5, 10.5),
        (0.5, 9.5),
        (9.5, 9.5),
        (9.5, 8.5),
        (0.5, 0.5),
    ]


def test_squares_left_out_lie_evenly_between_their_neighbours():
    centres = lay_out(Board(squares=5, positions={1: (10, 50), 5: (90, 50)})).centres
    steps = [math.dist(centres[n], centres[n + 1]) for n in range(1, 5)]
    assert steps == pytest.approx([steps[0]] * 4)
    assert len({round(y, 6) for _, y in centres.values()}) == 1


def test_squares_in_the_very_corners_stay_on_the_sheet():
    layout = lay_out(Board(squares=9, positions={1: (0, 100), 9: (100, 0)}))
    assert layout.centres[1] == pytest.approx((0.6, layout.height - 0.6))
    assert layout.centres[9] == pytest.approx((layout.width - 0.6, 0.6))


def test_the_jungle_books_squares_touch_their_neighbours_and_no_others():
    centres = lay_out(JUNGLE).centres
    paths = [main_path(JUNGLE), *map(side_path, JUNGLE.detours)]
    neighbours = {frozenset(pair) for path in paths for pair in pairwise(path)}
    for a, b in combinations(centres, 2):
        assert (math.dist(centres[a], centres[b]) < 1.22) == ({a, b} in neighbours), (a, b)


def test_a_detour_with_no_positions_bows_away_from_the_track():
    main_only = {square: at for square, at in JUNGLE.positions.items() if isinstance(square, int)}
    assert not lay_out(replace(JUNGLE, positions=main_only)).crowded


def test_positions_on_top_of_each_other_are_named_and_set_aside():
    layout = lay_out(Board(squares=3, positions={1: (5, 5), 2: (50, 50), 3: (50, 50)}))
    assert layout.crowded == (2, 3)
    assert layout.grid


@st.composite
def boards(draw):
    squares = draw(st.integers(3, 120))
    forks = draw(st.lists(st.integers(1, squares - 1), max_size=3, unique=True))
    return Board(
        squares=squares,
        start=draw(st.integers(0, 1)),
        columns=draw(st.integers(1, 30)),
        numbered=draw(st.booleans()),
        places=draw(st.sampled_from([(), (Place(1, 2),)])),
        detours=tuple(
            Detour(f"d{fork}", fork, draw(st.integers(fork + 1, squares)), draw(st.integers(1, 30)))
            for fork in forks
        ),
    )


@given(boards())
@settings(derandomize=True, max_examples=150, deadline=None)
def test_automatic_layouts_give_every_square_its_own_room_on_the_sheet(board):
    layout = lay_out(board)
    assert set(layout.centres) == set(board.track)
    for x, y in layout.centres.values():
        assert 0.5 <= x <= layout.width - 0.5
        assert 0.5 <= y <= layout.height - 0.5
    assert min(math.dist(a, b) for a, b in combinations(layout.centres.values(), 2)) > 0.95
