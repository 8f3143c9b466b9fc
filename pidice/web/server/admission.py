"""Which phones may use the pages, and for how long."""

import secrets
import threading
import time
from collections.abc import Callable

DIGITS = 6
GUESSES = 5  # for each code, counted over all visitors together
EXTENSIONS = 10


class Admission:
    """A visitor exchanges the code that the box says for a session, which lasts a limited time.

    `changed` is called, on any thread, when a guess may have used up the code.
    """

    cookie = "pidice"  # the name of the cookie that holds a session

    def __init__(
        self, changed: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._changed, self._clock = changed, clock
        self._lock = threading.Lock()
        self._code = ""
        self._sessions: list[str] = []
        self._guesses = self._extensions = 0
        self._time_limit = self._code_expires = self._sessions_expire = 0.0

    def open(self, seconds: float) -> str:
        """Returns a new code, which replaces the previous one. Existing sessions go on."""
        with self._lock:
            self._code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
            self._guesses, self._extensions, self._time_limit = GUESSES, EXTENSIONS, seconds
            self._code_expires = self._sessions_expire = self._clock() + seconds
            return self._code

    def enter(self, guess: str) -> str | None:
        """Returns a new session if the guess is right. A code works only once."""
        session = None
        with self._lock:
            if self.code_seconds_left:
                self._guesses -= 1
                if _same(guess, self._code):
                    self._sessions.append(session := secrets.token_urlsafe())
                    self._guesses = 0
        self._changed()
        return session

    def admits(self, session: str) -> bool:
        return bool(self.seconds_left) and any(_same(session, known) for known in self._sessions)

    def renew(self) -> None:
        """Gives the sessions their whole time again. An unused code gets no more time."""
        with self._lock:
            if self.seconds_left:
                self._sessions_expire = self._clock() + self._time_limit

    def extend(self) -> None:
        """Renews the sessions because the owner asks for it, which works only so many times."""
        if self.can_extend:
            self._extensions -= 1
            self.renew()

    @property
    def can_extend(self) -> bool:
        return self._extensions > 0

    @property
    def code_seconds_left(self) -> float:
        """How long the code still works. It is 0 once the code or its guesses are used up."""
        return max(self._code_expires - self._clock(), 0) if self._guesses else 0

    @property
    def seconds_left(self) -> float:
        """How long the port must stay open, for the sessions or for the code."""
        if self._sessions:
            return max(self._sessions_expire - self._clock(), 0)
        return self.code_seconds_left


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
