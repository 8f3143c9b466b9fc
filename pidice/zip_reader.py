"""Reads a ZIP file that a user has given us, in little memory and within limits.

Every ZIP format of ours is read here. The file may have been unpacked and zipped again on a Mac
or on Windows, so the names are tidied, and the files that those systems add are left out.
"""

import io
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

CHUNK_SIZE = 2**16  # bytes that are unpacked at a time
LARGEST_DIRECTORY = 4 * 2**20  # bytes in a ZIP file's own list of its files

Reason = Literal["not_zip", "damaged", "too_large", "password", "method"]

_MESSAGES: dict[Reason, str] = {
    "not_zip": "It is not a ZIP file.",
    "damaged": "It is damaged or cut short. Copy it again.",
    "too_large": "It holds too much.",
    "password": "It has a password. Unpack it, and zip it again without one.",
    "method": "It is packed in an unusual way. Unpack it, and zip it with your computer's own ZIP.",
}
_ENCRYPTED_FLAG, _UTF_8_FLAG = 0x1, 0x800
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, OSError)


class ZipError(Exception):
    """The file is refused. The message is in English, and a page translates `reason`."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(_MESSAGES[reason])
        self.reason = reason


@dataclass(frozen=True)
class ZipLimits:
    most_bytes: int  # for the ZIP file itself, and for all its files once they are unpacked
    most_files: int


class ZipReader:
    """Checks the limits before it unpacks anything. The caller opens and closes `file`.

    `files` has each file by its name, with "/" between folders. A name may contain "..", so check
    it before you use it as a path. The constructor and both methods raise ZipError.
    """

    def __init__(self, file: IO[bytes], limits: ZipLimits) -> None:
        if file.seek(0, io.SEEK_END) > limits.most_bytes:
            raise ZipError("too_large")
        file.seek(0)
        with _damage_reported_as("damaged" if file.read(2) == b"PK" else "not_zip"):
            self._archive = ZipFile(_SizeLimitedReader(file))
        named = ((tidy_name(_decoded_name(info)), info) for info in self._archive.infolist())
        self.files = {name: info for name, info in named if is_users_file(name)}

        infos = self.files.values()
        size = sum(info.file_size for info in infos)
        if size > limits.most_bytes or len(infos) > limits.most_files:
            raise ZipError("too_large")
        if any(info.flag_bits & _ENCRYPTED_FLAG for info in infos):
            raise ZipError("password")
        # zipfile unpacks bzip2 and LZMA with no limit, so a tiny file could fill the memory.
        if any(info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for info in infos):
            raise ZipError("method")

    def chunks(self, name: str) -> Iterator[bytes]:
        """One file's content. zipfile stops at the declared size, and tests the checksum there."""
        with _damage_reported_as("damaged"), self._archive.open(self.files[name]) as member:
            while chunk := member.read(CHUNK_SIZE):
                yield chunk

    def read(self, name: str, most_bytes: int) -> bytes:
        """One file's whole content, which is refused if it is larger than `most_bytes`."""
        if self.files[name].file_size > most_bytes:
            raise ZipError("too_large")
        return b"".join(self.chunks(name))


def _decoded_name(info: ZipInfo) -> str:
    """A name with no UTF-8 flag is in UTF-8 if a Mac wrote it, and in cp850 if Windows did."""
    name = info.filename
    if not info.flag_bits & _UTF_8_FLAG:
        with suppress(UnicodeError):
            raw = info.orig_filename.encode("cp437")
            name = raw.decode("cp850")
            name = raw.decode()
    return name


def tidy_name(name: str) -> str:
    """The name as `ZipReader.files` has it, whichever system zipped the file."""
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def is_users_file(name: str) -> bool:
    """False for a folder, a hidden file, and what a Mac or Windows adds to a folder."""
    parts = name.split("/")
    return bool(parts[-1]) and parts[-1][0] != "." and not set(parts) & set(_SYSTEM_FILES)


@contextmanager
def _damage_reported_as(reason: Reason) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ZipError(reason) from error


class _SizeLimitedReader:
    """Refuses a huge list of files, which zipfile would read in one go and keep in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        if size > LARGEST_DIRECTORY:
            raise ZipError("too_large")
        return self._file.read(size)
