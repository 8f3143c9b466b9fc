"""Turns an audio file of any format that FFmpeg knows into a wave at the box's own sample rate.

It loads PyAV and numpy, so import it only when a recording is being taken in.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import av
import numpy as np

from pidice.devices.recordings.faults import (
    LONGEST_RECORDING,
    SAMPLE_RATES,
    Fault,
    RecordingError,
)
from pidice.devices.recordings.trimming import Wave
from pidice.devices.speech.pcm import RATE

_MOST_CHANNELS = 8
_FFMPEG_OPTIONS = {
    "protocol_whitelist": "none",  # or a playlist would make FFmpeg open the files that it names
    "max_pixels": "1",  # or FFmpeg would decode a picture, however large, to learn its format
}
# Before version 19, PyAV refuses a file whose title or artist is not in UTF-8.
_IGNORE_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__ < "19" else {}


def decode(content: bytes) -> Wave:
    """The content decides the format, whatever the file was called. Raises `RecordingError`."""
    try:
        with av.open(io.BytesIO(content), "r", options=_FFMPEG_OPTIONS, **_IGNORE_TAGS) as file:
            if not file.streams.audio:
                raise RecordingError(Fault.not_audio)
            return _to_wave(_frames(file))
    except (av.FFmpegError, OSError, ValueError) as error:
        raise RecordingError(Fault.not_audio) from error


def resampled(wave: Wave, rate: int) -> Wave:
    """A wave that was recorded at `rate`, at the box's own rate."""
    frame = av.AudioFrame.from_ndarray(wave.reshape(1, -1), "flt", "mono")
    frame.rate = rate
    return _to_wave([frame])


def _frames(file: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    """Stops at the time limit, since a small file can hold hours and its header can be wrong."""
    seconds = 0.0
    for packet in file.demux(file.streams.audio[0]):
        with suppress(av.InvalidDataError):  # like any player, skip a tag that is among the sound
            for frame in packet.decode():
                if frame.rate not in SAMPLE_RATES or frame.layout.nb_channels > _MOST_CHANNELS:
                    raise RecordingError(Fault.not_audio)
                seconds += frame.samples / frame.rate
                if round(seconds, 3) > LONGEST_RECORDING:
                    raise RecordingError(Fault.too_long)
                yield frame


def _to_wave(frames: Iterable[av.AudioFrame]) -> Wave:
    resampler = av.AudioResampler("flt", rate=RATE)
    blocks = [
        resampled.to_ndarray().reshape(resampled.samples, -1)
        for frame in chain(frames, [None])  # None asks for what the resampler still holds
        for resampled in resampler.resample(frame)
    ]
    if not blocks:
        return np.zeros(0, np.float32)
    channels = np.nan_to_num(np.concatenate(blocks, dtype=np.float32)).clip(-4, 4)
    # One microphone often feeds one channel, and mixing two channels can cancel the voice.
    wave: Wave = channels[:, np.abs(channels).sum(axis=0).argmax()]
    return wave
