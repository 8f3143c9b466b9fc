"""What the screen shows, as values. `pidice.screens` turns them into pixels."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Icon(StrEnum):
    LADDER = auto()
    SNAKE = auto()
    BOUNCE = auto()
    STAY = auto()  # the roll was too high
    FORWARD = auto()
    BACK = auto()
    MISS = auto()
    AGAIN = auto()
    DETOUR = auto()
    WIN = auto()


class Picture(Enum):
    """A face of a die that is drawn in place of pips."""

    GLOBE = "globe"
    STAR = "star"


@dataclass(frozen=True)
class Stop:
    """Where one leg of a move ends, and how the peg got there; no icon is a plain walk."""

    square: str
    icon: Icon | None = None


class Stone(StrEnum):
    """What a landmark looks like on the printed board."""

    PLACE = auto()  # its number on a filled disc
    SQUARE = auto()  # its number in a ring
    END = auto()  # a star, at the start and the finish
    FORK = auto()


@dataclass(frozen=True)
class Spot:
    """Where a peg stands on a track without numbers. It reads: path, way, landmark."""

    landmark: str  # "the dhak tree"
    stone: Stone
    number: str = ""  # on the stone
    steps: int = 0  # below zero: before the landmark
    way: str = ""  # "2 steps after"
    path: str = ""  # "Detour" or "Main track", where both lead on from the landmark
    into_detour: bool = False


@dataclass(frozen=True)
class Event:
    """What happened to a peg on its way to a spot."""

    words: str
    icon: Icon | None = None
    place: str = ""  # the number of the place that did it


@dataclass(frozen=True)
class MoveScreen:
    """A roll. It has stops or a spot, or neither if the box does not follow a peg."""

    name: str
    dice: tuple[int | Picture, ...]
    start: str = ""
    stops: tuple[Stop, ...] = ()
    note: str = ""  # a place and its effect, or a short question
    icon: Icon | None = None  # for what no stop shows: a win, a missed throw, a detour
    footer: str = ""  # who rolls next
    spot: Spot | None = None  # where the move ends, if it touches a square without a number
    events: tuple[Event, ...] = ()


@dataclass(frozen=True)
class DiceScreen:
    """A throw of any dice. It has either dice or words."""

    dice: tuple[int | str | Picture, ...] = ()  # a number is shown as pips, and text as numerals
    words: tuple[str, ...] = ()
    total: str = ""
    footer: str = ""
    name: str = ""  # of the player who threw them


@dataclass(frozen=True)
class Hand:
    """Dice that lie on the table, of which some may be kept while the others are thrown again."""

    faces: tuple[int, ...]
    kept: frozenset[int] = frozenset()  # places in `faces`, counted from 0


@dataclass(frozen=True)
class HandScreen:
    title: str
    hand: Hand
    footer: str = ""


@dataclass(frozen=True)
class PegsScreen:
    pegs: tuple[tuple[str, str | Spot], ...]  # name and square or score, for up to eight players
    footer: str = ""


@dataclass(frozen=True)
class TextScreen:
    text: str
    footer: str = ""


@dataclass(frozen=True)
class ChoiceScreen:
    """A question, and the answer that a press would give now."""

    question: str
    answer: str  # empty while the question is still being asked
    number: int = 0  # the answer's place among `count`, from 1
    count: int = 0
    hand: Hand | None = None  # the dice that the question is about


@dataclass(frozen=True)
class HoldScreen:
    text: str  # what letting go does, and what holding on does
    filled: float  # 0 to 1


@dataclass(frozen=True)
class WifiScreen:
    name: str
    password: tuple[str, ...]  # in the groups that it is said in


@dataclass(frozen=True)
class PhoneScreen:
    address: str  # such as 192.168.1.23:8080
    code: str
    link: str  # the address and the code as one URL, for the QR code


@dataclass(frozen=True)
class DarkScreen:
    pass


Screen = (
    MoveScreen
    | DiceScreen
    | HandScreen
    | PegsScreen
    | TextScreen
    | ChoiceScreen
    | HoldScreen
    | WifiScreen
    | PhoneScreen
    | DarkScreen
)
