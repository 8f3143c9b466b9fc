"""The box's sound effects, made from sine waves and noise.

They stay above 250 Hz, so that a small speaker can play them.
"""

import math
import random
from array import array
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from operator import add

from pidice.devices.speech.pcm import FULL_SCALE, RATE
from pidice.narration.script import Sound

Wave = list[float]

_TURN = 2 * math.pi / RATE  # radians a sample at 1 Hz
_C5, _E5, _G5, _C6 = 523.25, 659.26, 783.99, 1046.5


@cache
def samples(sound: Sound) -> bytes:
    make, peak = _SOUNDS[sound]
    wave = make()
    scale = peak * FULL_SCALE / max(max(wave), -min(wave))
    return array("h", [int(scale * sample) for sample in wave]).tobytes()


def _rattle() -> Wave:
    """A die in a wooden cup: uneven knocks in four shakes, ending in a gap so that it loops."""
    chance = random.Random(6)
    knocks = [_knock(pitch, 0.03) for pitch in (820, 1010, 1240, 1490)]
    hits = []
    for shake in range(4):
        moment = shake * 0.19
        for force in (1.0, 0.55, 0.75, 0.35):
            hits.append((moment, [force * sample for sample in chance.choice(knocks)]))
            moment += chance.uniform(0.028, 0.046)
    return _arrange(hits) + [0.0] * round(0.04 * RATE)


def _rising() -> Wave:
    """A tone that slides up one octave, and lasts as long as the hold for the menu."""
    length = round(1.5 * RATE)
    phases = accumulate(_TURN * 392 * 2 ** (n / length) for n in range(length))
    return _swell([math.sin(phase) + 0.2 * math.sin(2 * phase) for phase in phases], 0.06, 0.06)


def _tick() -> Wave:
    return _knock(1900, 0.04)


def _chime() -> Wave:
    return _arrange([(0.0, _bar(_C6, 0.45)), (0.16, _bar(_G5, 0.5))])


def _query() -> Wave:
    """Two soft notes that rise like a question."""
    return _arrange([(0.0, _horn(440.0, 0.12)), (0.15, _horn(_E5, 0.22))])


def _ladder() -> Wave:
    """A xylophone runs up the rungs."""
    rungs = (_C5, 587.33, _E5, _G5, 880.0)
    run = [(0.08 * n, _bar(pitch, 0.16)) for n, pitch in enumerate(rungs)]
    return _arrange([*run, (0.4, _bar(_C6, 0.3))])


def _snake() -> Wave:
    """A hiss, and a wobbling whistle that slides down through it."""
    chance = random.Random(3)
    length = round(0.5 * RATE)
    hiss, last, before = [], 0.0, 0.0
    for n in range(length):  # noise through a resonance that sinks from 6 to 4 kHz
        tuning = 1.6 * math.cos(_TURN * (6000 - 2000 * n / length))
        last, before = chance.uniform(-0.5, 0.5) + tuning * last - 0.64 * before, last
        hiss.append(last)
    phases = accumulate(
        _TURN * 1100 * 0.3 ** (n / length) * (1 + 0.04 * math.sin(_TURN * 11 * n))
        for n in range(length)
    )
    whistle = [0.6 * math.sin(phase) for phase in phases]
    return _arrange([(0.0, _swell(hiss, 0.06, 0.3)), (0.22, _swell(whistle, 0.08, 0.12))])


def _bump() -> Wave:
    """A rubber ball against a wall: a knock, then a note that drops and quivers."""
    length = round(0.32 * RATE)
    phases = accumulate(
        _TURN * (280 + 260 * math.exp(-n / 700) + 18 * math.sin(_TURN * 24 * n))
        for n in range(length)
    )
    boing = [math.sin(phase) + 0.45 * math.sin(2 * phase) for phase in phases]
    return _arrange([(0.0, _knock(620, 0.05)), (0.0, _die_away(boing))])


def _fanfare() -> Wave:
    call = [(0.0, 392.0, 0.12), (0.14, _C5, 0.12), (0.28, _E5, 0.12), (0.42, _G5, 0.26)]
    answer = [(0.72, _E5, 0.12), *((0.86, pitch, 0.7) for pitch in (_C5, _G5, _C6))]
    return _arrange((start, _horn(pitch, seconds)) for start, pitch, seconds in call + answer)


def _knock(pitch: float, seconds: float) -> Wave:
    return _die_away(_tone(pitch, seconds, {1: 1.0, 1.58: 0.6, 2.31: 0.4}))


def _bar(pitch: float, seconds: float) -> Wave:
    """A note on a xylophone."""
    return _die_away(_tone(pitch, seconds, {1: 1.0, 3: 0.18}))


def _horn(pitch: float, seconds: float) -> Wave:
    return _swell(_tone(pitch, seconds, {1: 1.0, 2: 0.55, 3: 0.3, 4: 0.12}), 0.015, seconds / 2)


def _tone(pitch: float, seconds: float, partials: dict[float, float]) -> Wave:
    wave = [0.0] * round(seconds * RATE)
    for multiple, strength in partials.items():
        step = _TURN * pitch * multiple
        wave = [sample + strength * math.sin(step * n) for n, sample in enumerate(wave)]
    return wave


def _die_away(wave: Wave) -> Wave:
    length = len(wave)
    return _swell([sample * (1 - n / length) ** 3 for n, sample in enumerate(wave)], 0.001, 0)


def _swell(wave: Wave, attack: float, release: float) -> Wave:
    """Fades the wave in over `attack` seconds, and out over `release` seconds."""
    for n in range(rise := round(attack * RATE)):
        wave[n] *= n / rise
    for n in range(fall := round(release * RATE)):
        wave[-1 - n] *= n / fall
    return wave


def _arrange(notes: Iterable[tuple[float, Wave]]) -> Wave:
    """Mixes waves that each begin at a given second."""
    whole: Wave = []
    for seconds, wave in notes:
        start = round(seconds * RATE)
        end = start + len(wave)
        whole += [0.0] * (end - len(whole))
        whole[start:end] = map(add, whole[start:end], wave)
    return whole


# Each sound's maker and its peak level, which leaves it a little quieter than the voice.
_SOUNDS: dict[Sound, tuple[Callable[[], Wave], float]] = {
    Sound.RATTLE: (_rattle, 0.65),
    Sound.RISING: (_rising, 0.14),
    Sound.TICK: (_tick, 0.35),
    Sound.CHIME: (_chime, 0.33),
    Sound.QUERY: (_query, 0.25),
    Sound.LADDER: (_ladder, 0.33),
    Sound.SNAKE: (_snake, 0.3),
    Sound.BUMP: (_bump, 0.8),
    Sound.FANFARE: (_fanfare, 0.5),
}
