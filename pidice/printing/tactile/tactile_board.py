"""A board for swell paper, on which black rises. The print digits are blue, to stay flat."""

import math
from itertools import repeat

from pidice.games.race.rules.board import Board, Square
from pidice.printing.drawing.canvas import (
    BLACK,
    FLAT_BLUE,
    WHITE,
    Box,
    Drawing,
    TextLabel,
    arrowhead,
    heading,
    offset,
    parallel_line,
    star,
)
from pidice.printing.drawing.layout import (
    Layout,
    Point,
    lay_out,
    main_path,
    neighbours,
    side_path,
    walls,
)
from pidice.printing.drawing.lettering import width_of
from pidice.printing.progress import Progress, counted, quietly
from pidice.printing.tactile import braille
from pidice.printing.tactile.event_marks import kind_of, mark_event
from pidice.printing.tactile.raised_lines import STEP, Router

_DIGIT_SIZE = 7.0
_STONE_RADIUS = 7.0  # for a plain square on a trail
_CORNER = 2.0
_THIN, _THICK = 0.6, 1.4
_SPIRAL_WALL = 2.0
_REACH = 3.4  # how far a snake or ladder can extend from its route, after smoothing
_POINTS_IN_A_PIECE = 50
_INSET = braille.CLEARANCE + 1


def draw_tactile(board: Board, progress: Progress = quietly) -> Drawing:
    layout = lay_out(board)
    boxed = layout.grid or board.numbered or bool(board.jumps)
    drawing = _blank_sheet(board, layout, boxed)
    router = Router(Box(0, 0, drawing.width, drawing.height).grown(-STEP))
    side = _square_side(board)
    if not layout.grid:
        for path in map(side_path, board.detours):
            drawing.line([drawing.centres[square] for square in path], BLACK, 2, dash=3.2)
        drawing.line([drawing.centres[square] for square in main_path(board)], BLACK, 2)
    ends: dict[Square, Point] = {}
    for square, centre in drawing.centres.items():
        if boxed:
            ends[square] = _draw_boxed_square(
                drawing, router, board, square, Box.at(centre, side, side)
            )
        else:
            _draw_stone(drawing, board, square, centre)
    if layout.grid:
        _draw_walls(drawing, router, board, side)
    _draw_jumps(drawing, router, board, ends, progress)
    return drawing


def _square_side(board: Board) -> float:
    """A square is wide enough for its braille and, except the last, for a snake to pass it."""
    longest = max(board.squares - 1 if board.numbered else 0, 10, *board.place_numbered)
    both = board.numbered and board.places
    return STEP * math.ceil((braille.width(longest) + (30 if both else 21)) / STEP)


def _stone_box(number: int, centre: Point) -> Box:
    return Box.at(centre, braille.width(number) + 2 * _INSET, 22)


def _blank_sheet(board: Board, layout: Layout, boxed: bool) -> Drawing:
    if layout.grid:
        pitch = _square_side(board)
    elif boxed:
        pitch = 1.42 * _square_side(board) + STEP  # boxes keep apart even corner to corner
    else:
        pitch = _stone_pitch(board, layout)
    spots = {square: (x * pitch, y * pitch) for square, (x, y) in layout.centres.items()}
    margin = (
        _square_side(board) / 2
        if boxed
        else braille.width(max([10, *board.place_numbered])) / 2 + 6
    )
    box = Box.around(spots.values()).grown(margin + 1)
    centres = {square: (x - box.left, y - box.top) for square, (x, y) in spots.items()}
    return Drawing(box.width, box.height, centres, pitch)


def _stone_pitch(board: Board, layout: Layout) -> float:
    """The closest spacing that leaves a gap to feel between each place and every other square."""
    # Each outline is a box grown by a radius. For a plain square, that box is a single point.
    cores = {square: (Box(0, 0, 0, 0), _STONE_RADIUS) for square in layout.centres}
    for place in board.places:
        cores[place.square] = _stone_box(place.number, (0, 0)).grown(-_CORNER), _CORNER
    pitch = 22.0
    furthest = 2 * max(math.hypot(*core[2:]) + radius for core, radius in cores.values()) + 2.5
    for a, b in neighbours(layout.centres, furthest / pitch):
        (ax, ay), (bx, by) = layout.centres[a], layout.centres[b]
        (one, radius), (other, other_radius) = cores[a], cores[b]
        while radius + other_radius + 2.5 > math.hypot(
            max(abs(ax - bx) * pitch - one.right - other.right, 0),
            max(abs(ay - by) * pitch - one.bottom - other.bottom, 0),
        ):
            pitch += 0.5
    return pitch


def _draw_stone(drawing: Drawing, board: Board, square: Square, centre: Point) -> None:
    if (place := board.place_on.get(square)) and place.number:
        box = _stone_box(place.number, centre)
        drawing.rectangle(box, WHITE, BLACK, _THICK, corner=_CORNER)
        _draw_number(drawing, place.number, (box.left + _INSET, box.top + _INSET))
        drawing.keep_whole.append(box)
    elif square in (board.start, board.squares):
        drawing.circle(centre, 11, WHITE)
        _draw_start_or_finish(drawing, centre, 10, start=square == board.start)
    else:
        drawing.circle(centre, _STONE_RADIUS, WHITE, BLACK, 0.9)
        if place:
            mark_event(drawing, kind_of(board, place), centre, 4.4)


