"""Tells the box whether a phone on its own Wi-Fi has really got through to the page."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from pidice.app.inbox import Message
from pidice.devices.pi.hotspot import Wifi
from pidice.dialogue.inputs import PhoneJoined, PhoneLate, PhoneOpened, WifiOpened

LATE_AFTER = 30.0  # seconds from giving a phone its address to the advice about mobile data


class FirstVisit:
    def __init__(self, wifi: Wifi, post: Callable[[Message], None]) -> None:
        self._wifi, self._post = WifiOpened(wifi.name, wifi.password), post
        self._lock = threading.Lock()
        self._is_waiting = False
        self._timer = threading.Timer(LATE_AFTER, self._tell_late)
        self._timer.daemon = True

    def announce(self, page: PhoneOpened) -> None:
        """Tells the box of the page, and starts to wait. Call it only once."""
        with self._lock:
            self._is_waiting = True
            self._post(replace(page, wifi=self._wifi))
        self._timer.start()

    def close(self) -> None:
        self._timer.cancel()

    def watching(self, site: WSGIApplication) -> WSGIApplication:
        """Returns the same site. A request that it refuses does not count as a visit."""

        def watched(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            def start(status: str, *rest: Any) -> Any:
                if status.startswith("200"):
                    self._tell_joined()
                return start_response(status, *rest)

            return site(environ, start)

        return watched

    def _tell_joined(self) -> None:
        with self._lock:
            if self._is_waiting:
                self._is_waiting = False
                self._post(PhoneJoined())

    def _tell_late(self) -> None:
        with self._lock:
            if self._is_waiting:
                self._post(PhoneLate())
