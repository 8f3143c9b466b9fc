"""Reads lines of pairs, with the headings and remarks between them."""

import re
from collections.abc import Iterator

from pidice.games.race.boards.importing.jump_list import JumpList, Kinds, ListError, ListFault
from pidice.games.race.boards.importing.other_numbers import has_no_squares, without_other_numbers
from pidice.games.race.boards.importing.pairs import pairs_in
from pidice.games.race.boards.importing.vocabulary import ENDING, LADDER, SNAKE, STEPS, meaning_of

_KIND = rf"(?:{SNAKE}|{LADDER}){ENDING}"
_HEADING = re.compile(rf"\b({_KIND}(?:\W+(?:(?:and|og) )?{_KIND})?)\b[\]\"'*]{{0,2}} ?[:=]?", re.I)
_PLURAL = re.compile(rf"\b(?:{SNAKE}|{LADDER})(?:s|r|r?ne)\b", re.I)
_BULLET = re.compile(r"^\s*(?:[-–*]\s|•|#(?=[0-9]+[.:)]\s)|[0-9]{1,3}[.)]\s*(?=[^\W\d]))")
# An item of a numbered list, as in "1. 4-14 2. 9-31". But "4. 14. 9. 31" is just two pairs.
_ITEM = r"\s*+[0-9]{1,3}(?:[.:]\s|\))([^0-9]*[0-9]+(?:\.0+)?[^0-9.]+[0-9]+(?:\.0+)?)(?![0-9])[.,;]?"
COMMENT = r"#(?![A-ZÆØÅ]+[/!?])|//"  # a spreadsheet's #REF! stands where a number should
# A comment, or words in brackets or in a cell of their own: "4 14 (the long one)".
_REMARK = re.compile(rf"({COMMENT}).*|(?<=\d)\"? ?(?:[(,;\t]|[-–] )[^\d]*+$")
# The number in "Ladder #1: 4 to 14" only counts the ladders.
_SERIAL_NUMBER = re.compile(rf"\b({SNAKE}|{LADDER}) ?(?:#|n[or]\.?) ?[0-9]+(?: ?[-–:.),])?", re.I)


class LineReader:
    """Reads one line at a time. A heading holds until the next one."""

    def __init__(self, jump_list: JumpList) -> None:
        self._found = jump_list
        self.kinds: Kinds = frozenset()
        self.roles: tuple[str, ...] = ("from", "to")
        self._is_numbered = False

    def read(self, line: str) -> None:
        line = _SERIAL_NUMBER.sub(r"\1 ", _BULLET.sub("", line))
        if has_no_squares(line):
            self._read_words(line)
        elif re.match(COMMENT, line.lstrip()):
            self._found.leave_out(line)
        else:
            remark = _REMARK.search(line)
            if remark and (remark[1] or not meaning_of(remark[0]).is_known):
                self._found.leave_out(remark[0].lstrip('" '))
                line = line[: remark.start()]
            for kinds, section in self._sections(line):
                for item in self._items(section):
                    for pair in pairs_in(item):
                        self._found.add(pair, kinds, self.roles)

    def _read_words(self, line: str) -> None:
        """Reads a line that names no square: a heading, a title or a remark."""
        meaning = meaning_of(without_other_numbers(line))
        ends = tuple(role for role in meaning.roles if role != "square")
        is_short = len(meaning.unknown_words) < 2 and len(line.split()) < 4
        may_be_columns = is_short or re.search(r"\w\W*(?:[,;|\t]|  )\W*\w", line)
        if meaning.kinds:  # "Gran's ladder game" has snakes too
            is_heading = meaning.is_known or _PLURAL.search(line)
            self.kinds = meaning.kind if is_heading else frozenset()
        if meaning.is_known and len(ends) > 1 and ends[0] != ends[-1] and len(meaning.kinds) < 2:
            self.roles = (ends[0], ends[-1])
        elif may_be_columns and (ends[:2] == ("to", "from") or STEPS.search(line)):
            self.roles = ()  # the numbers below are not from and to, so they will be refused
        elif meaning.kinds and self.roles[:1] in (("head",), ("tail",), ("foot",), ("top",)):
            self.roles = ("from", "to")
        if not meaning.is_known or not (meaning.kind or len(ends) > 1) or re.search(r"\d", line):
            self._found.leave_out(line)

    def _sections(self, line: str) -> Iterator[tuple[Kinds, str]]:
        """Splits a line at its headings. "Ladders" holds from there on, "ladder" for one line."""
        first, *rest = _HEADING.split(line)
        headings, sections = rest[::2], rest[1::2]
        if headings and re.search(r"\d", first) and not re.search(r"[\w:]", sections[-1]):
            for section, heading in zip((first, *sections), headings, strict=False):
                yield self.kinds | meaning_of(heading).kind, section  # "4-14 ladder, 17-7 snake"
            return
        yield self.kinds, first
        for heading, section in zip(headings, sections, strict=True):
            if not re.fullmatch(rf"{SNAKE}|{LADDER}", heading, re.I):
                self.kinds = meaning_of(heading).kind
            yield self.kinds | meaning_of(heading).kind, section

    def _items(self, section: str) -> list[str]:
        """Splits a numbered list into its items, without their numbers."""
        if re.fullmatch(rf"(?>{_ITEM})+\s*", section):
            self._is_numbered = True
            return re.findall(_ITEM, section.rstrip())
        if self._is_numbered and re.match(r"\s*[0-9]+[.:]\s", section):
            raise ListError(ListFault.NO_PAIR, section)  # "2. 9" is an item with half a pair
        return [section]
