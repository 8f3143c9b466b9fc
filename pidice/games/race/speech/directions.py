"""The way across the grid, for someone who finds the squares by touch."""

from itertools import groupby, pairwise

from pidice.games.race.rules.effects import effect_of
from pidice.games.race.rules.grid import Grid
from pidice.games.race.rules.track import Leg
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script
from pidice.narration.words import Words

_ONTO_BOARD = {
    "bottom left": "onto_board",
    "bottom right": "onto_bottom_right",
    "top left": "onto_top_left",
    "top right": "onto_top_right",
}


def directions(narrator: RaceNarrator, leg: Leg) -> Script:
    """Such as "Go 2 to the right, up a row, 2 to the left." Only a numbered grid has them."""
    board, start, end = narrator.board, leg.start, leg.end
    if not (board.is_grid and isinstance(start, int) and isinstance(end, int)) or start == end:
        return ()
    way = 1 if end > start else -1
    if effect_of(leg).along:
        path = pairwise(range(start, end + way, way))
        steps = [step for here, there in path for step in _to_neighbour(board.grid, here, there)]
    else:
        steps = _across(board.grid, start, end)
    parts = [narrator.words(f"part.{way}", count=len(list(run))) for way, run in groupby(steps)]
    return narrator.say("move.directions", directions=Words.listed(parts))


def _to_neighbour(grid: Grid, here: int, there: int) -> list[str]:
    """The steps from one square to the square with the next or the previous number."""
    steps = _across(grid, here, there)
    if len(steps) <= 2:
        return steps
    # Where all rows run the same way, nobody counts the way back to the start of the next.
    turn = [f"far_{steps[-1]}", steps[0]]
    return turn if there > here else turn[::-1]


def _across(grid: Grid, here: int, there: int) -> list[str]:
    """The steps from one square straight to another, onto or off the board if need be."""
    if here == 0:
        return [_ONTO_BOARD[grid.corner], *grid.ways(1, there)]
    return grid.ways(here, there) if there else ["off_board"]
