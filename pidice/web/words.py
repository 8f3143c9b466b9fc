"""The pages' own words. What the box says aloud is in `narration`."""

import tomllib
from functools import cache
from pathlib import Path

from pidice.narration.catalogue import Catalogue

FOLDER = Path(__file__).parent


@cache
def words(language: str) -> Catalogue:
    tables = {}
    for file in FOLDER.glob(f"**/catalogues/{language}.toml"):
        tables.update(tomllib.loads(file.read_text(encoding="utf-8")))
    entries = {f"{name}.{key}": entry for name in tables for key, entry in tables[name].items()}
    return Catalogue(language, False, entries)
