"""Tells a title that has numbers in it from the first snake or ladder of a list."""

import re

from pidice.games.race.boards.importing.jump_list import ListError, ListFault
from pidice.games.race.boards.importing.other_numbers import without_other_numbers
from pidice.games.race.boards.importing.vocabulary import LADDER, meaning_of

_TWO_NUMBERS = re.compile(
    r"(?<!\d)(\d{1,9})(\W{1,5}| (?:\w{1,9} ){0,2}(?:to|til) )(\d{1,9})\b", re.IGNORECASE
)
_NUMBERING = re.compile(r"(?<![\d.])([01]) ?(?:[-–—]|to|til) ?(\d{2,4})\b", re.IGNORECASE)
# "Miss a turn: 12" is a rule, and "n/a,14" is a row with a bad cell.
_NAME_AND_NUMBER = re.compile(r"(?:\D*|#DIV/0!)(?:[:=] ?|[,;\t]\"?)\d+\W*")
_MOVES = re.compile(r"\b(?:back|home|start|tilba[gk]e|hjem)\b", re.IGNORECASE)


def is_title(line: str, below: str) -> bool:
    """Whether a line above the first pair is a title. `below` is the rest of the list.

    Raises ListError if it could just as well be a snake or a ladder.
    """
    text, below = without_other_numbers(line), without_other_numbers(below)
    if not re.search(r"\d", text):
        return False  # it may be a heading, which the reader of lines knows
    meaning, opening = meaning_of(text), meaning_of(re.split(r"\d", text)[0])
    pairs = _TWO_NUMBERS.findall(text)
    if len(pairs) > 1 or _NAME_AND_NUMBER.fullmatch(text):
        return False
    if opening.is_known and len(opening.kinds) < 2:
        # It begins as a pair does. "2nd edition" is still a title, but "17 back home" is not.
        is_prose = len(meaning.unknown_words) > 1 and not _MOVES.search(text)
        return is_prose and not (pairs or opening.kinds or opening.roles)
    if not pairs:
        return not (meaning.kind and (meaning.roles or _MOVES.search(text)))

    highest = max(map(int, re.findall(r"\d{1,9}", below)), default=0)
    if last := last_square_in(text, highest):
        if last >= 100 or not (meaning.kind or ":" in text):
            return True
    elif opening.is_known and ":" in text:  # "Snakes and ladders: 4-14"
        return False
    separator = pairs[0][1]
    is_like_the_list = re.search(rf"\d{re.escape(separator)}\d", below)
    if is_like_the_list or last or meaning.kind or re.search(r"[>→\w]", separator):
        raise ListError(ListFault.MIGHT_BELONG, line)
    return True


def is_numbering(line: str) -> bool:
    """Whether a line says no more than "1-100", which is hardly a ladder from start to finish."""
    match = re.fullmatch(r"(\D*)1 ?(?:[-–—]|to|til) ?100\W*", line)
    return bool(match and not re.search(rf"(?i)\b{LADDER}\b", match[1]))


def last_square_in(title: str, highest: int) -> int | None:
    """The 100 of "Snakes and ladders 1-100", unless the list has a higher square than that."""
    numbering = _NUMBERING.search(without_other_numbers(title))
    return int(numbering[2]) if numbering and int(numbering[2]) >= highest else None


def counts_from_zero(title: str) -> bool:
    """Whether the title numbers the squares from 0, as "Snakes and ladders 0-100" does."""
    numbering = _NUMBERING.search(without_other_numbers(title))
    return bool(numbering and numbering[1] == "0")
