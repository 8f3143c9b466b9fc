"""Runs in the child process: turns a voice's raw samples into a clip that carries across a room.

Any change to the result must raise `store.EDITION`, so that older clips are not played.
It does without numpy, whose import would take longer than all else before the first word.
"""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise, repeat
from operator import mul

from pidice.devices.speech.pcm import CEILING, LOUDNESS, RATE

Wave = Sequence[float]

FRAME = RATE // 100

# Consonants tell "sixteen" from "sixty", and they are high and quiet. Both of these lift them.
EMPHASIS = 0.8  # of the sample before, taken from each sample
COMPRESSION = 0.4  # of a frame's shortfall in decibels, made up

# As shares of the loudest frame.
_SILENT = 0.01  # trimmed from the ends
_PAUSE = 0.03  # left out of the loudness
_FAINT = 0.06  # anything quieter is lifted no further

_MARGIN = 2  # frames kept at each end, for a soft "f" or "th"


def polish(raw: Iterable[float]) -> bytes:
    """Trimmed, evenly loud, unclipped and faded at both ends."""
    wave = _trimmed([now - EMPHASIS * before for before, now in pairwise(chain([0.0], raw))])
    if not wave:
        return b""
    levels = _widened(_levels(wave))
    loudest = max(levels)
    lifts = [max(level / loudest, _FAINT) ** -COMPRESSION for level in levels]
    wave = list(_with_gains(wave, lifts))
    even = LOUDNESS / loudness(wave)
    peaks = _widened([max(max(frame), -min(frame)) for frame in _frames(wave)])
    gains = [CEILING / max(peak, CEILING / even) for peak in peaks]
    gains[0] = gains[-1] = 0
    return array("h", map(math.trunc, _with_gains(wave, gains))).tobytes()


def loudness(wave: Wave) -> float:
    """The RMS with pauses left out."""
    levels = _levels(wave)
    pause = _PAUSE * max(levels)
    return _rms([level for level in levels if level > pause])


def _trimmed(wave: Wave) -> Wave:
    room = [0.0] * ((_MARGIN + 1) * FRAME)
    wave = [*room, *wave, *room]
    levels = _levels(wave)
    silent = _SILENT * max(levels)
    heard = [index for index, level in enumerate(levels) if level > silent]
    return wave[(heard[0] - _MARGIN) * FRAME : (heard[-1] + 1 + _MARGIN) * FRAME] if heard else []


def _frames(wave: Wave) -> Iterator[Wave]:
    return (wave[end - FRAME : end] for end in range(FRAME, len(wave) + 1, FRAME))


def _levels(wave: Wave) -> Wave:
    return [_rms(frame) for frame in _frames(wave)]


def _rms(values: Wave) -> float:
    return math.hypot(*values) / math.sqrt(len(values))


def _widened(values: Wave) -> Wave:
    """The greatest of each frame and its neighbours, so that a gain is down before a peak."""
    return [max(values[max(index - 1, 0) : index + 2]) for index in range(len(values))]


def _with_gains(wave: Wave, gains: Wave) -> Iterator[float]:
    """Slides from the gain in the middle of one frame to the next, since a step would click."""
    slides = (islice(count(old, (new - old) / FRAME), FRAME) for old, new in pairwise(gains))
    return map(mul, wave, chain(repeat(gains[0], FRAME // 2), *slides, repeat(gains[-1])))
