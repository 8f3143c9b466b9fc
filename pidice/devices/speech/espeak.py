"""The built-in voice, espeak-ng. A language's code is also the name of its espeak-ng voice."""

import contextlib
import threading
import time

from pidice.catalogues import about_language
from pidice.devices.process.worker import Worker, WorkerError
from pidice.devices.speech.rendering import VoiceError, VoiceLostError, render
from pidice.devices.speech.store import Recipe
from pidice.narration.script import Sentence

WORDS_A_MINUTE = {1: 115, 2: 135, 3: 155, 4: 180, 5: 210}
PITCH = 50

TIMEOUT = 4.0  # seconds for a sentence, which takes an estimated 0.5 on a Pi Zero 2 W
LOADING_TIME = 12.0  # more seconds for a child process that has only just started
RETRY_DELAY = 5.0  # seconds for which we fail at once, after losing two children in a row


def recipe(sentence: Sentence, speed: int) -> Recipe:
    return {
        "text": sentence.spoken,
        "language": sentence.language,
        "rate": round(WORDS_A_MINUTE[speed] * about_language(sentence.language).speed_up),
        "pitch": PITCH,
    }


class Espeak:
    """Renders sentences in a child process, which is replaced if it hangs or dies."""

    def __init__(self) -> None:
        self.worker = Worker("pidice.devices.speech.espeak_child")
        self.trouble = ""  # why the last sentence failed, if it did
        self._lock = threading.Lock()
        self._retry_at = 0.0

    def warm_up(self) -> None:
        """Starts the child process now, so that the first sentence need not wait for it."""
        with contextlib.suppress(WorkerError):  # the first sentence will report it
            self.worker.start()

    def render(self, recipe: Recipe) -> bytes:
        with self._lock:
            if time.monotonic() < self._retry_at:
                raise VoiceError(self.trouble)
            try:
                clip = render(self.worker, recipe, TIMEOUT, LOADING_TIME)
            except VoiceError as error:
                self.trouble = str(error)
                if isinstance(error, VoiceLostError):
                    self._retry_at = time.monotonic() + RETRY_DELAY
                raise
            self.trouble = ""
            return clip
