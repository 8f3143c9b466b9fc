"""How the game's own copy of its board compares with the owner's file."""

from pidice.dialogue.table import Table
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.edits import what_acts


def in_file(table: Table) -> Board | None:
    """The game's board as its file has it, with any lessons that are still on their way there."""
    record = table.saved and table.record
    if record is None or not record.way.is_a_race or record.board_ref not in table.shelf:
        return None
    return record.race.with_file(table.shelf[record.board_ref]).board


def plays_alike(board: Board, other: Board) -> bool:
    """Whether they differ only in words, drawing and what is left to learn."""
    return holds_same_moves(board, other) and all(
        part(board) == part(other) for part in (what_acts, lambda b: (b.rules, b.first_throws))
    )


def holds_same_moves(board: Board, other: Board) -> bool:
    """Whether a move that was made on one means something on the other."""

    def frame(board: Board) -> object:
        places = [(place.number, place.square) for place in board.places]
        return board.squares, board.start, board.detours, places, board.rules.dice

    return frame(board) == frame(other)


def on_offer(table: Table) -> Board | None:
    """A newer board that would play differently, so that the players must choose."""
    board = in_file(table)
    if board is None or table.record.is_over or plays_alike(board, table.record.game.board):
        return None
    return board
