"""Finds the snakes and ladders among the values of a JSON file or a Python dictionary."""

import re

from pidice.games.race.boards.importing.jump_list import (
    JumpList,
    Kinds,
    ListError,
    ListFault,
    pair_from,
    square_in,
)
from pidice.games.race.boards.importing.literals import Element
from pidice.games.race.boards.importing.pairs import pairs_in
from pidice.games.race.boards.importing.vocabulary import (
    is_about_kind,
    is_description,
    kind_named,
    meaning_of,
)

# Words that may stand beside "ladders" or "snakes" in a name without changing its meaning.
_CONTAINER_WORDS = {"my", "all", "map", "list", "dict", "data", "positions", "pairs"}


class DataReader:
    """Whatever it does not take is left out, and is then refused if it has numbers in it."""

    def __init__(self, jump_list: JumpList) -> None:
        self._jump_list = jump_list
        self._kinds_read: set[Kinds] = set()

    def read(self, members: list[Element], kinds: Kinds = frozenset()) -> None:
        # `board = {4: 14}` is taken under any name, but only if nothing else could be the board.
        candidates = [m for m in members if _has_pairs(m) and not is_description(m.name)]
        has_squares = any(square_in(member.name) is not None for member in members)
        only = candidates[0] if len(candidates) == 1 and not has_squares else None
        for member in members:
            self._jump_list.line = member.line
            if square_in(member.name) is not None:
                self._read_square(member, kinds)
            elif not member.name:
                self._read_value(member, kinds)
            elif _names_jumps(member.name) and _has_pairs(member):
                self._read_named(member, kinds)
            elif member is only and isinstance(member.value, list) and not _is_flat(member.value):
                self._read_value(member, kinds | meaning_of(member.name).kind)
            else:
                self._leave_out(member)

    def _leave_out(self, member: Element) -> None:
        self._jump_list.leave_out(str(member), is_harmless=is_description(member.name))

    def _read_named(self, member: Element, kinds: Kinds) -> None:
        """Reads a member that is called something like "ladders" or "jumps"."""
        meaning = meaning_of(member.name)
        if set(meaning.roles) - {"square"}:  # snake_heads = [17, 54]
            raise ListError(ListFault.UNCLEAR, str(member))
        if meaning.kind in self._kinds_read:
            raise ListError(ListFault.TWO_BOARDS, member.name)
        self._kinds_read.add(meaning.kind)
        self._read_value(member, kinds | meaning.kind)

    def _read_square(self, member: Element, kinds: Kinds) -> None:
        """Reads `4: 14` or `"4": {"to": 14}`."""
        if isinstance(member.value, str):
            self._jump_list.add(pair_from(member.name, member.value, str(member)), kinds)
        elif [role for part in member.value if (role := _role(part))] == ["to"]:
            self._read_pair([Element("from", member.name), *member.value], str(member), kinds)
        elif _is_one_pair(member.value) and not _is_flat(member.value):  # the key only counts them
            self._read_pair(member.value, str(member), kinds)
        else:
            raise ListError(ListFault.UNREADABLE, str(member))

    def _read_value(self, member: Element, kinds: Kinds) -> None:
        if isinstance(member.value, list) and _is_one_pair(member.value):
            self._read_pair(member.value, str(member), kinds)
        elif isinstance(member.value, list):
            self.read(member.value, kinds)
        elif re.match(r"\W*\d", member.value):  # "4-14, 9-31"
            for pair in pairs_in(member.value):
                self._jump_list.add(pair, kinds)
        else:
            self._leave_out(member)

    def _read_pair(self, parts: list[Element], written: str, kinds: Kinds) -> None:
        """Reads `[4, 14]`, `("ladder", 4, 14)` or `{"from": 4, "to": 14}`."""
        ends: list[str] = []
        roles: list[str] = []
        for part in parts:
            value = str(Element("", part.value))
            if (not part.name or is_about_kind(part.name)) and kind_named(value):
                kinds |= kind_named(value)
            elif is_about_kind(part.name):
                raise ListError(ListFault.KIND, value)
            elif not part.name or _role(part):
                ends.append(value)
                roles.append(_role(part) or ("to" if roles else "from"))
                kinds |= meaning_of(part.name).kind
            else:
                self._leave_out(part)
        if len(ends) != 2:
            raise ListError(ListFault.NO_PAIR, written)
        self._jump_list.add(pair_from(ends[0], ends[1], written), kinds, tuple(roles))


def _role(member: Element) -> str:
    """Which end of a snake or ladder the member's name says it is, or "" if neither."""
    return meaning_of(member.name).role


def _names_jumps(name: str) -> bool:
    meaning = meaning_of(name)
    is_about_jumps = bool(meaning.kinds) or name.casefold() == "jumps"
    return is_about_jumps and meaning.unknown_words <= _CONTAINER_WORDS


def _has_pairs(member: Element) -> bool:
    """Whether its value has at least two numbers in it."""
    return bool(re.search(r"\d\D+\d", str(Element("", member.value))))


def _is_flat(members: list[Element]) -> bool:
    """Whether these are the items of a list that holds a number and no other list."""
    values = [m.value for m in members if not m.name and isinstance(m.value, str)]
    return len(values) == len(members) and any(square_in(value) is not None for value in values)


def _is_one_pair(members: list[Element]) -> bool:
    others = [m for m in members if not _role(m) and not is_description(m.name)]
    has_ends = any(_role(member) and isinstance(member.value, str) for member in members)
    return _is_flat(members) or (has_ends and not any(map(_has_pairs, others)))
