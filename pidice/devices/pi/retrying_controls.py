"""Keeps trying to open the buttons. At boot, the GPIO chip or access to it can come late."""

import threading
from collections.abc import Callable, Mapping

from pidice.devices.pi.gpio import GpioControls
from pidice.devices.ports import Post
from pidice.dialogue.inputs import Notice, Trouble
from pidice.errors import PidiceError


class RetryingControls:
    def __init__(self, post: Post, connect: Callable[[], GpioControls], every: float = 3.0) -> None:
        self._connect, self._every = connect, every
        self._controls: GpioControls | None = None
        self._lit = False
        self._cause = ""
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._retry, name="buttons", daemon=True)
        try:
            self._controls = connect()
        except PidiceError as error:
            self._cause = str(error)
            post(Notice(Trouble.NO_BUTTON, self._cause))
            self._thread.start()

    @property
    def faults(self) -> Mapping[str, str]:
        """What could not be opened, and why, by its name in `Pins`."""
        return self._controls.faults if self._controls else {"button": self._cause}

    def _retry(self) -> None:
        while self._controls is None and not self._closed.wait(self._every):
            try:
                self._controls = self._connect()
            except PidiceError:
                continue
            self._controls.light(self._lit)

    def light(self, lit: bool) -> None:
        self._lit = lit
        if self._controls:
            self._controls.light(lit)

    def is_alive(self) -> bool:
        return self._thread.is_alive() or bool(self._controls and self._controls.is_alive())

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()
        if self._controls:
            self._controls.close()
