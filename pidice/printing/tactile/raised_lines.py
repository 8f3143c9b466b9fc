"""Routes raised snakes and ladders around the braille and, where possible, around each other."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from pidice.errors import PidiceError
from pidice.printing.drawing.canvas import Box
from pidice.printing.drawing.layout import Point, divide_evenly, length_of

STEP = 4.0  # routes are found on a mesh this fine, in millimetres
Node = tuple[int, int]

_MOVES = [(move, math.hypot(*move)) for move in product((-1, 0, 1), repeat=2) if any(move)]


class Router:
    def __init__(self, bounds: Box) -> None:
        self._open = set(_inside(bounds))
        self._extra_costs: Counter[Node] = Counter()

    def forbid(self, box: Box) -> None:
        self._open.difference_update(_inside(box))

    def discourage(self, box: Box, extra_cost: int) -> None:
        self._extra_costs.update(dict.fromkeys(_inside(box), extra_cost))

    def route(self, start: Point, end: Point) -> list[Point]:
        """Returns a smooth line with a point every millimetre. Later routes try to avoid it."""
        nodes = self._search(_nearest(start), _nearest(end))
        near = {(x + dx, y + dy) for x, y in nodes for (dx, dy), _ in _MOVES}
        self._extra_costs.update(dict.fromkeys(near, 4))
        line = [start, *((x * STEP, y * STEP) for x, y in nodes[1:-1]), end]
        for _ in range(3):
            line = [start, *_corners_cut(line), end]
        return divide_evenly(line, max(round(length_of(line)), 8))

    def _search(self, start: Node, end: Node) -> list[Node]:
        # An A* search. Long routes trust the estimate more, which is quicker and a little rougher.
        estimate_weight = 1.2 + (math.dist(start, end) / 100) ** 2
        came_from: dict[Node, Node] = {}
        queue = [(0.0, 0.0, start, start)]
        while queue and end not in came_from:
            _, cost, node, before = heapq.heappop(queue)
            if node in came_from:
                continue
            came_from[node] = before
            facing = node[0] - before[0], node[1] - before[1]
            for move, length in _MOVES:
                to = node[0] + move[0], node[1] + move[1]
                if (to in self._open or to == end) and to not in came_from:
                    total = cost + length + self._extra_costs[to] + math.dist(move, facing) ** 2
                    heapq.heappush(
                        queue, (total + estimate_weight * math.dist(to, end), total, to, node)
                    )
        if end not in came_from:
            raise PidiceError("A snake or ladder has no way past the braille. Move squares apart.")
        nodes = [end]
        while nodes[-1] != start:
            nodes.append(came_from[nodes[-1]])
        return nodes[::-1]


def _corners_cut(line: list[Point]) -> Iterator[Point]:
    for (ax, ay), (bx, by) in pairwise(line):
        yield 0.75 * ax + 0.25 * bx, 0.75 * ay + 0.25 * by
        yield 0.25 * ax + 0.75 * bx, 0.25 * ay + 0.75 * by


def _nearest(point: Point) -> Node:
    return round(point[0] / STEP), round(point[1] / STEP)


def _inside(box: Box) -> Iterable[Node]:
    return product(
        range(math.ceil(box.left / STEP), math.floor(box.right / STEP) + 1),
        range(math.ceil(box.top / STEP), math.floor(box.bottom / STEP) + 1),
    )
