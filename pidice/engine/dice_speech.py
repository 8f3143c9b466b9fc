"""Saying what any dice show."""

from collections.abc import Iterator
from itertools import product

from pidice.engine.dice import Dice, Roll
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.narration.words import Words


def face(narrator: Narrator, dice: Dice, number: int) -> Words:
    text = dice.faces[number - 1]
    return narrator.words(f"peg.{text}") if dice.kind == "colours" else Words.named(text)


def tell_throw(narrator: Narrator, dice: Dice, roll: Roll) -> Script:
    faces, total = tell_faces(narrator, dice, roll), dice.total(roll)
    return faces if total is None else faces + narrator.say("roll.total", total=total)


def tell_faces(narrator: Narrator, dice: Dice, roll: Roll) -> Script:
    """Each die gets a sentence, so that there is time to take it in. Two numbers share one."""
    say, faces = narrator.say, [face(narrator, dice, number) for number in roll]
    if len(faces) == 2 and dice.are_numbers:
        return say("roll.just_two", first=faces[0], second=faces[1])
    return tuple(said for shown in faces for said in say("roll.just_one", roll=shown))


def tell_every_throw(narrator: Narrator, dice: Dice) -> Iterator[Script]:
    for roll in product(range(1, len(dice.faces) + 1), repeat=2 if dice.count == 2 else 1):
        yield tell_throw(narrator, dice, roll)
    yield from (narrator.say("roll.total", total=total) for total in dice.totals())
