"""The browser as a set of devices: buttons, LED, screen and speaker.

The app's thread only leaves news here, and the pages come for it. So no page, however slow, is
ever waited for. Any tab can press; the one that was used last plays the sound.
"""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from pidice.app.inbox import TimedPress
from pidice.devices.sound.clips import Clips
from pidice.devices.sound.rehearsal import Rehearsal, Repertoire
from pidice.dialogue.display.screens import DarkScreen, Screen
from pidice.dialogue.inputs import Input, Told, Unheard
from pidice.dialogue.state import State
from pidice.narration.script import Script, Sentence, Sound
from pidice.settings import Voice

WAIT = 1.5  # seconds that a page waits for news before it must ask again
LEASE = 5.0  # a tab that has not asked for this long has gone
MOST_WAITING = 4
KEPT = 20  # speeches, for the captions


@dataclass(frozen=True)
class Speech:
    number: int
    ticket: int
    script: Script

    def is_in(self, language: str) -> bool:
        return any(isinstance(part, Sentence) and part.language == language for part in self.script)


@dataclass(frozen=True)
class News:
    run: str  # tells a page that the box has been restarted
    version: int = 0
    state: State | None = None
    screen: Screen = DarkScreen()
    lit: bool = False
    voice: Voice = Voice()
    said: tuple[Speech, ...] = ()
    speaking: bool = False  # the last speech has not been cut off
    sound: Sound | None = None
    sounds: int = 0  # counts them, so that two ticks in a row are both heard


@dataclass(frozen=True)
class _Press:
    tab: str
    number: int
    report: TimedPress  # the latest one
    reported_at: float


class Browser:
    def __init__(
        self,
        post: Callable[[Input | TimedPress], None],
        clips: Clips,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._post, self._clock = post, clock
        self.news = self._coming = News(secrets.token_hex(4))
        self.listener: str | None = None  # the tab that plays the sound
        self._changed = threading.Condition()
        self._room = threading.Semaphore(MOST_WAITING)
        self._unanswered: Speech | None = None
        self._press: _Press | None = None  # the latest press, from any tab
        self._press_numbers: dict[str, int] = {}  # the number of each tab's latest press
        self._seen: dict[str, float] = {}
        self._given: dict[str, int] = {}  # the version of the news that each tab got last
        self._closed = threading.Event()
        self._rehearsal = Rehearsal(clips, Voice(), lambda: self._unanswered is not None)
        jobs = {"tabs": self._watch_tabs, "rehearsal": self._rehearsal.run}
        self._threads = [threading.Thread(target=jobs[n], name=n, daemon=True) for n in jobs]
        for thread in self._threads:
            thread.start()

    # For the app.

    def light(self, lit: bool) -> None:
        self._coming = replace(self._coming, lit=lit)

    def show(self, screen: Screen) -> None:
        self._coming = replace(self._coming, screen=screen)

    def say(self, ticket: int, script: Script) -> None:
        said = self._coming.said
        speech = Speech(said[-1].number + 1 if said else 1, ticket, script)
        self._coming = replace(self._coming, said=(*said, speech)[-KEPT:], speaking=True)
        with self._changed:
            self._unanswered = speech
            if self.listener is None:
                self._give_up()

    def hush(self) -> None:
        self._coming = replace(self._coming, speaking=False)
        with self._changed:
            self._unanswered = None

    def play(self, sound: Sound | None) -> None:
        self._coming = replace(self._coming, sound=sound, sounds=self._coming.sounds + 1)

    def tune(self, voice: Voice) -> None:
        self._coming = replace(self._coming, voice=voice)
        self._rehearsal.tune(voice)

    def rehearse(self, repertoire: Repertoire) -> None:
        self._rehearsal.begin(repertoire)

    def set_awake(self, awake: bool) -> None:
        """A browser looks after its own stream."""

    def watch(self, state: State) -> None:
        """The last call of each step, so a page never sees half of one."""
        said, language = self._coming.said, state.table.narrator.language
        said = (*(speech for speech in said[:-1] if speech.is_in(language)), *said[-1:])
        self._coming = replace(self._coming, said=said, state=state)
        with self._changed:
            self._publish(self._coming)

    def is_alive(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    def say_goodbye(self) -> None:
        """Gives the open pages a moment to learn that the box was switched off, and not lost."""
        with self._changed:
            last = self.news
            if last.state and last.state.off:
                self._changed.wait_for(
                    lambda: all(version >= last.version for version in self._given.values()), LEASE
                )

    def close(self) -> None:
        self._closed.set()
        self._rehearsal.close()
        with self._changed:
            self._changed.notify_all()
        for thread in self._threads:
            thread.join(timeout=2)

    # For the pages.

    def wait(self, tab: str, seen: int) -> News:
        """Returns at once when too many are waiting, which leaves threads for the button."""
        with self._changed:
            self._seen[tab] = self._clock()
            if self._room.acquire(blocking=False):
                self._changed.wait_for(
                    lambda: self.news.version != seen or self._closed.is_set(), WAIT
                )
                self._room.release()
            if tab in self._seen:
                self._given[tab] = self.news.version
                self._changed.notify_all()
            return self.news

    def press(self, tab: str, number: int, report: TimedPress) -> None:
        """Passes on a report about a tab's press. Reports may be lost, repeated or out of order.

        Each tab numbers its presses. While one tab holds a button, other tabs cannot press.
        """
        with self._changed:
            self._seen[tab] = now = self._clock()
            last = self._press
            if number > self._press_numbers.get(tab, 0):
                self._press_numbers[tab] = number
                same_tab = last is not None and last.tab == tab
                if last and not (same_tab or last.report.released):
                    return
                self._release()
                self._post(TimedPress(report.button, pause=report.pause if same_tab else 0))
            elif not last or last.report.released or (last.tab, last.number) != (tab, number):
                return
            else:
                report = replace(report, button=last.report.button)
            self._press = _Press(tab, number, report, now)
            self._post(report)

    def listen(self, tab: str, listening: bool) -> None:
        with self._changed:
            self._seen[tab] = self._clock()
            if listening != (self.listener == tab):
                self.listener = tab if listening else None
                self._give_up()
                self._publish(self.news)

    def answer(self, tab: str, number: int, heard: bool) -> None:
        with self._changed:
            speech = self._unanswered
            if speech and speech.number == number and tab == self.listener:
                self._unanswered = None
                self._post((Told if heard else Unheard)(speech.ticket))

    def leave(self, tab: str) -> None:
        with self._changed:
            if self._press and self._press.tab == tab:
                self._release()
            self.listen(tab, False)
            self._seen.pop(tab, None)
            self._given.pop(tab, None)
            self._changed.notify_all()

    def _release(self) -> None:
        """Ends a press whose release has not arrived. It lasted as long as was last reported."""
        if self._press and not self._press.report.released:
            self._press = replace(self._press, report=replace(self._press.report, released=True))
            self._post(self._press.report)

    def _publish(self, news: News) -> None:
        self.news = replace(news, version=self.news.version + 1)
        self._changed.notify_all()

    def _give_up(self) -> None:
        if self._unanswered:
            self._post(Unheard(self._unanswered.ticket))
            self._unanswered = None

    def _watch_tabs(self) -> None:
        while not self._closed.wait(0.25):
            with self._changed:
                if self._press and self._clock() - self._press.reported_at > LEASE:
                    self._release()
                for tab in [tab for tab, at in self._seen.items() if self._clock() - at > LEASE]:
                    self.leave(tab)
