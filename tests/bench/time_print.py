"""Times drawing boards of 100 and 1,000 squares: python -m tests.bench.time_print [WORD]

It counts processor time, which a busy machine changes little. Start-up is left out, as it would
flatter every ratio. Small and large take turns, and the least of three runs counts.
"""

import random
import sys
import time
from dataclasses import replace

from pidice.games.race.rules.board import Board, Place, Text
from pidice.printing.colour.colour_board import draw_board
from pidice.printing.drawing.layout import lay_out
from pidice.printing.paper.rules_sheet import rules_pdf
from pidice.printing.paper.sheets import board_pdf
from pidice.printing.tactile.tactile_board import draw_tactile
from pidice.printing.text_art import board_lines


def with_jumps(squares, reach):
    """A board with 19 snakes and ladders to each 100 squares, none longer than `reach`."""
    chance, free, jumps = random.Random(1), list(range(2, squares)), {}
    while len(jumps) < squares * 19 // 100:
        start, end = chance.sample(free, 2)
        if 5 < abs(start - end) <= reach:
            jumps[start] = end
            free = [square for square in free if square not in (start, end)]
    ladders = {start: end for start, end in jumps.items() if start < end}
    snakes = {start: end for start, end in jumps.items() if start > end}
    return Board(Text({"": "Jumps"}), squares, ladders=ladders, snakes=snakes)


def with_places(squares):
    story = Text({"": "A stone has rolled on to the path, and it takes a while to shift."})
    places = (Place(n - 1, n, Text({"": f"camp {n}"}), story, "miss") for n in range(2, squares))
    return Board(Text({"": "Places"}), squares, places=tuple(places))


BOARDS = {
    "short jumps": lambda squares: with_jumps(squares, 60),
    "long jumps": lambda squares: with_jumps(squares, squares),
    "places": with_places,
    "trail": lambda squares: replace(with_places(squares), numbered=False),
    "positions": lambda squares: Board(squares=squares, positions={1: (0, 0)}),
}
JOBS = {
    "tactile": lambda board: board_pdf(draw_tactile(board), "a3", "", "en"),
    "colour": lambda board: board_pdf(draw_board(board, "en"), "a3", "", "en"),
    "rules": lambda board: rules_pdf(board, "en"),
    "show": lambda board: list(board_lines(board, "en")),
    "layout": lay_out,
}
CASES = {
    "short jumps": ("tactile", "colour"),
    "long jumps": ("tactile", "colour"),
    "places": ("tactile", "colour", "rules", "show"),
    "trail": ("tactile", "colour", "rules", "show", "layout"),
    "positions": ("layout",),
}


def seconds(job, board):
    started = time.process_time()
    job(board)
    return time.process_time() - started


if __name__ == "__main__":
    for kind, jobs in CASES.items():
        boards = [BOARDS[kind](squares) for squares in (100, 1000)]
        for job in (job for job in jobs if "".join(sys.argv[1:]) in f"{job}, {kind}"):
            runs = [[seconds(JOBS[job], board) for board in boards] for _ in range(3)]
            small, large = map(min, zip(*runs, strict=True))
            print(f"{job + ', ' + kind:<22}{small:8.4f} s{large:8.4f} s{large / small:6.1f} times")
