"""Devices for where the real one is not wanted."""

from collections.abc import Callable, Iterable

from pidice.devices.ports import Post
from pidice.dialogue.inputs import Told, Unheard
from pidice.engine.screens import Screen
from pidice.narration.script import Script, Sentence, Sound
from pidice.settings import Voice


class Absent:
    """No buttons, no LED and no screen."""

    def light(self, lit: bool) -> None: ...

    def show(self, screen: Screen) -> None: ...

    def is_alive(self) -> bool:
        return True

    def close(self) -> None: ...


class Mute(Absent):
    """A speaker that answers at once: `Unheard` lets a timer stand in, and `Told` skips that."""

    def __init__(self, post: Post, answer: type[Told | Unheard] = Unheard) -> None:
        self._post, self._answer = post, answer

    def say(self, ticket: int, script: Script) -> None:
        self._post(self._answer(ticket))

    def hush(self) -> None: ...

    def play(self, sound: Sound | None) -> None: ...

    def tune(self, voice: Voice) -> None: ...

    def rehearse(self, repertoire: Callable[[], Iterable[Sentence]]) -> None: ...

    def set_awake(self, awake: bool) -> None: ...
