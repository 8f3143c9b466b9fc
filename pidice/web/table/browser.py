"""The browser as a set of devices: buttons, LED, screen and speaker.

The app's thread stores what there is to show and say as `News`, and the open tabs fetch it. So the
app never waits for a slow page. Any tab can press, and the one that was used last plays the sound.
"""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from pidice.app.inbox import Report, TimedKey, TimedPress
from pidice.devices.sound.clips import Clips
from pidice.devices.sound.rehearsal import Rehearsal, Repertoire
from pidice.dialogue.inputs import Input, Tapped, Told, Unheard
from pidice.dialogue.state import State
from pidice.engine.screens import DarkScreen, Screen
from pidice.narration.script import Script, Sentence, Sound
from pidice.settings import Voice

LONGEST_WAIT = 1.5  # seconds that a page waits for news before it must ask again
TAB_TIMEOUT = 5.0  # seconds of silence after which a tab counts as closed
MOST_WAITING = 4  # tabs that may wait for news at the same time
SPEECHES_KEPT = 20  # how many the captions show


@dataclass(frozen=True)
class Utterance:
    """One speech of the box. Pages know it by its number, and the app by its ticket."""

    number: int
    ticket: int
    script: Script

    def is_in(self, language: str) -> bool:
        return any(isinstance(part, Sentence) and part.language == language for part in self.script)


@dataclass(frozen=True)
class News:
    """Everything that a page needs, as it stands after one step of the app."""

    run: str  # a random id, by which a page notices that the box has been restarted
    version: int = 0
    state: State | None = None
    screen: Screen = DarkScreen()
    lit: bool = False
    voice: Voice = Voice()
    said: tuple[Utterance, ...] = ()
    speaking: bool = False  # the last speech has not been cut off
    sound: Sound | None = None
    sounds: int = 0  # how many have been played, so that two ticks in a row are both heard


@dataclass(frozen=True)
class _Press:
    tab: str
    number: int
    report: TimedPress  # the latest one
    reported_at: float


