"""Puts one set of the owner's files in place of another, and keeps the old set.

Every step is a rename, and the folders' names tell which step is next. So after a power cut the
next start finishes the work, and every file is in either the old place or the new one.

    .unpacking/   The new set is incomplete. The next start discards it.
    .incoming/    The new set is complete, and the old one is moving to replaced/N.part/.
    .placing/     The old set is out of the way, and the new one is moving in.

A caller that changes anything must hold the folder's lock.
"""

import os
import shutil
from pathlib import Path

from pidice.files import make_folder, sync_folder
from pidice.storage.home import Home

_NAMES = Home(Path())
OWNERS_FILES = tuple(
    p.name for p in (_NAMES.settings, _NAMES.good_settings, _NAMES.game, _NAMES.answers)
)
OWNERS_FOLDERS = tuple(
    p.name for p in (_NAMES.boards, _NAMES.deleted, _NAMES.archive, _NAMES.recordings)
)

UNPACKING, _INCOMING, _PLACING, _REPLACED = ".unpacking", ".incoming", ".placing", "replaced"


def replaced_sets(home: Home) -> list[Path]:
    """The folders that hold what each restore replaced, with the latest first."""
    sets = (path for path in (home.folder / _REPLACED).glob("*/") if path.name.isdecimal())
    return sorted(sets, key=lambda path: int(path.name), reverse=True)


def replace_with(home: Home, new: Path) -> Path | None:
    """Puts the files in `new`, a folder inside the box's folder, in place of the owner's files.

    Returns the folder in which the old files are kept, or None if there were none.
    """
    _finish(home)
    old = _open_set(home)  # first, so that a full disk stops the work before it has begun
    _move(new, home.folder / _INCOMING)
    _finish(home)
    return old.with_suffix("") if old.with_suffix("").exists() else None


def finish_restore(home: Home) -> None:
    """Finishes a restore that was interrupted, or discards it if it had not replaced anything."""
    _finish(home)
    shutil.rmtree(home.folder / UNPACKING, ignore_errors=True)


def restore_is_unfinished(home: Home) -> bool:
    return any((home.folder / name).is_dir() for name in (_INCOMING, _PLACING))


def _finish(home: Home) -> None:
    incoming, placing = home.folder / _INCOMING, home.folder / _PLACING
    if incoming.is_dir():
        for name in OWNERS_FILES + OWNERS_FOLDERS:
            _set_aside(home, name)
        _move(incoming, placing)
    if placing.is_dir():
        for path in sorted(placing.iterdir()):
            _set_aside(home, path.name)
            _move(path, home.folder / path.name)
        placing.rmdir()
        sync_folder(home.folder)
    for old_set in _open_sets(home):
        _close_set(old_set)


def _set_aside(home: Home, name: str) -> None:
    if os.path.lexists(home.folder / name):
        if os.path.lexists(_open_set(home) / name):  # the box has played on after a failed step
            _close_set(_open_set(home))
        _move(home.folder / name, _open_set(home) / name)


def _open_sets(home: Home) -> list[Path]:
    return sorted((home.folder / _REPLACED).glob("*.part"))


def _open_set(home: Home) -> Path:
    """The folder that takes the old files. It has a number, since the box knows no date."""
    if open_sets := _open_sets(home):
        return open_sets[0]
    number = 1 + max((int(path.name) for path in replaced_sets(home)), default=0)
    make_folder(old_set := home.folder / _REPLACED / f"{number}.part")
    return old_set


def _close_set(old_set: Path) -> None:
    """Drops the folder's .part ending to mark it as complete, or removes it if it is empty."""
    if any(old_set.iterdir()):
        _move(old_set, old_set.with_suffix(""))
    else:
        old_set.rmdir()


def _move(source: Path, target: Path) -> None:
    source.rename(target)
    sync_folder(target.parent)
    sync_folder(source.parent)
