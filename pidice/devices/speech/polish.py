"""Turns a voice's raw samples into a clip that can be heard across a room.

Any change here that can be heard must raise `store.EDITION`, so that older clips are not played. It
uses audioop, since importing numpy would delay the first word.
"""

import audioop
import math
from itertools import pairwise

from pidice.devices.speech.pcm import CEILING, LOUDNESS, RATE, WIDTH

# Consonants tell "sixteen" from "sixty", and they are high and quiet. Both of these lift them.
EMPHASIS = 0.8  # this share of the previous sample is subtracted from each sample
COMPRESSION = 0.4  # a quiet frame is lifted by this share of what it lacks, in decibels

# These levels are shares of the loudest frame's level.
_SILENT = 0.01  # anything quieter is trimmed from the ends
_PAUSE = 0.03  # anything quieter is left out when loudness is measured
_FAINT = 0.06  # anything quieter is lifted no further

_WIDE = 4  # bytes in a sample while it is worked on, for precision
_WIDER = 256 ** (_WIDE - WIDTH)  # what widening multiplies a sample by
_HEADROOM = 8  # emphasis and compression together raise a sample by less than this factor
_FRAME = _WIDE * (RATE // 100)  # bytes
_MARGIN = 2  # frames kept at each end, for a soft "f" or "th"
_SLICES = 11  # slices in a frame, each with its own gain; it must divide the frame's samples


def polish(samples: bytes) -> bytes:
    """The samples trimmed, made evenly loud without clipping, and faded at both ends."""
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
    """The RMS level of the speech, with its pauses left out."""
    levels = _levels(wave)
    pause = _PAUSE * max(levels)
    spoken = [level for level in levels if level > pause]
    return math.hypot(*spoken) / math.sqrt(len(spoken))


def _levels(wave: bytes) -> list[int]:
    return [audioop.rms(frame, _WIDE) for frame in _pieces(wave, _FRAME)]


def _pieces(wave: bytes, size: int) -> list[bytes]:
    return [wave[end - size : end] for end in range(size, len(wave) + 1, size)]


def _widened(values: list[int]) -> list[int]:
    """The largest of each value and its two neighbours, so that a gain falls before a peak."""
    return [max(values[max(index - 1, 0) : index + 2]) for index in range(len(values))]


def _with_gains(wave: bytes, gains: list[float]) -> bytes:
    """Applies one gain to each frame. It slides between them, since a jump would click."""
    slides = [
        old + (new - old) * n / _SLICES for old, new in pairwise(gains) for n in range(_SLICES)
    ]
    slides = [gains[0]] * (_SLICES // 2) + slides + [gains[-1]] * (_SLICES - _SLICES // 2)
    slices = zip(_pieces(wave, _FRAME // _SLICES), slides, strict=True)
    return b"".join([audioop.mul(piece, _WIDE, gain) for piece, gain in slices])
