"""Mixes two channels as the sound card asks for them: the speech, and a sound effect over it."""

import audioop
import threading
import time
from array import array
from collections import deque
from collections.abc import Callable

from pidice.devices.speech.pcm import RATE, WIDTH

PERIOD = 0.02  # seconds of sound that the card takes at a time
PERIODS = 3  # periods in the card's buffer

_FADE = WIDTH * (RATE // 200)  # a cut fades over 5 ms, or it would click


class _Channel:
    def __init__(self) -> None:
        self.queue: deque[memoryview] = deque()
        self.loop = b""

    def read(self, size: int) -> bytes:
        """The next `size` bytes, or fewer if the channel runs out."""
        taken = b""
        while len(taken) < size and (self.queue or self.loop):
            clip = self.queue.popleft() if self.queue else memoryview(self.loop)
            room = size - len(taken)
            taken += clip[:room]
            if len(clip) > room:
                self.queue.appendleft(clip[room:])
        return taken

    def cut(self) -> None:
        end = array("h", self.read(_FADE))
        self.clear()
        if end:
            faded = [sample * (len(end) - n) // len(end) for n, sample in enumerate(end)]
            self.queue.append(memoryview(array("h", faded).tobytes()))

    def clear(self) -> None:
        self.queue.clear()
        self.loop = b""


class Mixer:
    """Any thread may call it.

    Each script gets a number, so that a clip which arrives late for an old script is dropped. A
    ticket is the app's own number for a script, and `on_told` gets it when the script has been
    heard.
    """

    def __init__(self, on_told: Callable[[int], None]) -> None:
        self.under_way = threading.Event()  # set once speech reaches a card, or none is found
        self.first_speech_at: float | None = None  # on the monotonic clock
        self._on_told = on_told
        self._lock = threading.Lock()
        self._speech = _Channel()
        self._overlay = _Channel()
        self._script = 0
        self._ticket: int | None = None  # of the script that has not been reported yet
        # Once a script is finished, the bytes of silence that will push its end through the card.
        self._draining: int | None = None

    @property
    def busy(self) -> bool:
        overlay = self._overlay
        return bool(self._ticket is not None or self._speech.queue or overlay.queue or overlay.loop)

    def begin(self, ticket: int | None) -> int:
        """Cuts off the current script, and returns the number of the next."""
        with self._lock:
            self._speech.cut()
            self._script += 1
            self._ticket, self._draining = ticket, None
            return self._script

    def wants(self, script: int) -> bool:
        """Whether this script is still the current one."""
        return script == self._script

    def add(self, script: int, samples: bytes) -> None:
        with self._lock:
            if script == self._script and samples:
                self._speech.queue.append(memoryview(samples))

    def finish(self, script: int) -> None:
        """Notes that all of the script's clips have been added."""
        with self._lock:
            if script == self._script:
                self._draining = WIDTH * round(PERIODS * PERIOD * RATE)

    def withdraw(self, script: int) -> int | None:
        """Plays on, but never reports the script as told. Returns its ticket if unanswered."""
        with self._lock:
            if script != self._script:
                return None
            ticket, self._ticket = self._ticket, None
            return ticket

    def abandon(self) -> int | None:
        """Drops everything because there is no card. Returns the ticket that was unanswered."""
        self.under_way.set()
        with self._lock:
            self._speech.clear()
            self._overlay.clear()
            self._script += 1
            ticket, self._ticket = self._ticket, None
            return ticket

    def overlay(self, samples: bytes, *, loop: bool = False) -> None:
        with self._lock:
            self._overlay.cut()
            if loop:
                self._overlay.loop = samples
            elif samples:
                self._overlay.queue.append(memoryview(samples))

    def read(self, frames: int) -> bytes:
        size = frames * WIDTH
        told = None
        with self._lock:
            if self._draining is not None and self._draining <= 0:
                told, self._ticket, self._draining = self._ticket, None, None
            speech, overlay = self._speech.read(size), self._overlay.read(size)
            if self._draining is not None:
                self._draining -= size - len(speech)
        if speech and self.first_speech_at is None:
            self.first_speech_at = time.monotonic()
            self.under_way.set()
        if told is not None:
            self._on_told(told)
        return audioop.add(speech.ljust(size, b"\0"), overlay.ljust(size, b"\0"), WIDTH)
