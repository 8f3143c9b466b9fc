"""Typefaces for a one-bit screen: DejaVu hinted to whole pixels, and a tiny one of our own."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageDraw, ImageFont

from pidice.screens.sprites import LIT, Sprite, blank, read_art

_FONTS = Path(__file__).parent / "fonts"


def font_file(bold: bool) -> Path:
    return _FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


class Face(NamedTuple):
    size: int
    bold: bool = False

    @property
    def tracking(self) -> int:
        """Letters are set by their ink with this gap, since kerning makes small ones touch."""
        return 1 + self.size // 16

    def width(self, text: str) -> int:
        inked = sum(_glyph(self, letter).sprite.width + self.tracking for letter in text)
        return max(inked - self.tracking, 0)

    def extent(self, text: str) -> tuple[int, int]:
        """How far the text reaches above the baseline, and below it."""
        glyphs = [_glyph(self, letter) for letter in set(text)]
        return (
            max((glyph.rise for glyph in glyphs), default=0),
            max((glyph.sprite.height - glyph.rise for glyph in glyphs), default=0),
        )

    def write(self, sprite: Sprite, x: int, baseline: int, text: str) -> None:
        for letter in text:
            glyph = _glyph(self, letter)
            sprite.paste(glyph.sprite, (x, baseline - glyph.rise))
            x += glyph.sprite.width + self.tracking


TINY = Face(5)  # capitals five pixels tall; DejaVu falls apart below size 8

# Largest first. Bold carries further, but fills in its own counters below size 10.
FACES = (
    *(Face(size, bold=True) for size in (64, 58, 52, 48, 44, 40, 36, 33, 30, 27, 24, 22, 20, 18)),
    *(Face(size, bold=True) for size in (16, 15, 14, 13, 12, 11, 10)),
    *(Face(size) for size in (10, 9, 8)),
    TINY,
)


@lru_cache(maxsize=2048)
def has_glyph(letter: str) -> bool:
    """Whether the font has this letter. Pillow draws the same box for every letter it lacks."""
    faces = Face(16), Face(16, bold=True)
    return letter < "\u0180" or all(
        _glyph(face, letter) != _glyph(face, "\U0010ffff") for face in faces
    )


@dataclass(frozen=True)
class _Glyph:
    sprite: Sprite
    rise: int  # rows above the baseline


@lru_cache(maxsize=2048)
def _glyph(face: Face, letter: str) -> _Glyph:
    if letter == " ":
        return _Glyph(blank(max(face.size // 4, 1), 0), 0)
    if face == TINY or (letter == "»" and face.size <= 10):  # DejaVu's is a blot so small
        return _tiny_glyph(letter)
    # On a one-bit image FreeType hints for monochrome, but Pillow then sets some lone glyphs a
    # pixel too high. An H drawn in the same call shows where the baseline really is.
    size = face.size
    sheet = blank(5 * size, 2 * size)
    ImageDraw.Draw(sheet).text((0, size * 3 // 2), f"H    {letter}", LIT, _font(face), anchor="ls")
    gauge = sheet.crop((0, 0, size, sheet.height)).getbbox()
    sheet = sheet.crop((size, 0, *sheet.size))
    box = sheet.getbbox()
    return _Glyph(sheet.crop(box), gauge[3] - box[1]) if gauge and box else _Glyph(blank(), 0)


def _tiny_glyph(letter: str) -> _Glyph:
    for form in (letter.upper(), unicodedata.normalize("NFKD", letter)[0].upper()):
        if form in _tiny_letters():
            return _Glyph(_tiny_letters()[form], TINY.size)
    return _glyph(Face(7), letter)


@cache
def _tiny_letters() -> dict[str, Sprite]:
    return read_art(_FONTS / "tiny.txt")


@cache
def _font(face: Face) -> ImageFont.FreeTypeFont:
    path = font_file(face.bold)
    # The basic engine, so that the pixels do not depend on whether libraqm is installed.
    return ImageFont.truetype(path, face.size, layout_engine=ImageFont.Layout.BASIC)
