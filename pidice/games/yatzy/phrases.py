"""Dice and rows in words."""

from collections import Counter
from collections.abc import Sequence

from pidice.engine.dice import Roll
from pidice.games.yatzy.sheet import DICE, UPPER_ROWS
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.narration.words import Words


def groups(dice: Roll) -> list[Roll]:
    """The dice that are alike: the most of a kind first, and then the highest."""
    by_size = sorted(((count, face) for face, count in Counter(dice).items()), reverse=True)
    return [(face,) * count for count, face in by_size]


def dice_in_words(narrator: Narrator, dice: Roll) -> Words:
    """Such as "three threes, a five and a one"."""
    keys = ((f"yatzy_dice.{UPPER_ROWS[group[0] - 1]}", len(group)) for group in groups(dice))
    return listed(narrator, [narrator.words(key, count=count) for key, count in keys])


def tell_keep(narrator: Narrator, kept: Roll) -> Script:
    """A keep as it is offered."""
    if not kept:
        return narrator.say("yatzy.keep_none")
    if len(kept) == DICE:
        return narrator.say("yatzy.write_down")
    return narrator.say("yatzy.keep", dice=dice_in_words(narrator, kept))


def row_in_words(narrator: Narrator, row: str) -> Words:
    return narrator.words(f"yatzy_row.{row}")


def listed(narrator: Narrator, items: Sequence[Words]) -> Words:
    """The "and" is one part with the last item, so that a recorded voice has fewer joins."""
    *first, last = items
    if not first:
        return last
    return narrator.words("yatzy_part.list", first=Words.listed(first), last=last.run_on())
