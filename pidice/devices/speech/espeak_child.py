"""The built-in voice's child process. It renders into memory, with pyttsx3 on espeak-ng."""

import io
import threading
import time

from pidice.devices.process.child import serve
from pidice.devices.speech.pcm import WAV_HEADER
from pidice.devices.speech.polish import polish


class EspeakEngine:
    """Keep the order of the calls to pyttsx3: any other sometimes gives empty or swapped clips."""

    def __init__(self) -> None:
        try:
            import pyttsx3
            from pyttsx3.drivers import _espeak

            self._engine = pyttsx3.init("espeak")
        except (ImportError, OSError, RuntimeError) as error:
            raise RuntimeError(
                f"espeak-ng did not load ({error}). Install it: sudo apt install espeak-ng"
            ) from error
        self._espeak = _espeak
        self._errors: list[Exception] = []
        self._finished = threading.Event()
        self._engine.connect("error", lambda exception, **_: self._errors.append(exception))
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        while _espeak.IsPlaying():
            time.sleep(0.001)
        self._engine.runAndWait()

    def __call__(self, text: str, language: str, rate: int, pitch: int) -> bytes:
        if not any(letter.isalnum() for letter in text):
            return b""
        wav = io.BytesIO()  # not a file, so a full disk cannot silence the box
        self._errors.clear()
        self._finished.clear()
        for name, value in (("voice", language), ("rate", rate), ("pitch", pitch)):
            self._engine.setProperty(name, value)
        self._espeak.Synchronize()
        self._engine.save_to_file(text, wav)
        self._engine.runAndWait()
        self._finished.wait()  # with no timeout, since the parent ends a child that hangs
        self._espeak.Synchronize()
        if self._errors:
            raise RuntimeError(f"espeak-ng has no voice for {language!r}: {self._errors[0]}")
        if not (clip := polish(wav.getvalue()[WAV_HEADER:])):
            raise RuntimeError(f"espeak-ng made no sound for {text!r}.")
        return clip


if __name__ == "__main__":
    serve(EspeakEngine)