def _draw_boxed_square(
    drawing: Drawing, router: Router, board: Board, square: Square, box: Box
) -> Point:
    """Draws a square with braille at its top left. Returns where a snake or ladder would end."""
    drawing.rectangle(box, WHITE, BLACK, _THIN)
    drawing.keep_whole.append(box)
    for edge in (box._replace(right=box.left), box._replace(bottom=box.top)):
        router.discourage(edge.grown(2), 1)
    numbers = [square] if board.numbered and isinstance(square, int) and square else []
    place = board.place_on.get(square)
    numbers += [place.number] if place and place.number else []
    for count, number in enumerate(numbers):
        dots = _draw_number(drawing, number, (box.left + _INSET, box.top + _INSET + count * 21))
        router.forbid(dots.grown(braille.CLEARANCE + _REACH))
        router.discourage(Box(dots.left, dots.bottom, dots.left + 12, dots.bottom + 9).grown(2), 3)
    if square in (board.start, board.squares) and len(numbers) < 2:
        mark = box.left + 9, box.bottom - 9
        _draw_start_or_finish(drawing, mark, 6, start=square == board.start)
        router.discourage(Box.at(mark, 18, 18), 9)
    elif place and not place.number:
        mark = box.left + 9, box.bottom - 9
        mark_event(drawing, kind_of(board, place), mark, 6)
        router.discourage(Box.at(mark, 18, 18), 9)
    return box.right - 10, box.bottom - 13


def _draw_number(drawing: Drawing, number: int, corner: Point) -> Box:
    dots = braille.emboss(drawing, number, corner)
    centre = dots.left + width_of(str(number), _DIGIT_SIZE) / 2, dots.bottom + 5.2
    drawing.labels.append(TextLabel(str(number), centre, _DIGIT_SIZE, FLAT_BLUE))
    return dots


def _draw_start_or_finish(drawing: Drawing, centre: Point, radius: float, start: bool) -> None:
    if start:
        drawing.rectangle(Box.at(centre, 2 * radius, radius / 2), BLACK)
        drawing.rectangle(Box.at(centre, radius / 2, 2 * radius), BLACK)
    else:
        drawing.polygon(star(centre, radius), BLACK)


def _draw_walls(drawing: Drawing, router: Router, board: Board, side: float) -> None:
    """Walls lead a finger the right way. On a spiral nothing else does, so they stay unbroken."""
    for wall in walls(board, drawing.centres, side):
        drawing.line(wall, BLACK, _SPIRAL_WALL if board.grid.is_spiral else _THICK)
        if board.grid.is_spiral:  # a snake that lay along one would wipe it out
            router.discourage(Box.around(wall).grown(STEP), 5)


def _draw_jumps(
    drawing: Drawing, router: Router, board: Board, ends: dict[Square, Point], progress: Progress
) -> None:
    for square in {*board.jumps, *board.jumps.values()}:
        router.discourage(Box.at(ends[square], 20, 20), 6)
    shortest_first = sorted(board.jumps.items(), key=lambda j: math.dist(ends[j[0]], ends[j[1]]))
    routes = [
        (start, router.route(ends[start], ends[end]))
        for start, end in counted(shortest_first, "ways for snakes and ladders", progress)
    ]
    # Each has a flat strip on both sides, so that a finger can follow the upper one at a crossing.
    for start, route in counted(routes[::-1], "snakes and ladders", progress):
        (_draw_ladder if start in board.ladders else _draw_snake)(drawing, route)
    for start, route in routes:
        (_draw_ladder_foot if start in board.ladders else _draw_snake_head)(drawing, route)


def _draw_ladder(drawing: Drawing, route: list[Point]) -> None:
    for piece in _pieces(route[:-3:2]):
        drawing.line(_corners(piece), WHITE, 8.4)
    left, right = (parallel_line(route, repeat(side))[:-5] for side in (-2.2, 2.2))
    rails = map(_corners, (*_pieces(left), *_pieces(right)))
    for line in (*rails, *list(zip(left, right, strict=True))[::-5]):
        drawing.line(line, BLACK, 0.8)
    drawing.polygon(arrowhead(route[-1], heading(route[-7], route[-1]), 7), BLACK)


def _draw_snake(drawing: Drawing, route: list[Point]) -> None:
    spine = parallel_line(route, (1.1 * math.sin(n / 2.2) for n in range(len(route))))
    half_widths = [min(1.4, 0.3 + n / 14) for n in reversed(range(len(route)))]
    for piece in _pieces(spine[::2]):
        drawing.line(piece, WHITE, 6.2)
    sides = parallel_line(spine, half_widths), parallel_line(spine, (-half for half in half_widths))
    for left, right in zip(*map(_pieces, sides), strict=True):
        drawing.polygon([*left, *right[::-1]], BLACK)


def _pieces(line: list[Point]) -> list[list[Point]]:
    """Cuts a long line into overlapping pieces, so that each sheet holds only its own part."""
    return [
        line[first : first + _POINTS_IN_A_PIECE + 2]
        for first in range(0, max(len(line) - 2, 1), _POINTS_IN_A_PIECE)
    ]


def _corners(line: list[Point]) -> list[Point]:
    """The line without the points that lie on a straight stretch."""
    bends = (
        (x, y)
        for (ax, ay), (x, y), (bx, by) in zip(line, line[1:], line[2:], strict=False)
        if abs((x - ax) * (by - y) - (y - ay) * (bx - x)) > 1e-6
    )
    return [line[0], *bends, line[-1]]


def _draw_ladder_foot(drawing: Drawing, route: list[Point]) -> None:
    drawing.rectangle(Box.at(route[0], 9, 9), BLACK)


def _draw_snake_head(drawing: Drawing, route: list[Point]) -> None:
    angle = heading(route[5], route[0])
    drawing.circle(route[0], 5, BLACK)
    for side in (-2, 2):
        drawing.circle(offset(route[0], angle, 1.3, side), 1.1, WHITE)
