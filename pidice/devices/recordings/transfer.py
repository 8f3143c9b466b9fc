"""A language's recordings as one ZIP file, called a set, to carry to the box or to keep."""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pidice.devices.recordings.store import VALID_NAME, Recordings
from pidice.devices.speech.store import seal, unseal
from pidice.devices.speech.transfer import by_last_name
from pidice.errors import PidiceError
from pidice.files import json_table
from pidice.narration.catalogue import LANGUAGES
from pidice.zip_reader import ZipError, ZipLimits, ZipReader

FORMAT = 1
INDEX = "recordings.json"  # gives the set's format and language
LARGEST_SET = 100 * 2**20  # bytes, packed or unpacked: 40 minutes of speech
MOST_FILES = 5000
_LARGEST_FILE = 2 * 2**20  # more than the longest recording

_MESSAGES = {
    "damaged": "is damaged, or is not a set of recordings. Export it again.",
    "too_large": f"is too large: a set may have {LARGEST_SET // 2**20} MiB and {MOST_FILES} files.",
    "newer": "is from a later release. Upgrade pidice first.",
    "packing": "has a password or is packed in an unusual way. Unpack it, and zip it again.",
}
_ZIP_REASONS = {"too_large": "too_large", "password": "packing", "method": "packing"}


class SetError(PidiceError):
    """A set is refused. The Voice page uses `reason` to look up a message in its own language."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} {_MESSAGES[reason]}")
        self.reason = reason


class _UnseekableBuffer(io.RawIOBase):
    """Collects what zipfile writes. It cannot seek, so zipfile never rewrites what was sent."""

    def __init__(self) -> None:
        self._waiting = b""

    def write(self, content: Any) -> int:
        self._waiting += content
        return len(content)

    def take(self) -> bytes:
        taken, self._waiting = self._waiting, b""
        return taken


def export_set(recordings: Recordings, language: str) -> Iterator[bytes]:
    """Yields the ZIP file one recording at a time, so that it needs little memory and no disk."""
    with zipfile.ZipFile(buffer := _UnseekableBuffer(), "w") as archive:
        archive.writestr(INDEX, json.dumps({"format": FORMAT, "language": language}))
        for id in sorted(recordings.ids(language)):
            if samples := recordings.get(language, id):
                archive.writestr(f"{id}.wav", seal(f"{id}.wav", samples))
                yield buffer.take()
    yield buffer.take()


def check_set(path: Path) -> tuple[str, list[str]]:
    """Reads the whole set, and returns its language and its line ids. Raises `SetError`."""
    with _opened(path) as archive:
        return _language(archive, path), [id for id, _ in _clips(archive, path)]


def take_in_set(recordings: Recordings, path: Path) -> tuple[str, list[str], Path | None]:
    """Checks the set and then stores it. Lines that the set lacks stay as they are.

    Returns its language, its line ids, and the folder that keeps what it replaced, if any.
    """
    language, ids = check_set(path)
    with _opened(path) as archive:
        return language, ids, recordings.put_all(language, _clips(archive, path))


@contextmanager
def _opened(path: Path) -> Iterator[ZipReader]:
    try:
        with path.open("rb") as file:
            yield ZipReader(file, ZipLimits(LARGEST_SET, MOST_FILES))
    except ZipError as error:
        raise SetError(path, _ZIP_REASONS.get(error.reason, "damaged")) from error


def _language(archive: ZipReader, path: Path) -> str:
    name = by_last_name(archive).get(INDEX)
    index = json_table(archive.read(name, _LARGEST_FILE)) if name else {}
    version, language = index.get("format"), index.get("language")
    if isinstance(version, int) and version > FORMAT:
        raise SetError(path, "newer")
    if version != FORMAT or not isinstance(language, str) or language not in LANGUAGES:
        raise SetError(path, "damaged")
    return language


def _clips(archive: ZipReader, path: Path) -> Iterator[tuple[str, bytes]]:
    for last_name, name in by_last_name(archive).items():
        id = last_name.removesuffix(".wav")
        if last_name.endswith(".wav") and VALID_NAME.fullmatch(id):
            if not (samples := unseal(last_name, archive.read(name, _LARGEST_FILE))):
                raise SetError(path, "damaged")
            yield id, samples
