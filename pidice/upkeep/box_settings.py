"""Reads a box's settings without starting it, and without writing anything."""

from pidice.errors import PidiceError
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
from pidice.storage.settings.settings_in_use import SettingsStore


def settings_in_use(home: Home) -> Settings:
    """The settings that a box would start with: the last good ones, if the file has a mistake."""
    try:
        return read_settings(home.settings)
    except PidiceError:
        return SettingsStore(home).fall_back()
