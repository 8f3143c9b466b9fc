"""A board: its track, its rules and what lies on its squares."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from pidice.games.race.rules.grid import Corner, Grid, Numbering

Square = int | str  # a number on the main track; on a detour, its name and a number
MOST_SQUARES = 1000

Finish = Literal["bounce", "stay", "pass"]
RollAgain = Literal["six", "doubles", "never"]
ThreeSixes = Literal["play on", "lose the throw", "back to start"]
Meet = Literal["share", "bump", "swap", "turn back"]
Wait = Literal["until freed", "three throws"]


@dataclass(frozen=True)
class Text:
    """A text in several languages, by language code. The code "" stands for any language."""

    versions: Mapping[str, str] = field(default_factory=dict)

    def into(self, language: str) -> str:
        for code in (language, "", "en", *self.versions):
            if code in self.versions:
                return self.versions[code]
        return ""


@dataclass(frozen=True)
class Rules:
    dice: int = 1
    finish: Finish = "bounce"
    roll_again: RollAgain = "six"
    first_player: Literal["roll-off", "in-order"] = "roll-off"
    chain: bool = False
    start_on: int = 0  # the roll that lets a peg onto the board; 0: any
    three_sixes: ThreeSixes = "play on"
    meet: Meet = "share"
    wait: Wait | Literal[""] = ""  # "" plays as "until freed", but nobody has chosen that yet

    @property
    def in_effect(self) -> "Rules":
        """The same rules with the default filled in, to compare how two boards play."""
        return replace(self, wait=self.wait or "until freed")

    @property
    def totals(self) -> range:
        """Every total that one roll of the dice can have."""
        return range(self.dice, 6 * self.dice + 1)


@dataclass(frozen=True)
class Place:
    """A square with a name, a story or an effect. One without a number is called an event."""

    number: int  # as printed on the board; 0 for an event, which has none of its own
    square: Square
    name: Text = Text()
    story: Text = Text()
    effect: str = "nothing"  # one of effects.EFFECTS
    amount: int = 0  # the number in the effect, such as the 5 of "forward 5"
    picture: str = ""


@dataclass(frozen=True)
class Detour:
    """A side path, taken by a peg that starts its move on the fork."""

    name: str
    fork: int
    rejoin: int  # the first square back on the main track
    length: int

    def square(self, step: int) -> str:
        return f"{self.name} {step}"


@dataclass(frozen=True)
class Board:
    name: Text = Text()
    squares: int = 100
    start: int = 1
    columns: int = 10
    rules: Rules = Rules()
    ladders: Mapping[int, int] = field(default_factory=dict)
    snakes: Mapping[int, int] = field(default_factory=dict)
    places: tuple[Place, ...] = ()
    events: tuple[Place, ...] = ()
    first_throws: Mapping[tuple[int, ...], int] = field(default_factory=dict)  # lowest die first
    detours: tuple[Detour, ...] = ()
    numbered: bool = True  # False: the voice gives steps and landmarks
    start_name: Text = Text()
    finish_name: Text = Text()
    characters: tuple[Text, ...] = ()  # the names that the players can choose from
    positions: Mapping[Square, tuple[float, float]] = field(default_factory=dict)  # for drawing
    learning: bool = False  # the wooden board may have snakes and ladders that are not here yet
    corner: Corner = "bottom left"  # where square 1 is
    numbering: Numbering = "zigzag"

    def __hash__(self) -> int:
        """Equal boards have these in common, which lets a slow check remember its results."""
        return hash((self.squares, self.rules, frozenset(self.jumps.items())))

    @cached_property
    def jumps(self) -> Mapping[Square, int]:
        """The end of every ladder and snake by its start, with the lowest start first."""
        return dict(sorted({**self.ladders, **self.snakes}.items()))

    @cached_property
    def place_on(self) -> Mapping[Square, Place]:
        """The place or event on each square that has one."""
        return {place.square: place for place in (*self.places, *self.events)}

    @cached_property
    def place_numbered(self) -> Mapping[int, Place]:
        return {place.number: place for place in self.places}

    @cached_property
    def forks(self) -> Mapping[Square, Detour]:
        return {detour.fork: detour for detour in self.detours}

    @cached_property
    def side_squares(self) -> Mapping[Square, tuple[Detour, int]]:
        """Each detour's squares, with how many steps past the fork they lie."""
        return {
            detour.square(step): (detour, step)
            for detour in self.detours
            for step in range(1, detour.length + 1)
        }

    @property
    def track(self) -> list[Square]:
        """Every square that a peg can stand on."""
        return [*range(self.start, self.squares + 1), *self.side_squares]

    @property
    def has_waiting_squares(self) -> bool:
        return any(place.effect == "wait" for place in self.place_on.values())

    @property
    def is_grid(self) -> bool:
        """Whether the squares lie in rows. Any other board is a trail."""
        return self.numbered and not self.positions and not self.detours

    @cached_property
    def grid(self) -> Grid:
        """Where the squares lie. A trail ignores `corner` and `numbering`."""
        if not self.is_grid:
            return Grid(self.squares, self.columns)
        return Grid(self.squares, self.columns, self.corner, self.numbering)

    def is_unknown(self, square: Square) -> bool:
        """Whether a snake or ladder that the box has not been taught might start here."""
        return (
            self.learning
            and isinstance(square, int)
            and 0 < square < self.squares
            and not any(square in known for known in (self.jumps, self.place_on))
            and square not in self.forks
        )
