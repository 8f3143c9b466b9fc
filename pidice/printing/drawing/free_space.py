"""Finding empty space on a drawing."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from pidice.printing.drawing.canvas import Box, Drawing, offset
from pidice.printing.drawing.layout import Point

# The widths to try for a picture with its sign, in squares.
_WIDTHS = (1.3, 1.7, 2.0, 2.2, 2.4, 2.5)
_WIDEST = 50.0
# Each is a distance from the square and one of 32 directions. Close by and above comes first.
_SPOTS = sorted(
    product((0.6, 0.8, 1.0, 1.3, 1.7), range(-15, 17)), key=lambda way: way[0] + abs(way[1]) / 16
)


class FreeSpace:
    def __init__(self, drawing: Drawing) -> None:
        self._bounds = Box(0, 0, drawing.width, drawing.height).grown(-2)
        self._pitch = drawing.pitch
        self._taken: set[tuple[int, int]] = set()

    def take(self, box: Box) -> None:
        self._taken.update(self._cells(box))

    def is_free(self, box: Box) -> bool:
        bounds = self._bounds
        inside = bounds.left <= box.left and box.right <= bounds.right
        inside = inside and bounds.top <= box.top and box.bottom <= bounds.bottom
        return inside and self._taken.isdisjoint(self._cells(box))

    def take_beside(self, centres: Sequence[Point]) -> list[Box | None]:
        """Takes a box near each point. All start small and grow in turn, so that all find space."""
        found: list[Box | None] = [None] * len(centres)
        for squares, (index, centre) in product(_WIDTHS, enumerate(centres)):
            if own := found[index]:
                self._taken.difference_update(self._cells(own))
            elif squares != _WIDTHS[0]:
                continue
            if box := next(self._near(centre, min(squares * self._pitch, _WIDEST)), own):
                self.take(box)
                found[index] = box
        return found

    def take_for_title(self, width: float, height: float) -> Box | None:
        """Takes a box as high up and as near the middle as there is space for."""
        middle = self._bounds.centre[0]
        xs = sorted(range(0, round(self._bounds.right), 5), key=lambda x: abs(x - middle))
        for y, x in product(range(4, round(self._bounds.bottom), 3), xs):
            if self.is_free(box := Box.at((x, y + height / 2), width, height)):
                self.take(box)
                return box
        return None

    def _near(self, centre: Point, width: float) -> Iterator[Box]:
        height = 1.1 * width
        for gap, turn in _SPOTS:
            away = gap * self._pitch
            x, y = offset((0, 0), math.pi * (turn / 16 - 0.5), 1)
            reach = 1 / max(abs(x) / (width / 2 + away), abs(y) / (height / 2 + away))
            box = Box.at((centre[0] + x * reach, centre[1] + y * reach), width, height)
            if self.is_free(box):
                yield box

    def _cells(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (math.floor(10 * side / self._pitch) for side in box)
        return product(range(left, right + 1), range(top, bottom + 1))
