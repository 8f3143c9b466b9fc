"""All that can happen in a session. Each action is one line in the saved game."""

from dataclasses import dataclass
from typing import Any

from pidice.engine.game import AnyGame
from pidice.settings import Player


@dataclass(frozen=True)
class Revision:
    """The first `keep` steps stand, and `steps` follow them."""

    keep: int
    steps: tuple[Any, ...] = ()
    game: AnyGame | None = None  # if the board or the rules change as well


@dataclass(frozen=True)
class Played(Revision):
    """A roll or a choice, and any forced choices that follow from it."""

    after_break: bool = False  # nobody had played for a while


class Undone(Revision):
    """Takes back steps or, if it has a game, the last lesson."""


class PutBack(Revision):
    """The exact reverse of the last undo."""


class Taught(Revision):
    """A lesson or a house rule, which an undo can take back until the next step."""


@dataclass(frozen=True)
class Corrected(Revision):
    """Any other correction."""

    is_part_of_step: bool = False  # so the last step is still the latest news


@dataclass(frozen=True)
class Updated:
    """The game has changed in a way that does not affect play, such as its name."""

    game: AnyGame


@dataclass(frozen=True)
class Seated:
    """The same players, with another style or another die."""

    players: tuple[Player, ...]


@dataclass(frozen=True)
class Paused:
    paused: bool


@dataclass(frozen=True)
class ScoresCleared:
    """Every win and every best game is forgotten."""


@dataclass(frozen=True)
class SetAside:
    """The session is kept for later, and the box turns to this game meanwhile."""

    game: AnyGame


@dataclass(frozen=True)
class TakenUp:
    """The session that was set aside goes on."""


Action = Revision | Updated | Seated | Paused | ScoresCleared | SetAside | TakenUp
