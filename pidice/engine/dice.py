"""The dice that a press can roll."""

import re
from dataclasses import dataclass
from itertools import product
from typing import Literal

Roll = tuple[int, ...]  # for each die, the place of its face in `Dice.faces`, counted from 1

COUNTS = range(1, 7)
SIDES = range(2, 21)
LONGEST_FACE = 20  # characters

Kind = Literal["numbers", "colours", "own", "pictures"]

_NUMBER = re.compile("[1-9]?[0-9]")  # up to 99, or a slow voice could not prepare every total


def numbered(sides: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, sides + 1)))


@dataclass(frozen=True)
class Dice:
    count: int = 1
    faces: tuple[str, ...] = numbered(6)
    kind: Kind = "numbers"  # colours and pictures are translated; own faces stay as typed

    @property
    def are_numbers(self) -> bool:
        return all(map(_NUMBER.fullmatch, self.faces))

    @property
    def are_ordinary(self) -> bool:
        return self.faces == numbered(6)

    @property
    def are_counted(self) -> bool:
        """Whether the faces are 1, 2, 3 and so on."""
        return self.faces == numbered(len(self.faces))

    def typed(self, digits: str) -> Roll | None:
        """The roll that digits stand for: a digit for each die, or any number for a single die.

        A face that is no number goes by its place among the faces.
        """
        keys = self.faces if self.are_numbers else numbered(len(self.faces))
        each = [digits] if self.count == 1 else digits
        roll = tuple(keys.index(key) + 1 if key in keys else 0 for key in each)
        return roll if self.can_show(roll) else None

    @property
    def need_enter(self) -> bool:
        """Whether a typed digit could be only the first of a face's two."""
        return self.count == 1 and any(self.typed(str(n)) for n in range(10, 100))

    def can_show(self, roll: Roll) -> bool:
        return len(roll) == self.count and all(1 <= face <= len(self.faces) for face in roll)

    def showing(self, roll: Roll) -> tuple[str, ...]:
        return tuple(self.faces[n - 1] for n in roll)

    def total(self, roll: Roll) -> int | None:
        """None for faces that are words, and for a single die."""
        return sum(map(int, self.showing(roll))) if self.are_numbers and roll[1:] else None

    def totals(self) -> list[int]:
        """Every total that these dice can come to."""
        if self.count == 1 or not self.are_numbers:
            return []
        sums = {0}
        for _ in range(self.count):
            sums = {so_far + int(face) for so_far, face in product(sums, self.faces)}
        return sorted(sums)
