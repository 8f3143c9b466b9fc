"""Writes files so that they survive a power cut, and reads them within a limit on their size."""

import errno
import json
import os
from pathlib import Path
from typing import Any


def write_durably(path: Path, content: bytes) -> None:
    """Replaces the file. A power cut leaves either its old content or the new."""
    make_folder(path.parent)
    # The process id keeps two writers, the box and a command, out of each other's draft.
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def append_durably(path: Path, content: bytes) -> None:
    """Adds to the end of the file. If there is no such file, it raises FileNotFoundError."""
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)
    try:
        while content:
            content = content[os.write(descriptor, content) :]
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """Writes the folder's list of files to disk, or a power cut could undo a rename in it."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_stored(path: Path, most: int) -> bytes:
    """The file's content. Raises OSError unless it is an ordinary file of at most `most` bytes."""
    if not path.is_file():  # opening a pipe would wait for ever
        raise FileNotFoundError(errno.ENOENT, "There is no such file", str(path))
    if path.stat().st_size > most:
        raise OSError(errno.EFBIG, "The file is too large", str(path))
    return path.read_bytes()


def json_table(content: bytes) -> dict[str, Any]:
    """The JSON object in `content`, or an empty dict if it holds anything else."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
