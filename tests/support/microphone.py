"""Speech as a microphone in a room would give it. Waves are numpy arrays with a full scale of 1."""

import io
import subprocess
import wave
from functools import cache

import numpy as np

from pidice.devices.speech.pcm import RATE


@cache
def said(text, language="en"):
    """With no silence round it, and a peak of a half."""
    command = ["espeak-ng", "-v", language, "--stdout", text]
    sound = as_wave(subprocess.run(command, capture_output=True, check=True).stdout[44:])
    heard = np.flatnonzero(np.abs(sound) > 0.005)
    return sound[heard[0] : heard[-1]] * (0.5 / np.abs(sound).max())


def as_wave(samples):
    return (np.frombuffer(samples, "<i2") / 32768).astype(np.float32)


def as_samples(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


def pause(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def tone(hertz, seconds, level=0.5, rate=RATE):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def key_click():
    """Down and up, each louder than the voice."""
    knock = np.random.default_rng(1).uniform(-1, 1, 900) * np.exp(-np.arange(900) / 150)
    return np.concatenate([knock, pause(0.06), 0.7 * knock])


def echoing(*sounds):
    """As in a living room, where a sound takes half a second to die away."""
    length = RATE // 2
    echo = np.random.default_rng(3).normal(0, 1, length) * np.logspace(0, -3, length)
    echo = np.concatenate([[1], 0.5 * echo / np.linalg.norm(echo)])
    sound = np.concatenate(sounds)
    size = len(sound) + length
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echo, size))[: len(sound)]


def in_a_room(*sounds, hiss=0.003):
    """One after another, over hiss, mains hum and an offset."""
    sound = np.concatenate(sounds)
    noise = np.random.default_rng(2).normal(0, hiss, len(sound))
    return (sound + noise + tone(50, len(sound) / RATE, hiss) + 0.01).astype(np.float32)


def wav(sound, rate=RATE, width=2):
    """`sound` is at `rate` already. With several channels, it has a column to each."""
    whole = (np.clip(sound, -1, 1).astype(float) * (2**31 - 1)).astype("<i4")
    samples = whole.reshape(-1, 1).view(np.uint8)[:, 4 - width :]
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((whole[0].size, width, rate, 0, "NONE", ""))
        writer.writeframes((samples ^ 128 if width == 1 else samples).tobytes())
    return file.getvalue()


def encoded(sound, container, codec, rate=48000):
    """A file as a phone's recording app would save it."""
    import av

    frame = av.AudioFrame.from_ndarray(at_rate(sound, rate).astype("f4")[None], "flt", "mono")
    frame.rate, frame.pts = rate, 0
    with av.open(file := io.BytesIO(), "w", container) as writer:
        stream = writer.add_stream(codec, rate, layout="mono")
        writer.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def at_rate(sound, rate):
    times = np.arange(len(sound) * rate // RATE) * RATE / rate
    return np.interp(times, np.arange(len(sound)), sound)