class Browser:
    def __init__(
        self,
        post: Callable[[Input | Report], None],
        clips: Clips,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._post, self._clock = post, clock
        self.news = self._next_news = News(secrets.token_hex(4))
        self.sound_tab: str | None = None
        self._changed = threading.Condition()
        self._waiting_places = threading.Semaphore(MOST_WAITING)
        self._unanswered: Utterance | None = None
        self._press: _Press | None = None  # the latest press, from any tab
        self._press_numbers: dict[str, int] = {}  # of each tab's latest press or key
        self._last_tab: str | None = None  # the one from which the latest press or key came
        self._last_seen: dict[str, float] = {}
        self._versions_sent: dict[str, int] = {}  # of the news, to each tab
        self._closed = threading.Event()
        self._rehearsal = Rehearsal(clips, Voice(), lambda: self._unanswered is not None)
        jobs = {"tabs": self._drop_silent_tabs, "rehearsal": self._rehearsal.run}
        self._threads = [threading.Thread(target=jobs[n], name=n, daemon=True) for n in jobs]
        for thread in self._threads:
            thread.start()

    # The app calls these, as it would call any LED, screen and speaker.

    def light(self, lit: bool) -> None:
        self._next_news = replace(self._next_news, lit=lit)

    def show(self, screen: Screen) -> None:
        self._next_news = replace(self._next_news, screen=screen)

    def say(self, ticket: int, script: Script) -> None:
        said = self._next_news.said
        speech = Utterance(said[-1].number + 1 if said else 1, ticket, script)
        self._next_news = replace(
            self._next_news, said=(*said, speech)[-SPEECHES_KEPT:], speaking=True
        )
        with self._changed:
            self._unanswered = speech
            if self.sound_tab is None:
                self._report_unheard()

    def hush(self) -> None:
        self._next_news = replace(self._next_news, speaking=False)
        with self._changed:
            self._unanswered = None

    def play(self, sound: Sound | None) -> None:
        self._next_news = replace(self._next_news, sound=sound, sounds=self._next_news.sounds + 1)

    def tune(self, voice: Voice) -> None:
        self._next_news = replace(self._next_news, voice=voice)
        self._rehearsal.tune(voice)

    def rehearse(self, repertoire: Repertoire) -> None:
        self._rehearsal.begin(repertoire)

    def set_awake(self, awake: bool) -> None:
        """Does nothing, since a browser keeps its own sound output ready."""

    def watch(self, state: State) -> None:
        """Publishes the news. The app calls this last, so a page never sees half of a step."""
        said, language = self._next_news.said, state.table.narrator.language
        said = (*(speech for speech in said[:-1] if speech.is_in(language)), *said[-1:])
        self._next_news = replace(self._next_news, said=said, state=state)
        with self._changed:
            self._publish(self._next_news)

    def is_alive(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    def say_goodbye(self) -> None:
        """Waits briefly until the open pages have learnt that the box was switched off."""
        with self._changed:
            last = self.news
            if last.state and last.state.off:
                self._changed.wait_for(
                    lambda: all(
                        version >= last.version for version in self._versions_sent.values()
                    ),
                    TAB_TIMEOUT,
                )

    def close(self) -> None:
        self._closed.set()
        self._rehearsal.close()
        with self._changed:
            self._changed.notify_all()
        for thread in self._threads:
            thread.join(timeout=2)

    # The pages' requests call these, on the server's threads.

    def wait(self, tab: str, seen: int) -> News:
        """Waits for news that is newer than version `seen`.

        If too many tabs are waiting, it returns at once, to keep threads free for presses.
        """
        with self._changed:
            self._last_seen[tab] = self._clock()
            if self._waiting_places.acquire(blocking=False):
                self._changed.wait_for(
                    lambda: self.news.version != seen or self._closed.is_set(), LONGEST_WAIT
                )
                self._waiting_places.release()
            if tab in self._last_seen:
                self._versions_sent[tab] = self.news.version
                self._changed.notify_all()
            return self.news

    def press(self, tab: str, number: int, report: TimedPress) -> None:
        """Passes on a report about a tab's press. Reports may be lost, repeated or out of order.

        Each tab numbers its presses. While one tab holds a button, other tabs cannot press.
        """
        with self._changed:
            self._last_seen[tab] = now = self._clock()
            last = self._press
            if self._is_new(tab, number):
                if self._is_held_elsewhere(tab):
                    return
                self._release()
                self._post(TimedPress(report.button, pause=self._pause_before(tab, report)))
            elif not last or last.report.released or (last.tab, last.number) != (tab, number):
                return
            else:
                report = replace(report, button=last.report.button)
            self._press = _Press(tab, number, report, now)
            self._post(report)

    def key(self, tab: str, number: int, report: TimedKey) -> None:
        """Passes on a key once, however often it is sent. Keys are numbered among the presses."""
        with self._changed:
            self._last_seen[tab] = self._clock()
            if self._is_new(tab, number) and not self._is_held_elsewhere(tab):
                self._post(replace(report, pause=self._pause_before(tab, report)))

    def choose(self, tap: Tapped) -> None:
        self._post(tap)

    def listen(self, tab: str, listening: bool) -> None:
        """Makes this tab the one that plays the sound, or stops it from being so."""
        with self._changed:
            self._last_seen[tab] = self._clock()
            if listening != (self.sound_tab == tab):
                self.sound_tab = tab if listening else None
                self._report_unheard()
                self._publish(self.news)

    def answer(self, tab: str, number: int, heard: bool) -> None:
        """Tells the app whether the tab played a speech to its end."""
        with self._changed:
            speech = self._unanswered
            if speech and speech.number == number and tab == self.sound_tab:
                self._unanswered = None
                self._post((Told if heard else Unheard)(speech.ticket))

    def leave(self, tab: str) -> None:
        with self._changed:
            if self._press and self._press.tab == tab:
                self._release()
            self.listen(tab, False)
            self._last_seen.pop(tab, None)
            self._versions_sent.pop(tab, None)
            self._changed.notify_all()

    def _is_new(self, tab: str, number: int) -> bool:
        """Whether the tab has not sent this number, or a later one, before. Notes the number."""
        latest = self._press_numbers.get(tab, 0)
        self._press_numbers[tab] = max(latest, number)
        return number > latest

    def _is_held_elsewhere(self, tab: str) -> bool:
        return bool(self._press and self._press.tab != tab and not self._press.report.released)

    def _pause_before(self, tab: str, report: Report) -> float:
        """A tab measures its pause from its own last press, which another tab's makes useless."""
        previous, self._last_tab = self._last_tab, tab
        return report.pause if tab == previous else 0

    def _release(self) -> None:
        """Ends a press whose release has not arrived. It lasted as long as was last reported."""
        if self._press and not self._press.report.released:
            self._press = replace(self._press, report=replace(self._press.report, released=True))
            self._post(self._press.report)

    def _publish(self, news: News) -> None:
        self.news = replace(news, version=self.news.version + 1)
        self._changed.notify_all()

    def _report_unheard(self) -> None:
        if self._unanswered:
            self._post(Unheard(self._unanswered.ticket))
            self._unanswered = None

    def _drop_silent_tabs(self) -> None:
        while not self._closed.wait(0.25):
            with self._changed:
                if self._press and self._clock() - self._press.reported_at > TAB_TIMEOUT:
                    self._release()
                for tab in [
                    tab for tab, at in self._last_seen.items() if self._clock() - at > TAB_TIMEOUT
                ]:
                    self.leave(tab)
