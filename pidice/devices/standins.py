"""Devices that do nothing, for when there is no real one or it is not wanted."""

from collections.abc import Callable, Iterable

from pidice.devices.ports import Post
from pidice.dialogue.inputs import Told, Unheard
from pidice.engine.screens import Screen
from pidice.narration.script import Script, Sentence, Sound
from pidice.settings import Voice


class Absent:
    """Stands in for the buttons, the LED and the screen."""

    def light(self, lit: bool) -> None: ...

    def show(self, screen: Screen) -> None: ...

    def is_alive(self) -> bool:
        return True

    def close(self) -> None: ...


class Mute(Absent):
    """A silent speaker that answers each script at once.

    With `Unheard`, the app waits as long as the speech would take. With `Told`, it goes straight
    on.
    """

    def __init__(self, post: Post, answer: type[Told | Unheard] = Unheard) -> None:
        self._post, self._answer = post, answer

    def say(self, ticket: int, script: Script) -> None:
        self._post(self._answer(ticket))

    def hush(self) -> None: ...

    def play(self, sound: Sound | None) -> None: ...

    def tune(self, voice: Voice) -> None: ...

    def rehearse(self, repertoire: Callable[[], Iterable[Sentence]]) -> None: ...

    def set_awake(self, awake: bool) -> None: ...
