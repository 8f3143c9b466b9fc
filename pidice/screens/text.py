"""Sets text in the largest type that fits a box."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

from pidice.screens.faces import FACES, TINY, Face, has_glyph
from pidice.screens.sprites import MIDDLE, Sprite, blank, squeezed

_SPLITS_WORDS_BELOW = 10  # in larger type, a smaller size reads better than a broken word
_BREAK_POINTS = re.compile(r"(?<=[-./])|(?=:)")  # where a name or an address breaks most naturally
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Cs"}
_GAP_BEFORE_SIGN = re.compile(" +(?=[.,:!?])")  # left by a word that cannot be shown


def faces(largest: int, smallest: int = TINY.size) -> list[Face]:
    return [face for face in FACES if smallest <= face.size <= largest]


@lru_cache(maxsize=128)
def fitted(text: str, width: int, height: int, largest: int = 64, across: float = MIDDLE) -> Sprite:
    """All of the text, no bigger than the box. The result is shared, so do not draw on it."""
    for face in faces(largest):
        if sprite := within(text, face, width, height, across):
            return sprite
    return squeezed(wrapped(text, TINY, width, across), width, height)


def within(text: str, face: Face, width: int, height: int, across: float = MIDDLE) -> Sprite | None:
    """The text drawn in this typeface, or None if it does not fit."""
    lines: list[str] = []
    for line in _lines(text, face, width):
        lines.append(line)
        if face.width(line) > width or _baselines(lines, face)[1] > height:
            return None
    return _draw_lines(lines, face, across)


def shortened(text: str, face: Face, width: int, height: int, keep: int = 1) -> Sprite | None:
    """The text cut short to fit, at a word if possible. None if `keep` letters do not fit."""

    def cut(end: int) -> Sprite | None:
        return within(f"{text[:end].rstrip(' ,')}…", face, width, height)

    if whole := within(text, face, width, height):
        return whole
    most = bisect(range(len(text)), False, key=lambda end: cut(end) is None) - 1
    if most < keep:
        return None
    space = text.rfind(" ", keep, most + 1)
    return cut(space if space > 0 else most)


def wrapped(text: str, face: Face, width: int, across: float = MIDDLE) -> Sprite:
    return _draw_lines(list(_lines(text, face, width)), face, across)


def one_line(text: str, face: Face) -> Sprite:
    return _draw_lines([" ".join(_words(text))], face, MIDDLE)


def _words(text: str) -> list[str]:
    """The words that the font can show. If it can show none, a word that hints at the text."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    letters = [
        letter for letter in text if unicodedata.category(letter) not in _INVISIBLE_CATEGORIES
    ]
    shown = "".join(map(_showable, letters))
    lost = [letter for letter in letters if not _showable(letter)]
    if lost and not any(map(str.isalnum, shown)):
        shown = "?" if lost[0].isalpha() else unicodedata.name(lost[0], "?").capitalize()
    return _GAP_BEFORE_SIGN.sub("", shown).split() if lost else shown.split()


def _showable(letter: str) -> str:
    """The letter if the font has it, and otherwise its plain form, such as A for a bold A."""
    if has_glyph(letter):
        return letter
    return "".join(filter(has_glyph, unicodedata.normalize("NFKD", letter)))


def _lines(text: str, face: Face, width: int) -> Iterator[str]:
    for paragraph in text.splitlines():
        line = ""
        for word in _words(paragraph):
            joint = " "
            for piece in _pieces(word, face, width):
                if line and face.width(line + joint + piece) > width:
                    yield line
                    line = ""
                line = line + joint + piece if line else piece
                joint = ""
        if line:
            yield line


def _pieces(word: str, face: Face, width: int) -> Iterator[str]:
    """The whole word if it fits on a line, and otherwise the pieces that it may be broken into."""
    for part in [word] if face.width(word) <= width else _BREAK_POINTS.split(word):
        if face.size < _SPLITS_WORDS_BELOW and face.width(part) > width:
            yield from part
        else:
            yield part


def _baselines(lines: list[str], face: Face) -> tuple[list[int], int]:
    """Each line's baseline, and the total height. Tall letters push the lines further apart."""
    baselines: list[int] = []
    bottom, pitch = 0, face.size + face.size // 10
    for line in lines:
        above, below = face.extent(line)
        baseline = max(baselines[-1] + pitch, bottom + 1 + above) if baselines else above
        baselines.append(baseline)
        bottom = baseline + below
    return baselines, bottom


def _draw_lines(lines: list[str], face: Face, across: float) -> Sprite:
    baselines, height = _baselines(lines, face)
    sprite = blank(max(map(face.width, lines), default=0), height)
    for line, baseline in zip(lines, baselines, strict=True):
        face.write(sprite, int((sprite.width - face.width(line)) * across), baseline, line)
    return sprite
