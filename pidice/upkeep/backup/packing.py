"""Makes a backup. It needs no room on the card, since a full card may be the reason for it."""

import io
import json
import os
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from pidice import __version__
from pidice.errors import PidiceError
from pidice.games.race.boards.collection import Boards, id_from
from pidice.games.shelf import READY, is_ready_made
from pidice.storage.home import Home
from pidice.storage.replacing import restore_is_unfinished
from pidice.upkeep.backup import contents
from pidice.upkeep.backup.adapting import board_named_in
from pidice.upkeep.backup.contents import FORMAT, INDEX, BackupError, over_the_limit
from pidice.upkeep.words import line
from pidice.zip_reader import CHUNK_SIZE, LARGEST_DIRECTORY, is_users_file, tidy_name

_BYTES_PER_ENTRY = 100  # at most, besides the name, for a file in a ZIP header or in the index


def backup_of(home: Home) -> Iterator[bytes]:
    """The backup file in chunks. It takes no lock, so it works while the box runs.

    Raises BackupError at once for any fault that it can foresee, and otherwise between chunks.
    """
    if restore_is_unfinished(home):
        raise BackupError(line("restore.broken_off"))
    try:
        files = _with_tidy_names(contents.owners_files(home))
        board_ids = _add_boards_named_by_path(home, files)
        size = sum(map(_largest_packed_size, files.values()))
    except OSError as error:
        raise _unreadable(home, error.filename) from error
    if not files:
        raise BackupError(line("backup.nothing"))
    # The files are listed three times: in their own headers, in the ZIP's list and in the index.
    list_size = sum(
        len(json.dumps(name)) + _BYTES_PER_ENTRY for name in [*files, *board_ids, INDEX]
    )
    if (
        size + 3 * list_size > contents.LARGEST_BACKUP
        or len(files) > contents.MOST_FILES
        or list_size > LARGEST_DIRECTORY
    ):
        raise over_the_limit("backup.too_much")
    return filter(None, _chunks(home, files, board_ids))


def _with_tidy_names(files: Mapping[str, Path]) -> dict[str, Path]:
    """Gives each file a name that a restore reads unchanged, and that no other file has."""
    tidy = {name: path for name, path in files.items() if name == tidy_name(name)}
    for name, path in files.items():
        if name not in tidy:
            wanted = Path(tidy_name(name.replace("\\", "-")))
            tidy[_unused(str(wanted.with_suffix("")), wanted.suffix, tidy)] = path
    return {name: path for name, path in tidy.items() if is_users_file(name)}


def _add_boards_named_by_path(home: Home, files: dict[str, Path]) -> dict[str, str]:
    """Adds a board that lies outside the box's folder to `files`, as one of the owner's boards.

    Returns the id that replaces each path in a restore, since another box has other paths.
    """
    boards, ids = Boards(home), dict[str, str]()
    for ref in filter(None, map(board_named_in, (home.settings, home.good_settings))):
        if is_ready_made(boards, ref):
            continue
        with suppress(PidiceError):  # the board is gone, which "Check the box" reports
            found = boards.canonical(ref)
            if found in boards.ids():
                ids |= {ref: found} if os.sep in ref else {}
                continue
            if found not in ids:
                path = Path(found)
                # A board with a mistake is kept too, but a file that is no board at all is not.
                (boards.content if path.suffix.lower() == ".toml" else boards.load)(found)
                taken = {id.casefold() for id in (*boards.ids(), *READY, *ids.values())}
                ids[found] = _unused(id_from(path.stem), "", taken)
                files[f"boards/{ids[found]}.toml"] = path
            ids[ref] = ids[found]
    return ids


def _unused(stem: str, suffix: str, taken: Container[str]) -> str:
    """The first of "name", "name-2", "name-3" and so on that is not taken."""
    names = chain([stem + suffix], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(name for name in names if name not in taken)


def _largest_packed_size(path: Path) -> int:
    """Packing adds a little to a file that cannot be made smaller."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return int(os.fstat(file.fileno()).st_size * 1.001)
    return 0


def _chunks(home: Home, files: Mapping[str, Path], board_ids: Mapping[str, str]) -> Iterator[bytes]:
    output = _OutputBuffer()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in files.items():
            try:
                with path.open("rb") as file, archive.open(name, "w") as member:
                    while chunk := file.read(CHUNK_SIZE):
                        member.write(chunk)
                        yield output.take()
            except FileNotFoundError:
                continue  # the running box has just moved or deleted it
            except OSError as error:
                raise _unreadable(home, path) from error
        listed = {m.filename: contents.fingerprint(m) for m in archive.infolist()}
        index = {"format": FORMAT, "pidice": __version__, "files": listed, "board_ids": board_ids}
        with archive.open(INDEX, "w") as member:
            member.write(json.dumps(index, indent=1).encode() + b"\n")
    yield output.take()


def _unreadable(home: Home, path: str | Path) -> BackupError:
    return BackupError(line("backup.unreadable", file=os.path.relpath(path, home.folder)))


class _OutputBuffer(io.RawIOBase):
    """Holds what zipfile has written. It cannot seek, so zipfile never rewrites a sent chunk."""

    def __init__(self) -> None:
        self._waiting = b""

    def write(self, data: Any) -> int:
        self._waiting += data
        return len(data)

    def take(self) -> bytes:
        waiting, self._waiting = self._waiting, b""
        return waiting
