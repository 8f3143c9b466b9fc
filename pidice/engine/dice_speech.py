"""What dice for any other game are, and what they show."""

from collections.abc import Iterator
from itertools import product

from pidice.engine.dice import Dice
from pidice.games.race.rules.moves import Roll
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.narration.words import Words


def face(narrator: Narrator, dice: Dice, number: int) -> Words:
    text = dice.faces[number - 1]
    return narrator.words(f"peg.{text}") if dice.kind == "colours" else Words.named(text)


def describe(narrator: Narrator, dice: Dice) -> Script:
    """Empty for one or two ordinary dice."""
    how_many = narrator.say("dice.count", count=dice.count)
    if dice.are_ordinary:
        return how_many if dice.count > 2 else ()
    return how_many + narrator.say(f"dice.{dice.kind}", count=len(dice.faces))


def tell_throw(narrator: Narrator, dice: Dice, roll: Roll) -> Script:
    """But for a pair of numbers, each die is a sentence, so that there is time to take it in."""
    say, total = narrator.say, dice.total(roll)
    faces = [face(narrator, dice, number) for number in roll]
    if len(faces) == 2 and dice.are_numbers:
        each = say("roll.just_two", first=faces[0], second=faces[1])
    else:
        each = tuple(said for shown in faces for said in say("roll.just_one", roll=shown))
    return each if total is None else each + say("roll.total", total=total)


def tell_every_throw(narrator: Narrator, dice: Dice) -> Iterator[Script]:
    for roll in product(range(1, len(dice.faces) + 1), repeat=2 if dice.count == 2 else 1):
        yield tell_throw(narrator, dice, roll)
    yield from (narrator.say("roll.total", total=total) for total in dice.totals())
