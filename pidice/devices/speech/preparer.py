"""Renders parts with the natural voice before they are needed."""

from collections.abc import Callable

from pidice.devices.process.worker import Worker
from pidice.devices.speech.rendering import render
from pidice.devices.speech.store import COMPACT
from pidice.devices.speech.voices import MODEL, NaturalVoice
from pidice.narration.script import Part

NICENESS = 19
PATIENCE = 300.0  # seconds: a Pi Zero at the lowest priority may have to load the model first


class Preparer:
    """Keeps the model loaded in a child process, until it is closed."""

    def __init__(self, voice: NaturalVoice, hold: Callable[[], bool] | None = None) -> None:
        """With `hold`, it uses one core at the lowest priority, and is frozen while `hold()`."""
        self.voice = voice
        child = ("pidice.devices.speech.piper_child", str(voice.folder / MODEL))
        self.worker = Worker(*child, str(NICENESS), hold=hold) if hold else Worker(*child)

    def render(self, part: Part) -> bytes:
        return render(self.worker, self.voice.recipe(part), PATIENCE)

    def prepare(self, part: Part) -> int:
        """Renders and stores one part, and returns the size of its file."""
        return self.voice.clips.put(self.voice.name_of(part), self.render(part), COMPACT)

    def close(self) -> None:
        self.worker.close()
