"""One player's score sheet, and what five dice are worth in each of its rows."""

from pidice.engine.dice import Roll

DICE = 5
FACES = range(1, 7)
UPPER_ROWS = ("ones", "twos", "threes", "fours", "fives", "sixes")
ROWS = (
    *UPPER_ROWS,
    *("one-pair", "two-pairs", "three-of-a-kind", "four-of-a-kind"),
    *("small-straight", "large-straight", "full-house", "chance", "yatzy"),
)
STRAIGHTS = {"small-straight": (1, 2, 3, 4, 5), "large-straight": (2, 3, 4, 5, 6)}
BONUS, BONUS_FROM = 50, 63
BEST_TOTAL = 374
MOST_IN_A_ROW = 50
_ALIKE = {"one-pair": 2, "three-of-a-kind": 3, "four-of-a-kind": 4}
_YATZY = 50

Sheet = tuple[int | None, ...]  # the points in each of `ROWS`, or None while the row is free
EMPTY_SHEET: Sheet = (None,) * len(ROWS)


def points(row: str, dice: Roll) -> int:
    if row in UPPER_ROWS:
        face = UPPER_ROWS.index(row) + 1
        return face * dice.count(face)
    if row in _ALIKE:
        return _ALIKE[row] * max(_faces_shown(dice, _ALIKE[row]), default=0)
    if row in STRAIGHTS:
        return sum(dice) if tuple(sorted(dice)) == STRAIGHTS[row] else 0
    if row == "two-pairs":
        pairs = _faces_shown(dice, 2)
        return 2 * sum(pairs) if len(pairs) == 2 else 0
    if row == "full-house":
        return sum(dice) if sorted(map(dice.count, set(dice))) == [2, 3] else 0
    if row == "yatzy":
        return _YATZY if len(set(dice)) == 1 else 0
    return sum(dice)


def _faces_shown(dice: Roll, at_least: int) -> list[int]:
    return [face for face in set(dice) if dice.count(face) >= at_least]


def filled_rows(sheet: Sheet) -> dict[str, int]:
    return {row: written for row, written in zip(ROWS, sheet, strict=True) if written is not None}


def free_rows(sheet: Sheet) -> list[str]:
    return [row for row, written in zip(ROWS, sheet, strict=True) if written is None]


def with_row(sheet: Sheet, row: str, dice: Roll) -> Sheet:
    place = ROWS.index(row)
    return *sheet[:place], points(row, dice), *sheet[place + 1 :]


def upper_sum(sheet: Sheet) -> int:
    return sum(filter(None, sheet[: len(UPPER_ROWS)]))


def free_faces(sheet: Sheet) -> list[int]:
    """The faces whose upper rows are still free."""
    return [face for face in FACES if sheet[face - 1] is None]


def can_reach_bonus(sheet: Sheet) -> bool:
    return upper_sum(sheet) + DICE * sum(free_faces(sheet)) >= BONUS_FROM


def bonus(sheet: Sheet) -> int:
    return BONUS if upper_sum(sheet) >= BONUS_FROM else 0


def total(sheet: Sheet) -> int:
    return sum(filter(None, sheet)) + bonus(sheet)
