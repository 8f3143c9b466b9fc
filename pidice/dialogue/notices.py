"""Faults that wait to be told. A loose wire must not fill the evening with announcements."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pidice.dialogue.inputs import Notice, Trouble

_SAID_AT_MOST_EVERY = 60.0
# These answer a menu item, so they are told every time.
_ANSWERS = (Trouble.NO_NETWORK, Trouble.NO_WIFI, Trouble.NO_PAGE, Trouble.NO_POWER_OFF)
_ENDS = {
    Trouble.DISPLAY_BACK: Trouble.NO_DISPLAY,
    Trouble.SOUND_BACK: Trouble.NO_SOUND,
    Trouble.VOICE_BACK: Trouble.NO_VOICE,
    Trouble.SAVING_AGAIN: Trouble.NOT_SAVING,
}
_OPPOSITES = {**_ENDS, **{start: end for end, start in _ENDS.items()}}


@dataclass(frozen=True)
class Notices:
    waiting: tuple[Notice, ...] = ()
    told: Mapping[Notice, float] = field(default_factory=dict)  # when each was last told

    def adding(self, notice: Notice, now: float) -> "Notices":
        notice = replace(notice, detail="")
        waiting = [other for other in self.waiting if other != notice]
        opposite = [other for other in waiting if other.trouble is _OPPOSITES.get(notice.trouble)]
        if opposite:
            waiting.remove(opposite[0])  # the fault was over before anyone had been told of it
        # A fault and its end are delayed and never dropped, or the last news would be wrong.
        elif notice.trouble in _OPPOSITES or self._due(notice) <= now:
            waiting.append(notice)
        return replace(self, waiting=tuple(waiting))

    @property
    def next_due(self) -> float | None:
        return min(map(self._due, self.waiting), default=None)

    def taking(self, now: float) -> tuple["Notices", list[Notice]]:
        """Returns the notices that remain, and those that are due to be told now."""
        due = [notice for notice in self.waiting if self._due(notice) <= now]
        rest = tuple(notice for notice in self.waiting if notice not in due)
        return Notices(rest, {**self.told, **dict.fromkeys(due, now)}), due

    def _due(self, notice: Notice) -> float:
        told = -math.inf if notice.trouble in _ANSWERS else self.told.get(notice, -math.inf)
        return told + _SAID_AT_MOST_EVERY
