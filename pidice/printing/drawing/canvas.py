"""A drawing in millimetres, measured from the top left: SVG shapes, with labels on top."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

from pidice.games.race.rules.board import Square
from pidice.printing.drawing.layout import Point

INK, WHITE, BLACK = "#3b2a1a", "#ffffff", "#000000"
GREEN = "#24603a"
FLAT_BLUE = "#0030e0"  # black would rise on swell paper


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class SvgShape(NamedTuple):
    """A shape that is given as SVG text, such as a picture."""

    svg: str
    box: Box  # so that a sheet can leave out what does not touch it


class PlainShape(NamedTuple):
    """A line, polygon or circle. A board has thousands, and fpdf2 would read them slowly as SVG."""

    kind: Literal["line", "polygon", "circle"]
    points: Sequence[Point]  # for a circle, the corners of its square
    fill: str
    edge: str
    width: float
    box: Box

    @property
    def svg(self) -> str:
        paint = _paint(self.fill, self.edge, self.width)
        if self.kind == "circle":
            square = Box.around(self.points)
            x, y = square.centre
            return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{square.width / 2:.2f}"{paint}/>'
        return f'<path d="{_through(self.points)}{"Z" * (self.kind == "polygon")}"{paint}/>'


class TextLabel(NamedTuple):
    text: str
    centre: Point
    size: float
    colour: str = INK
    bold: bool = True
    halo: str = ""  # an outline that keeps it readable over a snake

    @property
    def baseline(self) -> float:
        return self.centre[1] + 0.36 * self.size


@dataclass
class Drawing:
    width: float
    height: float
    centres: dict[Square, Point]
    pitch: float  # the distance between the centres of the two closest squares
    shapes: list[SvgShape | PlainShape] = field(default_factory=list)
    labels: list[TextLabel] = field(default_factory=list)
    keep_whole: list[Box] = field(default_factory=list)  # no join between sheets should cut these

    def line(
        self, points: Sequence[Point], colour: str, width: float, *, dash: float = 0.0
    ) -> None:
        box = Box.around(points).grown(width)
        line = PlainShape("line", points, "none", colour, width, box)
        if dash:
            dotted = line.svg.replace("/>", f' stroke-dasharray="0.01 {dash:.2f}"/>')
            self.shapes.append(SvgShape(dotted, box))
        else:
            self.shapes.append(line)

    def polygon(
        self, points: Sequence[Point], fill: str, edge: str = "", width: float = 0.0
    ) -> None:
        box = Box.around(points).grown(width)
        self.shapes.append(PlainShape("polygon", points, fill, edge, width, box))

    def circle(
        self, centre: Point, radius: float, fill: str, edge: str = "", width: float = 0.0
    ) -> None:
        box = Box.at(centre, 2 * radius, 2 * radius)
        self.shapes.append(
            PlainShape("circle", (box[:2], box[2:]), fill, edge, width, box.grown(width))
        )

    def rectangle(
        self, box: Box, fill: str, edge: str = "", width: float = 0.0, corner: float = 0.0
    ) -> None:
        left, top, right, bottom = box
        if corner:
            where = (
                f'x="{left:.2f}" y="{top:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'
            )
            svg = f'<rect {where} rx="{corner:.2f}"{_paint(fill, edge, width)}/>'
            self.shapes.append(SvgShape(svg, box.grown(width)))
        else:
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            self.polygon(corners, fill, edge, width)

    def svg(self) -> str:
        """The whole drawing, with no style sheet, script or link in it."""
        texts = (
            f'<text x="{label.centre[0]:.2f}" y="{label.baseline:.2f}" font-size="{label.size:.2f}"'
            f' font-weight="{"bold" if label.bold else "normal"}"'
            f"{_paint(label.colour, label.halo, label.size / 5)}>{escape(label.text)}</text>"
            for label in self.labels
        )
        lettering = (
            '<g font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle"'
            f' paint-order="stroke">{"".join(texts)}</g>'
        )
        everything = Box(0, 0, self.width, self.height)
        return svg_document(everything, [*(shape.svg for shape in self.shapes), lettering])


def svg_document(view: Box, elements: Iterable[str]) -> str:
    frame = f"{view.left:.2f} {view.top:.2f} {view.width:.2f} {view.height:.2f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{frame}">'
        f'<g stroke-linecap="round" stroke-linejoin="round">{"".join(elements)}</g></svg>'
    )


def offset(point: Point, angle: float, ahead: float, aside: float = 0.0) -> Point:
    """The point that lies so far ahead and so far to the right of someone facing `angle`."""
    cos, sin = math.cos(angle), math.sin(angle)
    return point[0] + ahead * cos - aside * sin, point[1] + ahead * sin + aside * cos


def heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def headings(line: Sequence[Point]) -> list[float]:
    return list(map(heading, [*line[:1], *line[:-1]], [*line[1:], *line[-1:]]))


def parallel_line(line: Sequence[Point], distances: Iterable[float]) -> list[Point]:
    """A line that runs to the right of another, at a distance for each point."""
    steps = zip(line, headings(line), distances, strict=False)
    return [(x - far * math.sin(way), y + far * math.cos(way)) for (x, y), way, far in steps]


def star(centre: Point, radius: float) -> list[Point]:
    return [
        offset(centre, math.pi * (n / 5 - 0.5), radius * (0.5 if n % 2 else 1)) for n in range(10)
    ]


def arrowhead(tip: Point, angle: float, size: float) -> list[Point]:
    return [offset(tip, angle, -size, -0.6 * size), tip, offset(tip, angle, -size, 0.6 * size)]


def _through(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def _paint(fill: str, edge: str, width: float) -> str:
    return f' fill="{fill}"' + (f' stroke="{edge}" stroke-width="{width:.2f}"' if edge else "")
