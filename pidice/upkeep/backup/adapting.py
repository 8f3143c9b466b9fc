"""Adapts the unpacked files to this box, which may not be the box that made the backup."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pidice.advice.phrase import Phrase
from pidice.errors import PidiceError
from pidice.files import read_stored, write_durably
from pidice.saves.game_file import LARGEST_GAME
from pidice.saves.renaming import with_boards_renamed
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.storage.settings.settings_data import settings_from_data, settings_to_data
from pidice.storage.settings.settings_file import update_settings
from pidice.storage.toml.editing import edited
from pidice.storage.toml.text_files import read_file
from pidice.storage.toml.typed_file import TypedFile
from pidice.storage.toml.typed_values import fold
from pidice.storage.toml.writing import toml_value
from pidice.upkeep.box_settings import settings_in_use
from pidice.upkeep.words import line

HARDWARE = ("pins", "display", "sound")  # the sections of the settings that describe one box


def keep_hardware(own: Settings, new: Home) -> list[Phrase]:
    """Gives the unpacked settings this box's own hardware. Returns what to tell the owner."""
    theirs = settings_in_use(new)
    hardware = {section: getattr(own, section) for section in HARDWARE}
    for path in (new.settings, new.good_settings):
        _change(path, hardware)
    # With no usable file, the box would fall back on the default pins.
    in_use = settings_in_use(new)
    if in_use != (wanted := replace(in_use, **hardware)):
        path = new.good_settings if new.settings.exists() else new.settings
        path.unlink(missing_ok=True)
        update_settings(path, Settings(), wanted)

    own_data, their_data = settings_to_data(own), settings_to_data(theirs)
    not_taken = [
        f"{section}.{key} = {toml_value(value)}"
        for section in HARDWARE
        for key, value in their_data[section].items()
        if value != own_data[section][key]
    ]
    return [line("restore.own_hardware", settings=", ".join(not_taken))] if not_taken else []


def use_board_ids(ids: Mapping[str, str], new: Home) -> list[Phrase]:
    """Replaces each board's path on the old box with its id. Returns what to tell the owner."""
    moved = {}
    for path in (new.settings, new.good_settings):
        if (ref := board_named_in(path)) in ids:
            _change(path, {"board": ids[ref]})
            moved[ref] = line("restore.board_moved", path=ref, board=ids[ref])
    if ids and new.game.exists() and new.game.stat().st_size <= LARGEST_GAME:
        write_durably(new.game, with_boards_renamed(read_stored(new.game, LARGEST_GAME), ids))
    return list(moved.values())


def board_named_in(settings_file: Path) -> str:
    """The `board` setting, or "" if it is not set or cannot be read."""
    try:
        return _read_keys(["board"], settings_file)[1].board or ""
    except PidiceError:
        return ""


def _change(settings_file: Path, values: Mapping[str, Any]) -> None:
    """Sets these top-level keys. A file in which they cannot be read is left as it is."""
    with suppress(PidiceError):
        file, old = _read_keys(values, settings_file)
        before, after = settings_to_data(old), settings_to_data(replace(old, **values))
        if before != after:
            write_durably(settings_file, edited(file, before, after))


def _read_keys(keys: Collection[str], settings_file: Path) -> tuple[TypedFile, Settings]:
    """Reads just these top-level keys, so that a mistake elsewhere in the file does not matter."""
    file = TypedFile(read_file(settings_file), settings_file.name)
    return file, settings_from_data({k: v for k, v in file.data.items() if fold(k) in keys})
