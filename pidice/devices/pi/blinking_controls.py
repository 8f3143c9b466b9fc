"""Lets the big button's light blink a code, in place of showing whether a press would roll."""

import threading
from collections.abc import Mapping

from pidice.devices.pi.retrying_controls import RetryingControls

BLINK_SECONDS = 0.4  # lit for this long, and then dark for as long
PAUSE_SECONDS = 2.0  # between one group of blinks and the next


class BlinkingControls:
    """Wraps the real controls. While there is no code to show, the game has the light."""

    def __init__(self, controls: RetryingControls) -> None:
        self._controls = controls
        self._blinks = 0
        self._game_wants_light = False
        self._is_blinking = False
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="blink code", daemon=True)
        self._thread.start()

    @property
    def faults(self) -> Mapping[str, str]:
        return self._controls.faults

    def blink(self, blinks: int) -> None:
        """Repeats a group of this many blinks. With 0, the light goes back to the game."""
        with self._changed:
            self._blinks = blinks
            self._changed.notify()

    def light(self, lit: bool) -> None:
        with self._changed:
            self._game_wants_light = lit
            if not self._is_blinking:
                self._controls.light(lit)

    def is_alive(self) -> bool:
        return self._thread.is_alive() and self._controls.is_alive()

    def close(self) -> None:
        self._closed.set()
        self.blink(0)
        self._thread.join()
        self._controls.close()

    def _run(self) -> None:
        # A group is always finished, since half of one would be read as another code.
        while blinks := self._wait_for_code():
            self._hold(lit=False, seconds=PAUSE_SECONDS)
            for _ in range(blinks):
                self._hold(lit=True, seconds=BLINK_SECONDS)
                self._hold(lit=False, seconds=BLINK_SECONDS)

    def _wait_for_code(self) -> int:
        """Returns the number of blinks in the next group, or 0 once the controls are closed."""
        with self._changed:
            if self._is_blinking and not self._blinks:
                self._is_blinking = False
                self._controls.light(self._game_wants_light)
            self._changed.wait_for(lambda: self._blinks or self._closed.is_set())
            self._is_blinking = True
            return 0 if self._closed.is_set() else self._blinks

    def _hold(self, lit: bool, seconds: float) -> None:
        self._controls.light(lit)
        self._closed.wait(seconds)
