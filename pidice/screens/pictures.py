"""The dice and the icons."""

import math
from functools import cache
from pathlib import Path

from PIL import ImageDraw

from pidice.engine.screens import Icon, Picture
from pidice.screens.sprites import Sprite, read_art, row, solid, trimmed

DICE_GAP = 3
SMALLEST_DIE = 13

# Pips by their place in a grid of three by three, in reading order.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def dice(values: tuple[int | Picture, ...], width: int, height: int) -> Sprite:
    """The dice side by side, as large as fits."""
    side = min(height, (width + DICE_GAP) // max(len(values), 1) - DICE_GAP)
    return row((_die(value, side) for value in values), DICE_GAP)


def _die(value: int | Picture, side: int) -> Sprite:
    if isinstance(value, Picture):
        return _die_with_picture(value, side)
    pip = round(side * 0.23)
    side -= (side - pip) % 2  # so that the middle pip is centred exactly
    if value == 1:
        pip += side // 14 * 2
    margin = max((side - 3 * pip + 3) // 4, 1)
    places = (margin, (side - pip) // 2, side - pip - margin)
    die = solid(side, side, radius=side // 6)
    for place in map(int, _PIPS[value]):
        x, y = places[place % 3], places[place // 3]
        box = (x, y, x + pip - 1, y + pip - 1)
        if pip > 3:
            ImageDraw.Draw(die).ellipse(box, fill=0)
        else:
            ImageDraw.Draw(die).rectangle(box, fill=0)  # a circle so small is a cross
    return die


def _die_with_picture(picture: Picture, side: int) -> Sprite:
    side -= 1 - side % 2  # an odd side has a middle pixel
    die, middle, radius = solid(side, side, radius=side // 6), side // 2, side * 2 // 5
    pen = ImageDraw.Draw(die)
    if picture is Picture.STAR:
        corners = ((radius * (0.45 if n % 2 else 1.1), n * math.pi / 5) for n in range(10))
        centre = middle + radius / 10  # a star reaches further up than down
        points = [(middle + r * math.sin(a), centre - r * math.cos(a)) for r, a in corners]
        pen.polygon([(round(x), round(y)) for x, y in points], fill=0)
        return die
    line, near, far = 1 + side // 30, middle - radius, middle + radius
    for half_width in (radius, radius // 2):
        pen.ellipse((middle - half_width, near, middle + half_width, far), outline=0, width=line)
    for y in (middle - radius // 3, middle + radius // 3):
        pen.line((near + 1, y, far - 1, y), fill=0, width=line)
    return die


def small_icon(icon: Icon | None) -> Sprite:
    """The small form of an icon. None stands for a plain walk, which is shown as an arrow."""
    return _icons()[icon or "walk"]


def large_icon(icon: Icon) -> Sprite:
    return trimmed(_icons()[icon.upper()])


def art(name: str) -> Sprite:
    return trimmed(_icons()[name])


@cache
def _icons() -> dict[str, Sprite]:
    return read_art(Path(__file__).with_name("icons.txt"))
