"""Reads and writes small text files, in whichever encoding an editor saved them."""

import codecs
import logging
import os
import re
import stat
from pathlib import Path

from pidice.advice.phrase import Phrase, phrase
from pidice.errors import PidiceError
from pidice.files import write_durably
from pidice.storage.toml.problems import FaultyFileError, Problem

LARGEST_FILE = 256 * 1024

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# How the files of word processors and spreadsheets begin.
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns even about an empty file


def is_missing(path: Path) -> bool:
    """Whether there is no such file. One that cannot be reached does not count as missing."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def read_file(path: Path) -> bytes:
    """Reads at most one byte past the size limit, so that `decode` can refuse a larger file."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # opening a pipe would wait for ever
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise PidiceError(f"{path} is {kind}, not a file.")
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise PidiceError(f"Cannot read {path}: {error.strerror}.") from error


def write_file(path: Path, content: bytes) -> None:
    try:
        write_durably(Path(os.path.realpath(path)), content)  # a link stays a link
    except OSError as error:
        raise PidiceError(f"Cannot write {path}: {error.strerror}.") from error


def decode(content: bytes, source: str) -> str:
    """The text, with every line ending in a plain line feed."""
    from bs4.dammit import UnicodeDammit  # slow to load, and not every command reads a file

    def refusal(said: Phrase) -> FaultyFileError:
        return FaultyFileError(source, [Problem((), said)])

    if len(content) > LARGEST_FILE:
        raise refusal(phrase("file.too_large", most=LARGEST_FILE // 1024))
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text or content.startswith(_DOCUMENTS):
        raise refusal(phrase("file.not_text"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encode_like(text: str, original: bytes) -> bytes:
    """Encodes as UTF-8, with the line endings and any byte-order mark of the original file."""
    newline = "\r\n" if re.search(rb"\r\0?\n", original) else "\n"
    encoding = "utf-8-sig" if original.startswith(_BYTE_ORDER_MARKS) else "utf-8"
    return text.replace("\n", newline).encode(encoding)
