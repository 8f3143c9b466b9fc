"""Dice for any other game. A roll counts each die's faces from 1."""

import re
from dataclasses import dataclass
from itertools import product
from typing import Literal

from pidice.games.race.rules.moves import Roll

COUNTS = range(1, 7)
SIDES = range(2, 21)
LONGEST_FACE = 20  # characters

Kind = Literal["numbers", "colours", "own"]

_NUMBER = re.compile("[1-9]?[0-9]")  # up to 99, or a slow voice could not prepare every total


def numbered(sides: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, sides + 1)))


@dataclass(frozen=True)
class Dice:
    count: int = 1
    faces: tuple[str, ...] = numbered(6)
    kind: Kind = "numbers"  # colours are translated; the owner's own faces stay as typed

    @property
    def are_numbers(self) -> bool:
        return all(map(_NUMBER.fullmatch, self.faces))

    @property
    def are_ordinary(self) -> bool:
        return self.faces == numbered(6)

    def showing(self, roll: Roll) -> tuple[str, ...]:
        return tuple(self.faces[n - 1] for n in roll)

    def total(self, roll: Roll) -> int | None:
        """Words have none, and one die needs none."""
        return sum(map(int, self.showing(roll))) if self.are_numbers and roll[1:] else None

    def totals(self) -> list[int]:
        """Whatever `total` can give."""
        if self.count == 1 or not self.are_numbers:
            return []
        sums = {0}
        for _ in range(self.count):
            sums = {so_far + int(face) for so_far, face in product(sums, self.faces)}
        return sorted(sums)
