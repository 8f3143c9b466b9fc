"""Who may come in from the network, and for how long."""

import secrets
import threading
import time
from collections.abc import Callable

DIGITS = 6
GUESSES = 5  # for each code, from everyone together
EXTENSIONS = 10


class Admission:
    """`changed` is called, on any thread, whenever `code` or `seconds_left` may have jumped."""

    cookie = "pidice"  # the name of the cookie that holds a session

    def __init__(
        self, changed: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._changed, self._clock = changed, clock
        self._lock = threading.Lock()
        self._sessions: list[str] = []
        self._guesses = self._extensions = 0
        self._seconds = self._until = 0.0
        self.code: str | None = None  # until it is used, or the guesses are

    def open(self, seconds: float) -> str:
        """A new code in place of the last. Whoever is in stays in."""
        with self._lock:
            self.code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
            self._guesses, self._extensions = GUESSES, EXTENSIONS
            self._seconds, self._until = seconds, self._clock() + seconds
            return self.code

    def enter(self, guess: str) -> str | None:
        """The right code is exchanged for a session."""
        session = None
        with self._lock:
            if self.code and self.seconds_left:
                self._guesses -= 1
                if _same(guess, self.code):
                    self._sessions.append(session := secrets.token_urlsafe())
                if session or not self._guesses:
                    self.code = None
        self._changed()
        return session

    def admits(self, session: str) -> bool:
        return bool(self.seconds_left) and any(_same(session, known) for known in self._sessions)

    def extend(self) -> None:
        """Someone who is in needs longer. A code that nobody has used gets no more time."""
        with self._lock:
            if self._extensions and self.seconds_left:
                self._extensions -= 1
                self._until, self.code = self._clock() + self._seconds, None
        self._changed()

    @property
    def can_extend(self) -> bool:
        return bool(self._extensions)

    @property
    def seconds_left(self) -> float:
        """None are left when nobody is in and nobody can get in."""
        return max(self._until - self._clock(), 0) if self.code or self._sessions else 0


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
