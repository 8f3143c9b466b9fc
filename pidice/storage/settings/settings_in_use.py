"""The settings while the box runs: what has changed on disk, and what to fall back on."""

import contextlib
from dataclasses import fields, is_dataclass, replace
from typing import TypeVar

from pidice.errors import PidiceError
from pidice.files import read_stored, write_durably
from pidice.players import called, same_people, with_change, with_players
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings, update_settings, write_template
from pidice.storage.toml.text_files import LARGEST_FILE

T = TypeVar("T")


class SettingsStore:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._on_disk = Settings()

    def load(self) -> Settings:
        """Raises PidiceError if the file is broken."""
        with contextlib.suppress(OSError, PidiceError):  # the game's own save reports a bad disk
            write_template(self._home.settings)
        self._on_disk = read_settings(self._home.settings)
        self._keep_copy()
        return self._on_disk

    def fall_back(self) -> Settings:
        """The last settings that worked, so that a typo costs neither the language nor the pins."""
        with contextlib.suppress(OSError, PidiceError):
            self._on_disk = read_settings(self._home.good_settings)
        return self._on_disk

    def reload(self, current: Settings) -> Settings:
        """Applies only what has changed on disk, so that flags and unsaved changes are kept."""
        before = self._on_disk
        return _with_differences(current, before, self.load())

    def save(self, old: Settings, new: Settings) -> None:
        """Makes the change in the file as it is now, since a page or an editor may have saved."""
        now = read_settings(self._home.settings)
        update_settings(self._home.settings, now, _with_changes(now, old, new))
        self._on_disk = _with_changes(self._on_disk, old, new)
        self._keep_copy()

    def _keep_copy(self) -> None:
        copy = self._home.good_settings
        with contextlib.suppress(OSError):
            content = read_stored(self._home.settings, LARGEST_FILE)
            with contextlib.suppress(OSError):  # a copy that cannot be read is written again
                if read_stored(copy, LARGEST_FILE) == content:
                    return
            write_durably(copy, content)


def _with_changes(settings: Settings, old: Settings, new: Settings) -> Settings:
    """Makes in `settings` the changes that lead from `old` to `new`."""
    if (settings.players, settings.others) == (old.players, old.others):
        return _with_differences(settings, old, new)
    settings = _with_differences(
        settings, old, replace(new, players=old.players, others=old.others)
    )
    if not same_people(old.players, new.players):
        latest = {called(player): player for player in settings.others + settings.players}
        latest.pop("", None)
        return with_players(settings, tuple(latest.get(called(p), p) for p in new.players))
    for seat, (was, now) in enumerate(zip(old.players, new.players, strict=True)):
        settings = with_change(settings, seat, was, now)
    return settings


def _with_differences(value: T, old: T, new: T) -> T:
    if not is_dataclass(value) or isinstance(value, type):
        return value if old == new else new
    names = (field.name for field in fields(value))
    parts = {n: _with_differences(*(getattr(each, n) for each in (value, old, new))) for n in names}
    return replace(value, **parts)
