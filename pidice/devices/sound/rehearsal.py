"""Renders the speech that a game can need ahead of time, while the box is silent."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from pidice.devices.sound import sounds
from pidice.devices.sound.clips import Clips
from pidice.devices.speech.preparer import Preparer
from pidice.devices.speech.rendering import VoiceError
from pidice.devices.speech.voices import NaturalVoice
from pidice.narration.script import Part, Sentence, Sound
from pidice.settings import Voice

log = logging.getLogger(__name__)

Repertoire = Callable[[], Iterable[Sentence]]

# espeak-ng renders the rest of a turn while its first sentence plays, so it needs only a few ahead.
BUILT_IN_AHEAD = 120
START_DELAY = 0.5  # seconds to wait, so that the first words of a game are not held up
_POLL_INTERVAL = 0.05


class _SupersededError(Exception):
    """The sentences or the voice have changed, so the work must begin again."""


class Rehearsal:
    """`run` is the body of a thread. The other methods only signal to it, and do not wait."""

    def __init__(self, clips: Clips, voice: Voice, speaking: Callable[[], bool]) -> None:
        self._clips = clips
        self._voice = voice
        self._speaking = speaking
        self._repertoire: Repertoire = tuple
        self._changed = threading.Event()
        self._closing = threading.Event()
        self._last_error = ""
        self.preparer: Preparer | None = None
        self.done = threading.Event()  # set when nothing is left to render

    def begin(self, repertoire: Repertoire) -> None:
        self._repertoire = repertoire
        self.again()

    def tune(self, voice: Voice) -> None:
        old, self._voice = self._voice, voice
        if (old.speed, old.natural) != (voice.speed, voice.natural):
            self.again()

    def again(self) -> None:
        """Looks for missing clips again: a voice may have been installed, or a clip damaged."""
        self._changed.set()
        self.done.clear()

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._unload()

    def run(self) -> None:
        while not self._closing.wait(START_DELAY):
            self._changed.clear()
            try:
                self._rehearse(self._repertoire, self._voice)
            except _SupersededError:
                continue  # with the model still loaded
            except Exception as error:  # whatever is not ready will be rendered when it is said
                if not self._closing.is_set() and self._last_error != str(error):
                    self._last_error = str(error)
                    expected = isinstance(error, VoiceError | OSError)
                    log.warning("Stopped preparing speech: %s", error, exc_info=not expected)
            self._unload()
            if not (self._changed.is_set() or self._closing.is_set()):
                self.done.set()
                self._changed.wait()
                self.done.clear()
        self._unload()

    def _rehearse(self, repertoire: Repertoire, voice: Voice) -> None:
        for sound in Sound:
            sounds.samples(sound)
        for sentence in islice(self._in_pauses(repertoire), BUILT_IN_AHEAD):
            try:
                self._clips.samples(sentence, voice)
            except VoiceError:
                break  # the speaker reports this, and Piper may still work
        if voice.natural and any(natural.can_render for natural in self._clips.voices.all()):
            self._prepare(repertoire)

    def _prepare(self, repertoire: Repertoire) -> None:
        voices = {natural.info.language: natural for natural in self._clips.voices.all()}
        sizes: dict[str, int] = {}
        for sentence in self._in_pauses(repertoire):
            if (natural := voices.get(sentence.language)) is None:
                continue
            for part in sentence.parts:
                if (name := natural.name_of(part)) not in sizes:
                    sizes[name] = natural.clips.size_of(name) or self._render(natural, part)
                    if natural.clips.is_filled_by(sum(sizes.values())):
                        return

    def _render(self, natural: NaturalVoice, part: Part) -> int:
        if not natural.can_render:
            return 0
        preparer = self.preparer
        if preparer is None or preparer.voice != natural:
            self._unload()
            preparer = self.preparer = Preparer(natural, hold=self._speaking)
        return preparer.prepare(part)

    def _in_pauses(self, repertoire: Repertoire) -> Iterator[Sentence]:
        """Yields the sentences one at a time, and waits while the box is speaking."""
        self._wait_for_a_pause()
        for sentence in repertoire():
            self._wait_for_a_pause()
            yield sentence

    def _wait_for_a_pause(self) -> None:
        time.sleep(0)  # hand the interpreter to a press or the sound card at once
        while not (self._changed.is_set() or self._closing.is_set()):
            if not self._speaking():
                return
            self._changed.wait(_POLL_INTERVAL)
        raise _SupersededError

    def _unload(self) -> None:
        preparer, self.preparer = self.preparer, None
        if preparer:
            preparer.close()
