"""Numbers in Unified English Braille, at the size that readers' fingers expect."""

from pidice.printing.drawing.canvas import BLACK, Box, Drawing
from pidice.printing.drawing.layout import Point

# In millimetres.
DOT = 1.5  # a dot's diameter
DOT_PITCH = 2.5
CELL_PITCH = 6.1
HEIGHT = 2 * DOT_PITCH + DOT
CLEARANCE = 3.0  # a raised line any nearer would be felt as dots

_NUMBER_SIGN = "⠼"
_DIGITS = str.maketrans("1234567890", "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚")


def cells(number: int) -> str:
    return _NUMBER_SIGN + str(number).translate(_DIGITS)


def width(number: int) -> float:
    return (len(cells(number)) - 1) * CELL_PITCH + DOT_PITCH + DOT


def emboss(drawing: Drawing, number: int, corner: Point) -> Box:
    """Draw the dots from a top left corner, and return the box that they fill."""
    left, top = corner
    for count, cell in enumerate(cells(number)):
        for dot in range(6):  # Unicode gives each dot a bit: down the left, then down the right
            if ord(cell) >> dot & 1:
                column, row = divmod(dot, 3)
                x = left + DOT / 2 + count * CELL_PITCH + column * DOT_PITCH
                drawing.circle((x, top + DOT / 2 + row * DOT_PITCH), DOT / 2, BLACK)
    return Box(left, top, left + width(number), top + HEIGHT)
