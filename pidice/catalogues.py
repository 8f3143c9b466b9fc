"""Reads the files that hold each language's words. docs/languages.md describes them."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_PACKAGE = Path(__file__).parent
_SPOKEN = _PACKAGE / "narration" / "catalogues"


def languages() -> tuple[str, ...]:
    """The code of each language that has a spoken catalogue. English comes first."""
    codes = (file.stem for file in _SPOKEN.glob("[!.]*.toml"))
    return tuple(sorted(codes, key=lambda code: (code != "en", code)))


class Language(NamedTuple):
    """The keys above the first heading of a language's spoken catalogue. Each may be left out."""

    names: Sequence[str] = ()  # what people may type for it, besides its code
    digit_echo: bool = False
    speed_up: float = 1  # of the built-in voice
    time_to_say: float = 1  # what a text takes, as a share of an English one of the same length
    natural_voice: str = ""  # the Piper voice that is installed unless another is named


@cache
def about_language(code: str) -> Language:
    """Every start reads this for every language, so the sentences are not parsed for it."""
    text = (_SPOKEN / f"{code}.toml").read_text(encoding="utf-8")
    return Language(**tomllib.loads(text.partition("\n[")[0]))


@cache
def read_catalogues(language: str, *folders: str) -> Mapping[str, Any]:
    """Every entry in the `catalogues` in or directly under these folders, by its dotted key."""
    entries: dict[str, Any] = {}
    for folder in folders:
        for depth in ("", "*/"):
            for file in sorted(_PACKAGE.glob(f"{folder}/{depth}catalogues/{language}.toml")):
                more = dict(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
                if taken := sorted(more.keys() & entries.keys()):
                    raise ValueError(f"{file} has keys that another catalogue has too: {taken}")
                entries.update(more)
    return {key: entry for key, entry in entries.items() if key not in Language._fields}


@cache
def games_by_key() -> dict[str, str]:
    """For each key in a game's own catalogue, the name of that game's folder."""
    folders = (file.parents[1].name for file in _PACKAGE.glob("games/*/catalogues/en.toml"))
    return {key: folder for folder in folders for key in read_catalogues("en", f"games/{folder}")}


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Under a heading, a table with the key `other` is one entry, with a form for each number."""
    for key, value in table.items():
        if isinstance(value, dict) and not (prefix and "other" in value):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
