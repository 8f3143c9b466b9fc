"""Joins the clips of a sentence's parts, and changes their speed, in the box's own process."""

import audioop
from array import array
from collections.abc import Callable

from pidice.devices.speech.pcm import RATE, WIDTH, silence
from pidice.narration.script import Part, Sentence

_HOP = RATE * 25 // 1000  # samples from one splice to the next
_OVERLAP = RATE * 10 // 1000
_REACH = RATE * 7 // 1000  # searched on each side, to cover one period of a deep voice


def joined(sentence: Sentence, clip_of: Callable[[Part], bytes | None]) -> bytes | None:
    """The whole sentence, or None if a part is missing. Clips fade, so a join cannot click."""
    pieces = []
    for part in sentence.parts:
        if (clip := clip_of(part)) is None:
            return None
        pieces += [clip, silence(part.pause)]
    return b"".join(pieces[:-1])


def stretched(samples: bytes, factor: float) -> bytes:
    """Makes speech `factor` times as long without changing its pitch.

    It repeats or skips short stretches, and splices them where the waves match.
    """
    if factor == 1:
        return samples
    wave = array("h", samples + bytes(WIDTH * (2 * _REACH + _HOP + _OVERLAP)))
    result, at = wave[:_HOP], _HOP
    while (due := round(len(result) / factor)) < len(samples) // WIDTH:
        going_on, earliest = wave[at : at + _OVERLAP], max(due - _REACH, 0)
        nearby = wave[earliest : due + _REACH + _OVERLAP]
        start = earliest + _best_fit(nearby, going_on)
        fitting = wave[start : start + _OVERLAP]
        result.extend(
            (old * (_OVERLAP - n) + new * n) // _OVERLAP
            for n, (old, new) in enumerate(zip(going_on, fitting, strict=True))
        )
        at = start + _HOP
        result += wave[start + _OVERLAP : at]
    return result.tobytes()


def _best_fit(nearby: "array[int]", wanted: "array[int]") -> int:
    """Where in `nearby` the wave is most like `wanted`.

    `findfit` would accept an upside-down match too, so both are lifted above zero first.
    """
    lifted = (
        audioop.bias(audioop.mul(wave.tobytes(), WIDTH, 0.49), WIDTH, 2**14)
        for wave in (nearby, wanted)
    )
    return audioop.findfit(*lifted)[0]
