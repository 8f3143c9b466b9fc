"""Makes a backup. It needs no room on the card, which may be the very thing that is failing."""

import io
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from pidice import __version__
from pidice.storage.home import Home
from pidice.storage.replacing import is_unsettled
from pidice.upkeep.backup import contents
from pidice.upkeep.backup.contents import FORMAT, INDEX, BackupError, over_the_limit
from pidice.upkeep.words import line
from pidice.zip_reader import CHUNK_SIZE

_OVERHEAD = 1024  # bytes for a file's two headers and its line in the index


def backup_of(home: Home) -> Iterator[bytes]:
    """In pieces. It takes no lock, and what it can foresee it raises before the first piece."""
    if is_unsettled(home):
        raise BackupError(line("restore.broken_off"))
    try:
        files = contents.owners_files(home)
        size = sum(map(_packed_size, files.values()))
    except OSError as error:
        raise _unreadable(home, error.filename) from error
    if not files:
        raise BackupError(line("backup.nothing"))
    if size > contents.LARGEST_BACKUP or len(files) > contents.MOST_FILES:
        raise over_the_limit("backup.too_much")
    return filter(None, _pieces(home, files))


def _packed_size(path: Path) -> int:
    """At the most: deflate adds a little to what it cannot shrink."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return int(os.fstat(file.fileno()).st_size * 1.001) + _OVERHEAD
    return 0


def _pieces(home: Home, files: Mapping[str, Path]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in files.items():
            try:
                with path.open("rb") as file, archive.open(name, "w") as member:
                    while piece := file.read(CHUNK_SIZE):
                        member.write(piece)
                        yield pipe.drain()
            except FileNotFoundError:
                continue  # the running box has just put it away
            except OSError as error:
                raise _unreadable(home, path) from error
        listed = {m.filename: contents.fingerprint(m) for m in archive.infolist()}
        index = {"format": FORMAT, "pidice": __version__, "files": listed}
        with archive.open(INDEX, "w") as member:
            member.write(json.dumps(index, indent=1).encode() + b"\n")
    yield pipe.drain()


def _unreadable(home: Home, path: str | Path) -> BackupError:
    return BackupError(line("backup.unreadable", file=os.path.relpath(path, home.folder)))


class _Pipe(io.RawIOBase):
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def __init__(self) -> None:
        self._waiting = b""

    def write(self, data: Any) -> int:
        self._waiting += data
        return len(data)

    def drain(self) -> bytes:
        waiting, self._waiting = self._waiting, b""
        return waiting
