"""The owner's recordings, stored as LANGUAGE/ID.wav.

Each file ends in a checksum and the format's version, as a clip does. Nothing is remembered between
calls, so a running box plays a new recording at once.

A recording that is replaced or removed is kept in LANGUAGE/replaced/NUMBER/, with one numbered
folder for each change. Only `delete_for_good` ever deletes a recording.
"""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from pidice.devices.recordings.migrations import former_ids
from pidice.devices.speech.store import LARGEST_CLIP, seal, unseal
from pidice.files import make_folder, read_stored, sync_folder, write_durably

VALID_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,199}")  # of a language or a line
_REPLACED = "replaced"


class Recordings:
    """The methods that change something raise OSError if the disk is full or read-only."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, language: str, id: str) -> bytes | None:
        """A line's samples, or None if its recording is missing or damaged."""
        try:
            return _samples_in(self._path_in_use(language, id))
        except ValueError:
            return None

    def ids(self, language: str) -> set[str]:
        """The ids of the playable files. This reads every file, so it is too slow for a press."""
        return {path.stem for path in _playable_files(self.folder / language)}

    def recorded_lines(self, language: str) -> set[str]:
        """As `ids`, and also each reworded line that was recorded with its earlier words."""
        stored = self.ids(language)
        return stored | {id for id, former in former_ids(language).items() if former in stored}

    def change_times(self) -> dict[str, int]:
        """When each language's recordings last changed, for a caller that keeps them in memory."""
        try:
            return {folder.name: folder.stat().st_mtime_ns for folder in self.folder.iterdir()}
        except OSError:
            return {}

    def put(self, language: str, id: str, samples: bytes) -> None:
        self.put_all(language, [(id, samples)])

    def put_all(self, language: str, clips: Iterable[tuple[str, bytes]]) -> Path | None:
        """Stores samples by line id. Returns the folder that keeps what they replaced, if any."""
        replaced = None
        for id, samples in clips:
            path = self._path(language, id)
            if _samples_in(path) == samples:
                continue
            if path.is_file():  # copied and not moved, so that a failed write leaves it in use
                replaced = replaced or self._new_replaced_folder(language)
                write_durably(replaced / path.name, path.read_bytes())
            write_durably(path, seal(path.name, samples))
        return replaced

    def remove(self, language: str, ids: Iterable[str]) -> None:
        """Stops using these recordings, and keeps them with the replaced ones."""
        paths = {path for id in ids if (path := self._path_in_use(language, id)).is_file()}
        if paths:
            replaced = self._new_replaced_folder(language)
            for path in paths:
                path.rename(replaced / path.name)
            sync_folder(replaced)
            sync_folder(self.folder / language)

    def last_replaced(self, language: str) -> list[Path]:
        """The playable files that the latest change replaced or removed."""
        newest_first = reversed(self._replaced_folders(language))
        return next(filter(None, map(_playable_files, newest_first)), [])

    def bring_back(self, language: str) -> int:
        """Puts `last_replaced` in use again, and returns how many recordings that was.

        Whatever they replace is kept in its turn, so bringing back twice changes nothing.
        """
        paths = self.last_replaced(language)
        self.put_all(language, ((path.stem, s) for path in paths if (s := _samples_in(path))))
        for path in paths:
            path.unlink()
        return len(paths)

    def delete_for_good(self, language: str) -> None:
        """Deletes the replaced recordings too, so ask the owner first. A damaged file stays."""
        for path in _playable_files(self.folder / language):
            path.unlink()
        for folder in self._replaced_folders(language):
            shutil.rmtree(folder)
        sync_folder(self.folder / language)

    def _replaced_folders(self, language: str) -> list[Path]:
        """Oldest first. They are numbered and not dated, because a Pi has no reliable clock."""
        folders = (self.folder / language / _REPLACED).glob("*")
        numbered = (folder for folder in folders if folder.name.isdecimal())
        return sorted(numbered, key=lambda folder: int(folder.name))

    def _new_replaced_folder(self, language: str) -> Path:
        last = max((int(folder.name) for folder in self._replaced_folders(language)), default=0)
        make_folder(folder := self.folder / language / _REPLACED / str(last + 1))
        return folder

    def _path_in_use(self, language: str, id: str) -> Path:
        """The line's own file or, if it has none, the file for its earlier words."""
        path, former = self._path(language, id), former_ids(language).get(id)
        return self._path(language, former) if former and not path.is_file() else path

    def _path(self, language: str, id: str) -> Path:
        if not (VALID_NAME.fullmatch(language) and VALID_NAME.fullmatch(id)):
            raise ValueError(f"{language}/{id} cannot name a recording.")
        return self.folder / language / f"{id}.wav"


def _samples_in(path: Path) -> bytes | None:
    try:
        return unseal(path.name, read_stored(path, LARGEST_CLIP)) or None
    except OSError:
        return None


def _playable_files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix == ".wav"]
    except OSError:
        return []
    return [path for path in paths if VALID_NAME.fullmatch(path.stem) and _samples_in(path)]
