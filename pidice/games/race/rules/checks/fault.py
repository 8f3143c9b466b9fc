"""What can be wrong with a board. `board_faults.faults` finds these."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pidice.advice.phrase import Phrase, phrase
from pidice.games.race.rules.board import Board, Place, Square


class Flaw(StrEnum):
    SIZE = auto()
    RULES = auto()  # rules that do not go together
    OFF_BOARD = auto()
    WRONG_WAY = auto()  # such as a snake that goes up
    TAKEN = auto()  # two things on one square
    LAST_SQUARE = auto()
    MISSING = auto()  # an effect needs a place or a detour that is not there
    LOOP = auto()
    DEAD_END = auto()


@dataclass(frozen=True)
class BoardFault:
    kind: Flaw
    square: Square | None
    path: tuple[str, ...]  # the key in a board file, such as ("ladders", "4")
    phrase: Phrase  # says how to mend it

    def told(self, language: str) -> str:
        return self.phrase.told(language)

    @property
    def message(self) -> str:
        return self.told("en")


def key_of(board: Board, square: Square) -> tuple[str, ...]:
    """The board file's key for whatever acts on this square. It is empty if nothing does."""
    if square in board.jumps:
        return ("ladders" if square in board.ladders else "snakes", str(square))
    if place := board.place_on.get(square):
        return (*path_of(place), "effect") if place.number else path_of(place)
    return ()


def path_of(place: Place) -> tuple[str, str]:
    return ("places", str(place.number)) if place.number else ("events", str(place.square))


def thing_for(place: Place) -> Phrase:
    if place.number:
        return phrase("thing.place", number=place.number)
    return phrase("thing.event", square=place.square)
