"""The land around a trail: grass, a river, plants and animals."""

import math
import random
from collections.abc import Iterator
from itertools import repeat

from pidice.printing.colour.place_pictures import picture
from pidice.printing.drawing.canvas import Box, Drawing, SvgShape, parallel_line
from pidice.printing.drawing.free_space import FreeSpace
from pidice.printing.drawing.layout import Point, curve

GRASS = "#a9d475"
_ANIMALS = ("bear", "panther", "parrot")
_PLANTS = (  # the largest go in first
    (30, ("palm",)),
    (21, ("palm", "bush", "blossom")),
    (14, ("bush", "fern", "blossom")),
    (9, ("fern", "bush")),
)


def draw_land(drawing: Drawing) -> None:
    drawing.rectangle(Box(0, 0, drawing.width, drawing.height), GRASS, corner=4)


def draw_river(drawing: Drawing, room: FreeSpace, pool: Box, pictures: list[Box]) -> None:
    """Draws a river down the whole map, through the pool and around the other pictures."""
    size, height = drawing.pitch, drawing.height
    source = pool.centre[0], pool.top + 0.6 * pool.height
    up, down = (_meander(source, end, size, pictures) for end in (0, height))
    middle = curve([*reversed(up), source, *down], 8)
    for half, colour in ((0.52 * size, "#d9c27e"), (0.42 * size, "#5bbbe8")):
        left, right = (parallel_line(middle, repeat(side)) for side in (-half, half))
        drawing.polygon([(x, min(max(y, 0), height)) for x, y in (*left, *right[::-1])], colour)
    middle = [(x, y) for x, y in middle if 2 < y < height - 2]
    for n in range(1, len(middle) - 3, 4):
        drawing.line(
            parallel_line(middle[n : n + 3], repeat((-1) ** (n // 4) * size / 8)), "#d9f3ff", 0.6
        )
    for point in middle:
        room.take(Box.at(point, 0.9 * size, 0.9 * size))


def _meander(source: Point, end: float, size: float, pictures: list[Box]) -> list[Point]:
    x, y = source
    step, points = math.copysign(1.6 * size, end - y), []
    for count in range(math.ceil((end - y) / step) + 1):
        y += step
        wanted = x + (-1) ** count * 0.3 * step
        shifts = sorted(range(-8, 9), key=abs)
        spots = (Box.at((wanted + shift * size / 4, y), size, 2 * size) for shift in shifts)
        x = min(spots, key=lambda spot: sum(map(spot.meets, pictures))).centre[0]
        points.append((x, y))
    return points


def scenery(drawing: Drawing, room: FreeSpace, jungle: bool) -> list[SvgShape]:
    """Plants and animals in the empty parts, the same for every print of a board."""
    randomness = random.Random(1)
    found: list[tuple[str, Box]] = []

    def spots(size: float) -> Iterator[Box]:
        tries = min(round(25 * drawing.width * drawing.height / size**2), 4000)
        for _ in range(tries):
            centre = randomness.uniform(0, drawing.width), randomness.uniform(0, drawing.height)
            yield Box.at(centre, size, size)

    for animal in _ANIMALS if jungle else ():
        boxes = (box for size in (32, 26, 20) for box in spots(size) if room.is_free(box))
        if box := next(boxes, None):
            room.take(box)
            found.append((animal, box))
    for size, plants in _PLANTS if jungle else _PLANTS[2:]:
        enough = len(found) + 45
        for box in spots(size):
            if len(found) < enough and room.is_free(box.grown(-size / 12)):
                room.take(box.grown(-size / 5))  # plants may lean on each other
                found.append((randomness.choice(plants), box))
    found.sort(key=lambda item: (item[0] in _ANIMALS, item[1].bottom))
    return [picture(name, box) for name, box in found]
