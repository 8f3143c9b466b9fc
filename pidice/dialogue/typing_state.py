"""What has been typed on the number pad, and whether someone is only mashing it."""

import math
from dataclasses import dataclass, replace

from pidice.dialogue.inputs import Button

_PALM = (3, 0.12)  # so many different keys within so many seconds
_RUN = (8, 0.7)  # so many keys in a row, each another than the last, with at most this gap
CALM_AFTER = 1.5  # seconds without a key, after which mashing is over


@dataclass(frozen=True)
class Typing:
    digits: str = ""
    is_entered: bool = False  # the digits are complete, and count unless another key follows
    is_mashing: bool = False
    run: tuple[tuple[float, object], ...] = ()  # the latest keys in quick succession, with times

    @property
    def last_at(self) -> float:
        return self.run[-1][0] if self.run else -math.inf

    def with_key(self, key: object, now: float) -> "Typing":
        gap = now - self.last_at
        run = self.run if gap <= _RUN[1] else ()
        if run and run[-1][1] == key:  # stepping through a list, or the key for 00
            run = run[:-1]
        run = (*run, (now, key))[-_RUN[0] :]
        is_palm = len(run) >= _PALM[0] and now - run[-_PALM[0]][0] <= _PALM[1]
        goes_on = self.is_mashing and gap < CALM_AFTER
        # A throw needs no Enter, but one Enter after its last digit does no harm.
        ends_number = key is Button.PAD and self.run and isinstance(self.run[-1][1], int)
        if is_palm or goes_on or len(run) == _RUN[0] or (self.is_entered and not ends_number):
            return Typing(is_mashing=True, run=run)
        return Typing(self.digits, run=run)

    def cleared(self) -> "Typing":
        return replace(self, digits="", is_entered=False)
