"""The settings file, which docs/settings.md describes."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pidice.settings import Player, Settings
from pidice.storage.settings.settings_data import settings_from_data, settings_to_data
from pidice.storage.settings.template import EXAMPLES, template
from pidice.storage.toml.editing import edited
from pidice.storage.toml.text_files import encode_like, is_missing, read_file, write_file
from pidice.storage.toml.typed_file import TypedFile
from pidice.storage.toml.typed_values import Entry

__all__ = [
    "read_settings",
    "settings_from_data",
    "settings_to_data",
    "update_settings",
    "write_template",
]

_HEADING = re.compile(r"^[ \t]*\[", re.MULTILINE)


def read_settings(path: Path) -> Settings:
    """Returns the defaults if there is no file. Raises FaultyFileError if the file has mistakes."""
    if is_missing(path):
        return Settings()
    return TypedFile(read_file(path), str(path)).read(settings_from_data)


def write_template(path: Path) -> None:
    """Writes the commented default settings, unless there is a settings file already."""
    if is_missing(path):
        write_file(path, template())


def update_settings(path: Path, old: Settings, new: Settings) -> None:
    """Write only what differs, so that the owner's edits since `old` was read still stand."""
    if old == new:
        return
    file = TypedFile(template() if is_missing(path) else read_file(path), str(path))
    file.read(settings_from_data)  # raises for a broken file, which is never overwritten
    before, after = settings_to_data(old), settings_to_data(new)
    settings_from_data(after)
    for key in ("players", "others"):
        if key in after and after[key] != before.get(key):
            after[key] = _players_to_type(key, getattr(new, key), file)
    newly_set = [key for key in EXAMPLES if key in after and after[key] != before.get(key)]
    content = edited(_with_examples(file, newly_set), before, after)
    TypedFile(content, str(path)).read(settings_from_data)  # the two sets of edits may clash
    write_file(path, content)


def _with_examples(file: TypedFile, keys: list[str]) -> TypedFile:
    """Uncomments the template's example for each key, so that its value stands under its help."""
    text, typed = file.text, Entry(file.data).pairs()
    for key in keys:
        above, found, below = text.partition(f"\n# {EXAMPLES[key]}\n")
        if found and key not in typed and not _HEADING.search(above):
            text = f"{above}\n{EXAMPLES[key]}\n{below}"
    return TypedFile(encode_like(text, file.content), file.source)


def _players_to_type(key: str, players: tuple[Player, ...], file: TypedFile) -> object:
    """The shortest way to write the players that keeps every key that the owner has typed."""
    typed = Entry(file.data).pairs().get(key, Entry(None)).items()
    usual = asdict(Player())
    shortest: list[Any] = []
    for seat, player in enumerate(players):
        kept = typed[seat].pairs() if seat < len(typed) else {}
        shortest.append({k: v for k, v in asdict(player).items() if k in kept or v != usual[k]})
    if typed and all(isinstance(item.raw, dict) for item in typed):
        return shortest  # [[players]] can hold nothing but tables
    if not any(shortest):
        return len(players)
    return [table["name"] if list(table) == ["name"] else table for table in shortest]
