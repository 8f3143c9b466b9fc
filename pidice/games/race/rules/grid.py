"""Where the numbers lie on a board of rows and columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from typing import Literal, get_args

Corner = Literal["bottom left", "bottom right", "top left", "top right"]
Numbering = Literal["zigzag", "rows", "spiral", "clockwise spiral"]
CORNERS: tuple[Corner, ...] = get_args(Corner)
NUMBERINGS: tuple[Numbering, ...] = get_args(Numbering)

Cell = tuple[int, int]  # a row, and a place in it


@dataclass(frozen=True)
class Grid:
    """Rows and places count from 1 at the bottom left, wherever square 1 is."""

    squares: int
    columns: int
    corner: Corner = "bottom left"
    numbering: Numbering = "zigzag"

    @property
    def width(self) -> int:
        return min(self.columns, self.squares)

    @property
    def height(self) -> int:
        return -(-self.squares // self.columns)

    @property
    def is_usual(self) -> bool:
        return self == Grid(self.squares, self.columns)

    @property
    def is_spiral(self) -> bool:
        return self.numbering.endswith("spiral")

    @property
    def from_top(self) -> bool:
        return self.corner.startswith("top")

    @property
    def from_right(self) -> bool:
        return self.corner.endswith("right")

    def cell(self, square: int) -> Cell:
        """A square's row and place in it. Square 0 lies off the board, under or over square 1."""
        return self._cells[square]

    @cached_property
    def square_at(self) -> dict[Cell, int]:
        return {cell: square for square, cell in enumerate(self._cells) if square}

    def spans(self) -> list[range]:
        """The squares, a row's length at a time. Except on a spiral, each span is a row."""
        firsts = range(1, self.squares + 1, self.columns)
        return [range(first, min(first + self.columns, self.squares + 1)) for first in firsts]

    def span_of(self, square: int) -> int:
        """The index in `spans` of the span that holds this square."""
        return max(square - 1, 0) // self.columns

    def ways(self, start: int, end: int) -> list[str]:
        """One word for each step from square to square: up or down first, then sideways."""
        (row, place), (to_row, to_place) = self.cell(start), self.cell(end)
        vertical = ["up" if to_row > row else "down"] * abs(to_row - row)
        return vertical + ["right" if to_place > place else "left"] * abs(to_place - place)

    def straight(self, square: int) -> tuple[int, str]:
        """Where the square's row, or its side of the spiral, begins, and which way it runs."""
        if not self.is_spiral:
            span = self.span_of(square)
            turned = self.numbering == "zigzag" and span % 2 == 1
            return span * self.columns + 1, "left" if turned != self.from_right else "right"
        first = min(square, self.squares - 1)
        way = self.ways(first, first + 1)
        while first > 1 and self.ways(first - 1, first) == way:
            first -= 1
        return first, way[0]

    @cached_property
    def _cells(self) -> list[Cell]:
        """The track is laid from the bottom left, counting from 0, and then mirrored."""
        track = [(-1, 0), *islice(self._spiral() if self.is_spiral else self._rows(), self.squares)]
        return [
            (
                self.height - up if self.from_top else up + 1,
                self.width - across if self.from_right else across + 1,
            )
            for up, across in track
        ]

    def _rows(self) -> Iterator[Cell]:
        for up in count():
            way = -1 if self.numbering == "zigzag" and up % 2 else 1
            yield from ((up, across) for across in range(self.width)[::way])

    def _spiral(self) -> Iterator[Cell]:
        # One mirror turns a spiral the other way round, and a second turns it back.
        mirrored = self.from_top != self.from_right
        if mirrored == (self.numbering == "clockwise spiral"):
            return _inward(self.height, self.width)
        return ((up, across) for across, up in _inward(self.width, self.height))


def _inward(height: int, width: int) -> Iterator[Cell]:
    """The cells of a spiral that winds anticlockwise from the bottom left to the middle."""
    up, across, rise, run = 0, -1, 0, 1
    side, next_side = width, height - 1
    while side:
        for _ in range(side):
            up, across = up + rise, across + run
            yield up, across
        rise, run = run, -rise
        side, next_side = next_side, side - 1
