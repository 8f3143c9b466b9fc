"""The box's one sample format: 16-bit mono, at the rate that espeak-ng and Piper share."""

import struct

RATE = 22050
WIDTH = 2  # bytes in a sample
FULL_SCALE = 32767
WAV_HEADER = 44  # bytes

LOUDNESS = 0.14 * FULL_SCALE  # the RMS level of speech without its pauses: -17 dBFS
CEILING = 0.89 * FULL_SCALE  # no sample of a clip is larger


def silence(seconds: float) -> bytes:
    return bytes(WIDTH * round(seconds * RATE))


def duration(samples: bytes) -> float:
    return len(samples) / WIDTH / RATE


def to_wav(samples: bytes, last_chunk: bytes = b"", *, mu_law: bool = False) -> bytes:
    """A WAV file of the samples. With `mu_law`, they must already be coded in one byte each."""
    coding, width = (7, 1) if mu_law else (1, WIDTH)
    size = WAV_HEADER - 8 + len(samples) + len(last_chunk)
    riff = struct.pack("<4sI4s", b"RIFF", size, b"WAVE")
    layout = struct.pack("<4sIHHIIHH", b"fmt ", 16, coding, 1, RATE, RATE * width, width, 8 * width)
    return b"".join((riff, layout, b"data", struct.pack("<I", len(samples)), samples, last_chunk))
