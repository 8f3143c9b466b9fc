"""Locks the box's folder, so that only one process at a time writes the saved game."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pidice.errors import PidiceError


def lock_folder(folder: Path) -> int:
    """Returns a file descriptor. The lock is freed when that is closed, or the process ends.

    The folder itself is locked, which works on a full or read-only disk too.
    """
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise PidiceError(
            f"Another pidice is already playing the game in {folder}. Stop it first (on the box: "
            "sudo systemctl stop pidice), or set PIDICE_HOME to another folder."
        ) from None
    return descriptor


@contextmanager
def locked(folder: Path, refusal: str) -> Iterator[None]:
    """Holds the lock for a command. If a box is running, raises PidiceError with `refusal`."""
    try:
        descriptor = lock_folder(folder)
    except PidiceError:
        raise PidiceError(refusal) from None
    try:
        yield
    finally:
        os.close(descriptor)
