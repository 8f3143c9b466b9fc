"""Which files a backup holds, and the limits on its size."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZipInfo

from pidice.advice.phrase import Phrase
from pidice.errors import PidiceError
from pidice.saves.game_file import read_game
from pidice.storage.home import Home
from pidice.storage.replacing import OWNERS_FILES, OWNERS_FOLDERS
from pidice.upkeep.words import line

FORMAT = 1
INDEX = "pidice-backup.json"
LARGEST_BACKUP = 256 * 2**20  # bytes, packed or unpacked
MOST_FILES = 10_000

# No name in a backup begins with a dot, or a Mac would hide the file from whoever zips it again.
_TOP_LEVEL_FILES = {name.lstrip("."): name for name in OWNERS_FILES}


class BackupError(PidiceError):
    """A backup cannot be made or restored. A page shows `lines` in the owner's language."""

    def __init__(self, *lines: Phrase) -> None:
        super().__init__("\n".join(each.told("en") for each in lines))
        self.lines = lines


def over_the_limit(key: str) -> BackupError:
    return BackupError(line(key, size=LARGEST_BACKUP // 2**20, files=MOST_FILES))


def fingerprint(info: ZipInfo) -> str:
    """A file's size and checksum, as the index gives them."""
    return f"{info.file_size}:{info.CRC:08x}"


def place_of(name: str) -> Path | None:
    """The path inside the box's folder for a backup's file, or None if it does not belong."""
    if name in _TOP_LEVEL_FILES:
        return Path(_TOP_LEVEL_FILES[name])
    folder, *below = name.split("/")
    fits = folder in OWNERS_FOLDERS and 1 <= len(below) <= 4 and all(map(_is_safe_name, below))
    return Path(os.fsdecode(name.encode())) if fits else None  # UTF-8, whatever the locale


def _is_safe_name(name: str) -> bool:
    return name.isprintable() and not name.startswith(".") and 0 < len(name.encode()) <= 255


def owners_files(home: Home) -> dict[str, Path]:
    """Each file to back up, by its name in a backup. An unreadable folder raises OSError."""
    paths = {name: home.folder / _TOP_LEVEL_FILES[name] for name in _TOP_LEVEL_FILES}
    for folder in OWNERS_FOLDERS:
        for path in _walk(home.folder / folder, depth=4):
            paths[bytes(path.relative_to(home.folder)).decode(errors="surrogateescape")] = path
    return {name: path for name, path in paths.items() if place_of(name) and path.is_file()}


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    if depth and folder.is_dir():
        for path in sorted(folder.iterdir()):
            yield path
            yield from _walk(path, depth - 1)


def summary(home: Home) -> list[Phrase]:
    """A summary of the files, by which the owner can tell one set of them from another."""
    record = None
    with suppress(OSError, PidiceError):
        record = read_game(home.game).session
    counts = [
        line("backup.boards", boards=len(list(home.boards.glob("*.toml")))),
        line("backup.games", games=len(list(home.archive.glob("*.jsonl"))) + (record is not None)),
        line("backup.recordings", recordings=len(list(home.recordings.glob("*/*.wav")))),
    ]
    if record is None:
        return counts
    players = ", ".join(player.name for player in record.players if player.name)
    named = [line("backup.players", players=players)] if players else []
    return [*named, line("backup.rolls", rolls=len(record.steps)), *counts]
