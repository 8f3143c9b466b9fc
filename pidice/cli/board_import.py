"""`pidice board import`: save someone's list of snakes and ladders, and show what was read."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from pidice.advice.phrase import phrase
from pidice.cli.board_reports import contents
from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import board_text, read_board
from pidice.games.race.boards.collection import Boards, id_from
from pidice.games.race.boards.importing.new_board import board_from_lists, check_board
from pidice.games.race.boards.importing.reader import is_board_file, read_lists
from pidice.games.shelf import READY
from pidice.storage.home import Home
from pidice.storage.toml.text_files import read_file
from pidice.storage.toml.typed_values import fold


def import_files(files: Sequence[Path], id: str | None, squares: int | None, force: bool) -> None:
    named = [(str(file), read_file(file)) for file in files]
    board_files = [name for name, content in named if is_board_file(content, name)]
    jump_lists = []
    if not board_files:
        jump_lists = read_lists(named)
        board = board_from_lists(jump_lists, squares)
        check_board(board, jump_lists)
        content = board_text(board).encode()
    elif len(files) > 1:
        raise PidiceError(phrase("pairs.whole_board", name=board_files[0]).told("en"))
    else:
        ((name, content),) = named
        board = read_board(content, name)
        if squares not in (None, board.squares):
            raise PidiceError(f"{name} is a board of {board.squares} squares. Leave out --squares.")

    boards = Boards(Home.find())
    id = id_from(files[0].stem) if id is None else id
    if taken := [other for other in (*boards.ids(), *READY) if fold(other) == fold(id)]:
        id = id if id in taken else taken[0]
        if not force:
            raise PidiceError(
                f"There is already a {'board' if id in boards.ids() else 'game'} called {id}. "
                "Choose another id with --id, or replace it with --force."
            )
    path = boards.save(id, content)

    for title, jumps in (("Ladders", board.ladders), ("Snakes", board.snakes)):
        pairs = ", ".join(f"{start}→{end}" for start, end in sorted(jumps.items()))
        click.echo(textwrap.fill(f"{title}: {pairs or 'none'}", 80, subsequent_indent="  "))
    for jump_list in jump_lists:
        for note in jump_list.notes():
            click.echo(note.report(Path(jump_list.source).name))
    start = "on square 1" if board.start else "beside the board"
    click.echo(f"Wrote {path}: {contents(board)}. Pegs start {start}.")
    click.echo(f"Compare it with your board, and see its rules: pidice board show {id}")
