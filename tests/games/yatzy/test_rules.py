"""Scoring, turns and winners, and how the box plays."""

import subprocess
import sys
from itertools import combinations, combinations_with_replacement, permutations
from statistics import fmean

import pytest

from pidice.games.yatzy.offers import natural_keeps, rows_on_offer
from pidice.games.yatzy.sheet import EMPTY_SHEET, ROWS, points, total
from pidice.games.yatzy.strategy import best_keep, best_row, keeps
from tests.bench.yatzy import play_alone
from tests.games.yatzy.games import BEST_TURNS, played

THROWS = list(combinations_with_replacement(range(1, 7), 5))
# Each letter stands for a face, and different letters for different faces.
PATTERNS = {
    "one-pair": "aa",
    "two-pairs": "aabb",
    "three-of-a-kind": "aaa",
    "four-of-a-kind": "aaaa",
    "full-house": "aaabb",
    "yatzy": "aaaaa",
}


def reckoned(row, dice):
    """Another way to score: try every hand that the row asks for, and see which she holds."""
    if row == "chance":
        return sum(dice)
    if row in PATTERNS:
        faces = permutations(range(1, 7), 2)
        wanted = [[{"a": a, "b": b}[letter] for letter in PATTERNS[row]] for a, b in faces]
    elif "straight" in row:
        wanted = [range(1, 6) if row == "small-straight" else range(2, 7)]
    else:
        face = ["ones", "twos", "threes", "fours", "fives", "sixes"].index(row) + 1
        wanted = [[face] * count for count in range(6)]
    held = [hand for hand in wanted if tuple(sorted(hand)) in combinations(dice, len(hand))]
    return max((50 if row == "yatzy" else sum(hand) for hand in held), default=0)


def with_only(*free):
    return tuple(None if row in free else 0 for row in ROWS)


@pytest.mark.parametrize("row", ROWS)
def test_every_throw_scores_as_it_is_reckoned_another_way(row):
    assert (len(THROWS), len(ROWS)) == (252, 15)
    for dice in THROWS:
        assert points(row, dice) == points(row, dice[::-1]) == reckoned(row, dice), dice


def test_a_perfect_game_gives_374():
    session, said = played(" ".join(BEST_TURNS))
    assert session.is_over
    assert session.game.summary(session.position)["scores"] == [374]
    assert "Every row is filled. Anna has 374." in said[-1]


@pytest.mark.parametrize(("ones", "expected"), [(2, 62), (3, 113)])
def test_the_bonus_begins_at_63(ones, expected):
    assert total((ones, 6, 9, 12, 15, 18, *[None] * 9)) == expected


def test_the_bonus_is_told_once_when_it_is_won():
    said = played(" ".join(BEST_TURNS))[1]
    assert [text for text in said if "bonus" in text] == [
        "Anna gets 25 for fives. And a bonus of 50! Anna's turn."
    ]


def test_those_who_tie_all_win_and_the_others_do_not():
    rounds = (f"{turn} 1+2+3+4+6 {turn.split()[1]} {turn}" for turn in BEST_TURNS)
    session, said = played(" ".join(rounds), "Anna", "Ben", "Cy")
    assert session.ranking == ((0, 2), (1,))
    assert "Anna has 374. Ben has 32. Cy has 374. It is a tie! Anna wins! Cy wins!" in said[-1]
    assert {score.player.name: score.wins for score in session.scores} == {"Anna": 1, "Cy": 1}


def test_a_die_that_was_kept_can_be_thrown_again():
    session = played("3+3+5+1+3 keep=3+3+3 6+6 keep=6+6 6+6+6 score=yatzy")[0]
    assert session.game.summary(session.position)["sheets"] == [{"yatzy": 50}]


@pytest.mark.parametrize(
    ("sheet", "dice", "expected"),
    [
        (EMPTY_SHEET, (3, 3, 5, 1, 3), [(3, 3, 3)]),
        (EMPTY_SHEET, (2, 5, 2, 5, 1), [(5, 5), (2, 2, 5, 5), (2, 2)]),
        (EMPTY_SHEET, (2, 3, 4, 5, 2), [(2, 2), (2, 3, 4, 5), (5,)]),
        (EMPTY_SHEET, (6, 1, 2, 4, 5), [(2, 4, 5, 6), (6,), (5,)]),
        (EMPTY_SHEET, (6, 3, 2, 4, 5), []),
        (EMPTY_SHEET, (6, 6, 2, 2, 2), [(2, 2, 2)]),
        (with_only("ones"), (6, 6, 6, 6, 1), [(1,)]),
        (with_only("ones"), (6, 6, 6, 6, 2), [()]),
        (with_only("chance"), (1, 1, 4, 6, 2), [(4, 6)]),
    ],
)
def test_natural_keeps_have_the_most_of_a_kind_first_and_a_use(sheet, dice, expected):
    assert natural_keeps(sheet, dice) == expected


def test_at_most_three_keeps_are_offered_and_each_leaves_a_die_to_throw():
    for sheet in (EMPTY_SHEET, *map(with_only, ROWS)):
        for dice in THROWS:
            offered = natural_keeps(sheet, dice)
            assert len(offered) <= 3
            assert set(offered) <= set(keeps(dice)[1:])


def test_rows_with_most_points_come_first_and_then_the_cheapest_to_strike_out():
    sheet = with_only("ones", "threes", "sixes", "one-pair", "chance", "yatzy")
    expected = ["chance", "threes", "one-pair", "ones", "yatzy", "sixes"]
    assert rows_on_offer(sheet, (3, 3, 3, 5, 2)) == expected


def test_the_box_plays_for_the_rows_that_it_needs():
    assert best_keep(with_only("large-straight"), (2, 3, 4, 6, 6), 1) == (2, 3, 4, 6)
    assert best_keep(with_only("chance"), (1, 3, 4, 5, 6), 2) == (5, 6)
    assert best_keep(with_only("chance"), (1, 3, 4, 5, 6), 1) == (4, 5, 6)
    three_short_of_bonus = (None, 6, 9, 12, 15, 18, *with_only("chance")[6:])
    assert best_row(three_short_of_bonus, (1, 1, 1, 6, 6)) == "ones"


def test_the_box_plays_well():
    """Too few games to show the target of 240, which tests/bench/yatzy.py does."""
    assert fmean(total(play_alone(seed)[0]) for seed in range(30)) > 225


def test_the_box_needs_no_numpy():
    code = "import sys, tests.bench.yatzy as y; y.play_alone(1); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
