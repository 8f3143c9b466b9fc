"""A sound card faked at miniaudio's boundary. Everything above it is real, espeak-ng included."""

import math
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace

import numpy as np

from pidice.devices.sound import alsa, cards, sounds, stream
from pidice.devices.sound.clips import Clips
from pidice.devices.speech.pcm import RATE
from pidice.narration.script import Sentence, Sound

USB = "USB Audio Device, USB Audio"
JACK = "bcm2835 Headphones, bcm2835 Headphones"
AMPLIFIER = "MAX98357A, bcm2835-i2s-HiFi HiFi-0"
HDMI = "vc4-hdmi, MAI PCM i2s-hifi-0"
PERIOD = RATE // 50

_ALSA_NULL = "Discard all samples (playback) or generate zero samples (capture)"
_SECOND = bytes(2 * RATE)
_STRIDE = 64  # samples between the fingerprints of a clip


@dataclass(frozen=True)
class Heard:
    part: Sentence | Sound
    whole: bool  # False if it was cut off


class FakeSoundCards:
    """ALSA as a Pi shows it. It records what is played, some hundred times faster than life."""

    def __init__(self, monkeypatch, names=(USB,), *, record=True):
        self.names = list(names)  # in the order of their card numbers
        self.refusing = set()  # listed but will not open, as HDMI with no monitor
        self.hanging = set()  # (name, "dmix" or "hw") that fills its buffer and takes no more
        self.turned_up = []  # the names of the cards whose level has been set
        self.streams = []  # those that are open
        self.opened = 0
        self._record = record
        self._tape = bytearray(_SECOND)
        self._clips = {}
        self._allowance = None  # frames left to play while held
        self._lock = threading.RLock()
        audio = cards.miniaudio()
        monkeypatch.setattr(cards, "BACKENDS", ("PULSEAUDIO", "ALSA"))
        monkeypatch.setattr(audio, "Devices", lambda backends: _Devices(self, backends))
        monkeypatch.setattr(audio, "PlaybackDevice", lambda **how: _Playback(self, **how))
        monkeypatch.setattr(alsa, "turn_up", self._turn_up)
        monkeypatch.setattr(stream, "CHECK", 0.01)
        monkeypatch.setattr(stream, "SEARCH", 0.05)
        monkeypatch.setattr(stream, "ARRIVAL", 0)  # or no test would outlast the start
        if record:
            for name in ("samples", "stored"):
                monkeypatch.setattr(Clips, name, self._noting(getattr(Clips, name)))

    def _turn_up(self, control):
        self.turned_up += self.names[int(control.removeprefix("hw:")) :][:1]

    def _noting(self, fetch):
        """Learns what each sentence sounds like, so as to know it on the tape."""

        def noting(clips, part, voice):
            samples = fetch(clips, part, voice)
            if samples and isinstance(part, Sentence):
                self._clips[samples] = part
            return samples

        return noting

    @property
    def playing_on(self):
        return next((each.name for each in self.streams[::-1] if each.running), None)

    def plug(self, name=USB, number=None):
        with self._lock:
            self.names.insert(len(self.names) if number is None else number, name)

    def unplug(self, name=USB):
        with self._lock:
            self.names.remove(name)
            for each in self.streams:
                if each.name == name:
                    each.running = False

    def hold(self):
        """Stop the card's time, so that speech stays unfinished."""
        with self._lock:
            self._allowance = 0

    def advance(self, seconds):
        """While held, play this much sound (silence does not count). Waits until it has played."""
        with self._lock:
            self._allowance = round(seconds * RATE)
        deadline = time.monotonic() + 30
        while self._allowance > 0:
            assert time.monotonic() < deadline, "there was not that much to play"
            time.sleep(0.001)

    def release(self):
        with self._lock:
            self._allowance = None

    def tape(self):
        """What has been played, before the volume is applied, with long silences shortened."""
        with self._lock:
            return np.frombuffer(bytes(self._tape), np.int16)

    def clear(self):
        with self._lock:
            self._tape = bytearray(_SECOND)

    def heard(self):
        """Every sentence and sound found in the samples, in order. A looping rattle counts once."""
        known = dict(self._clips) | {sounds.samples(sound): sound for sound in Sound}
        tape = self.tape().copy()
        found = _find(tape, known)  # which subtracts them, and so uncovers a sound under speech
        found += _find(tape, {sounds.samples(Sound.TICK): Sound.TICK})
        result, rattle_ends = [], None
        for start, length, each in sorted(found, key=lambda match: match[0]):
            if not (each.part is Sound.RATTLE and start == rattle_ends):
                result.append(each)
            if each.part is Sound.RATTLE:
                rattle_ends = start + length
        return result

    def parts(self):
        return [each.part for each in self.heard()]

    def captions(self):
        """Of the sentences that were heard to their end."""
        whole = (each.part for each in self.heard() if each.whole)
        return [part.caption for part in whole if isinstance(part, Sentence)]

    def _pull(self, source):
        """One period. Returns whether it held any sound."""
        with self._lock:
            if self._allowance is not None and self._allowance <= 0:
                source.send(0)
                return False
            samples = source.send(PERIOD)
            assert len(samples) == 2 * PERIOD
            loud = samples.count(0) != len(samples)
            if loud and self._allowance is not None:
                self._allowance -= PERIOD
            # A second of silence is kept, more than any clip holds.
            if self._record and (loud or not self._tape.endswith(_SECOND)):
                self._tape += samples
            return loud


