"""Unpacks a backup beside the owner's files and checks it there. Nothing is replaced yet."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pidice.files import make_folder, sync_folder
from pidice.storage.boards.board_file import read_board
from pidice.storage.home import Home
from pidice.storage.replacing import UNPACKING
from pidice.storage.saves.game_codec import NewerFormatError
from pidice.storage.saves.game_file import read_game
from pidice.storage.settings.settings_file import read_settings
from pidice.storage.toml.problems import FaultyFileError
from pidice.storage.toml.text_files import read_file
from pidice.upkeep.backup.contents import BackupError
from pidice.upkeep.backup.reading import Backup, Member, is_board
from pidice.upkeep.words import about_file, line

SPARE = 20 * 2**20  # bytes that must stay free, for the box to go on saving
_BLOCK = 4096


@contextmanager
def unpacked(backup: Backup, home: Home) -> Iterator[Path]:
    """A folder for `replace_with`. Raises BackupError, or OSError if the card fails."""
    folder = home.folder / UNPACKING
    shutil.rmtree(folder, ignore_errors=True)
    check_room(home, backup.size + _BLOCK * len(backup.members))
    try:
        folder.mkdir()
        for member in backup.members:
            _write(backup, member, folder / member.place)
        for parent in {(folder / member.place).parent for member in backup.members}:
            sync_folder(parent)
        _check(backup, Home(folder))
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def check_room(home: Home, size: int) -> None:
    if size + SPARE > shutil.disk_usage(home.folder).free:
        raise BackupError(line("restore.no_room", size=(size + SPARE) // 2**20 + 1))


def _write(backup: Backup, member: Member, path: Path) -> None:
    make_folder(path.parent)
    with path.open("wb") as file:
        file.writelines(backup.chunks(member))
        file.flush()
        os.fsync(file.fileno())


def _check(backup: Backup, new: Home) -> None:
    """What the box itself held comes back as it was, faults and all. An edit must be sound."""
    for member in (member for member in backup.members if member.edited):
        path = new.folder / member.place
        with _naming(member.name):
            if path in (new.settings, new.good_settings):
                read_settings(path)
            elif is_board(member.place):
                read_board(read_file(path), member.name)
            else:
                raise BackupError(line("restore.changed", file=member.name))
    try:
        read_game(new.game)
    except NewerFormatError as error:
        raise BackupError(line("restore.newer")) from error
    with _naming(new.settings.name):  # a later release's settings would cost even the language
        _read_either(new.settings, new.good_settings)


def _read_either(settings: Path, last_good: Path) -> None:
    try:
        read_settings(settings)
    except FaultyFileError:
        if not last_good.exists():
            raise
        read_settings(last_good)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except FaultyFileError as error:
        raise BackupError(line("restore.faulty"), *about_file(name, error.problems)) from error
