"""Boards for tests: the bundled ones, and ones typed in a test."""

from functools import cache

from pidice.games.race.boards.board_file import read_board
from pidice.games.race.boards.collection import BUNDLED

BUNDLED_IDS = sorted(path.stem for path in BUNDLED.glob("*.toml"))


@cache
def bundled(id):
    return read_board((BUNDLED / f"{id}.toml").read_bytes(), id)


def typed(text):
    return read_board(text.encode(), "typed.toml")
