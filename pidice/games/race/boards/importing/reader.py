"""Reads a list of snakes and ladders, for `pidice board import` and for the board editor."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import PurePath

from pidice.games.race.boards.importing.data import DataReader
from pidice.games.race.boards.importing.jump_list import JumpList, ListError, ListFault
from pidice.games.race.boards.importing.lists import LineReader
from pidice.games.race.boards.importing.literals import parse_literals
from pidice.games.race.boards.importing.other_numbers import has_no_squares, has_pair_in_words
from pidice.games.race.boards.importing.tables import TableReader, table_under
from pidice.games.race.boards.importing.titles import is_numbering, is_title
from pidice.games.race.boards.importing.vocabulary import is_about_kind, meaning_of
from pidice.storage.toml.text_files import decode

_MOST_TITLES = 10
_BOARD_FILE = re.compile(
    r"^[ \t]*+(?:format *=|\[(?:rules|places|events|detours)[].])", re.I | re.M
)


def is_board_file(content: bytes, name: str) -> bool:
    """Whether a file is in pidice's own format, whose rules and places a list cannot hold."""
    return ".toml" in PurePath(name.lower()).suffixes or bool(
        _BOARD_FILE.search(decode(content, name))
    )


def read_lists(files: Sequence[tuple[str, bytes]]) -> list[JumpList]:
    """Reads the files of one board, each given as its name and its content."""
    jump_lists = [read_list(content, name) for name, content in files]
    for index, later in enumerate(jump_lists):
        for earlier in jump_lists[:index]:
            # Two files with ladders are two boards, or else one has its snakes tail first.
            if _directions(earlier) & _directions(later):
                raise later.refusal(ListError(ListFault.TWO_FILES, earlier.source), None)
            for start in earlier.jumps.keys() & later.jumps.keys():
                error = ListError(ListFault.TWICE, f"{start} {later.jumps[start]}")
                raise later.refusal(error, later.lines[start])
    return jump_lists


def read_list(content: bytes, source: str) -> JumpList:
    """Raises FaultyFileError, quoting the line, for whatever could be read in two ways."""
    # Text that was copied from a web page may bring invisible spaces and a code fence.
    text = re.sub(r"(?m)[\ufeff\u200b]|^```[a-z]*$", "", decode(content, source))
    jump_list = JumpList(source)
    try:
        if (members := parse_literals(text, jump_list)) is not None:
            DataReader(jump_list).read(members)
        else:
            _read_lines(text.split("\n"), jump_list)
        _check_left_out(jump_list)
    except ListError as error:
        raise jump_list.refusal(error, jump_list.line) from None
    if not jump_list.jumps:
        raise jump_list.refusal(ListError(ListFault.EMPTY, ""), None)
    return jump_list


def _directions(jump_list: JumpList) -> set[bool]:
    return {end > start for start, end in jump_list.jumps.items()}


def _check_left_out(jump_list: JumpList) -> None:
    """Refuses the list if a piece that was left out may say something about the board."""
    # Of `board = {4: 14}` and `scores = {1: 0}`, the message should quote the second.
    for piece in sorted(jump_list.left_out, key=lambda piece: piece.text.startswith("board:")):
        if piece.is_harmless and jump_list.jumps:
            continue
        text = re.sub(  # a comment may repeat a pair that was read
            r"(?<!\d)(\d{1,9})\D{1,12}(\d{1,9})",
            lambda pair: "" if jump_list.jumps.get(int(pair[1])) == int(pair[2]) else pair[0],
            piece.text,
        )
        if not has_no_squares(text) or (meaning_of(text).kind and has_pair_in_words(text)):
            jump_list.line = piece.line
            raise ListError(ListFault.MIGHT_BELONG, piece.text)


def _read_lines(all_lines: list[str], jump_list: JumpList) -> None:
    reader, lines = LineReader(jump_list), enumerate(all_lines, 1)
    table: TableReader | None = None
    for number, line in lines:
        jump_list.line = number
        has_begun = jump_list.jumps or table or reader.kinds
        may_be_title = not has_begun and len(jump_list.left_out) < _MOST_TITLES
        if not re.search(r"\w", line):
            continue
        if has_no_squares(line) and (titled := table_under(line, table)):
            table = titled
            reader.roles = table.blocks[0].roles or ("from", "to")  # for rows not in columns
            for title in table.other_titles.values():
                if not is_about_kind(title):
                    jump_list.leave_out(title)
        elif table and len(cells := _row(table, line, lines)) > 1 and table.takes(cells):
            table.read(cells, line, reader.kinds, jump_list)
        elif is_numbering(line):
            if not may_be_title:
                raise ListError(ListFault.MIGHT_BELONG, line)
            jump_list.leave_out(line, is_harmless=True)
        elif may_be_title and is_title(line, "\n".join(all_lines[number:])):
            jump_list.leave_out(line, is_harmless=True)
        else:
            reader.read(line)


def _row(table: TableReader, line: str, lines: Iterator[tuple[int, str]]) -> list[str]:
    """The cells of a row. A cell in quotes may run on over the lines that follow."""
    try:
        return table.cells(chain([line], (f" {more}" for _, more in lines)))
    except csv.Error:
        raise ListError(ListFault.UNREADABLE, line) from None
