"""Snakes and ladders in colour."""

import math

from pidice.games.race.rules.board import Board
from pidice.printing.drawing.canvas import (
    INK,
    WHITE,
    Drawing,
    heading,
    headings,
    offset,
    parallel_line,
)
from pidice.printing.drawing.layout import Point, divide_evenly

_SKINS = (  # body and markings
    ("#43a843", "#f4ea5a"),
    ("#e8503a", "#ffd9a0"),
    ("#8f62d1", "#ffd0f0"),
    ("#2f96d9", "#d2f4ff"),
    ("#f5a020", "#7a3d12"),
)


def draw_jumps(drawing: Drawing, board: Board) -> None:
    # The ends sit low and to the right, clear of the squares' numbers.
    size = drawing.pitch
    ends = {s: (x + 0.08 * size, y + 0.1 * size) for s, (x, y) in drawing.centres.items()}
    # Ladders go over the snakes, which show between the rungs, and faces go over everything.
    faces = [
        _draw_snake(drawing, ends[head], ends[tail], size, count)
        for count, (head, tail) in enumerate(board.snakes.items())
    ]
    for foot, top in board.ladders.items():
        _draw_ladder(drawing, ends[foot], ends[top], size)
    for neck, angle, skin in faces:
        _draw_face(drawing, neck, angle, 0.15 * size, skin)


def _draw_ladder(drawing: Drawing, foot: Point, top: Point, size: float) -> None:
    angle, half = heading(foot, top), 0.12 * size
    rungs = divide_evenly([foot, top], max(round(math.dist(foot, top) / (0.24 * size)), 3))[1:-1]
    bars = [[offset(rung, angle, 0, -half), offset(rung, angle, 0, half)] for rung in rungs]
    rails = [[offset(end, angle, 0, side) for end in (foot, top)] for side in (-half, half)]
    for parts, width in ((bars, 0.035 * size), (rails, 0.05 * size)):
        for part in parts:
            drawing.line(part, "#5c3a1a", width + 0.025 * size)
            drawing.line(part, "#dda04f", width)


def _draw_snake(
    drawing: Drawing, head: Point, tail: Point, size: float, count: int
) -> tuple[Point, float, str]:
    """Draw the body, and return where the face goes, which way it looks and its colour."""
    skin, markings = _SKINS[count % len(_SKINS)]
    length = math.dist(head, tail) / size
    bends = max(round(length / 0.95), 2) * (-1) ** count
    parts = min(round(length * 20), 400)
    shares = [n / parts for n in range(parts + 1)]
    sway = min(0.1 + 0.035 * length, 0.24) * size
    waves = (sway * math.sin(bends * math.pi * t) for t in shares)
    spine = parallel_line(divide_evenly([head, tail], parts), waves)
    half_widths = [0.1 * size * min(0.75 + 1.5 * t, 1, (3 * (1 - t)) ** 0.7 + 0.05) for t in shares]
    outline = [
        *parallel_line(spine, half_widths),
        *reversed(parallel_line(spine, (-half for half in half_widths))),
    ]
    drawing.polygon(outline, skin, INK, 0.018 * size)
    for point, angle, half in list(zip(spine, headings(spine), half_widths, strict=True))[6::4]:
        corners = ((-0.8, 0), (0, 0.6), (0.8, 0), (0, -0.6))
        drawing.polygon([offset(point, angle, a * half, b * half) for a, b in corners], markings)
    return head, heading(spine[3], head), skin


def _draw_face(drawing: Drawing, neck: Point, angle: float, size: float, skin: str) -> None:
    def at(ahead: float, aside: float = 0.0) -> Point:
        return offset(neck, angle, ahead * size, aside * size)

    for side in (-1, 1):
        drawing.line([at(1.2), at(1.85), at(2.15, 0.22 * side)], "#d81e3a", 0.13 * size)
    turns = [math.tau * n / 24 for n in range(24)]
    skull = [at(0.15 + 1.25 * math.cos(t), math.sin(t) * (1 - 0.22 * math.cos(t))) for t in turns]
    drawing.polygon(skull, skin, INK, 0.12 * size)
    for side in (-1, 1):
        drawing.circle(at(0.05, 0.5 * side), 0.42 * size, WHITE, INK, 0.09 * size)
        drawing.circle(at(0.17, 0.46 * side), 0.21 * size, INK)
        drawing.circle(at(1, 0.22 * side), 0.08 * size, INK)
