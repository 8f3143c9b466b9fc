"""Keeps a set of devices in line with the state, telling each only what has changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pidice.devices.ports import Controls, Panel, Speaker
from pidice.dialogue.current_screen import screen
from pidice.dialogue.phases import Asleep
from pidice.dialogue.speech.repertoire import repertoire
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.settings import Display


@dataclass(frozen=True)
class Devices:
    """One set of devices. The box, the terminal and the browser each supply their own."""

    controls: Controls
    panel: Panel
    speaker: Speaker
    caption: Callable[[str], None] = lambda text: None
    watch: Callable[[State], None] = lambda state: None  # sees every new state
    adjust_panel: Callable[[Display], None] = lambda settings: None
    power_off: Callable[[], bool] = lambda: False
    open_phone: Callable[[float], None] | None = None  # it is given a time limit in seconds

    def are_alive(self) -> bool:
        return self.controls.is_alive() and self.panel.is_alive() and self.speaker.is_alive()


@dataclass
class Outputs:
    devices: Devices
    _last: dict[str, object] = field(default_factory=dict)

    def before_speech(self, state: State) -> None:
        self._send("voice", state.table.settings.voice, self.devices.speaker.tune)
        self._send("awake", not isinstance(state.phase, Asleep), self.devices.speaker.set_awake)

    def after_speech(self, state: State) -> None:
        """The screen comes after the orders, so that a roll is on disk before it is shown."""
        devices, table = self.devices, state.table
        self._send("lit", state.is_lit, devices.controls.light)
        self._send("display", table.settings.display, devices.adjust_panel)
        self._send("screen", screen(state), devices.panel.show)
        rehearse = partial(devices.speaker.rehearse, partial(repertoire, table))
        self._send("repertoire", _shapes_repertoire(table), lambda _: rehearse())
        devices.watch(state)

    def connect(self, devices: Devices) -> None:
        """Switches to new controls and a new panel, and keeps the speaker."""
        self.devices = devices
        for name in ("lit", "display", "screen"):
            self._last.pop(name, None)

    def _send(self, name: str, value: object, send: Callable[[Any], None]) -> None:
        if self._last.get(name) != value:
            self._last[name] = value
            send(value)


def _shapes_repertoire(table: Table) -> object:
    """All that decides which sentences the box can need."""
    narrator = table.narrator
    words = (narrator.language, narrator.digit_echo, narrator.small_button, narrator.players)
    return words, list(table.shelf), table.saved and table.saved.game
