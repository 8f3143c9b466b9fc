"""The app's one queue. Any thread, or a signal handler, may post to it."""

import math
import queue
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pidice.dialogue.inputs import Button, Edge, Input, Key, KeyPress, Tick


@dataclass(frozen=True)
class FilesChanged:
    """Settings or boards were saved from a browser."""

    new_game: bool = False


@dataclass(frozen=True)
class Errand:
    """A function that a page needs run on the loop's thread. It must not raise."""

    do: Callable[[Any], None]  # it is given the `App`


@dataclass(frozen=True)
class Quit:
    """Ends the loop."""


@dataclass(frozen=True)
class TimedPress:
    """A browser's report on a press. The first starts the press, and the last has `released`."""

    button: Button
    held: float = 0  # seconds that the button has been down
    released: bool = False
    pause: float = 0  # seconds from the previous release or key to the start of this press


@dataclass(frozen=True)
class TimedKey:
    """A key of the number pad, from a browser."""

    key: Key | int
    pause: float = 0  # seconds since the previous release or key


Report = TimedPress | TimedKey
Message = Input | FilesChanged | Errand | Quit


class Inbox:
    """Holds messages for the loop, each with the time at which it happened.

    The inbox also keeps the app's clock. While a button is down in a browser, that clock moves
    only as far as the browser reports, so a slow network cannot turn a tap into a hold.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._real_clock = clock
        self._queue: queue.SimpleQueue[tuple[Message | Report, float]] = queue.SimpleQueue()
        # Only the loop's thread uses the rest.
        self._offset = 0.0  # the app's clock minus the real one
        self._stopped_at: float | None = None  # the app's time, while a browser times a press
        self._pressed_at = self._released_at = -math.inf

    def clock(self) -> float:
        return self._app_time(self._real_clock())

    def post(self, message: Message | Report) -> None:
        # The time is taken here, so that a slow disk cannot turn a press into a hold.
        self._queue.put((message, self._real_clock()))

    def stop(self) -> None:
        self.post(Quit())

    def take(self, timeout: float | None) -> tuple[Message, float] | None:
        """Returns the next message and its time, or None if `timeout` passes on the app's clock."""
        if timeout is not None and timeout > 0 and self._stopped_at is not None:
            timeout = None
        try:
            message, posted = self._queue.get(timeout=timeout and max(timeout, 0))
        except queue.Empty:
            return None
        if isinstance(message, TimedPress):
            return self._follow_press(message, posted)
        if isinstance(message, TimedKey):
            return KeyPress(message.key), self._time_of_key(message, posted)
        return message, self._app_time(posted)

    def _app_time(self, real: float) -> float:
        return real + self._offset if self._stopped_at is None else self._stopped_at

    def _time_of_key(self, key: TimedKey, posted: float) -> float:
        """Keys that were held up get their real spacing back, or they would look like mashing."""
        if self._stopped_at is not None:
            return self._stopped_at
        now = max(self._app_time(posted), self._released_at + key.pause)
        self._released_at, self._offset = now, now - posted
        return now

    def _follow_press(self, press: TimedPress, posted: float) -> tuple[Input, float]:
        edge = Edge(press.button, not press.released, steady=True)
        if self._stopped_at is None:
            # Presses that were held up arrive together, and get their real spacing back.
            now = max(self._app_time(posted), self._released_at + press.pause)
            self._pressed_at = self._stopped_at = now
            return edge, now
        now = max(self._stopped_at, self._pressed_at + press.held)
        if not press.released:
            self._stopped_at = now
            return Tick(), now
        self._stopped_at, self._released_at, self._offset = None, now, now - posted
        return edge, now
