"""The board file, which docs/board-format.md describes."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from pidice.games.race.boards.board_data import board_from_data, board_to_data, warnings_from_data
from pidice.games.race.rules.board import Board
from pidice.storage.toml.problems import Problem
from pidice.storage.toml.typed_file import TypedFile
from pidice.storage.toml.writing import toml_key, toml_line

__all__ = ["board_from_data", "board_text", "board_to_data", "board_warnings", "read_board"]

_INTRODUCTION = """\
# A board for pidice. After changing it, run `pidice board check` on it.
# Whatever follows a # is a comment. A key that is left out takes its default.
"""
_KEYS = {
    "squares": "the last square",
    "start": "1: pegs start on square 1; 0: beside the board",
    "columns": "squares in a row",
    "corner": "where square 1 is",
    "numbering": '"zigzag", "rows", "spiral" or "clockwise spiral"',
    "numbered": "the voice gives steps and landmarks",
    "learning": "the wooden board may have more snakes and ladders than these",
    "dice": "1 or 2",
    "finish": 'too high a roll: "bounce" back, "stay" put, or "pass" and win',
    "roll_again": '"six" (one die), "doubles" (two dice) or "never"',
    "first_player": '"roll-off" or "in-order"',
    "chain": "true: a square that a peg is sent to acts too",
    "start_on": "a peg waits beside the board until it rolls this",
    "three_sixes": '"play on", "lose the throw" or "back to start"',
    "meet": 'landing on another peg: "share", "bump", "swap" or "turn back"',
    "wait": 'on a waiting square: "until freed", or at most "three throws"',
}
_TABLES = {
    "rules": "",
    "ladders": "# One a line: the foot, then the top, such as 4 = 14",
    "snakes": "# One a line: the head, then the tail, such as 17 = 7",
    "events": '# A square, then what it does, such as 6 = "go to 12"',
    "first_throws": '# A throw from the start, then where it leads, such as "3+6" = 26',
    "positions": "# For drawing: square = [across, down], each from 0 to 100, from the top left",
}


@lru_cache(maxsize=256)  # the box looks at its boards again and again
def read_board(content: bytes, source: str) -> Board:
    """Raises FaultyFileError with every fault and its line. `source` names the file in it."""
    return TypedFile(content, source).read(board_from_data)


def board_warnings(content: bytes, source: str) -> list[Problem]:
    """Things in the file that are probably not meant. Raises as `read_board` does."""
    file = TypedFile(content, source)
    return file.with_lines(file.read(warnings_from_data))


def board_text(board: Board) -> str:
    """A commented file that reads back as this board."""
    return "\n".join(_lines(board_to_data(board))) + "\n"


def _lines(data: Mapping[str, Any]) -> Iterator[str]:
    yield _INTRODUCTION
    for key, value in data.items():
        if key in _TABLES:
            yield from filter(None, (f"\n[{key}]", _TABLES[key]))
            yield from (toml_line(name, item, _KEYS.get(name, "")) for name, item in value.items())
        elif key in ("places", "detours"):
            for name, table in value.items():
                yield f"\n[{key}.{toml_key(name)}]"
                yield from (toml_line(part, item) for part, item in table.items())
        else:
            yield toml_line(key, value, _KEYS.get(key, ""))
