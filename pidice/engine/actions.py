"""All that can happen to a saved game. Each is one line in its file."""

from dataclasses import dataclass

from pidice.engine.dice import Dice
from pidice.games.race.race import Race
from pidice.games.race.rules.moves import Move, Roll
from pidice.settings import Player


@dataclass(frozen=True)
class Revision:
    """The first `keep` moves stand, and `moves` follow them."""

    keep: int
    moves: tuple[Move, ...] = ()
    race: Race | None = None  # if the board or its rules change as well


@dataclass(frozen=True)
class Played(Revision):
    after_break: bool = False  # nobody had rolled for a while


class Undone(Revision):
    """Takes back moves, or with `race`, the last lesson."""


class PutBack(Revision):
    """The exact reverse of the last undo."""


class Taught(Revision):
    """A lesson or a house rule, which an undo can take back until the next move."""


@dataclass(frozen=True)
class Corrected(Revision):
    """Any other correction."""

    is_part_of_move: bool = False  # so the last move is still the latest news


@dataclass(frozen=True)
class Updated:
    """A change that moves no peg: lessons have reached the board's file, or a name is new."""

    race: Race


@dataclass(frozen=True)
class Seated:
    """The same players, with other habits."""

    players: tuple[Player, ...]


@dataclass(frozen=True)
class Paused:
    paused: bool


@dataclass(frozen=True)
class ScoresCleared:
    """They start again from nothing."""


@dataclass(frozen=True)
class DiceChosen:
    """The game waits while the box is just these dice. None: it goes on."""

    dice: Dice | None


@dataclass(frozen=True)
class Threw:
    """Those dice."""

    roll: Roll


Action = Revision | Updated | Seated | Paused | ScoresCleared | DiceChosen | Threw
