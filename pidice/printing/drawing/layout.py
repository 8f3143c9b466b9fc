"""Where each square lies, for anything that draws a board."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product

from pidice.games.race.rules.board import Board, Detour, Square

Point = tuple[float, float]

SHEET = (380.0, 275.0)  # millimetres; a board's positions from 0 to 100 cover this area
_CLOSEST = 3.0  # squares nearer than this on the sheet lie on top of each other
_ROW_GAP = 3.9  # leaves room for the places' pictures
_LANE_GAP = 1.6
_BORDER = 2.2


@dataclass(frozen=True)
class Layout:
    """Where the squares lie, from the top left. The unit is the distance of the closest two."""

    width: float
    height: float
    centres: Mapping[Square, Point]
    grid: bool = False
    crowded: tuple[Square, ...] = ()  # two squares whose positions clash, so none were used


def lay_out(board: Board) -> Layout:
    if not board.positions:
        return _automatic_layout(board)
    centres = _centres_from_positions(board)
    step = min((math.dist(a, b) for a, b in pairwise(centres.values())), default=1.0)
    gaps = (
        (math.dist(centres[a], centres[b]), (a, b)) for a, b in neighbours(centres, step + 0.01)
    )
    gap, closest = min(gaps, key=lambda found: found[0], default=(math.inf, ()))
    if gap < _CLOSEST:
        return replace(_automatic_layout(board), crowded=closest)
    gap = min(gap, SHEET[0] / 12)
    # The sheet grows where a square would hang over its edge.
    xs, ys = ([point[axis] / gap for point in centres.values()] for axis in (0, 1))
    left, right = min(min(xs) - 0.6, 0), max(max(xs) + 0.6, SHEET[0] / gap)
    top, bottom = min(min(ys) - 0.6, 0), max(max(ys) + 0.6, SHEET[1] / gap)
    scaled = {square: (x / gap - left, y / gap - top) for square, (x, y) in centres.items()}
    return Layout(right - left, bottom - top, scaled)


def neighbours(centres: Mapping[Square, Point], reach: float) -> Iterator[tuple[Square, Square]]:
    """Yields every pair of squares within `reach` of each other, and some that are further."""
    cells: dict[tuple[int, int], list[Square]] = {}
    for square, (x, y) in centres.items():
        column, row = math.floor(x / reach), math.floor(y / reach)
        for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            for earlier in cells.get(cell, ()):
                yield earlier, square
        cells.setdefault((column, row), []).append(square)


def main_path(board: Board) -> list[Square]:
    return list(range(board.start, board.squares + 1))


def side_path(detour: Detour) -> list[Square]:
    """A detour's squares from its fork to where it rejoins, with both of those included."""
    return [detour.fork, *map(detour.square, range(1, detour.length + 1)), detour.rejoin]


def curve(points: Sequence[Point], steps: int = 12) -> list[Point]:
    """A smooth line through the given points, with `steps` steps from each to the next."""
    line = [points[0]]
    padded = [points[0], *points, points[-1]]
    for before, a, b, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        # Handles in proportion to this stretch keep a long neighbour from making it loop.
        reach = math.dist(a, b) / 3
        handles = a, _towards(a, before, b, reach), _towards(b, after, a, reach), b
        for step in range(1, steps + 1):
            t = step / steps
            shares = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            x, y = (sum(s * p[i] for s, p in zip(shares, handles, strict=True)) for i in (0, 1))
            line.append((x, y))
    return line


def length_of(line: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def divide_evenly(line: Sequence[Point], parts: int) -> list[Point]:
    """The points that cut a line into equal parts, its ends included."""
    so_far = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(line))]
    points = [line[0]]
    for part in range(1, parts):
        wanted = so_far[-1] * part / parts
        i = max(bisect_left(so_far, wanted), 1)
        t = (wanted - so_far[i - 1]) / (so_far[i] - so_far[i - 1] or 1)
        (ax, ay), (bx, by) = line[i - 1], line[i]
        points.append((ax + (bx - ax) * t, ay + (by - ay) * t))
    return [*points, line[-1]]


def _towards(point: Point, source: Point, target: Point, reach: float) -> Point:
    share = reach / (math.dist(source, target) or 1)
    return point[0] + (target[0] - source[0]) * share, point[1] + (target[1] - source[1]) * share


def _centres_from_positions(board: Board) -> dict[Square, Point]:
    given = {board.start: (8.0, 90.0), board.squares: (92.0, 10.0), **board.positions}
    centres: dict[Square, Point] = {
        square: (x * SHEET[0] / 100, y * SHEET[1] / 100) for square, (x, y) in given.items()
    }
    _fill_in(main_path(board), centres)
    for path in map(side_path, board.detours):
        if not any(square in centres for square in path[1:-1]):
            _bend_detour(path, centres)
        _fill_in(path, centres)
    return {square: centres[square] for square in board.track}


