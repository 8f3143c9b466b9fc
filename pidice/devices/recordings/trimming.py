"""Finds the speech in a recording from a real room, and makes a clip of it. It loads numpy."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pidice.devices.recordings.faults import Fault, RecordingError, longest_speech
from pidice.devices.speech.pcm import FULL_SCALE, RATE
from pidice.devices.speech.polish import polish

FRAME = RATE // 100  # samples in 10 ms

Wave = NDArray[np.float32]  # mono samples at RATE, where full scale is 1
Levels = NDArray[np.float32]  # a row for each frame: its RMS level, and that of its treble
Span = tuple[int, int]  # the first frame, and the one after the last

# These lengths are in frames.
_VOWEL = 6  # a sound that holds its level for this long is no click
_CLOSURE = 15  # the silence before a last "t" or "k", at the most
_TAIL = 30  # how far soft sounds reach beyond the voice

# These levels are shares of full scale.
_FAINTEST = 0.002
_LOUDEST_ROOM = 0.012  # a steady sound below this is an empty room

_ABOVE_THE_ROOM = 2.0  # a sound must be this many times the room's level to count
_PILED_UP = 2.0  # a `_pile` above this is clipping; a pure tone has 1.5, and an "n" a bit more
_BREATH = 0.1  # a sound below this share of the voice's level is not a word


def clip_of(wave: Wave, text: str) -> bytes:
    """Trims and polishes a reading of `text` into a clip. Raises `RecordingError`."""
    speech = speech_in(wave, text)
    speech = speech - speech.mean()
    return polish((speech * (FULL_SCALE / np.abs(speech).max())).astype("<i2").tobytes())


def speech_in(wave: Wave, text: str) -> Wave:
    """The wave from its first word to its last. Raises `RecordingError` if it cannot be used."""
    words = stretches_of_speech(levels_of(wave))
    if not words:
        raise RecordingError(Fault.silent)
    speech = wave[words[0][0] * FRAME : words[-1][1] * FRAME]
    if len(speech) > longest_speech(text) * RATE:
        raise RecordingError(Fault.too_long)
    if _is_clipped(speech):
        raise RecordingError(Fault.clipped)
    return speech


def levels_of(wave: Wave) -> Levels:
    frames = wave[: len(wave) - len(wave) % FRAME].reshape(-1, FRAME)
    return np.stack([frames.std(axis=1), np.diff(frames).std(axis=1)], axis=1)


def stretches_of_speech(levels: Levels) -> list[Span]:
    """Finds each word, with its soft consonants. Clicks, breaths and room noise are left out."""
    if len(levels) < _VOWEL:
        return []
    # A microphone that is waking up gives zeros, which say nothing of the room.
    awake = levels[np.argmax(levels[:, 0] > 0) :]
    room = np.percentile(awake, 10, axis=0)
    levels = _without_clicks(levels)
    held = _held(levels)
    voice = held.max(axis=0)
    if voice[0] < max(_FAINTEST, min(_LOUDEST_ROOM, _ABOVE_THE_ROOM * room[0])):
        return []
    # A file that is trimmed already has no room in it, so the voice bounds the threshold.
    threshold = np.clip(_ABOVE_THE_ROOM * room, 0.01 * voice, 0.25 * voice)
    threshold[1] = max(threshold[1], min(_ABOVE_THE_ROOM * room[1], voice[1]))
    sounds = _runs((levels > threshold).any(axis=1))
    vowel = max(_BREATH * voice[0], threshold[0])
    words = [(a, b) for a, b in sounds if (held[a : max(a, b - _VOWEL + 1), 0] > vowel).any()]
    soft = [s for s in sounds if s not in words and levels[slice(*s), 0].max() < voice[0] / 2]
    return [_with_consonants(word, soft, len(levels)) for word in words]


def _held(levels: Levels) -> Levels:
    """For each frame, the level that the sound keeps up for at least the length of a vowel."""
    held: Levels = sliding_window_view(levels, _VOWEL, axis=0).min(axis=2)
    return held


def _without_clicks(levels: Levels) -> Levels:
    """Silences key clicks, which leap up and fall at once.

    A click's echo could pass for a vowel, so it is silenced too.
    """
    level, quietened = [0.0] * _VOWEL + levels[:, 0].tolist(), levels.copy()
    voice, in_click, lowest = _held(levels)[:, 0].max(), False, 0.0
    for at in range(len(levels)):
        before, ahead = level[at : at + _VOWEL], level[at + _VOWEL : at + 2 * _VOWEL]
        now, peak = ahead[0], max(ahead[:2])
        # A dull sound may be a short syllable, as in "otte", unless it outdoes the voice.
        loud = voice / 3 if levels[at : at + 2, 1].max() > peak / 2 else 1.5 * voice
        if peak > max(loud, 2 * max(before), 2.5 * max(ahead[3:], default=0)):
            in_click, lowest = True, peak
        in_click = in_click and bool(now <= 2 * lowest and lowest > _BREATH * voice / 3)
        if in_click:
            quietened[at], lowest = 0, min(lowest, peak)
    return quietened


def _runs(heard: NDArray[np.bool_]) -> list[Span]:
    """The spans in which `heard` is true without a break."""
    edges = np.flatnonzero(np.diff(heard, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _with_consonants(word: Span, soft: list[Span], length: int) -> Span:
    """Widens a word to include the soft sounds just before and after it."""
    start, end = word
    for a, b in soft:
        if 0 <= a - end <= _CLOSURE and b - word[1] <= _TAIL:
            end = b
    for a, b in reversed(soft):
        if 0 <= start - b <= _CLOSURE and word[0] - a <= _TAIL:
            start = a
    return max(start - 2, 0), min(end + 2, length)


def _is_clipped(speech: Wave) -> bool:
    """Whether the recording was too loud for the microphone.

    In a clipped sound the samples pile up at the top. In one that only touches full scale, they
    thin out.
    """
    size = np.abs(speech)
    top = float(np.percentile(size, 99))
    at_full_scale = _pile(size, 0.94, 0.75) if top < 1.3 else 0
    turned_down = _pile(size, 0.85 * top, 0.6 * top)  # wider, since MP3 or AAC blurs the top
    return max(at_full_scale, turned_down) > _PILED_UP and not _is_pure(speech)


def _is_pure(sound: Wave) -> bool:
    """Whether the sound is a single tone.

    A tone that keeps in step with the sample rate piles up too, but clipping would add overtones.
    """
    power = np.abs(np.fft.rfft(sound * np.hanning(len(sound)))) ** 2
    peak = int(power.argmax())
    return bool(power[max(peak - 4, 0) : peak + 5].sum() > 0.99 * power.sum())


def _pile(wave: Wave, high: float, low: float) -> float:
    """How many samples are above `high`, for each one that is between `low` and `high`."""
    above, between = (int(np.sum(each)) for each in (wave > high, (wave > low) & (wave <= high)))
    return above / max(between, 0.005 * len(wave))
