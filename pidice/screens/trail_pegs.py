"""Where everyone is on a track without numbers. The fewer the players, the more is written out."""

from pidice.engine.screens import Spot, Stone
from pidice.narration.words import capitalised
from pidice.screens.faces import TINY, Face
from pidice.screens.spots import LARGE, MOST_STEPS, SMALL, lead, picture, stone, words
from pidice.screens.sprites import (
    END,
    MIDDLE,
    START,
    WIDTH,
    Sprite,
    column,
    placed,
    row,
    solid,
    squeezed,
)
from pidice.screens.text import faces, fitted, one_line, within

_GAP = 2
_HALF = (WIDTH - 2 * _GAP - 1) // 2


def draw_trail_pegs(pegs: list[tuple[str, Spot]], height: int) -> Sprite:
    rows = len(pegs) if len(pegs) <= 4 else (len(pegs) + 1) // 2
    each = (height + 1) // rows - 1
    if len(pegs) <= 2:
        return column((_in_full(name, spot, each) for name, spot in pegs), 1)
    lines = [_line(name, spot, WIDTH if len(pegs) <= 4 else _HALF, each) for name, spot in pegs]
    left, right = column(lines[:rows], 1), column(lines[rows:], 1)
    return row([left, solid(1, left.height), right], _GAP, START) if right.width else left


def _in_full(name: str, spot: Spot, height: int) -> Sprite:
    """One peg in a game for one or two. Only a player who is alone has room for a picture."""
    if height >= 2 * LARGE:
        top = _beside(name, picture(spot, LARGE), WIDTH, LARGE, faces(14))
        said = spot
    else:
        top = _line(name, spot, WIDTH, min(SMALL, height // 2), named=False)
        said = Spot(spot.landmark, spot.stone)
    top = top or _as_text(name, spot, WIDTH, height // 2)
    room = height - top.height - 1
    largest, across = (11, MIDDLE) if said is spot else (9, END)
    return column([top, placed(words(said, WIDTH, room, largest), WIDTH, room, across)], 1)


def _line(name: str, spot: Spot, width: int, height: int, named: bool = True) -> Sprite:
    """One peg on one line, in the most detailed form that leaves room for the name."""
    landmark, track = stone(spot.stone, spot.number, SMALL), picture(spot, SMALL)
    ways = []
    for face in faces(9, 8):
        if spot.steps:
            ways.append(row([one_line(lead(spot), face), landmark], 3))
        elif named and width == WIDTH:
            ways.append(row([one_line(capitalised(spot.landmark), face), landmark], 3))
    countable = [track] if abs(spot.steps) <= MOST_STEPS else []
    ways += [row([one_line(spot.path, Face(9)), each], 3) for each in countable] + countable
    for sizes in (faces(9, 8) if named else [Face(10, bold=True), Face(9)], [TINY]):
        for way in ways:
            if line := _beside(name, way, width, height, sizes):
                return line
    return _as_text(name, spot, width, height)


def _beside(name: str, where: Sprite, width: int, height: int, sizes: list[Face]) -> Sprite | None:
    gap = _GAP if width < WIDTH else 3 * _GAP
    room = width - where.width - gap
    if room < 4 * TINY.size:
        return None
    for face in sizes:
        if label := within(name, face, room, height, START):
            label = placed(label, room, height, START)
            return row([label, squeezed(where, width, height)], gap)
    return None


def _as_text(name: str, spot: Spot, width: int, height: int) -> Sprite:
    landmark = spot.number if spot.stone is Stone.PLACE and spot.way else spot.landmark
    text = fitted(f"{name}: {lead(spot)} {landmark}", width, height, 9, START)
    return placed(text, width, height, START)
