"""Asks a voice's child process for a clip, and tries once more if the process is lost."""

import contextlib
import unicodedata

from pidice.devices.process.worker import Worker, WorkerError, WorkerLostError
from pidice.devices.speech.store import Recipe
from pidice.errors import PidiceError


class VoiceError(PidiceError):
    """A sentence could not be rendered."""


class VoiceLostError(VoiceError):
    """Two speech processes in a row hung or died."""


def render(worker: Worker, recipe: Recipe, timeout: float, loading: float = 0.0) -> bytes:
    """A process that has only just started gets `loading` more seconds than `timeout`."""
    request = {**recipe, "text": plain(str(recipe["text"]))}
    try:
        with contextlib.suppress(WorkerLostError):
            return worker.ask(request, timeout if worker.warm else timeout + loading)
        return worker.ask(request, timeout + loading)
    except WorkerLostError as error:
        raise VoiceLostError(f"The speech process {error}. Run `pidice doctor`.") from error
    except WorkerError as error:
        raise VoiceError(str(error)) from error


def plain(text: str) -> str:
    """Takes out what a voice would obey as commands: [[phonemes]], <tags> and control codes."""
    return "".join(
        " " if letter in "[]<>" or unicodedata.category(letter) in ("Cc", "Cs") else letter
        for letter in text
    )
