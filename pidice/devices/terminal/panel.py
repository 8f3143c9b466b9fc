"""The box's face in a terminal: the OLED's pixels, the LED, the keys and the captions.

The picture stays at the top, and only its changed lines are written. Captions scroll beneath it
and are written once each, so that a screen reader speaks each once.
"""

import logging
import os
import textwrap
import threading
import unicodedata
from collections import deque
from contextlib import suppress
from typing import TextIO

from pidice.devices.terminal.pixels_as_text import ASCII, BRAILLE, HALF_BLOCKS, CharacterFamily
from pidice.engine.screens import DarkScreen, Screen
from pidice.screens import HEIGHT, WIDTH, draw

log = logging.getLogger(__name__)

LEGEND = "Enter press  0-9 type  +/- step  Esc back  r repeat  m menu  q quit"
_LINES_BESIDES_PICTURE = 6  # two of border, the legend and three of captions
_LOOK_EVERY = 0.25  # seconds between checks of the size; only the main thread could take SIGWINCH

_ENTER = "\x1b[?1049h\x1b[?25l"  # the alternate screen, with no cursor
_LEAVE = "\x1b[r\x1b[?25h\x1b[?1049l"
_CLEAR = "\x1b[r\x1b[H\x1b[2J"
_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def printable(text: str) -> str:
    """The text on one line, without control characters that a terminal would obey."""
    return "".join(
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) not in {"Cc", "Cs"}
        and unicodedata.bidirectional(character) not in _DIRECTION_MARKS
    )


class Terminal:
    """A `Panel` in a terminal. If the cursor cannot be moved, it writes only the captions."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._plain = not out.isatty() or os.environ.get("TERM", "dumb") in {"", "dumb", "unknown"}
        self._encoding = out.encoding or "utf-8"
        self._screen: Screen = DarkScreen()
        self._lit = False
        self._waiting: deque[str] = deque()
        self._recent: deque[str] = deque(maxlen=100)  # to write again after a resize
        self._size: tuple[int, int] | None = None
        self._painted: list[str] = []
        self._painted_for: tuple[Screen, bool] | None = None
        self._closing = False
        self._wake = threading.Event()
        self._worker = threading.Thread(target=self._work, name="terminal", daemon=True)
        self._worker.start()

    def show(self, screen: Screen) -> None:
        self._screen = screen
        self._wake.set()

    def light(self, lit: bool) -> None:
        self._lit = lit
        self._wake.set()

    def caption(self, text: str) -> None:
        self._waiting.append(printable(text))
        self._wake.set()

    def is_alive(self) -> bool:
        return self._worker.is_alive()

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._worker.join(timeout=5)

    def _work(self) -> None:
        self._write(f"{LEGEND}\n" if self._plain else _ENTER)
        try:
            while True:
                self._wake.clear()
                last_round = self._closing
                self._write(self._plain_update() if self._plain else self._update())
                if last_round:
                    return
                self._wake.wait(None if self._plain else _LOOK_EVERY)
        finally:
            self._write("" if self._plain else _LEAVE)

    def _write(self, text: str) -> None:
        if text:
            with suppress(OSError, ValueError):  # the terminal has gone; Keys will quit
                self._out.write(text.encode(self._encoding, "replace").decode(self._encoding))
                self._out.flush()

    def _new_captions(self) -> list[str]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def _plain_update(self) -> str:
        return "".join(f"{caption}\n" for caption in self._new_captions())

    def _update(self) -> str:
        captions = self._new_captions()
        self._recent.extend(captions)
        size, face = self._measure(), (self._screen, self._lit)
        columns, lines = size
        output = ""
        if size != self._size:
            head = self._head(*face, columns, lines)
            output = _CLEAR + _repaint([], head)
            output += f"\x1b[{len(head) + 1};{lines}r\x1b[{len(head) + 1};1H"  # captions' region
            captions = list(self._recent)[-lines:]
        elif face != self._painted_for:
            head = self._head(*face, columns, lines)
            if changes := _repaint(self._painted, head):
                output = _SAVE_CURSOR + changes + _RESTORE_CURSOR
        else:
            head = self._painted
        self._size, self._painted, self._painted_for = size, head, face
        for caption in captions:
            for line in textwrap.wrap(caption, max(columns - 1, 1)):
                output += f"\r\n{line}"
        return output

    def _measure(self) -> tuple[int, int]:
        try:
            columns, lines = os.get_terminal_size(self._out.fileno())
        except (OSError, ValueError):
            columns = lines = 0
        return columns or 80, lines or 24  # a serial line reports no size

    def _head(self, screen: Screen, lit: bool, columns: int, lines: int) -> list[str]:
        """The lines above the captions."""
        families = (HALF_BLOCKS, BRAILLE) if self._encoding.lower().startswith("utf") else (ASCII,)
        legend = textwrap.wrap(LEGEND, columns)
        for family in families:
            wide, tall = family.span(WIDTH, HEIGHT)
            if columns >= wide + 2 and lines >= tall + _LINES_BESIDES_PICTURE:
                return [*_framed(screen, lit, family), *legend]
        return [_lamp(lit, families[0])[:columns], *legend][: max(lines - 2, 0)]


def _lamp(lit: bool, family: CharacterFamily) -> str:
    return f"{family.lamps[lit]} LED {'on' if lit else 'off'}"


def _framed(screen: Screen, lit: bool, family: CharacterFamily) -> list[str]:
    try:
        image = draw(screen)
    except Exception:
        log.exception("Could not draw %r", screen)
        image = draw(DarkScreen())
    picture = family.lines(image)
    width = len(picture[0])
    top_left, top_right, bottom_left, bottom_right, level, upright = list(family.border)
    return [
        top_left + level * width + top_right,
        *(upright + line + upright for line in picture),
        bottom_left + f"{level} {_lamp(lit, family)} ".ljust(width, level) + bottom_right,
    ]


def _repaint(old: list[str], new: list[str]) -> str:
    return "".join(
        f"\x1b[{index + 1};1H\x1b[2K{line}"
        for index, line in enumerate(new)
        if old[index : index + 1] != [line]
    )
