"""Number pads, keyboards, switch interfaces and presenters on USB, read through evdev."""

import logging
import math
import os
import select
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pidice.devices.ports import Post
from pidice.dialogue.inputs import Button, Edge, KeyPress, Unplugged
from pidice.dialogue.typing_state import CALM_AFTER

if TYPE_CHECKING:
    from evdev import InputDevice, InputEvent

log = logging.getLogger(__name__)

INPUT_CLASS = Path("/sys/class/input")
INPUT_NODES = Path("/dev/input")
LOOK_EVERY = 1.0  # seconds between looks for new devices; the service may not use udev's socket
_USB_BUS = "0003"
_UP, _DOWN = 0, 1  # the values of a key's event; auto-repeat has a third


def usb_nodes() -> list[Path]:
    """The input devices on USB. That leaves out a TV's remote control, which comes over HDMI."""
    nodes = []
    for entry in sorted(INPUT_CLASS.glob("event*")):
        with suppress(OSError):  # it has just been unplugged
            if (entry / "device/id/bustype").read_text().strip() == _USB_BUS:
                nodes.append(INPUT_NODES / entry.name)
    return nodes


def open_node(node: Path) -> "InputDevice[str]":
    # evdev loads asyncio, which is slow. A box with nothing plugged in never loads either.
    from evdev import InputDevice

    return InputDevice(str(node))


def name_if_playable(node: Path) -> str | None:
    """The device's name, or None if the box has no use for its keys, as with a speaker's."""
    from pidice.devices.pi import key_codes

    with closing(open_node(node)) as device:
        return device.name if key_codes.of(device) & key_codes.MEANINGS.keys() else None


class Keypad:
    """Posts the keys of every USB device, whenever it is plugged in."""

    def __init__(self, post: Post, clock: Callable[[], float] = time.monotonic) -> None:
        self._post, self._clock = post, clock
        self._devices: dict[Path, InputDevice[str]] = {}
        self._unreadable: set[Path] = set()  # the nodes that the log has been told of
        self._held: dict[tuple[Path, int], Button] = {}  # by node and key code
        self._released_by: dict[Button, Path] = {}
        self._ignored_until: dict[Path, float] = {}
        self._stop_signal, self._stop = os.pipe()
        self._thread = threading.Thread(target=self._run, name="keypad", daemon=True)
        self._thread.start()

    def close(self) -> None:
        os.close(self._stop)
        self._thread.join()
        os.close(self._stop_signal)
        for device in self._devices.values():
            device.close()

    def _run(self) -> None:
        next_look = -math.inf
        while True:
            if time.monotonic() >= next_look:
                self._open_new_devices()
                next_look = time.monotonic() + LOOK_EVERY
            nodes = {device.fd: node for node, device in self._devices.items()}
            ready, _, _ = select.select([self._stop_signal, *nodes], [], [], LOOK_EVERY)
            if self._stop_signal in ready:
                return
            for descriptor in ready:
                self._read(nodes[descriptor])

    def _open_new_devices(self) -> None:
        for node in set(usb_nodes()) - self._devices.keys():
            try:
                self._devices[node] = device = open_node(node)
            except (OSError, ImportError) as error:
                # A new node belongs to root alone until udev has seen it, so it is tried again.
                if node not in self._unreadable:
                    log.warning("Cannot read the keys of %s yet: %s", node, error)
                self._unreadable.add(node)
            else:
                self._unreadable.discard(node)
                _keep_from_console(device)

    def _read(self, node: Path) -> None:
        from pidice.devices.pi import key_codes

        try:
            events = list(self._devices[node].read())
        except BlockingIOError:
            return
        except OSError:  # it has been unplugged
            self._devices.pop(node).close()
            self._forget_buttons(node)
            return
        # The node may outlast a pulled cable by more than the time that a release takes to settle.
        if key_codes.have_made_up_release(events):
            self._forget_buttons(node)
            return
        for event in events:
            self._on_event(node, event)

    def _on_event(self, node: Path, event: "InputEvent") -> None:
        from pidice.devices.pi import key_codes

        if key_codes.reports_lost_events(event):
            self._forget_buttons(node)
        elif key_codes.is_key(event) and event.value == _UP:
            self._release(node, event.code)
        elif key_codes.is_key(event) and event.value == _DOWN:
            meaning = key_codes.MEANINGS.get(event.code)
            is_letter = meaning is None and event.code in key_codes.LETTERS
            if is_letter or self._clock() < self._ignored_until.get(node, -math.inf):
                # Someone is mashing a keyboard, or typing a password that must not be read out.
                self._ignored_until[node] = self._clock() + CALM_AFTER
                self._forget_buttons(node)
            elif isinstance(meaning, Button):
                self._press(node, event.code, meaning)
            elif meaning is not None:
                self._post(KeyPress(meaning))

    def _press(self, node: Path, code: int, button: Button) -> None:
        """The press counts at once, since a presenter lets go sooner than a contact settles."""
        if button not in self._held.values():
            self._post(Edge(button, down=True, steady=True))
        self._held[node, code] = button

    def _release(self, node: Path, code: int) -> None:
        """The release must settle first, since Linux makes one up for a device that is going."""
        button = self._held.pop((node, code), None)
        if button and button not in self._held.values():
            self._released_by[button] = node
            self._post(Edge(button, down=False))

    def _forget_buttons(self, node: Path) -> None:
        """Takes back the presses of this device, and also a release that has not yet settled."""
        buttons = {self._held.pop(key) for key in list(self._held) if key[0] == node}
        for button in [each for each, by in self._released_by.items() if by == node]:
            del self._released_by[button]
            buttons.add(button)
        for button in sorted(buttons - set(self._held.values())):
            self._post(Unplugged(button))


def _keep_from_console(device: "InputDevice[str]") -> None:
    """Keeps a pad's keys from the login prompt. A device with letters can still log in."""
    from pidice.devices.pi import key_codes

    codes = key_codes.of(device)
    if codes & key_codes.MEANINGS.keys() and not codes >= key_codes.LETTERS:
        with suppress(OSError):  # it has gone again, or another program has grabbed it
            device.grab()
