"""Where everyone is: a table of names and squares."""

from pidice.engine.screens import PegsScreen, Spot
from pidice.screens.faces import TINY
from pidice.screens.sprites import (
    START,
    WIDTH,
    Sprite,
    blank,
    column,
    placed,
    row,
    solid,
    squeezed,
)
from pidice.screens.text import faces, fitted, one_line, within
from pidice.screens.trail_pegs import draw_trail_pegs

_Pegs = tuple[tuple[str, str], ...]

_GAP = 3
_HALF = (WIDTH - 2 * _GAP - 1) // 2
_SQUARES_SHARE = 0.36  # of a line's width, at most


def draw_pegs(screen: PegsScreen, height: int) -> Sprite:
    """Two columns for more than four players, unless a name needs the whole width."""
    if spots := [(name, at) for name, at in screen.pegs if isinstance(at, Spot)]:
        return draw_trail_pegs(spots, height)
    pegs = tuple((name, str(square)) for name, square in screen.pegs)
    if not pegs:
        return blank()
    if len(pegs) > 4:
        rows = (len(pegs) + 1) // 2
        line_height = (height + 1) // rows - 1
        room = _HALF - max(square.width for square in _squares(pegs, _HALF, line_height)) - _GAP
        if all(within(name, TINY, room, line_height) for name, _ in pegs):
            lines = _lines(pegs, _HALF, line_height)
            left, right = column(lines[:rows], 1), column(lines[rows:], 1)
            return row([left, solid(1, left.height), right], _GAP, START)
    return column(_lines(pegs, WIDTH, (height + 1) // len(pegs) - 1), 1)


def _squares(pegs: _Pegs, width: int, height: int) -> list[Sprite]:
    """The square of each peg, all drawn in the same typeface."""
    for face in faces(24):
        squares = [one_line(square, face) for _, square in pegs]
        if all(s.width <= width * _SQUARES_SHARE and s.height <= height * 0.9 for s in squares):
            break
    return [squeezed(square, width // 2, height) for square in squares]


def _lines(pegs: _Pegs, width: int, height: int) -> list[Sprite]:
    squares = _squares(pegs, width, height)
    room = width - max(square.width for square in squares) - _GAP
    # Names share a face too, but one long name does not make the others small.
    for face in faces(16, 9):
        if all(within(name, face, room, height) for name, _ in pegs):
            break
    lines = []
    for (name, _), square in zip(pegs, squares, strict=True):
        label = within(name, face, room, height, START) or fitted(
            _shortened(name, room, height), room, height, face.size, START
        )
        leader = _dotted_line(width - label.width - square.width)
        lines.append(placed(row([label, leader, square], 0), width, height))
    return lines


def _dotted_line(width: int) -> Sprite:
    """Dots that lead the eye across a wide gap."""
    dots = width // 4 - 2 if width > 24 else 0
    return placed(row([solid(1, 1)] * dots, 3), width, 1)


def _shortened(name: str, width: int, height: int) -> str:
    """Cuts middle names down to initials when the name does not fit in the smallest type."""
    words = name.split()
    for middle in range(1, len(words) - 1):
        if within(" ".join(words), TINY, width, height):
            break
        words[middle] = f"{words[middle][0]}."
    return " ".join(words)
