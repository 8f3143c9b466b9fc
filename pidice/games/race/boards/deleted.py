"""Boards that the owner has deleted. Each is only moved aside, so that it can come back."""

import re
from dataclasses import dataclass
from pathlib import Path

from pidice.errors import PidiceError
from pidice.files import make_folder, sync_folder
from pidice.games.race.boards.collection import Boards
from pidice.storage.home import Home
from pidice.storage.toml.text_files import is_missing


@dataclass(frozen=True, order=True)
class Deleted:
    number: int  # one board can be deleted many times
    id: str
    path: Path


def deleted_boards(home: Home) -> list[Deleted]:
    """The deleted boards, with the most recently deleted first."""
    named = (re.fullmatch(r"([0-9]+)-(.+)", path.stem) for path in home.deleted.glob("*.toml"))
    found = (Deleted(int(n[1]), n[2], home.deleted / f"{n[0]}.toml") for n in named if n)
    return sorted(found, reverse=True)


def delete_board(home: Home, id: str) -> None:
    """Moves an owner's board aside. A bundled board with the same id then takes its place."""
    boards = Boards(home)
    if not boards.is_own(id):
        raise PidiceError(f"{id} is not one of your own boards, so it cannot be deleted.")
    number = 1 + max((deleted.number for deleted in deleted_boards(home)), default=0)
    _move(boards.path(id), home.deleted / f"{number}-{id}.toml")


def restore_board(home: Home, deleted: Deleted, id: str) -> None:
    _move(deleted.path, home.boards / f"{id}.toml")


def _move(source: Path, target: Path) -> None:
    if not is_missing(target):
        raise PidiceError(f"There is already a board at {target}.")
    try:
        make_folder(target.parent)
        source.rename(target)
        sync_folder(target.parent)
        sync_folder(source.parent)
    except OSError as error:
        raise PidiceError(f"Cannot move {source}: {error.strerror}.") from error
