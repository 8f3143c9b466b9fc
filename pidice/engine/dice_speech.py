"""Saying and showing what any dice show."""

from collections.abc import Iterator
from itertools import product

from pidice.engine.dice import Dice, Roll, numbered
from pidice.engine.screens import DiceScreen, Picture
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.narration.words import Words


def face(narrator: Narrator, dice: Dice, number: int) -> Words:
    text = dice.faces[number - 1]
    if dice.kind == "pictures" and not text.isdecimal():
        return narrator.words(f"face.{text}")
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


def drawn_face(dice: Dice, number: int) -> int | Picture:
    """For dice that have only pips and pictures."""
    text = dice.faces[number - 1]
    return int(text) if text.isdecimal() else Picture(text)


def show_throw(narrator: Narrator, dice: Dice, roll: Roll) -> DiceScreen:
    total = dice.total(roll)
    shown_total = "" if total is None else str(total)
    if dice.kind == "pictures" or set(dice.faces) <= set(numbered(6)):
        return DiceScreen(tuple(drawn_face(dice, number) for number in roll), total=shown_total)
    if dice.are_numbers:
        return DiceScreen(dice.showing(roll), total=shown_total)
    return DiceScreen(words=tuple(face(narrator, dice, number).caption for number in roll))


def how_to_enter(dice: Dice | None) -> str:
    """The key of the sentence that says how to tell the box a real throw."""
    if dice and not dice.are_counted:
        return "turn.own_faces"
    return "turn.own_dice" if dice and dice.count > 2 else "turn.own_die"
