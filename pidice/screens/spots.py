"""Draws a square that has no number, as words and as a piece of track that a child can count."""

from PIL import ImageChops

from pidice.engine.screens import Icon, Spot, Stone
from pidice.narration.words import capitalised
from pidice.screens.faces import TINY, Face
from pidice.screens.pictures import art, small_icon
from pidice.screens.sprites import END, Sprite, column, cut_out, placed, row, solid
from pidice.screens.text import faces, fitted, one_line, shortened, within

SMALL, LARGE = 11, 17  # heights of a picture
MOST_STEPS = 5  # more are not counted at a glance


def stone(kind: Stone, number: str, height: int) -> Sprite:
    """A landmark's disc, as on the printed board. It grows wider for a long number."""
    if kind is Stone.END:
        mark = art("STAR" if height >= LARGE else "star")
    elif kind is Stone.FORK:
        mark = small_icon(Icon.DETOUR)
    else:
        face = Face(9) if height < LARGE else faces(height * 3 // 4)[0]
        mark = one_line(number, face)
    width = max(height, mark.width + height // 3 + 1)
    width += (width - mark.width) % 2
    disc = solid(width, height, radius=height // 2 - 1)
    if kind is Stone.SQUARE:
        inside = solid(width - 2, height - 2, radius=height // 2 - 2)
        return ImageChops.logical_or(cut_out(inside, disc), placed(mark, width, height))
    return cut_out(mark, disc)


def picture(spot: Spot, height: int) -> Sprite:
    """The landmark, a stone for each step, and the peg on the last. Dots stand for many more."""
    landmark = stone(spot.stone, spot.number, height)
    if not spot.steps:
        return landmark
    large = height >= LARGE
    step, peg = (art(name.upper() if large else name) for name in ("step", "peg"))
    between = [step] * (abs(spot.steps) - 1)
    if abs(spot.steps) > MOST_STEPS:
        between = [step, placed(row([solid(1, 1)] * 3, 2), 11, step.height), step]
    fork = [small_icon(Icon.DETOUR)] if spot.into_detour else []
    parts = [landmark, *fork, *between, column([peg, step], 1 if large else 0)]
    return row(parts if spot.steps > 0 else parts[::-1], 1, END)


def lead(spot: Spot) -> str:
    """The words before the landmark."""
    return f"{spot.path}: {spot.way}" if spot.path else spot.way


def words(spot: Spot, width: int, height: int, largest: int) -> Sprite:
    """The spot in words. A long name is cut short, since the picture shows its number."""
    whole = capitalised(f"{lead(spot)} {spot.landmark}".strip())
    parted = f"{lead(spot)}\n{spot.landmark}" if spot.way else whole
    for text, least in ((parted, 9), (whole, 9), (parted, 8)):
        for face in faces(largest, least):
            if sprite := within(text, face, width, height):
                return sprite
    for face in (Face(8), TINY):
        if sprite := shortened(whole, face, width, height, keep=len(lead(spot)) + 7):
            return sprite
    return fitted(whole, width, height, TINY.size)
