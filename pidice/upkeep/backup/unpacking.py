"""Unpacks a backup beside the owner's files and checks it there. Nothing is replaced yet."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pidice.advice.phrase import Phrase
from pidice.files import make_folder, sync_folder
from pidice.games.race.boards.board_file import read_board
from pidice.saves.game_file import NewerFormatError, read_game
from pidice.storage.home import Home
from pidice.storage.replacing import UNPACKING
from pidice.storage.settings.settings_file import read_settings
from pidice.storage.toml.problems import FaultyFileError
from pidice.storage.toml.text_files import read_file
from pidice.upkeep.backup.adapting import keep_hardware, use_board_ids
from pidice.upkeep.backup.contents import BackupError
from pidice.upkeep.backup.reading import Backup, Member, is_board
from pidice.upkeep.box_settings import settings_in_use
from pidice.upkeep.words import about_file, line

SPARE = 20 * 2**20  # bytes that must stay free, so that the box can go on saving
_DISK_BLOCK = 4096  # bytes; even the smallest file takes one


@contextmanager
def unpacked(backup: Backup, home: Home) -> Iterator[tuple[Path, list[Phrase]]]:
    """Gives a folder that is ready for `replace_with`, and some notes for the owner.

    Raises BackupError if the backup is refused, or OSError if the card fails.
    """
    folder = home.folder / UNPACKING
    shutil.rmtree(folder, ignore_errors=True)
    check_room(home, backup.size + _DISK_BLOCK * len(backup.members))
    try:
        folder.mkdir()
        for member in backup.members:
            _write(backup, member, folder / member.place)
        for parent in {(folder / member.place).parent for member in backup.members}:
            sync_folder(parent)
        # A file that was faulty on the box comes back as it was, so that every backup restores.
        new = Home(folder)
        _check_edited_files(backup, new)
        if backup.is_from_later_release:
            _check_that_this_release_can_play(new)
        notes = [
            *use_board_ids(backup.board_ids, new),
            *keep_hardware(settings_in_use(home), new),
            *(line("restore.left_out", file=name) for name in backup.left_out),
        ]
        yield folder, notes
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


def _check_edited_files(backup: Backup, new: Home) -> None:
    """The owner may edit the settings and the boards in a backup, but must leave no mistake."""
    for member in (member for member in backup.members if member.edited):
        path = new.folder / member.place
        try:
            if path in (new.settings, new.good_settings):
                read_settings(path)
            elif is_board(member.place):
                read_board(read_file(path), member.name)
            else:
                raise BackupError(line("restore.changed", file=member.name))
        except FaultyFileError as error:
            problems = about_file(member.name, error.problems)
            raise BackupError(line("restore.faulty"), *problems) from error


def _check_that_this_release_can_play(new: Home) -> None:
    """A later release may have stored a game or a setting that this one does not know."""
    try:
        read_game(new.game)
        try:
            read_settings(new.settings)
        except FaultyFileError:
            if not new.good_settings.exists():
                raise
            read_settings(new.good_settings)
    except (NewerFormatError, FaultyFileError) as error:
        raise BackupError(line("restore.newer")) from error
