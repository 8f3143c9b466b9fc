"""Rolls and choices as people write them: "3 5 6", "3+4 6+6" for two dice, or "4 5 bank"."""

import re
from collections.abc import Iterable
from typing import Any

from pidice.engine.dice import Roll
from pidice.engine.game import Step, Turn
from pidice.errors import PidiceError


def split_actions(text: str) -> list[str]:
    return re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split()


def read_action(word: str, turn: Turn, number: int) -> Roll | str:
    """The roll or the choice that a word stands for. `number` is its place in the list."""
    if choice := find_choice(word, turn):
        return choice
    roll = tuple(int(face) if re.fullmatch("[1-9][0-9]?", face) else 0 for face in word.split("+"))
    if turn.dice and turn.dice.can_show(roll):
        return roll
    raise PidiceError(f"Roll {number} is {word[:40]!r}. {_what_fits(word, turn)}")


def find_choice(word: str, turn: Turn) -> str | None:
    """The dice in a choice such as "keep=5+3+3" may be written in any order."""
    verb, sign, dice = word.lower().partition("=")
    choice = verb + sign + "+".join(sorted(dice.split("+")))
    return choice if choice in turn.choices + turn.reports else None


def _what_fits(word: str, turn: Turn) -> str:
    verb = word.lower().partition("=")[0]
    alike = [choice for choice in turn.choices + turn.reports if choice.startswith(f"{verb}=")]
    choices = " or ".join(alike or turn.choices + turn.reports)
    if turn.dice is None:
        return f"A choice is due there, so write {choices}."
    count, sides = turn.dice.count, len(turn.dice.faces)
    example = "+".join(str((n + 2) % sides + 1) for n in range(count))
    dice = "two dice" if count == 2 else f"{count} dice"
    roll = (
        f"one die, so write 1 to {sides}" if count == 1 else f"{dice}, so write them like {example}"
    )
    return f"The game uses {roll}{f', or {choices}' if choices else ''}."


def write_actions(steps: Iterable[Step[Any]]) -> list[str]:
    """A step that is neither a roll nor a choice, such as a correction, is left out."""
    words = (step.choice or "+".join(map(str, step.roll)) for step in steps)
    return list(filter(None, words))
