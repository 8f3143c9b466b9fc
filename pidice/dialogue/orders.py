"""Everything that the dialogue can ask for. The app carries these out in turn."""

from typing import NamedTuple

from pidice.engine.actions import Action
from pidice.engine.game import AnyGame
from pidice.engine.session import Session
from pidice.engine.topic import Topic
from pidice.narration.script import Script, Sound
from pidice.settings import Settings


class Say(NamedTuple):
    ticket: int
    script: Script


class Hush:
    pass


class Play(NamedTuple):
    sound: Sound | None


class Throw(NamedTuple):
    """Roll the dice. The app answers with `Thrown`."""

    dice: int
    sides: int


class Save(NamedTuple):
    action: Action
    playing: AnyGame


class Begin(NamedTuple):
    """Archive the saved game and start this one."""

    session: Session


class Remember(NamedTuple):
    """Keep these answers through a power cut; None forgets them."""

    topic: Topic | None


class SaveSettings(NamedTuple):
    old: Settings
    new: Settings


class Reload(NamedTuple):
    """Read the settings again. Answered by `Reloaded`."""

    every_board: bool = False  # otherwise only the boards of this game and the next


class OpenPhone:
    """Open the pages for a phone. The app answers with `PhoneOpened`, `WifiOpening` or a notice."""


class PowerOff:
    pass


Order = (
    Say
    | Hush
    | Play
    | Throw
    | Save
    | Begin
    | Remember
    | SaveSettings
    | Reload
    | OpenPhone
    | PowerOff
)
