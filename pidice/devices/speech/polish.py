"""Runs in the child process: turns a voice's raw samples into a clip that carries across a room.

Any change that can be heard must raise `store.EDITION`, so that older clips are not played.
It uses audioop, since importing numpy would hold up the first word.
"""

import audioop
import math
from itertools import pairwise

from pidice.devices.speech.pcm import CEILING, LOUDNESS, RATE, WIDTH

# Consonants tell "sixteen" from "sixty", and they are high and quiet. Both of these lift them.
EMPHASIS = 0.8  # of the sample before, taken from each sample
COMPRESSION = 0.4  # of a frame's shortfall in decibels, made up

# As shares of the loudest frame.
_SILENT = 0.01  # trimmed from the ends
_PAUSE = 0.03  # left out of the loudness
_FAINT = 0.06  # anything quieter is lifted no further

_WIDE = 4  # bytes to a sample meanwhile, for precision
_WIDER = 256 ** (_WIDE - WIDTH)  # what that multiplies a sample by
_HEADROOM = 8  # emphasis and compression together raise a sample by less than this factor
_FRAME = _WIDE * (RATE // 100)  # bytes
_MARGIN = 2  # frames kept at each end, for a soft "f" or "th"
_SLICES = 11  # of a frame, each with a gain of its own; it must divide the frame's samples


def polish(samples: bytes) -> bytes:
    """Trimmed, evenly loud, unclipped and faded at both ends."""
    wave = _trimmed(_emphasised(audioop.lin2lin(samples, WIDTH, _WIDE)))
    if not wave:
        return b""
    levels = _widened(_levels(wave))
    loudest = max(levels)
    wave = _with_gains(wave, [max(level / loudest, _FAINT) ** -COMPRESSION for level in levels])
    even = _WIDER * LOUDNESS / _loudness(wave)
    ceiling = _WIDER * (CEILING - 1)  # audioop rounds down, which lengthens a negative peak
    peaks = _widened([audioop.max(frame, _WIDE) for frame in _pieces(wave, _FRAME)])
    gains = [ceiling / max(peak, ceiling / even) for peak in peaks]
    gains[0] = gains[-1] = 0
    return audioop.lin2lin(_with_gains(wave, gains), _WIDE, WIDTH)


def _emphasised(wave: bytes) -> bytes:
    wave = audioop.mul(wave, _WIDE, 1 / _HEADROOM)
    delayed = (bytes(_WIDE) + wave)[:-_WIDE]
    return audioop.add(wave, audioop.mul(delayed, _WIDE, -EMPHASIS), _WIDE)


def _trimmed(wave: bytes) -> bytes:
    room = bytes((_MARGIN + 1) * _FRAME)
    wave = room + wave + room
    levels = _levels(wave)
    silent = _SILENT * max(levels)
    heard = [index for index, level in enumerate(levels) if level > silent]
    if not heard:
        return b""
    return wave[(heard[0] - _MARGIN) * _FRAME : (heard[-1] + 1 + _MARGIN) * _FRAME]


def _loudness(wave: bytes) -> float:
    """The RMS with pauses left out."""
    levels = _levels(wave)
    pause = _PAUSE * max(levels)
    spoken = [level for level in levels if level > pause]
    return math.hypot(*spoken) / math.sqrt(len(spoken))


def _levels(wave: bytes) -> list[int]:
    return [audioop.rms(frame, _WIDE) for frame in _pieces(wave, _FRAME)]


def _pieces(wave: bytes, size: int) -> list[bytes]:
    return [wave[end - size : end] for end in range(size, len(wave) + 1, size)]


def _widened(values: list[int]) -> list[int]:
    """The greatest of each frame and its neighbours, so that a gain is down before a peak."""
    return [max(values[max(index - 1, 0) : index + 2]) for index in range(len(values))]


def _with_gains(wave: bytes, gains: list[float]) -> bytes:
    """Slides from the gain in the middle of one frame to the next, since a jump would click."""
    slides = [
        old + (new - old) * n / _SLICES for old, new in pairwise(gains) for n in range(_SLICES)
    ]
    slides = [gains[0]] * (_SLICES // 2) + slides + [gains[-1]] * (_SLICES - _SLICES // 2)
    slices = zip(_pieces(wave, _FRAME // _SLICES), slides, strict=True)
    return b"".join([audioop.mul(piece, _WIDE, gain) for piece, gain in slices])
