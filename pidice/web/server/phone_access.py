"""Set-up from a phone: opens the pages for a while, on the home network or the box's own Wi-Fi."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from pidice.app.inbox import Message
from pidice.devices.pi.hotspot import Hotspot, HotspotError, Wifi
from pidice.dialogue.inputs import (
    Notice,
    PhoneClosed,
    PhoneOpened,
    Trouble,
    WifiOpened,
    WifiOpening,
)
from pidice.errors import PidiceError
from pidice.storage.home import Home
from pidice.web.server import network
from pidice.web.server.admission import Admission
from pidice.web.server.first_visit import FirstVisit

if TYPE_CHECKING:
    from pidice.web.table.browser import Browser

log = logging.getLogger(__name__)

_CLOSING_DELAY = 0.5  # seconds in which a phone can still learn that its last guess failed
_POLL_INTERVAL = 0.25  # seconds between checks for a phone on the box's own Wi-Fi


class PhonePage:
    """Opens the port when the menu asks for it, and closes it when the time is up.

    All the work is done on a separate thread, which ends when the port closes.
    """

    def __init__(
        self,
        home: Home,
        post: Callable[[Message], None],
        browser: "Browser | None" = None,
        find_address: Callable[[], str | None] | None = None,
        port: int | None = None,
        hotspot: Hotspot | None = None,
    ) -> None:
        self._home, self._post, self._browser, self._port = home, post, browser, port
        self._find_address = find_address or network.home_address
        self._hotspot = hotspot
        # A number asks to open the page for that many seconds. None only wakes the thread.
        self._requests: SimpleQueue[float | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()

    def open(self, seconds: float) -> None:
        with self._lock:
            self._requests.put(seconds)
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="phone", daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._requests.put(None)
        if thread := self._thread:
            thread.join()

    def _run(self) -> None:
        while seconds := self._next_request():
            try:
                if address := self._find_address():
                    self._serve(address, seconds)
                elif self._hotspot:
                    self._serve_own_wifi(self._hotspot, seconds)
                else:
                    self._post(Notice(Trouble.NO_NETWORK))
            except Exception as error:
                if not isinstance(error, PidiceError):
                    log.exception("The page for the phone failed.")
                self._post(PhoneClosed())
                trouble = Trouble.NO_WIFI if isinstance(error, HotspotError) else Trouble.NO_PAGE
                self._post(Notice(trouble, str(error)))

    def _next_request(self) -> float | None:
        with self._lock:
            while not (self._closed.is_set() or self._requests.empty()):
                if seconds := self._requests.get():
                    return seconds
            self._thread = None
            return None

    def _serve_own_wifi(self, hotspot: Hotspot, seconds: float) -> None:
        self._post(WifiOpening())
        with hotspot.opened(self._closed) as wifi:
            if self._wait_for_phone(wifi, seconds):
                with closing(FirstVisit(wifi, self._post)) as visit:
                    self._serve(wifi.address, seconds, visit)
            else:
                self._post(PhoneClosed())

    def _wait_for_phone(self, wifi: Wifi, seconds: float | None) -> bool:
        until = math.inf
        while not self._closed.is_set() and time.monotonic() < until:
            if seconds:
                until = time.monotonic() + seconds
                self._post(WifiOpened(wifi.name, wifi.password))
            if network.has_given_address(wifi.address):
                return True
            seconds = self._wait_for_request(_POLL_INTERVAL)
        return False

    def _wait_for_request(self, seconds: float) -> float | None:
        try:
            return self._requests.get(timeout=seconds)
        except Empty:
            return None

    def _serve(self, address: str, seconds: float, visit: FirstVisit | None = None) -> None:
        # These are slow to import, so they are imported here and not on the app's thread.
        from pidice.web.box_files import BoxFiles
        from pidice.web.server.http_server import HttpServer
        from pidice.web.server.site import site

        admission = Admission(changed=lambda: self._requests.put(None))
        with ExitStack() as stack:
            box = stack.enter_context(closing(BoxFiles(self._home, self._post)))
            pages = site(box, [address], self._browser, admission)
            server = HttpServer(visit.watching(pages) if visit else pages, address, self._port)
            stack.callback(server.close)
            # This closes first, so that no request is left waiting for a child process.
            stack.callback(box.close)
            self._stay_open(admission, address, server.port, seconds, visit)

    def _stay_open(
        self,
        admission: Admission,
        address: str,
        port: int,
        seconds: float | None,
        visit: FirstVisit | None,
    ) -> None:
        """Gives out codes and keeps the box's screen up to date, until the time is up."""
        on_screen = False
        while not self._closed.is_set():
            if seconds:
                code, on_screen = admission.open(seconds), True
                site = f"{address}:{port}"
                page = PhoneOpened(site, code, f"http://{site}/#{code}")
                if visit:
                    visit.announce(page)
                else:
                    self._post(page)
            elif on_screen and not admission.code_seconds_left:
                on_screen = False
                self._post(PhoneClosed())
            if not (left := admission.seconds_left):
                time.sleep(_CLOSING_DELAY)
                break
            seconds = self._wait_for_request(admission.code_seconds_left or left)
            # Start over if the box has changed networks, or if the phone may have lost its Wi-Fi.
            if seconds and (visit or address != self._find_address()):
                self._requests.put(seconds)
                break
        if on_screen:
            self._post(PhoneClosed())
