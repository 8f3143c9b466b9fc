"""The files that a user gives to `pidice voice install --from`: one file, a folder or a ZIP."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from pidice.devices.recordings.faults import LARGEST_RECORDING, Fault, RecordingError
from pidice.zip_reader import ZipError, ZipReader

# Endings never decide whether a file can be read. They only show that it is meant as a recording,
# and which of two files for the same line has the better format.
_AUDIO_ENDINGS = (
    *(".wav", ".flac", ".aiff", ".aif", ".caf"),
    *(".m4a", ".opus", ".ogg", ".oga", ".webm", ".aac", ".mp3", ".mp4", ".wma", ".amr", ".3gp"),
)


@dataclass(frozen=True)
class AudioFile:
    name: str  # as the user knows it; in a ZIP file, with its folders
    read: Callable[[], bytes]  # raises RecordingError

    @property
    def line_id(self) -> str:
        """The line that the file is named after. "07.m4a" is line 7.

        Windows hides endings, which makes it easy to get "16.wav.wav", so that is line 16.
        """
        stem = PurePosixPath(self.name).stem
        while _has_audio_ending(stem):
            stem = PurePosixPath(stem).stem
        return re.sub(r"^0+(?=\d+(_on)?$)", "", stem.strip().lower())

    @property
    def has_audio_ending(self) -> bool:
        return _has_audio_ending(self.name)

    @property
    def format_rank(self) -> int:
        """Lower for a better format."""
        ending = PurePosixPath(self.name).suffix.lower()
        return _AUDIO_ENDINGS.index(ending) if self.has_audio_ending else len(_AUDIO_ENDINGS)


def files_at(source: Path) -> list[AudioFile]:
    """The files in a folder, apart from hidden ones, or else the one file `source`."""
    paths = [source]
    if source.is_dir():
        paths = [path for path in source.iterdir() if not _is_hidden(path.name)]
    return [AudioFile(path.name, partial(_read_file, path)) for path in paths]


def files_in_zip(archive: ZipReader) -> list[AudioFile]:
    """The files in a ZIP file, whose recordings may be at its top or in one folder.

    Files in any other folder are refused, since they may be older takes or another language.
    """
    recordings = [name for name in archive.files if _has_audio_ending(name)] or archive.files
    folder = posixpath.commonpath([_folder_of(name) for name in recordings] or ["/"])

    def read(name: str) -> bytes:
        if _folder_of(name) != folder:
            raise RecordingError(Fault.other_folder)
        try:
            return archive.read(name, LARGEST_RECORDING)
        except ZipError as error:
            fault = Fault.too_large if error.reason == "too_large" else Fault.unreadable
            raise RecordingError(fault) from error

    return [AudioFile(name, partial(read, name)) for name in archive.files]


def _folder_of(name: str) -> str:
    return str(PurePosixPath("/", name).parent)


def _has_audio_ending(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _AUDIO_ENDINGS


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("Thumbs.db", "desktop.ini")


def _read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise RecordingError(Fault.other_folder)
        if not path.is_file():  # opening a pipe would wait for ever
            raise RecordingError(Fault.unreadable)
        if path.stat().st_size > LARGEST_RECORDING:
            raise RecordingError(Fault.too_large)
        return path.read_bytes()
    except OSError as error:
        raise RecordingError(Fault.unreadable) from error
