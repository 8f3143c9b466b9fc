"""Lists and files that are brought into the editor, read as `pidice board import` reads them."""

import base64
import re
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from pidice.advice.phrase import phrase
from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import board_text
from pidice.games.race.boards.importing.jump_list import JumpList
from pidice.games.race.boards.importing.new_board import board_from_lists, stated_size
from pidice.games.race.boards.importing.reader import is_board_file, read_list, read_lists
from pidice.games.race.rules.board import Board
from pidice.storage.toml.problems import FaultyFileError, Problem
from pidice.storage.toml.text_files import decode
from pidice.web.box_files import BoxFiles
from pidice.web.complaints import about
from pidice.web.messages import Complaint, Data, RefusedError, take


def read_typed_pairs(box: BoxFiles, text: str) -> Data:
    """The jumps in the field for pairs, any size that it states, and what was left out."""

    def message(problem: Problem) -> str:
        line = problem.line if "\n" in text.strip() else None
        return about(replace(problem, line=line), box.language).text

    try:
        jump_list = read_list(text.encode(), "")
        size = _size_fields([jump_list])
    except FaultyFileError as error:
        raise RefusedError(Complaint(message(error.problems[0]), field="pairs")) from error
    return {"jumps": jump_list.jumps, "size": size, "left_out": [*map(message, jump_list.notes())]}


def read_uploads(box: BoxFiles, uploads: list[Any]) -> tuple[str, Data, list[str]]:
    """The text of a board file, changes to make in its form, and notes on what was left out.

    A list's jumps go into the form and not the text, so that the editor shows their faults.
    """
    files = [_name_and_content(upload) for upload in uploads]
    if not files or any(_is_empty(content, name) for name, content in files):
        raise box.refusal("problem.empty_file")
    for name, content in files:
        if is_board_file(content, name):
            if len(files) > 1:
                message = phrase("pairs.whole_board", name=name).told(box.language)
                raise RefusedError(Complaint(message))
            return decode(content, name), {}, []

    def in_file(name: str, problem: Problem) -> str:
        return box.text("fault.in_field", field=name, fault=about(problem, box.language).text)

    try:
        jump_lists = read_lists(files)
        board = board_from_lists(jump_lists)
    except FaultyFileError as error:
        raise RefusedError(Complaint(in_file(error.source, error.problems[0]))) from error
    changes = {
        "name": PurePath(files[0][0]).stem,
        "jumps": {str(start): end for start, end in board.jumps.items()},
        **_size_fields(jump_lists),
    }
    notes = [in_file(each.source, note) for each in jump_lists for note in each.notes()]
    return board_text(Board(start=board.start)), changes, notes


def _size_fields(jump_lists: list[JumpList]) -> dict[str, str]:
    """The form's fields for the board's size, if the lists state one."""
    if not stated_size(jump_lists):
        return {}
    board = board_from_lists(jump_lists)
    return {"squares": str(board.squares), "columns": str(board.columns)}


def _name_and_content(upload: object) -> tuple[str, bytes]:
    file = take({"file": upload}, "file", dict)
    try:
        return take(file, "name", str), base64.b64decode(take(file, "content", str))
    except ValueError as error:
        raise PidiceError("A file's content must be in base64.") from error


def _is_empty(content: bytes, name: str) -> bool:
    return not re.sub(r"#.*", "", decode(content, name)).strip()
