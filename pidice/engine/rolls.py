"""Rolls as people write them: "3 5 6", or "3+4 6+6" for two dice."""

import re
from collections.abc import Iterable

from pidice.errors import PidiceError
from pidice.games.race.rules.moves import Roll


def parse_rolls(text: str, dice: int) -> list[Roll]:
    rolls = []
    words = re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split()
    for count, word in enumerate(words, 1):
        faces = word.split("+")
        if len(faces) != dice or not all(re.fullmatch("[1-6]", face) for face in faces):
            wanted = "one die, so write 1 to 6" if dice == 1 else "two dice, so write them like 3+4"
            raise PidiceError(f"Roll {count} is {word[:20]!r}. This board uses {wanted}.")
        rolls.append(tuple(map(int, faces)))
    return rolls


def write_rolls(rolls: Iterable[Roll]) -> str:
    return " ".join("+".join(map(str, roll)) for roll in rolls)
