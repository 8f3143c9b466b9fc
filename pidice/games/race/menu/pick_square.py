"""Pointing at a square, with one button or by typing its number."""

from collections.abc import Iterable
from typing import Any

from pidice.dialogue.questions import SHORT_PAUSE, Asking, choose, choose_key
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.track import ahead, behind, steps_to_finish
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script


def pick_by_row(
    narrator: RaceNarrator, prompt: Script, squares: range, near: int, upward: bool = False
) -> Asking[int]:
    """Asks for a row and a square. Rows close to `near` come first, or with `upward` above it."""
    grid, say = narrator.board.grid, narrator.say
    rows: dict[int, list[int]] = {}
    for square in squares:
        rows.setdefault(grid.span_of(square), []).append(square)
    home, spans = grid.span_of(near), grid.spans()
    order = sorted(rows, key=lambda row: (row < home, row) if upward else (abs(row - home), -row))
    typed, row = {square: [square] for square in squares}, rows[order[0]]
    if len(order) > 1:
        options = [(tell_span(narrator, spans[n]), rows[n]) for n in order]
        which = say("ask.span" if grid.is_spiral else "ask.row")
        row, prompt = (yield from choose(narrator, prompt + which, options, typed)), ()
    return (yield from _pick_among(narrator, prompt + say("ask.square"), row, squares))


def _pick_among(
    narrator: RaceNarrator, prompt: Script, squares: list[int], typed: Iterable[int], **how: Any
) -> Asking[int]:
    """There is nothing left to ask once the square has been typed."""
    if len(squares) == 1:
        return squares[0]
    options = [(narrator.say("ask.number", square=square), square) for square in squares]
    return (yield from choose(narrator, prompt, options, {n: n for n in typed}, **how))


def tell_span(narrator: RaceNarrator, span: range) -> Script:
    """Names a row by its numbers. A spiral has no rows to speak of, so there it gives no row."""
    grid = narrator.board.grid
    key = "ask.row_span" if grid.is_spiral else "ask.a_row"
    return narrator.say(key, row=grid.cell(span[0])[0], row_first=span[0], row_last=span[-1])


def pick_end(narrator: RaceNarrator, start: int) -> Asking[int]:
    """Asks where a snake or ladder ends. Squares a row or two above or below come first."""
    board, grid, say = narrator.board, narrator.board.grid, narrator.say
    row = grid.span_of(start)
    rows = {n: span for n, span in enumerate(grid.spans()) if list(span) != [start]}
    way = 1 if 2 * start < board.squares else -1  # where there is more room
    order = sorted(rows, key=lambda n: (abs(n - row) or 3.5, way * (row - n)))
    taken = {*board.jumps, *board.jumps.values()}

    def likeliest_first(span: range) -> list[int]:
        squares = sorted(span, key=lambda square: (square in taken, len(grid.ways(start, square))))
        return [s for s in squares if s != start] + [0] * (span[0] == 1 and board.start == 0)

    spans = [
        (say("ask.row_span", row_first=rows[n][0], row_last=rows[n][-1]), likeliest_first(rows[n]))
        for n in order
    ]
    ends = [square for square in range(board.start, board.squares + 1) if square != start]
    typed = {square: [square] for square in ends}
    squares = yield from choose(narrator, say("teach.where_to"), spans, typed, pauses=SHORT_PAUSE)
    return (
        yield from _pick_among(narrator, (), squares, ends, pauses=SHORT_PAUSE, title="ask.square")
    )


def pick_square(
    narrator: RaceNarrator, prompt: Script, origin: Square, up: bool | None = None
) -> Asking[Square]:
    """Asks for a square. With `up` true or false, it must lie after or before `origin`."""
    board = narrator.board
    if narrator.has_number(origin):
        first = int(origin) + 1 if up else board.start
        last = int(origin) - 1 if up is False else board.squares
        return (yield from pick_by_row(narrator, prompt, range(first, last + 1), int(origin)))

    if up is None:
        open_ways = {"forward": origin != board.squares, "backward": origin != board.start}
        ways = [way for way, is_open in open_ways.items() if is_open]
        up = (yield from choose_key(narrator, "ask", "way", ways)) == "forward"
    options = [
        (narrator.say("ask.steps", count=steps), square)
        for steps, square in enumerate(_along(board, origin, up), 1)
    ]
    typed = {steps: square for steps, (_, square) in enumerate(options, 1)}
    return (yield from choose(narrator, prompt + narrator.say("ask.how_far"), options, typed))


def _along(board: Board, origin: Square, up: bool) -> list[Square]:
    if up:
        return [ahead(board, origin, n) for n in range(1, steps_to_finish(board, origin) + 1)]
    squares = [behind(board, origin, 1)]
    while squares[-1] != board.start:
        squares.append(behind(board, squares[-1], 1))
    return squares
