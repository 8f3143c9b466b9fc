"""What a square can do to a peg. Board files, play, odds, voice, screen and print all read this.

A new effect is one entry here, and `move.NAME` and `effect.NAME` in each language's catalogue.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.track import (
    BOUNCE,
    BUMPED,
    FIRST_THROW,
    HELD,
    LOST,
    MET,
    PUT,
    SWAPPED,
    THIRD_SIX,
    TURNED_BACK,
    WALK,
    How,
    Leg,
    RollContext,
    behind,
    walk,
)


class Landing(NamedTuple):
    """All that an effect may look at when a peg lands on its square."""

    how: How
    board: Board
    square: Square
    amount: int
    turn: RollContext
    going: int = 0  # the roll's total; below zero if the peg was last counted backwards

    def to(self, end: Square, steps: int = 0) -> tuple[Leg, ...]:
        return (Leg(self.how, self.square, end, steps),)


class Effect(NamedTuple):
    """How one kind of square is written in a board file, played, drawn and sounded."""

    typed: str = ""  # after `effect =` in a board file, with {} for its amount
    amount: Literal["steps", "place", "square", "throws"] | None = None
    sends: Callable[[Landing], tuple[Leg, ...]] | None = None  # the mover's own leg comes last
    along: Literal[-1, 0, 1] = 0  # the way that the peg is counted along the track, if it is
    throws: int = 0  # more for the player, or below zero fewer; times any amount
    icon: str = ""  # in screens/icons.txt
    sound: str = ""
    colour: Literal["brown", "green", "red", "blue", "purple"] = "brown"  # in print


def _jump(at: Landing) -> tuple[Leg, ...]:
    return at.to(at.board.jumps[at.square])


def _repeat(at: Landing) -> tuple[Leg, ...]:
    if at.going >= 0:
        return walk(at.board, at.square, at.going, at.how)
    return (Leg("repeat_back", at.square, behind(at.board, at.square, -at.going), -at.going),)


EFFECTS = {
    "ladder": Effect(sends=_jump, icon="ladder", sound="ladder"),
    "snake": Effect(sends=_jump, icon="snake", sound="snake"),
    "nothing": Effect("nothing"),
    "miss": Effect("miss a throw", throws=-1, icon="miss", colour="blue"),
    "miss_many": Effect("miss {} throws", "throws", throws=-1, icon="miss", colour="blue"),
    "wait": Effect("wait to be freed", icon="miss", colour="blue"),
    "extra": Effect("extra throw", throws=1, icon="again", colour="green"),
    "forward": Effect(
        "forward {}",
        amount="steps",
        sends=lambda at: walk(at.board, at.square, at.amount, at.how),
        along=1,
        icon="forward",
        colour="green",
    ),
    "back": Effect(
        "back {}",
        amount="steps",
        sends=lambda at: at.to(behind(at.board, at.square, at.amount), at.amount),
        along=-1,
        icon="back",
        colour="red",
    ),
    "repeat": Effect("repeat the move", sends=_repeat, along=1, icon="forward", colour="green"),
    "repeat_back": Effect(sends=_repeat, along=-1, icon="back"),
    "go_square": Effect(
        "go to {}", "square", lambda at: at.to(at.amount), icon="forward", colour="purple"
    ),
    "go_to": Effect(
        "go to place {}",
        amount="place",
        sends=lambda at: at.to(at.board.place_numbered[at.amount].square),
        icon="forward",
        colour="purple",
    ),
    "restart": Effect(
        "back to start", sends=lambda at: at.to(at.board.start), icon="back", colour="red"
    ),
    "detour": Effect("detour", icon="detour", colour="purple"),
}

# The legs that no square causes are drawn and sounded in the same way.
STEPS: dict[str, Effect] = {
    WALK: Effect(along=1),
    BOUNCE: Effect(along=-1, icon="bounce", sound="bump"),
    LOST: Effect(icon="stay"),
    PUT: Effect(),
    FIRST_THROW: Effect(icon="forward"),
    HELD: Effect(icon="stay"),
    THIRD_SIX: Effect(icon="stay"),
    BUMPED: Effect(sound="bump"),
    SWAPPED: Effect(sound="bump"),
    TURNED_BACK: Effect(icon="back", sound="bump"),
    MET: Effect(),
}


def effect_of(leg: Leg) -> Effect:
    return STEPS.get(leg.how) or EFFECTS[leg.how]


def throws_for(leg: Leg) -> int:
    """The extra throws that a leg earns or, as a negative number, the throws that it costs."""
    effect = effect_of(leg)
    return effect.throws * (leg.steps if effect.amount == "throws" else 1)
