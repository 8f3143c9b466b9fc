"""What the app needs of a device. No method may block, and none may raise."""

from collections.abc import Callable, Iterable
from typing import Protocol

from pidice.dialogue.inputs import Input
from pidice.engine.screens import Screen
from pidice.narration.script import Script, Sentence, Sound
from pidice.settings import Voice

Post = Callable[[Input], None]  # puts an input on the app's queue, from any thread


class Device(Protocol):
    def is_alive(self) -> bool:
        """False when a worker has died or hung, so that only a restart can help."""

    def close(self) -> None: ...


class Controls(Device, Protocol):
    """The buttons, which post an `Edge` for every change, and the LED in the big one."""

    def light(self, lit: bool) -> None: ...


class Panel(Device, Protocol):
    def show(self, screen: Screen) -> None:
        """Draws this screen, and drops any earlier one that has not been drawn yet."""


class Speaker(Device, Protocol):
    def say(self, ticket: int, script: Script) -> None:
        """Cut off the last script and play this one. Posts `Told` or `Unheard` unless cut off."""

    def hush(self) -> None:
        """Cuts off the script that is being said."""

    def play(self, sound: Sound | None) -> None:
        """Play a sound over any speech, in place of the last such sound."""

    def tune(self, voice: Voice) -> None:
        """Use these settings from now on."""

    def rehearse(self, repertoire: Callable[[], Iterable[Sentence]]) -> None:
        """Render ahead what this game can need, likeliest first, in place of any earlier list."""

    def set_awake(self, awake: bool) -> None:
        """Keeps the sound stream open while the box is awake, so that no first word is lost."""
