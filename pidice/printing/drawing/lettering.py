"""Measuring text, and fitting it to the room there is."""

import unicodedata
from functools import cache

from PIL import ImageFont

from pidice.printing.drawing.canvas import INK, Box, TextLabel
from pidice.screens.faces import font_file

LINE_SPACING = 1.2
_EM = 200


def compose_accents(text: str) -> str:
    """An å typed as two characters becomes one, which the font draws properly."""
    return unicodedata.normalize("NFC", text)


def width_of(text: str, size: float, bold: bool = True) -> float:
    return sum(_advance(letter, bold) for letter in text) * size


def wrap(text: str, size: float, width: float, bold: bool = True) -> list[str]:
    """A word that is too long for a line of its own is broken."""
    lines: list[str] = []
    for word in compose_accents(text).split():
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if lines[-1] and width_of(lines[-1] + letter, size, bold) > width:
                lines.append("")
            lines[-1] += letter
    return lines


def fit_text(
    text: str, box: Box, size: float, colour: str = INK, bold: bool = True
) -> list[TextLabel]:
    """Centres the text in the box, and shrinks it from `size` until all of it fits."""
    words, smallest_unbroken = compose_accents(text).split(), size * 0.6
    while True:
        lines = wrap(text, size, box.width, bold)
        broken = " ".join(lines).split() != words and size > smallest_unbroken
        if len(lines) * size * LINE_SPACING <= box.height + 0.01 and not broken:
            break
        size *= 0.94
    x, y = box.centre
    y -= (len(lines) - 1) * size * LINE_SPACING / 2
    return [
        TextLabel(line, (x, y + n * size * LINE_SPACING), size, colour, bold)
        for n, line in enumerate(lines)
    ]


@cache
def _advance(letter: str, bold: bool) -> float:
    return _font(bold).getlength(letter) / _EM


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), _EM)
