"""The snakes and ladders that have been read from a list, and the reasons to refuse a list."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from pidice.advice.phrase import phrase
from pidice.errors import PidiceError
from pidice.games.race.rules.board import MOST_SQUARES
from pidice.storage.toml.problems import FaultyFileError, Problem

Kinds = frozenset[str]  # "snake", "ladder", both or neither
Pair = tuple[int, int, str]  # two numbers in the order of the text, and that text

_LONGEST_QUOTE = 50
_MOST_SHOWN = 20


class ListFault(StrEnum):
    """Why a list is refused. Each value is the key of a phrase."""

    EMPTY = "pairs.empty"
    UNREADABLE = "pairs.unreadable"
    NO_PAIR = "pairs.no_pair"
    UNCLEAR = "pairs.unclear"
    TITLES = "pairs.titles"
    KIND = "pairs.kind"
    BRACKETS = "pairs.brackets"
    SNAKE_UP = "pairs.snake_up"
    LADDER_DOWN = "pairs.ladder_down"
    TWICE = "pairs.twice"
    TWO_BOARDS = "pairs.two_boards"
    TOO_MANY = "pairs.too_many"
    MIGHT_BELONG = "pairs.might_belong"
    PROGRAM = "pairs.program"
    JSON = "pairs.json"
    SIZE = "pairs.unclear_size"
    TWO_FILES = "pairs.two_files"


class ListError(PidiceError):
    """`part` is the piece of the list that the message quotes."""

    def __init__(self, fault: ListFault, part: str) -> None:
        self.fault, self.part = fault, _shortened(_tidy(part))


@dataclass(frozen=True)
class LeftOut:
    """A piece of a list that is no snake or ladder, such as a title or a comment."""

    line: int | None
    text: str
    is_harmless: bool  # whether its numbers are known to be no squares


@dataclass
class JumpList:
    """What one file holds."""

    source: str  # the file's name, for messages
    jumps: dict[int, int] = field(default_factory=dict)  # each start square, with its end
    lines: dict[int, int | None] = field(default_factory=dict)  # each start square, with its line
    left_out: list[LeftOut] = field(default_factory=list)
    line: int | None = None  # the line that is being read; JSON's parser does not tell it

    def add(self, pair: Pair, kinds: Kinds, roles: tuple[str, ...] = ("from", "to")) -> None:
        """Adds a pair. `kinds` is what the list calls it, and `roles` names its two numbers."""
        start, end, written = pair
        match roles:
            case ("from" | "square", "to"):
                pass
            case ("to", "from" | "square"):
                start, end = end, start
            case ("head", "tail") | ("tail", "head") if "ladder" in kinds:
                start, end = sorted((start, end))  # people call either end of a ladder its head
            case ("foot", "top") | ("top", "foot") if kinds or roles[0] == "foot":
                kinds = kinds or frozenset({"ladder"})
                if (roles[0] == "foot") != ("ladder" in kinds):
                    start, end = end, start
            case ("head", "tail"):
                kinds = frozenset({"snake"})
            case ("tail", "head"):
                start, end, kinds = end, start, frozenset({"snake"})
            case _:
                raise ListError(ListFault.TITLES, written)
        if "snake" in kinds and end > start:
            raise ListError(ListFault.SNAKE_UP, written)
        if "ladder" in kinds and end < start:
            raise ListError(ListFault.LADDER_DOWN, written)
        if self.jumps.setdefault(start, end) != end:
            raise ListError(ListFault.TWICE, written)
        if len(self.jumps) > MOST_SQUARES:
            raise ListError(ListFault.TOO_MANY, written)
        self.lines.setdefault(start, self.line)

    def leave_out(self, text: str, *, is_harmless: bool = False) -> None:
        if re.search(r"[^\W_]", text):
            self.left_out.append(LeftOut(self.line, _tidy(text), is_harmless))

    def notes(self) -> list[Problem]:
        """A note on each piece that was left out, for the owner to look over."""
        notes = [
            Problem((), phrase("pairs.left_out", part=_shortened(piece.text)), piece.line)
            for piece in sorted(self.left_out, key=lambda piece: piece.line or 0)[:_MOST_SHOWN]
        ]
        if more := len(self.left_out) - len(notes):
            notes.append(Problem((), phrase("pairs.more_left_out", number=more)))
        return notes

    def refusal(self, error: ListError, line: int | None) -> FaultyFileError:
        message = phrase(error.fault, part=error.part, most=MOST_SQUARES)
        return FaultyFileError(self.source, [Problem((), message, line)])


def square_in(value: str) -> int | None:
    """The number in a cell, or None. 4.0 and 4,00 mean 4, but 1.000 may be a thousand."""
    number = re.fullmatch(r"([0-9]{1,9})(?:[.,]00?)?", value.strip())
    return int(number[1]) if number else None


def pair_from(first: str, second: str, written: str) -> Pair:
    """Makes a pair of two cells, or of two values in a dictionary."""
    start, end = square_in(first), square_in(second)
    if start is None or end is None:
        raise ListError(ListFault.UNREADABLE if first and second else ListFault.NO_PAIR, written)
    return start, end, written


def _shortened(text: str) -> str:
    return text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE)


def _tidy(text: str) -> str:
    return " ".join(text.split()).strip(",;: ")
