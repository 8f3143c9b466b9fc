"""The work on takes and memos that is done in the child process.

Each order names an uploaded file of 16-bit mono samples.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from pidice.devices.recordings.faults import RecordingError, longest_speech
from pidice.devices.recordings.memos import halves, split
from pidice.devices.recordings.trimming import (
    FRAME,
    Levels,
    Span,
    Wave,
    clip_of,
    levels_of,
    speech_in,
)
from pidice.devices.speech.pcm import FULL_SCALE, WIDTH, to_wav
from pidice.web.messages import Complaint, Data, RefusedError
from pidice.web.words import words

_STRETCH = 1000  # frames


def take(order: Data, language: str) -> bytes:
    """A take from the microphone, as a finished clip in a WAV file."""
    from pidice.devices.recordings.decoding import resampled  # memos can do without PyAV

    wave = _wave(order)
    return _clip(resampled(wave, order["rate"]) if len(wave) else wave, order["text"], language)


def piece(order: Data, language: str) -> bytes:
    """One piece of a memo, as a finished clip in a WAV file."""
    return _clip(_wave(order, order["piece"]), order["text"], language)


def split_memo(order: Data, language: str) -> Data:
    return {"pieces": split(_levels(order), len(order["texts"]))}


def halve(order: Data, language: str) -> Data:
    return {"pieces": halves(_levels(order), order["piece"])}


def check(order: Data, language: str) -> Data:
    """A message for each piece that cannot be used, and an empty one for each that can."""
    faults = []
    for span, text in zip(order["pieces"], order["texts"], strict=False):
        try:
            if span:
                speech_in(_wave(order, span), text)
            faults.append("")
        except RecordingError as error:
            faults.append(_message(error, text, language))
    return {"faults": faults}


JOBS: dict[str, Callable[[Data, str], Data | bytes]] = {
    job.__name__: job for job in (take, piece, split_memo, halve, check)
}


def _levels(order: Data) -> Levels:
    """The memo's levels, read a stretch at a time, since all at once would take 40 MB more."""
    starts = range(0, Path(order["file"]).stat().st_size // WIDTH // FRAME + 1, _STRETCH)
    return np.concatenate([levels_of(_wave(order, (at, at + _STRETCH))) for at in starts])


def _wave(order: Data, span: Span | None = None) -> Wave:
    with Path(order["file"]).open("rb") as file:
        file.seek(span[0] * FRAME * WIDTH if span else 0)
        samples = np.fromfile(file, "<i2", (span[1] - span[0]) * FRAME if span else -1)
    return samples.astype(np.float32) / np.float32(FULL_SCALE)


def _clip(wave: Wave, text: str, language: str) -> bytes:
    try:
        return to_wav(clip_of(wave, text))
    except RecordingError as error:
        raise RefusedError(Complaint(_message(error, text, language))) from error


def _message(error: RecordingError, text: str, language: str) -> str:
    most = int(longest_speech(text))
    return words(language).text(f"take.{error.fault.name}", line=text, most=most)
