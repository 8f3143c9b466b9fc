"""The pictures in `pictures/`: SVG files of 100 by 100, named by the word that chooses them."""

import re
from functools import cache
from pathlib import Path

from pidice.games.race.rules.board import Board, Square
from pidice.printing.drawing.canvas import Box, SvgShape

_FOLDER = Path(__file__).parent / "pictures"


@cache
def picture_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.svg"))


def picture_for(board: Board, square: Square) -> str:
    """The picture that the board asks for, or else one that the square's English name mentions."""
    if place := board.place_on.get(square):
        words, otherwise = f"{place.picture} {place.name.into('en')}", "star"
    elif square == board.start:
        words, otherwise = board.start_name.into("en"), "house"
    else:
        words, otherwise = board.finish_name.into("en"), "flag"
    return picture_mentioned_in(words, otherwise)


def picture_mentioned_in(words: str, otherwise: str) -> str:
    known = (word for word in re.findall(r"\w+", words.lower()) if word in picture_names())
    return next(known, otherwise)


def picture(name: str, box: Box) -> SvgShape:
    where = f"translate({box.left:.2f} {box.top:.2f}) scale({box.width / 100:.4f})"
    return SvgShape(f'<g transform="{where}">{_content(name)}</g>', box.grown(box.width / 10))


@cache
def _content(name: str) -> str:
    text = (_FOLDER / f"{name}.svg").read_text(encoding="utf-8")
    return re.sub(r"</?svg[^>]*>|\n *", "", text)
