"""What a player is offered, and in which order. The orders are fixed, and give no advice."""

from pidice.engine.dice import Roll
from pidice.games.yatzy.phrases import groups
from pidice.games.yatzy.sheet import DICE, ROWS, STRAIGHTS, Sheet, free_faces, free_rows, points

_MOST_KEEPS = 3
_ROWS_FOR_ANY_FACE = {"one-pair", "two-pairs", "three-of-a-kind", "four-of-a-kind"}
_ROWS_FOR_ANY_FACE |= {"full-house", "yatzy"}
_ROWS_OF_FIVE = {*STRAIGHTS, "full-house", "yatzy"}
_HIGH = 4  # from this face up, a die is above the average
# By what a player gives up on average, counting what the upper rows do for the bonus.
_CHEAPEST_FIRST = (
    *("ones", "small-straight", "large-straight", "yatzy", "four-of-a-kind", "twos"),
    *("full-house", "one-pair", "three-of-a-kind", "two-pairs"),
    *("threes", "fours", "fives", "sixes", "chance"),
)


def natural_keeps(sheet: Sheet, dice: Roll) -> list[Roll]:
    """The most of a kind, two pairs, part of a straight, other dice alike, and the high dice.

    A keep is left out if no free row has a use for it. Dice that all go into one free row, such
    as a straight, are not broken up, except for the three alike in a full house.
    """
    free, faces = set(free_rows(sheet)), free_faces(sheet)
    several = [group for group in groups(dice) if group[1:]]
    alike = [group for group in several if group[0] in faces or free & _ROWS_FOR_ANY_FACE]
    keeps = alike[:1]
    if any(points(row, dice) for row in free & _ROWS_OF_FIVE):
        return [group for group in keeps if len(group) < DICE]
    if several[1:] and free & {"two-pairs", "full-house"}:
        keeps.append(several[0][:2] + several[1])
    runs = [tuple(set(dice) & set(run)) for row, run in STRAIGHTS.items() if row in free]
    if runs and len(run := max(reversed(runs), key=len)) >= (4 if alike else 1):
        keeps.append(run)
    keeps += alike[1:]
    if not any(group[2:] for group in alike):
        singles = [group for group in groups(dice) if not group[1:]]
        keeps += [die for die in singles if die[0] in faces][: 2 - len(alike)]
    if "chance" in free and not keeps:
        keeps.append(tuple(face for face in dice if face >= _HIGH))
    if not keeps:
        keeps.append(groups(dice)[0] if free & _ROWS_FOR_ANY_FACE else ())
    different = dict.fromkeys(tuple(sorted(kept)) for kept in keeps if len(kept) < DICE)
    return list(different)[:_MOST_KEEPS]


def rows_on_offer(sheet: Sheet, dice: Roll) -> list[str]:
    """The free rows that give points, most first, and then those to strike out, cheapest first."""

    def place(row: str) -> tuple[int, int]:
        written = points(row, dice)
        return -written, (ROWS if written else _CHEAPEST_FIRST).index(row)

    return sorted(free_rows(sheet), key=place)