def _fill_in(path: list[Square], centres: dict[Square, Point]) -> None:
    steps = 24
    known = [i for i, square in enumerate(path) if square in centres]
    line = curve([centres[path[i]] for i in known], steps)
    for n, (first, last) in enumerate(pairwise(known)):
        stretch = line[n * steps : (n + 1) * steps + 1]
        centres.update(
            zip(path[first : last + 1], divide_evenly(stretch, last - first), strict=True)
        )


def _bend_detour(path: list[Square], centres: dict[Square, Point]) -> None:
    """Bend a detour towards the middle of the sheet, or it would lie on the main track."""
    (ax, ay), (bx, by) = centres[path[0]], centres[path[-1]]
    sides = [
        ((ax + bx) / 2 + side * (by - ay), (ay + by) / 2 - side * (bx - ax)) for side in (-0.5, 0.5)
    ]
    x, y = min(sides, key=lambda point: math.dist(point, (SHEET[0] / 2, SHEET[1] / 2)))
    centres[path[len(path) // 2]] = min(max(x, 0), SHEET[0]), min(max(y, 0), SHEET[1])


def _automatic_layout(board: Board) -> Layout:
    return _grid(board) if board.numbered and not board.detours else _winding_trail(board)


def _grid(board: Board) -> Layout:
    grid, start_rows = board.grid, 1 - board.start  # square 0 takes a row of its own
    top = grid.height + (start_rows if grid.from_top else 0)
    centres: dict[Square, Point] = {}
    for square in range(board.start, board.squares + 1):
        row, place = grid.cell(square)
        centres[square] = place - 0.5, top - row + 0.5
    return Layout(grid.width, grid.height + start_rows, centres, grid=True)


def walls(board: Board, centres: Mapping[Square, Point], side: float) -> Iterator[list[Point]]:
    """The edges that the track never crosses: between the rows, or all along a spiral."""
    grid = board.grid
    squares = {grid.cell(square): square for square in range(board.start, board.squares + 1)}
    for (row, place), square in squares.items():
        for up, right in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            other = squares.get((row + up, place + right))
            if other is not None and other <= square + 1:  # open, or drawn from the other side
                continue
            if grid.is_spiral or (up and square and 1 <= row + up <= grid.height):
                x, y = centres[square]
                x, y = x + right * side / 2, y - up * side / 2
                yield [(x + end * up * side, y + end * right * side) for end in (-0.5, 0.5)]


def _winding_trail(board: Board) -> Layout:
    """Lays rows from the bottom up, joined by bends. A detour lies above the row of its fork."""
    columns = board.columns if board.numbered else round(math.sqrt(3.2 * len(board.track)))
    centres: dict[Square, Point] = {0: (-1.0, 0.0)} if board.start == 0 else {}
    waiting = sorted(board.detours, key=lambda detour: detour.fork)
    square, level, heading = 1, 0.0, 1
    while square <= board.squares:
        for x in range(columns)[::heading][: board.squares - square + 1]:
            centres[square] = x, level + 0.3 * math.sin(x * 0.7)
            square += 1
        top = level
        while waiting and waiting[0].fork in centres:
            top = _lay_detour(waiting.pop(0), centres, top, heading, columns)
        top -= _ROW_GAP if board.place_on else 2.6
        if not board.numbered and square <= board.squares:  # numbered rows must match the voice
            for point in _bend(centres[square - 1], top - level, heading):
                if square <= board.squares:
                    centres[square] = point
                    square += 1
        level, heading = top, -heading
    for detour in waiting:  # these fork in the last bend
        level = _lay_detour(detour, centres, level, heading, columns)
    xs, ys = zip(*centres.values(), strict=True)
    left, top = min(xs) - _BORDER, min(ys) - _BORDER - 1
    moved = {square: (x - left, y - top) for square, (x, y) in centres.items()}
    return Layout(max(xs) + _BORDER - left, max(ys) + _BORDER - top, moved)


def _bend(start: Point, rise: float, heading: int) -> list[Point]:
    angles = [math.pi * n / 32 for n in range(33)]
    line = [
        (start[0] + heading * 1.6 * math.sin(a), start[1] + rise * (1 - math.cos(a)) / 2)
        for a in angles
    ]
    return divide_evenly(line, int(length_of(line) / 1.02))[1:-1]


def _lay_detour(
    detour: Detour, centres: dict[Square, Point], level: float, heading: int, columns: int
) -> float:
    """Lay a detour above `level`, and return the level of its top lane."""
    last = max(columns - 2, 4)
    fork = centres[detour.fork][0]
    if detour.rejoin in centres:
        fork = (fork + centres[detour.rejoin][0] - heading * (detour.length - 1)) / 2
    x = min(max(round(fork), 1), last)
    level -= _LANE_GAP
    for step in range(1, detour.length + 1):
        centres[detour.square(step)] = x, level + 0.3 * math.sin(x * 0.7)
        if 1 <= x + heading <= last:
            x += heading
        elif step < detour.length:
            level, heading = level - _LANE_GAP, -heading
    return level
