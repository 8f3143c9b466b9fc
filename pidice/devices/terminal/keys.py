"""A terminal's keyboard as the box's buttons and number pad.

A terminal never reports a key's release, so a button's key stands for a hold of a certain length.
"""

import os
import re
import select
import sys
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from pidice.devices.ports import Post
from pidice.devices.terminal.panel import Terminal
from pidice.dialogue.inputs import Button, Edge, Key, KeyPress
from pidice.errors import PidiceError
from pidice.settings import Timings

TAP = 0.15  # seconds
_MARGIN = 0.3  # how far past its threshold a hold goes
_QUIT = ("q", "Q", "\x03", "\x04")
_STICK = "x"
# One key may send several characters: F4 ends in an S, and Alt sends Escape before its key.
_ONE_KEY = re.compile(r"\x1b(?:\[\[?[0-?]*[ -/]*[@-~]|O.|[^\x1b])|.", re.DOTALL)
_UP, _DOWN, _RIGHT, _LEFT = ((f"\x1b[{letter}", f"\x1bO{letter}") for letter in "ABCD")
_PAGE_UP, _PAGE_DOWN = "\x1b[5~", "\x1b[6~"
_PAD_KEYS: dict[str, Key | int] = {
    **{str(digit): digit for digit in range(10)},
    **dict.fromkeys(("+", *_RIGHT, *_DOWN), Key.NEXT),
    **dict.fromkeys(("-", *_LEFT, *_UP), Key.PREVIOUS),
    **dict.fromkeys("\x7f\b\x1b.,", Key.BACK),  # Backspace sends either of the first two
    **dict.fromkeys("*r", Key.REPEAT),
    **dict.fromkeys("/m", Key.MENU),
}


def hold_for(key: str, timings: Timings) -> tuple[Button, float] | None:
    """Which button a key holds down, and for how many seconds."""
    tap = max(TAP, 2 * timings.contact_bounce)
    match {_PAGE_DOWN: " ", _PAGE_UP: "s"}.get(key, key):
        case "\n" | "\r":
            return Button.PAD, tap
        case " ":
            return Button.BIG, tap
        case "R":
            halfway = (timings.hold_to_repeat + timings.hold_for_menu) / 2
            return Button.BIG, min(timings.hold_to_repeat + _MARGIN, halfway)
        case "M":
            return Button.BIG, timings.hold_for_menu + _MARGIN
        case "s":
            return Button.SMALL, tap
        case "S":
            return Button.SMALL, timings.small_hold + _MARGIN
        case "a":
            return Button.SWITCH, tap
    return None


class Keys:
    def __init__(
        self,
        post: Post,
        timings: Callable[[], Timings],
        terminal: Terminal,
        quit: Callable[[], None],
        source: TextIO | None = None,
    ) -> None:
        self._post = post
        self._timings = timings
        self._terminal = terminal
        self._quit = quit
        self._releases: dict[Button, float | None] = {}  # what is down, until when; None: stuck
        self._closed = False
        self._tty = (source or sys.stdin).fileno()
        self._modes = _read_single_keys(self._tty)
        self._stop_signal, self._stop = os.pipe()
        self._reader = threading.Thread(target=self._read, name="keys", daemon=True)
        self._reader.start()

    def light(self, lit: bool) -> None:
        self._terminal.light(lit)

    def is_alive(self) -> bool:
        return self._reader.is_alive()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        os.close(self._stop)
        self._reader.join(timeout=5)
        os.close(self._stop_signal)
        with suppress(termios.error):  # the terminal may have gone
            termios.tcflush(self._tty, termios.TCIFLUSH)  # the shell must not get our keys
            termios.tcsetattr(self._tty, termios.TCSANOW, self._modes)

    def _read(self) -> None:
        sources = [self._tty, self._stop_signal]
        while True:
            ready, _, _ = select.select(sources, [], [], self._until_next_release())
            if self._stop_signal in ready:
                return
            self._release_what_is_due()
            for key in self._typed() if ready else ():
                if key in _QUIT:
                    sources = [self._stop_signal]  # stay alive until closed: this is no fault
                    self._quit()
                    break
                self._press(key)

    def _typed(self) -> list[str]:
        try:
            typed = os.read(self._tty, 1024)
        except OSError:
            typed = b""
        return _ONE_KEY.findall(typed.decode("latin-1") or _QUIT[0])

    def _press(self, key: str) -> None:
        if key == _STICK:
            if Button.BIG in self._releases and self._releases[Button.BIG] is None:
                self._release(Button.BIG)
            else:
                self._push(Button.BIG, None)
        elif key in _PAD_KEYS:
            self._post(KeyPress(_PAD_KEYS[key]))
        elif hold := hold_for(key, self._timings()):
            button, seconds = hold
            if button not in self._releases:
                self._push(button, time.monotonic() + seconds)

    def _push(self, button: Button, until: float | None) -> None:
        if button not in self._releases:
            self._post(Edge(button, down=True))
        self._releases[button] = until

    def _release(self, button: Button) -> None:
        del self._releases[button]
        self._post(Edge(button, down=False))

    def _release_what_is_due(self) -> None:
        for button, until in list(self._releases.items()):
            if until is not None and until <= time.monotonic():
                self._release(button)

    def _until_next_release(self) -> float | None:
        times = [until for until in self._releases.values() if until is not None]
        return max(0, min(times) - time.monotonic()) if times else None


def _read_single_keys(tty: int) -> list[int | list[bytes | int]]:
    """Turn off echo, line editing and the signal keys. Returns the modes to restore."""
    try:
        before, modes = termios.tcgetattr(tty), termios.tcgetattr(tty)
    except termios.error as error:
        raise PidiceError("Keys can only be read from a terminal.") from error
    modes[0] &= ~termios.IXON  # Ctrl-S lies too near S, and would freeze the picture
    modes[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
    modes[6][termios.VMIN], modes[6][termios.VTIME] = 1, 0
    termios.tcsetattr(tty, termios.TCSANOW, modes)
    return before
