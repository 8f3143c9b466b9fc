"""The box's real `Speaker`. Its methods hand their work to three threads, and do not wait."""

import logging
import threading
import time
from queue import SimpleQueue

from pidice.devices.ports import Post
from pidice.devices.sound import sounds
from pidice.devices.sound.clips import Clips, pause_after
from pidice.devices.sound.mixer import Mixer
from pidice.devices.sound.rehearsal import Rehearsal, Repertoire
from pidice.devices.sound.stream import Stream
from pidice.devices.speech.pcm import duration, silence
from pidice.devices.speech.rendering import VoiceError
from pidice.dialogue.inputs import Notice, Told, Trouble, Unheard
from pidice.narration.script import Script, Sentence, Sound
from pidice.settings import VOLUMES, SoundCard, Voice

log = logging.getLogger(__name__)

# An opener is a script's first sentence, such as "Anna rolls 5". Recent ones stay in memory, so
# they need not wait for the disk, or for a thread that the screen's drawing holds up.
MOST_OPENERS = 48
LONGEST_OPENER = 2.5  # seconds

HUNG_AFTER = 90.0  # seconds at one job; all of our own timeouts are far shorter

_NO_SCRIPT = (-1, (), 0)  # a job that only wakes the speech thread


def gain(volume: int) -> float:
    """The factor for a volume setting. Each step is three decibels."""
    return float(10 ** (-3 * (VOLUMES[-1] - volume) / 20))


