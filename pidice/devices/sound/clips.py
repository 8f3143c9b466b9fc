"""Gives the samples for any sentence or sound, from the best voice that has them."""

import contextlib
from pathlib import Path
from typing import Literal

from pidice.devices.recordings.migrations import may_be_left_out
from pidice.devices.recordings.store import Recordings
from pidice.devices.sound import sounds
from pidice.devices.speech import espeak
from pidice.devices.speech.joining import joined, stretched
from pidice.devices.speech.pcm import to_wav
from pidice.devices.speech.store import ClipStore, clip_name
from pidice.devices.speech.voices import Voices, length_at
from pidice.narration.catalogue import catalogue
from pidice.narration.script import Part, Sentence, Sound
from pidice.narration.words import Words
from pidice.settings import Voice
from pidice.storage.home import Home

CACHE_LIMIT = 64 * 2**20

PAUSE = {1: 0.45, 2: 0.35, 3: 0.25, 4: 0.18, 5: 0.12}  # seconds after a sentence, by speed
PAUSE_AFTER_SOUND = 0.08

Source = Literal["family", "natural", "built-in"]


def pause_after(said: Sentence | Sound, voice: Voice) -> float:
    return PAUSE[voice.speed] if isinstance(said, Sentence) else PAUSE_AFTER_SOUND


class Clips:
    """Any thread may call it. It knows nothing of sound cards."""

    def __init__(self, home: Home, cache: Path | None = None, family: bool = True) -> None:
        """`cache` is another folder for espeak-ng's clips. `family=False` ignores recordings."""
        self.espeak = espeak.Espeak()
        self.cache = ClipStore(cache or home.clips, CACHE_LIMIT, durable=False)
        self.voices = Voices(home.voices)
        self.recordings = Recordings(home.recordings)
        self._uses_family = family

    def samples(self, said: Sentence | Sound, voice: Voice) -> bytes:
        """The samples at full volume. Raises `VoiceError`.

        This may wait for espeak-ng to render, but never for Piper.
        """
        return sounds.samples(said) if isinstance(said, Sound) else self.speak(said, voice)[1]

    def wav(self, said: Sentence | Sound, voice: Voice) -> bytes:
        return to_wav(self.samples(said, voice))

    def speak(self, sentence: Sentence, voice: Voice) -> tuple[Source, bytes]:
        """The best voice that has the whole sentence, and its samples. Voices are never mixed."""
        if samples := self.family(sentence, voice):
            return "family", samples
        if self._leaves_out(sentence, voice):
            return "family", b""
        if samples := self.natural(sentence, voice):
            return "natural", samples
        return "built-in", self.built_in(sentence, voice)

    def _leaves_out(self, sentence: Sentence, voice: Voice) -> bool:
        """Whether this is a remark that no other voice may say while the family calls the rolls."""
        if not sentence.is_aside:
            return False
        (roll,) = catalogue(sentence.language).say("roll.one", name=Words.of(""), roll=1)
        return bool(self.family(roll, voice))

    def stored(self, sentence: Sentence, voice: Voice) -> bytes | None:
        """What `samples` would give, or None if that would have to be rendered first."""
        if self._leaves_out(sentence, voice):
            return self.family(sentence, voice)
        return (
            self.family(sentence, voice)
            or self.natural(sentence, voice)
            or self.cache.get(clip_name(espeak.recipe(sentence, voice.speed)))
        )

    def family(self, sentence: Sentence, voice: Voice) -> bytes | None:
        def recording(part: Part) -> bytes | None:
            takes = (self.recordings.get(sentence.language, id) for id in part.takes)
            return next(filter(None, takes), b"" if may_be_left_out(sentence, part) else None)

        samples = joined(sentence, recording) if self._uses_family else None
        return samples and stretched(samples, length_at(voice.speed))

    def natural(self, sentence: Sentence, voice: Voice) -> bytes | None:
        natural = self.voices.find(sentence.language) if voice.natural else None
        return natural.say(sentence, voice.speed) if natural else None

    def built_in(self, sentence: Sentence, voice: Voice) -> bytes:
        recipe = espeak.recipe(sentence, voice.speed)
        name = clip_name(recipe)
        if (samples := self.cache.get(name)) is None:
            samples = self.espeak.render(recipe)
            with contextlib.suppress(OSError):  # it can be rendered again
                self.cache.put(name, samples)
        return samples

    def close(self) -> None:
        self.espeak.worker.close()
