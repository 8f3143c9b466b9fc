"""A piece for each character: a strip of two faces and a base, which folds up into a tent."""

import math

from fpdf import FPDF

from pidice.games.race.rules.board import Board, Text
from pidice.printing.colour.place_pictures import picture, picture_mentioned_in
from pidice.printing.drawing.canvas import INK, Box, Drawing
from pidice.printing.drawing.lettering import fit_text
from pidice.printing.paper.pdf import paint

WIDTH, FACE, BASE = 16.0, 34.0, 14.0  # millimetres; it stands on one of the Jungle Book's stones
_TOP = 9.0

# The left half of each top, from its shoulder to the middle: across and down, from 0 to 1.
# The right half mirrors it, so that the two faces match when they meet.
_TOPS = (
    [(1 - math.cos(n * math.pi / 24), 1 - math.sin(n * math.pi / 24)) for n in range(13)],  # round
    [(0, 0)],  # flat
    [(1, 0)],  # a point
    [(0, 0), (1, 0.9)],  # two ears
    [(0.65, 1), (0.65, 0)],  # a chimney
    [(0, 0), (0.5, 0.7), (1, 0)],  # a crown
    [(0, 0), (0.6, 0), (0.6, 0.9), (1, 0.9)],  # a slot
    [(0.6, 0.9), (0.6, 0.45), (0, 0.45), (0, 0)],  # a hammer
)
_COLOURS = ("#ffd83d", "#9fd4ff", "#ffa8a0", "#a9e08c", "#e0c4ff", "#ffc07a", "#ffd0ea", "#a5ebe0")
_PORTRAITS = {
    "Mowgli": "boy",
    "Baloo": "bear",
    "Bagheera": "panther",
    "Akela": "rock",
    "Kaa": "river",
    "Raksha": "cave",
    "Hathi": "elephant",
    "Grey Brother": "wolf",
}


def paint_pieces(pdf: FPDF, board: Board, language: str, room: Box) -> None:
    """Paints a piece for each of the first eight characters, with space for scissors between."""
    for n, name in enumerate(board.characters[: len(_TOPS)]):
        row, column = divmod(n, 4)
        half = _half_piece(name, language, n)
        x = room.left + (column + 0.5) * room.width / 4
        y = room.top + half.height + row * (2 * half.height + 12)
        part = Box(-1, -1, WIDTH + 1, half.height)
        for angle in (0, 180):
            with pdf.rotation(angle, x, y):
                paint(pdf, half, part, x - part.width / 2, y - part.height)


def _half_piece(name: Text, language: str, n: int) -> Drawing:
    """Draws one face of a piece, and the base as far as its middle."""
    half = Drawing(WIDTH, FACE + BASE / 2, {}, 0)
    left = [(0, half.height + 1), (0, _TOP), *((x * WIDTH / 2, y * _TOP) for x, y in _TOPS[n])]
    half.polygon([*left, *((WIDTH - x, y) for x, y in reversed(left))], _COLOURS[n], INK, 0.4)
    half.line([(0, FACE), (WIDTH, FACE)], INK, 0.5, dash=1.3)
    english = name.into("en")
    portrait = _PORTRAITS.get(english) or picture_mentioned_in(english, "star")
    half.shapes.append(picture(portrait, Box(0.5, _TOP + 1, WIDTH - 0.5, _TOP + WIDTH)))
    plate = Box(0.6, _TOP + WIDTH + 0.5, WIDTH - 0.6, FACE - 1)
    half.labels += fit_text(name.into(language), plate, 3.2)
    return half
