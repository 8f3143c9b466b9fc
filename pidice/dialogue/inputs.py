"""Everything that can happen to the box."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from pidice.engine.dice import Roll
from pidice.engine.game import AnyGame
from pidice.settings import Settings


class Button(StrEnum):
    BIG = auto()
    SMALL = auto()
    SWITCH = auto()  # the assistive switch, which acts as the big button unless it is set to step
    PAD = auto()  # Enter on a USB number pad, or a USB switch; it acts as the big button too


class Key(StrEnum):
    """The number pad's keys, but for Enter and the digits."""

    NEXT = auto()
    PREVIOUS = auto()
    BACK = auto()
    REPEAT = auto()
    MENU = auto()


class Trouble(StrEnum):
    NO_BUTTON = auto()
    STUCK_BIG = auto()
    STUCK_SMALL = auto()
    STUCK_SWITCH = auto()
    STUCK_PAD = auto()
    NO_DISPLAY = auto()
    DISPLAY_BACK = auto()
    NO_SOUND = auto()
    SOUND_BACK = auto()
    NO_VOICE = auto()
    VOICE_BACK = auto()
    NOT_SAVING = auto()
    SAVING_AGAIN = auto()
    DAMAGED_SAVE = auto()
    LOST_SAVE = auto()
    BAD_SETTINGS = auto()
    UNSAVED_SETTINGS = auto()
    BAD_BOARD = auto()
    NO_POWER_OFF = auto()
    NO_NETWORK = auto()
    NO_WIFI = auto()  # the box could not open its own Wi-Fi
    NO_PAGE = auto()
    SLIP = auto()  # a fault in our own code


@dataclass(frozen=True)
class Edge:
    """A button's contact has closed or opened. It may only be bouncing."""

    button: Button
    down: bool
    steady: bool = False  # from a page or a pipe, which cannot bounce


@dataclass(frozen=True)
class Unplugged:
    """The device on which this button was down has gone. That is not the same as letting go."""

    button: Button


@dataclass(frozen=True)
class KeyPress:
    """A key has gone down. A key that is held is reported only once."""

    key: Key | int  # a digit


@dataclass(frozen=True)
class Told:
    """The script with this ticket has been heard to its end."""

    ticket: int


@dataclass(frozen=True)
class Unheard:
    """The script with this ticket cannot be played, so a timer must stand in."""

    ticket: int


@dataclass(frozen=True)
class Notice:
    """Something the players should know about the box itself."""

    trouble: Trouble
    detail: str = ""  # the cause and its cure, in English, for the log
    subject: str = ""  # which board, when the trouble is with one


@dataclass(frozen=True)
class Tick:
    """The time that `machine.deadline` named has come."""


@dataclass(frozen=True)
class Thrown:
    roll: Roll


@dataclass(frozen=True)
class Typed:
    """A real throw or a choice, from a pipe, which has no time to count dots or hear lists in."""

    action: Roll | str


@dataclass(frozen=True)
class Tapped:
    """A choice has been tapped on the page."""

    choice: str
    changes: int  # `Session.changes` as the page had it, so that a late tap does nothing
    is_final: bool  # otherwise she has only marked dice, and the box offers that choice


@dataclass(frozen=True)
class FileRead:
    """The running game as its file has it now."""

    game: AnyGame
    saved: AnyGame | None = None  # the running game, if its lessons have just gone into the file
    turned_down: bool = False  # the file did not take all of them


@dataclass(frozen=True)
class Reloaded:
    """The settings and the boards as they are now."""

    settings: Settings
    shelf: Mapping[str, AnyGame]
    announce: bool = False  # someone changed them just now, from a browser
    new_game: bool = False  # that person also asked for a new game
    at_start: bool = False


@dataclass(frozen=True)
class WifiOpening:
    """There is no network, so the box is opening its own. That takes some seconds."""


@dataclass(frozen=True)
class WifiOpened:
    """`PhoneOpened` follows when a phone has been given an address on this Wi-Fi."""

    name: str
    password: str  # digits

    @property
    def groups(self) -> tuple[str, ...]:
        """The password, in runs that a listener can hold in mind."""
        return tuple(self.password[n : n + 4] for n in range(0, len(self.password), 4))


@dataclass(frozen=True)
class PhoneOpened:
    address: str
    code: str
    link: str
    wifi: WifiOpened | None = None  # the box's own, until a phone has got through on it


@dataclass(frozen=True)
class PhoneJoined:
    """A phone on the box's own Wi-Fi has asked for the page. Nothing less shows that it works."""


@dataclass(frozen=True)
class PhoneLate:
    """A phone was given an address on the box's own Wi-Fi, but has not asked for the page."""


@dataclass(frozen=True)
class PhoneClosed:
    pass


Input = (
    Edge
    | Unplugged
    | KeyPress
    | Told
    | Unheard
    | Notice
    | Tick
    | Thrown
    | Typed
    | Tapped
    | FileRead
    | Reloaded
    | WifiOpening
    | WifiOpened
    | PhoneOpened
    | PhoneJoined
    | PhoneLate
    | PhoneClosed
)
