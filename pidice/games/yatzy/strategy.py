"""How the box plays. It works out the present turn exactly, and estimates the rest of the game.

The estimate is a worth for each free row, plus the bonus times the chance of reaching it. Its
constants are a least-squares fit to the values of perfect play; docs/yatzy.md has the method.
"""

import math
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement

from pidice.engine.dice import Roll
from pidice.games.yatzy.sheet import (
    BONUS,
    BONUS_FROM,
    DICE,
    FACES,
    ROWS,
    UPPER_ROWS,
    Sheet,
    free_faces,
    free_rows,
    points,
    upper_sum,
)

# What a free row adds to the final total: in the last turn, and early in the game. These leave
# out the bonus and an amount that is the same for every row, so some are below zero.
_WORTH = {
    "ones": (2.7, -1.4),
    "twos": (4.1, -0.2),
    "threes": (5.7, 2.3),
    "fours": (7.9, 5.0),
    "fives": (9.7, 8.1),
    "sixes": (12.0, 11.1),
    "one-pair": (10.9, 10.9),
    "two-pairs": (11.6, 15.7),
    "three-of-a-kind": (9.9, 11.6),
    "four-of-a-kind": (4.5, 6.8),
    "small-straight": (3.3, 2.2),
    "large-straight": (3.6, 3.9),
    "full-house": (6.3, 11.9),
    "chance": (23.7, 21.9),
    "yatzy": (0.2, 6.3),
}
_DICE_IN_UPPER_ROW = (2.42, 3.26)  # how many to count on there, likewise
_FADING = 0.74  # with each further turn that is left, the first figure of a pair counts for less
_SPREAD = 0.48  # how unsure the upper sum is

Values = dict[Roll, float]  # by the sorted dice


def best_row(sheet: Sheet, dice: Roll) -> str:
    return max(free_rows(sheet), key=lambda row: value_of_writing(sheet, row, points(row, dice)))


def best_keep(sheet: Sheet, dice: Roll, throws_left: int) -> Roll:
    """All five, if no further throw is worth it."""
    return max(keeps(dice), key=_values_of_keeps(sheet, throws_left).__getitem__)


def keeps(dice: Roll) -> list[Roll]:
    """Every different way of keeping some of the dice, each sorted, from all of them to none."""
    ways = (kept for count in range(DICE, -1, -1) for kept in combinations(sorted(dice), count))
    return list(dict.fromkeys(ways))


def value_of_writing(sheet: Sheet, row: str, written: int) -> float:
    """The points and what the rest of the game is then worth, for comparing one sheet's rows."""
    worth, faces, turns_left = _after_filling(sheet, row)
    missing = BONUS_FROM - upper_sum(sheet) - (written if row in UPPER_ROWS else 0)
    return written + worth + BONUS * _chance_of_bonus(missing, faces, turns_left)


@lru_cache(maxsize=len(ROWS))
def _after_filling(sheet: Sheet, row: str) -> tuple[float, tuple[int, ...], int]:
    """What the other free rows are worth, the faces of the upper ones, and how many rows remain."""
    rows = [other for other in free_rows(sheet) if other != row]
    faces = tuple(face for face in free_faces(sheet) if UPPER_ROWS[face - 1] != row)
    return sum(_with_turns_left(_WORTH[other], len(rows)) for other in rows), faces, len(rows)


def _chance_of_bonus(missing: int, faces: tuple[int, ...], turns_left: int) -> float:
    if missing <= 0:
        return 1
    if missing > DICE * sum(faces):
        return 0
    to_spare = _with_turns_left(_DICE_IN_UPPER_ROW, turns_left) * sum(faces) - missing
    return 1 / (1 + math.exp(-to_spare / (_SPREAD * math.hypot(*faces))))


def _with_turns_left(figures: tuple[float, float], turns_left: int) -> float:
    last, early = figures
    return early + (last - early) * _FADING ** (turns_left - 1)


@lru_cache(maxsize=2)
def _values_of_keeps(sheet: Sheet, throws_left: int) -> Values:
    """What each keep is worth on average. Five dice are worth their best row."""
    if throws_left == 1:
        values = _values_of_throws(sheet)
    else:
        values = dict(_values_of_keeps(sheet, throws_left - 1))
        for dice, with_one_less in _one_die_less().items():
            values[dice] = max(values[dice], *map(values.__getitem__, with_one_less))
    for kept, with_one_more in _one_die_more().items():
        values[kept] = sum(map(values.__getitem__, with_one_more)) / len(FACES)
    if throws_left > 1:  # keeping all five ends the turn
        last = _values_of_keeps(sheet, 1)
        values.update((dice, last[dice]) for dice in _hands(DICE))
    return values


def _values_of_throws(sheet: Sheet) -> Values:
    by_row = []
    for row in free_rows(sheet):
        all_points = _points_of_throws(row)
        value = {written: value_of_writing(sheet, row, written) for written in set(all_points)}
        by_row.append(map(value.__getitem__, all_points))
    return dict(zip(_hands(DICE), map(max, zip(*by_row, strict=True)), strict=True))


@cache
def _hands(count: int) -> list[Roll]:
    """All that so many dice can show, each sorted."""
    return list(combinations_with_replacement(FACES, count))


@cache
def _points_of_throws(row: str) -> list[int]:
    return [points(row, dice) for dice in _hands(DICE)]


@cache
def _one_die_more() -> dict[Roll, list[Roll]]:
    """Four dice come first and none last, so that each value can be made from earlier ones."""
    fewer = (kept for count in reversed(range(DICE)) for kept in _hands(count))
    return {kept: [tuple(sorted((*kept, face))) for face in FACES] for kept in fewer}


@cache
def _one_die_less() -> dict[Roll, set[Roll]]:
    """One die comes first and five last, for the same reason."""
    some = (dice for count in range(1, DICE + 1) for dice in _hands(count))
    return {dice: set(combinations(dice, len(dice) - 1)) for dice in some}
