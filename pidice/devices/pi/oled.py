"""The OLED as a `Panel`. A thread draws the newest screen, and reconnects after a loose wire."""

import logging
import threading
import time
from typing import TYPE_CHECKING

from pidice.devices.ports import Post
from pidice.dialogue.inputs import Notice, Trouble
from pidice.engine.screens import DarkScreen, Screen
from pidice.errors import PidiceError
from pidice.settings import Display

if TYPE_CHECKING:
    from pidice.devices.pi.oled_link import Link

log = logging.getLogger(__name__)

HUNG_AFTER = 30.0  # seconds; sending one picture takes about 0.1 s


class Oled:
    def __init__(self, post: Post, settings: Display, refresh_every: float = 2.0) -> None:
        """While the box is awake, the picture is sent again every `refresh_every` seconds."""
        self._post = post
        self._settings = settings
        self._refresh_every = refresh_every
        self._wanted: Screen | None = None
        self._shown: Screen | None = None
        self.is_missing = False
        self._closing = False
        self._busy_since: float | None = None
        self._wake = threading.Event()
        self._worker = threading.Thread(target=self._work, name="oled", daemon=True)
        self._worker.start()

    def show(self, screen: Screen) -> None:
        self._wanted = screen
        self._wake.set()

    def adjust(self, settings: Display) -> None:
        """Draw the screen again with these settings, and use them from now on."""
        self._settings = settings
        self._wake.set()

    def is_alive(self) -> bool:
        since = self._busy_since
        return self._worker.is_alive() and (since is None or time.monotonic() - since < HUNG_AFTER)

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        self._worker.join(timeout=5)

    def _work(self) -> None:
        # Imported here, so that luma and Pillow do not delay the first words.
        from pidice.devices.pi.oled_link import Link

        link = Link(self._settings)
        try:
            while not self._closing:
                screen = self._wanted
                self._busy_since = time.monotonic()
                self._update(link, screen)
                self._busy_since = None
                self._wake.wait(None if isinstance(screen, DarkScreen) else self._refresh_every)
                self._wake.clear()
        finally:
            link.close()

    def _update(self, link: "Link", screen: Screen | None) -> None:
        try:
            if link.settings != self._settings:
                link.disconnect()
                link.settings = self._settings
            if link.address is None:
                link.connect()
                self._shown = None
            if screen is None or screen == self._shown:
                link.refresh()
            else:
                self._shown = screen
                self._draw(link, screen)
        except PidiceError as error:
            if not self.is_missing:
                self._post(Notice(Trouble.NO_DISPLAY, str(error)))
            self.is_missing = True
        except Exception as error:
            log.exception("Could not draw %r", screen)
            self._post(Notice(Trouble.SLIP, f"Could not draw the screen: {error!r}"))
        else:
            if self.is_missing:
                self._post(Notice(Trouble.DISPLAY_BACK, "The display answers again."))
            self.is_missing = False

    @staticmethod
    def _draw(link: "Link", screen: Screen) -> None:
        from pidice.screens import draw

        if isinstance(screen, DarkScreen):
            link.hide()
            return
        try:
            image = draw(screen)
        except Exception:
            link.hide()  # if the last move stayed on the screen, it would be taken for this one
            raise
        link.display(image)