class _Devices:
    def __init__(self, fake, backends):
        audio = cards.miniaudio()
        if backends != [audio.Backend.ALSA]:
            raise audio.MiniaudioError("cannot init context", -203)
        self._fake = fake

    def _get_info(self, kind, info):
        if self._fake.refusing:
            raise cards.miniaudio().MiniaudioError("can't get device info")
        return {"formats": []}

    def get_playbacks(self):
        listed = [(_ALSA_NULL, "null")]
        listed += [(name, f":{number},0") for number, name in enumerate(self._fake.names)]
        return [
            {"name": name, "id": cards.miniaudio().ffi.new("char[256]", address.encode())}
            | self._get_info(None, SimpleNamespace(isDefault=0))
            for name, address in listed
        ]


class _Playback:
    def __init__(self, fake, *, device_id, nchannels, sample_rate, buffersize_msec, **_):
        audio = cards.miniaudio()
        assert (nchannels, sample_rate, buffersize_msec) == (1, RATE, 20)
        plugin, _, address = bytes(audio.ffi.buffer(device_id)).decode().partition(":")
        number, self.plugin = int(address.partition(",")[0]), plugin or "dmix"
        with fake._lock:
            if number >= len(fake.names) or fake.names[number] in fake.refusing:
                raise audio.MiniaudioError("failed to init device", -401)
            self.name = fake.names[number]
            if any(s.name == self.name and "hw" in (s.plugin, self.plugin) for s in fake.streams):
                raise audio.MiniaudioError("failed to init device", -19)  # busy
            self._pulls_left = 5 if (self.name, self.plugin) in fake.hanging else math.inf
            self.running = True
            self.stalled = False  # it stops asking for sound, and says nothing
            self.volume = 1.0
            self._fake = fake
            self._thread = None
            fake.streams.append(self)
            fake.opened += 1

    def set_master_volume(self, volume):
        assert 0 <= volume <= 1
        self.volume = volume

    def start(self, source):
        self._thread = threading.Thread(target=self._play, args=(source,), daemon=True)
        self._thread.start()

    def stop(self):
        self.running = False
        if self._thread:
            self._thread.join()

    def close(self):
        self.stop()
        self._fake.streams.remove(self)

    def _play(self, source):
        try:
            while self.running:
                loud = [self._fake._pull(source) for _ in range(16) if self._may_pull()]
                time.sleep(0.0005 if any(loud) else 0.002)
        finally:
            self.running = False

    def _may_pull(self):
        self._pulls_left -= 1
        return self.running and not self.stalled and self._pulls_left >= 0


def _fingerprints(samples):
    """Each run of four samples as one number."""
    if len(samples) < 4:
        return np.zeros(0, np.uint64)
    return np.ndarray(len(samples) - 3, np.uint64, samples, strides=(2,))


@lru_cache(maxsize=1024)
def _marked(samples):
    """A clip as numbers, the offsets of its loud fingerprints, and those fingerprints."""
    clip = np.frombuffer(samples, np.int16)
    offsets = np.arange(0, max(0, len(clip) - 3), _STRIDE)
    offsets = offsets[np.abs(clip[offsets]) > 200]
    return clip, offsets, _fingerprints(clip)[offsets]


def _probably_among(marks, others):
    """The indices of the marks that are among the others, and of a few that are not."""

    def bucket(values):
        return (values * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(42)

    sieve = np.zeros(2**22, bool)
    sieve[bucket(others)] = True
    return np.flatnonzero(sieve[bucket(marks)])


def _find(tape, known):
    """Locate clips by exact runs of samples, and subtract them from the tape."""
    parts = list(known.values())
    clips, offsets_in, marks_of = zip(*map(_marked, known), strict=True)
    all_marks, all_offsets = np.concatenate(marks_of), np.concatenate(offsets_in)
    all_owners = np.repeat(np.arange(len(clips)), [*map(len, marks_of)])

    marks = _fingerprints(tape)
    places = _probably_among(marks, all_marks)
    on_tape = _probably_among(all_marks, marks[places])
    owners = defaultdict(list)
    columns = (column[on_tape].tolist() for column in (all_marks, all_owners, all_offsets))
    for mark, index, offset in zip(*columns, strict=True):
        owners[mark].append((index, offset))

    votes = defaultdict(list)
    for place, mark in zip(places.tolist(), marks[places].tolist(), strict=True):
        for index, offset in owners.get(mark, ()):
            votes[index, place - offset].append(offset)

    # Two sentences that begin alike can share samples: the better match takes the stretch.
    found, taken = [], np.zeros(len(tape), bool)
    for (index, start), offsets in sorted(votes.items(), key=lambda vote: -len(vote[1])):
        clip, part = clips[index], parts[index]
        first, last = start + offsets[0], start + offsets[-1] + 4
        if len(offsets) < 2 or start < 0 or taken[first:last].any():
            continue
        taken[first:last] = True
        whole = bool(offsets[-1] == offsets_in[index][-1])
        found.append((start, len(clip), Heard(part, whole)))
        tape[first:last] -= clip[first - start : last - start]
    return found
