"""What the owner can choose, with the defaults. `storage.settings` reads and writes it."""

from dataclasses import dataclass
from typing import Literal, get_args

Style = Literal["brief", "normal", "guided", "counting"]
Controller = Literal["ssd1306", "sh1106"]

STYLES: tuple[Style, ...] = get_args(Style)
CONTROLLERS: tuple[Controller | Literal["auto"], ...] = ("auto", *get_args(Controller))
SHAPES = ("round", "square", "pointed", "flat", "star", "ring", "tall", "short")
COLOURS = ("red", "blue", "green", "yellow", "black", "white", "orange", "purple")
VOLUMES = range(1, 11)
SPEEDS = range(1, 6)
LONGEST_NAME = 40
MOST_PLAYERS = 8


@dataclass(frozen=True)
class Player:
    """Someone at the table, called by name, else by peg, else by seat number."""

    name: str = ""
    peg: str = ""  # one of SHAPES or COLOURS
    style: Style = "normal"
    box: bool = False  # the box itself takes this seat
    own_die: bool = False  # she throws a real die, and tells the box what it shows


@dataclass(frozen=True)
class Voice:
    volume: int = 7
    speed: int = 3
    natural: bool = True  # use a Piper voice where one is installed
    digit_echo: bool | None = None  # None: as the language prefers
    remarks: bool = True  # the box may remark on how the game is going


@dataclass(frozen=True)
class Buttons:
    hold_rolls: bool = False  # any hold of the big button is just a press
    switch_steps: bool = False  # the assistive switch acts as the small button
    lists_wait: bool = False  # a list never moves on by itself


@dataclass(frozen=True)
class Die:
    faces: tuple[str, ...] = ()  # the owner's own faces, for when the box is just a die


@dataclass(frozen=True)
class LudoRules:
    """The house rules for Ludo. They are kept here because that game has no file of its own."""

    three_tries: bool = True  # for a player who has no peg out
    extra_roll: bool = True  # after a six, or a globe on the Danish die


@dataclass(frozen=True)
class Timings:
    """How long the box waits for things, in seconds."""

    contact_bounce: float = 0.03
    cool_down: float = 0.5
    hold_to_repeat: float = 1.5
    hold_for_menu: float = 3.0
    small_hold: float = 1.0
    stuck: float = 20.0
    menu_pause: float = 1.5
    menu_grace: float = 0.5
    reminder: float = 90.0
    sleep: float = 300.0
    phone: float = 900.0


@dataclass(frozen=True)
class Pins:
    """BCM GPIO numbers, clear of I2C (2, 3) and of the amplifier (4, 18 to 21)."""

    button: int = 17
    led: int = 27
    small_button: int = 22
    switch: int = 23


@dataclass(frozen=True)
class Display:
    controller: Controller | Literal["auto"] = "auto"
    port: int = 1
    address: int | None = None  # None: try 0x3C, then 0x3D
    upside_down: bool = False


@dataclass(frozen=True)
class SoundCard:
    device: str = ""  # part of a card's name; empty takes the likeliest


@dataclass(frozen=True)
class Settings:
    # The first start asks for whichever of these three is not set.
    language: str | None = None
    board: str | None = None
    players: tuple[Player, ...] = ()

    voice: Voice = Voice()
    buttons: Buttons = Buttons()
    timings: Timings = Timings()
    pins: Pins = Pins()
    display: Display = Display()
    sound: SoundCard = SoundCard()
    die: Die = Die()
    ludo: LudoRules = LudoRules()

    others: tuple[Player, ...] = ()  # named, but not playing now; the menu offers them
