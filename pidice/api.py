"""The public Python API, as docs/api.md describes it. Every other module may change."""

import os

from pidice.errors import PidiceError
from pidice.games.race.boards.collection import Boards
from pidice.games.race.rules import moves as rules
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.moves import Move
from pidice.games.race.rules.moves import RaceState as Game
from pidice.storage.home import Home

__all__ = ["Board", "Game", "Move", "PidiceError", "load_board", "new_game", "play"]


def load_board(board: str | os.PathLike[str]) -> Board:
    """A bundled or saved board by its id, or a board file by its path."""
    return Boards(Home.find()).load(os.fspath(board))


def new_game(board: Board, players: int, clockwise: bool = True) -> Game:
    return rules.new_game(board, players, clockwise)


def play(game: Game, roll: int | tuple[int, ...]) -> tuple[Game, Move]:
    """The game after this roll by whoever's turn it is, and the move that it made."""
    return rules.play(game, (roll,) if isinstance(roll, int) else tuple(roll))
