"""Opens the box's own Wi-Fi. The service has no privileges, so it asks pidice-hotspot.sh."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pidice.errors import PidiceError

ANSWER = Path("/run/pidice-hotspot/network")


class HotspotError(PidiceError):
    pass


class Wifi(NamedTuple):
    name: str
    password: str
    address: str  # the box's IP address on this Wi-Fi


@dataclass(frozen=True)
class Hotspot:
    """Talks through two files with the script that runs as root.

    The script keeps the Wi-Fi open while `request` exists. For as long as the Wi-Fi is open,
    `answer` holds its name, its password and the box's address.
    """

    request: Path
    answer: Path = ANSWER
    patience: float = 60.0  # seconds to wait, which is longer than the script tries

    @contextmanager
    def opened(self, stopping: threading.Event) -> Iterator[Wifi]:
        """Opening and closing each take some seconds. Setting `stopping` ends the wait."""
        try:
            yield self._open(stopping)
        finally:
            self.request.unlink(missing_ok=True)
            self._wait(self._is_closed, stopping)

    def _open(self, stopping: threading.Event) -> Wifi:
        if not self._wait(self._is_closed, stopping):
            raise HotspotError("The last Wi-Fi has not closed.")
        self.request.touch()
        if not self._wait(lambda: self.answer.exists() or not self.request.exists(), stopping):
            raise HotspotError("Nobody opened the Wi-Fi. Is pidice-hotspot.path running?")
        try:
            return Wifi(*self.answer.read_text().split())
        except FileNotFoundError:
            raise HotspotError("The Wi-Fi failed. See `journalctl -u pidice-hotspot`.") from None

    def _is_closed(self) -> bool:
        return not self.answer.exists()

    def _wait(self, condition: Callable[[], bool], stopping: threading.Event) -> bool:
        deadline = time.monotonic() + self.patience
        while not condition():
            if stopping.wait(0.1) or time.monotonic() > deadline:
                return False
        return True