class Loudspeaker:
    def __init__(self, post: Post, voice: Voice, card: SoundCard, clips: Clips) -> None:
        """Closing the speaker closes `clips` too."""
        self._post = post
        self._voice = voice
        self._awake = True
        self._scripts: SimpleQueue[tuple[int, Script, int] | None] = SimpleQueue()
        self._openers: dict[tuple[Sentence | Sound, Voice], bytes] = {}
        self._recordings_changed: dict[str, int] = {}
        self._rendering_since: float | None = None
        self._sound_fault = _FaultReporter(post, Trouble.NO_SOUND, Trouble.SOUND_BACK)
        self._voice_fault = _FaultReporter(post, Trouble.NO_VOICE, Trouble.VOICE_BACK)
        self._mixer = Mixer(lambda ticket: post(Told(ticket)))
        self.clips = clips
        self.stream = Stream(
            self._mixer, card.device, gain(voice.volume), self._sound_fault.report, self._unheard
        )
        self.rehearsal = Rehearsal(self.clips, voice, speaking=lambda: self._mixer.busy)
        jobs = {
            "speech": self._speak_scripts,
            "sound card": self.stream.run,
            "rehearsal": self.rehearsal.run,
        }
        self._threads = [
            threading.Thread(target=job, name=name, daemon=True) for name, job in jobs.items()
        ]
        for thread in self._threads:
            thread.start()
        sounds.samples(Sound.RATTLE)  # ready for the first press; the rehearsal makes the rest

    @property
    def has_no_sound(self) -> bool:
        return self._sound_fault.is_broken

    @property
    def has_no_voice(self) -> bool:
        return self._voice_fault.is_broken

    @property
    def first_word_at(self) -> float | None:
        """When speech first reached a card, on the monotonic clock, or None if it has not."""
        return self._mixer.first_speech_at

    def say(self, ticket: int, script: Script) -> None:
        number = self._mixer.begin(ticket)
        opener = self._openers.get((script[0], self._voice), b"") if script else b""
        self._mixer.add(number, opener)
        self._scripts.put((number, script, 1 if opener else 0))
        self.stream.need()

    def wait_for_first_word(self, seconds: float) -> None:
        """Waits until speech reaches the card. Only start-up uses it, since it blocks."""
        self._mixer.under_way.wait(seconds)

    def hush(self) -> None:
        self._mixer.begin(None)

    def play(self, sound: Sound | None) -> None:
        self._mixer.overlay(sounds.samples(sound) if sound else b"", loop=sound is Sound.RATTLE)
        if sound:
            self.stream.need()
        if sound is Sound.RATTLE:  # a roll is about to be told, so have the openers checked
            self._scripts.put(_NO_SCRIPT)

    def tune(self, voice: Voice) -> None:
        self._voice = voice
        self.stream.set_gain(gain(voice.volume))
        self.rehearsal.tune(voice)

    def rehearse(self, repertoire: Repertoire) -> None:
        self.rehearsal.begin(repertoire)

    def set_awake(self, awake: bool) -> None:
        if self._awake and not awake:
            self.rehearsal.again()
        self._awake = awake
        self.stream.set_awake(awake)

    def is_alive(self) -> bool:
        started = (self._rendering_since, self.stream.working_since)
        hung = any(since is not None and time.monotonic() - since > HUNG_AFTER for since in started)
        return not hung and all(thread.is_alive() for thread in self._threads)

    def close(self) -> None:
        self.hush()
        self._scripts.put(None)
        self.stream.close()
        self.rehearsal.close()
        self.clips.close()
        for thread in self._threads:
            thread.join(timeout=2)

    def _speak_scripts(self) -> None:
        self.clips.espeak.warm_up()
        while job := self._scripts.get():
            self._forget_outdated_openers()
            number, script, queued = job
            for index in range(queued, len(script)):
                if not self._mixer.wants(number):
                    break
                if index:
                    self._mixer.add(number, silence(pause_after(script[index - 1], self._voice)))
                self._queue(number, script[index])
            self._mixer.finish(number)
            if script and self._mixer.wants(number):
                self._remember_opener(script[0])

    def _forget_outdated_openers(self) -> None:
        """A recording that the owner has replaced or removed must not be played from memory."""
        changed = self.clips.recordings.change_times()
        if changed != self._recordings_changed:
            self._recordings_changed = changed
            self._openers.clear()

    def _remember_opener(self, part: Sentence | Sound) -> None:
        """Keeps a script's first sentence in memory.

        It is fetched again each time, since a better voice may have it by now.
        """
        voice = self._voice
        samples = self.clips.stored(part, voice) if isinstance(part, Sentence) else None
        if self._openers.pop((part, voice), samples) != samples:
            self._openers.clear()  # the others are likely to be out of date too
        if samples and duration(samples) < LONGEST_OPENER:
            self._openers[part, voice] = samples
            if len(self._openers) > MOST_OPENERS:
                del self._openers[next(iter(self._openers))]

    def _queue(self, number: int, part: Sentence | Sound) -> None:
        """Adds one part to the mixer. If it fails, the script is reported unheard, but plays on."""
        self._rendering_since = time.monotonic()
        try:
            self._mixer.add(number, self.clips.samples(part, self._voice))
        except Exception as error:
            if not self._mixer.wants(number):
                return
            if not isinstance(error, VoiceError):
                log.exception("Could not render %r", part)
            self._voice_fault.report(str(error) or repr(error))
            if (ticket := self._mixer.withdraw(number)) is not None:
                self._unheard(ticket)
        else:
            if isinstance(part, Sentence) and not self.clips.espeak.trouble:
                self._voice_fault.report("")
        finally:
            self._rendering_since = None

    def _unheard(self, ticket: int) -> None:
        self._post(Unheard(ticket))


class _FaultReporter:
    """Posts one notice when something breaks, and one when it works again."""

    def __init__(self, post: Post, broken: Trouble, repaired: Trouble) -> None:
        self._post, self._broken, self._repaired = post, broken, repaired
        self.is_broken = False

    def report(self, cause: str) -> None:
        """`cause` says what is wrong, or is empty if all is well."""
        if bool(cause) != self.is_broken:
            self.is_broken = bool(cause)
            self._post(Notice(self._broken, cause) if cause else Notice(self._repaired))
