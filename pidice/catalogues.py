"""Reads the files that hold each language's words. docs/languages.md describes them."""

import tomllib
from collections.abc import Iterator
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


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A table with the key `other` is one entry, whose form is chosen by a number."""
    for key, value in table.items():
        if isinstance(value, dict) and "other" not in value:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
