"""The sample files, and the ways in which people and their editors save a file."""

import codecs
import re
import unicodedata

import pytest

from pidice.storage.toml.problems import FaultyFileError
from tests.support.paths import SAMPLES

BOARD = (SAMPLES / "board-format-1.toml").read_text(encoding="utf-8")
SETTINGS = (SAMPLES / "settings-format-1.toml").read_text(encoding="utf-8")

_WORDS = "pass|doubles|in-order|detour|back 2|woods 2|extra throw|da|round|guided|sh1106"


def _changed(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE).encode()


SAVED_AS = {
    "UTF-8": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed letters": lambda text: unicodedata.normalize("NFD", text).encode(),
    "capital keys": _changed(r"\w+ =|^\[[a-z]+", lambda found: found[0].upper()),
    "capital words": _changed(rf'"({_WORDS})"|true|false', lambda found: found[0].upper()),
    "quoted numbers": _changed(r"= ([\d.]+|0x\w+|true|false)$", r'= "\1"'),
    "leading zeros": _changed(r"(^|= )(\d+)( =|$)", r"\g<1>0\2\3"),
    "decimal commas": _changed(r"= (\d+)\.(\d+)$", r"= \1,\2"),
    "curly quotes": _changed(r'"([^"]*)"', r"“\1”"),
    "Danish quotes": _changed(r'"([^"]*)"', r"»\1«"),
    "single curly quotes": _changed(r'"([^"]*)"', r"‘\1’"),
    "one curly quote": _changed(r'"([^"]*)"', r'"\1”'),
    "tabs": _changed(r"^| (?==)", "\t"),
    "no-break spaces": _changed(" = ", "\u00a0=\u00a0"),
    "blank lines": _changed("\n", "  \n\n"),
    "no last newline": lambda text: text.rstrip().encode(),
    "copied with its fence": lambda text: f"```toml\n{text}```\n".encode(),
}


def problems_of(read, *arguments):
    """Each problem's line and message."""
    with pytest.raises(FaultyFileError) as caught:
        read(*arguments)
    return [(problem.line, problem.message) for problem in caught.value.problems]
