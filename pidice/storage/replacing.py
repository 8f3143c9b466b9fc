"""Puts one set of the owner's files in place of another, and keeps the old set.

Every step is a rename, and the folders' names tell which step is next. So after a power cut the
next start finishes the work, and at no moment is a file in neither place.

    .unpacking/   the new set, while it is incomplete; a start discards it
    .incoming/    the new set is whole, and the old one is moving to replaced/N.part/
    .placing/     the old set has gone, and the new one is moving in

Whoever calls these must hold the folder's lock.
"""

import os
import shutil
from pathlib import Path

from pidice.files import make_folder, sync_folder
from pidice.storage.home import Home

_ANY = Home(Path())
OWNERS_FILES = tuple(p.name for p in (_ANY.settings, _ANY.good_settings, _ANY.game, _ANY.answers))
OWNERS_FOLDERS = tuple(p.name for p in (_ANY.boards, _ANY.deleted, _ANY.archive, _ANY.recordings))

UNPACKING, _INCOMING, _PLACING, _REPLACED = ".unpacking", ".incoming", ".placing", "replaced"


def replaced_sets(home: Home) -> list[Path]:
    """The last to be replaced comes first."""
    sets = (path for path in (home.folder / _REPLACED).glob("*/") if path.name.isdecimal())
    return sorted(sets, key=lambda path: int(path.name), reverse=True)


def replace_with(home: Home, new: Path) -> Path | None:
    """`new` is a folder within the box's. Returns where the old set is kept, unless it is empty."""
    _finish(home)
    old = _shelter(home)  # first, so that a full disk stops the work before it has begun
    _move(new, home.folder / _INCOMING)
    _finish(home)
    return old.with_suffix("") if old.with_suffix("").exists() else None


def finish_restore(home: Home) -> None:
    """Clears up after a restore that was broken off, if there was one."""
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
    for shelter in _shelters(home):
        _close(shelter)


def _set_aside(home: Home, name: str) -> None:
    if os.path.lexists(home.folder / name):
        if os.path.lexists(_shelter(home) / name):  # the box has played on after a failed step
            _close(_shelter(home))
        _move(home.folder / name, _shelter(home) / name)


def _shelters(home: Home) -> list[Path]:
    return sorted((home.folder / _REPLACED).glob("*.part"))


def _shelter(home: Home) -> Path:
    """Numbered, not dated: the box has no clock battery."""
    if shelters := _shelters(home):
        return shelters[0]
    number = 1 + max((int(path.name) for path in replaced_sets(home)), default=0)
    make_folder(shelter := home.folder / _REPLACED / f"{number}.part")
    return shelter


def _close(shelter: Path) -> None:
    if any(shelter.iterdir()):
        _move(shelter, shelter.with_suffix(""))
    else:
        shelter.rmdir()


def _move(source: Path, target: Path) -> None:
    source.rename(target)
    sync_folder(target.parent)
    sync_folder(source.parent)
