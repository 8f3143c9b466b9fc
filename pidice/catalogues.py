"""Reads the files that hold each language's words. docs/languages.md describes them."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent


def read_catalogues(language: str, *folders: str) -> dict[str, Any]:
    """Every entry in the `catalogues` in or directly under these folders, by its dotted key."""
    entries: dict[str, Any] = {}
    for folder in folders:
        for depth in ("", "*/"):
            for file in sorted(_PACKAGE.glob(f"{folder}/{depth}catalogues/{language}.toml")):
                entries.update(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return entries


@cache
def games_by_key() -> dict[str, str]:
    """For each key in a game's own catalogue, the name of that game's folder."""
    folders = (file.parents[1].name for file in _PACKAGE.glob("games/*/catalogues/en.toml"))
    return {key: folder for folder in folders for key in read_catalogues("en", f"games/{folder}")}


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A table with the key `other` is one entry, whose form is chosen by a number."""
    for key, value in table.items():
        if isinstance(value, dict) and "other" not in value:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
