"""A board, and the spread of its games' lengths, drawn with letters for a terminal."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from pidice.games.race.rules.board import Board, Square
from pidice.games.race.speech.explain import effect_on
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import catalogue
from pidice.printing.drawing.layout import Layout, lay_out
from pidice.printing.event_key import group_alike_events

_EVENT = "!"


def board_lines(board: Board, language: str) -> Iterator[str]:
    """The drawing, then everything on it in words, which a screen reader can use."""
    layout, words = lay_out(board), catalogue(language)
    yield from _grid_lines(board) if layout.grid else _trail_lines(board, layout)
    yield ""
    for title, jumps in jump_lists(board, language):
        yield f"{title}: {jumps}"
    narrator = RaceNarrator(words, board=board)
    for place in board.places:
        effect = effect_on(board, place, language)
        yield f"{narrator.place(place).caption} [{place.square}]" + (effect and f": {effect}")
    for events in group_alike_events(board):
        squares = ", ".join(str(event.square) for event in events)
        name, effect = events[0].name.into(language), effect_on(board, events[0], language)
        yield f"{_EVENT} {name}".strip() + f" [{squares}]" + (effect and f": {effect}")
    for detour in board.detours:
        yield f"[{detour.square(1)}-{detour.length}]: {detour.fork}→{detour.rejoin}"


def jump_lists(board: Board, language: str) -> Iterator[tuple[str, str]]:
    """Yields a title and a list for the ladders, and then for the snakes."""
    words = catalogue(language)
    start = words.text("screen.start")  # no square is marked 0: that is the start, beside the board
    for key, jumps in (("print.ladders", board.ladders), ("print.snakes", board.snakes)):
        if jumps:
            yield words.text(key), ", ".join(f"{a}→{b or start}" for a, b in sorted(jumps.items()))


def _grid_lines(board: Board) -> Iterator[str]:
    grid, width = board.grid, len(str(board.squares)) + 2
    rule = "+" + ("-" * width + "+") * grid.width
    lines = [rule]
    for row in range(grid.height, 0, -1):
        cells = [grid.square_at.get((row, place)) for place in range(1, grid.width + 1)]
        for texts in (
            [str(s or "") for s in cells],
            [_grid_mark(board, s) if s else "" for s in cells],
        ):
            lines.append("|" + "".join(f"{text:^{width}}|" for text in texts))
        lines.append(rule)
    indent = " " * (width + 1) * (grid.cell(0)[1] - 1)
    start = [f"{indent}|{'0':^{width}}|", indent + rule[: width + 2]] * (0 in board.snakes.values())
    yield from start[::-1] + lines if grid.from_top else lines + start


def _grid_mark(board: Board, square: int) -> str:
    if square in board.jumps:
        return f"{'↑' if square in board.ladders else '↓'}{board.jumps[square]}"
    if place := board.place_on.get(square):
        return f"({place.number})" if place.number else _EVENT
    return ""


def _trail_lines(board: Board, layout: Layout) -> Iterator[str]:
    marks = {square: _trail_mark(board, square) for square in layout.centres}
    across = max(3.4, 1.45 * max(map(len, marks.values())))
    left, top = (min(point[axis] for point in layout.centres.values()) for axis in (0, 1))
    rows: dict[int, list[tuple[int, str]]] = {}
    for square, (x, y) in layout.centres.items():
        rows.setdefault(round(y - top), []).append((round((x - left) * across), marks[square]))
    for row in range(max(rows) + 1):
        line = ""
        for column, mark in sorted(rows.get(row, [])):
            line = f"{line:<{column}} {mark}"
        yield line


def _trail_mark(board: Board, square: Square) -> str:
    if board.numbered and isinstance(square, int):
        return str(square)
    if square in board.place_on:
        return str(board.place_on[square].number or _EVENT)
    if square in (board.start, board.squares):
        return "▶" if square == board.start else "★"
    if square in board.jumps:
        return "↑" if square in board.ladders else "↓"
    return "o" if isinstance(square, int) else "·"


def length_plot(last_round: Sequence[float], minutes_a_round: float) -> Iterator[str]:
    """A bar for each span of rounds, up to where 99 games in 100 have ended."""
    so_far = list(accumulate(last_round))
    first, last = bisect_left(so_far, 0.0005), bisect_left(so_far, 0.99)
    step = math.ceil((last - first + 1) / 12)
    spans = [(start, start + step) for start in range(first - first % step, last + 1, step)]
    shares = [sum(last_round[start:end]) for start, end in spans]
    yield f"{'rounds':>13}  {'minutes':>9}"
    for (start, end), share in zip(spans, shares, strict=True):
        rounds = f"{start + 1}-{end}" if step > 1 else str(end)
        minutes = minutes_a_round * (start + 1 + end) / 2
        bar = "█" * round(40 * share / max(shares))
        yield f"{rounds:>13}  {minutes:>9.0f}  {share:>4.0%} {bar}".rstrip()
    if (longer := 1 - sum(last_round[: spans[-1][1]])) > 0.0005:
        yield f"{'more':>13}  {'':>9}  {longer:>4.0%}"
