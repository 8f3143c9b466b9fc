"""A spreadsheet's rows, read by the titles of their columns."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from pidice.games.race.boards.importing.jump_list import (
    JumpList,
    Kinds,
    ListError,
    ListFault,
    pair_from,
    square_in,
)
from pidice.games.race.boards.importing.lists import COMMENT
from pidice.games.race.boards.importing.other_numbers import has_no_squares
from pidice.games.race.boards.importing.pairs import pairs_in
from pidice.games.race.boards.importing.vocabulary import (
    STEPS,
    is_about_kind,
    is_description,
    kind_named,
    meaning_of,
)

_MOST_COLUMNS = 100


@dataclass(frozen=True)
class _PairColumns:
    """The columns that give one pair. Ladders and snakes side by side are two blocks."""

    columns: tuple[int, ...]
    kinds: Kinds
    roles: tuple[str, ...] = ()  # empty where the only title is "Ladders" or "Snakes"


@dataclass(frozen=True)
class TableReader:
    """Reads the rows under one line of column titles."""

    delimiter: str
    titles: list[str]
    blocks: list[_PairColumns]

    def cells(self, lines: Iterable[str]) -> list[str]:
        return _cells(lines, self.delimiter)

    @property
    def other_titles(self) -> dict[int, str]:
        used = {column for block in self.blocks for column in block.columns}
        return {n: title for n, title in enumerate(self.titles) if n not in used}

    def takes(self, cells: list[str]) -> bool:
        """Whether these cells are a row of the table, and not a heading, comment or footnote."""
        filled = [cell for cell in cells if cell]
        is_in_words = len(filled) > 2 and any(map(kind_named, filled))  # "ladder, four, fourteen"
        is_row = is_in_words or not all(map(has_no_squares, filled))
        return is_row and not re.match(rf"(?:{COMMENT})(?!\d)", cells[0])

    def read(self, cells: list[str], written: str, kinds: Kinds, jump_list: JumpList) -> None:
        cells = cells + [""] * (len(self.titles) - len(cells))
        others, named = self.other_titles, dict.fromkeys(self.blocks, kinds)
        for column, cell in enumerate(cells):
            if not cell or (column < len(self.titles) and column not in others):
                continue
            title = others.get(column, "")
            if (kind := kind_named(cell)) and (len(cell) > 4 or not title or is_about_kind(title)):
                named[self._block_by(column)] |= kind
            elif is_about_kind(title):
                raise ListError(ListFault.KIND, cell)
            elif not title and column > self.blocks[0].columns[0] and re.match(r"\d", cell):
                raise ListError(ListFault.TITLES, written)
            elif not title and (column or square_in(cell) is None):  # column 0 may number the rows
                jump_list.leave_out(cell)
            elif STEPS.search(title):
                self._check_steps(cell, cells, self._block_by(column), written)
            elif title and not is_description(title) and re.search(r"\d", cell):
                jump_list.leave_out(f"{title}: {cell}")
        for block, its_kinds in named.items():
            values = [cells[column] for column in block.columns]
            its_kinds = block.kinds | (
                its_kinds - kinds if len(self.blocks) > 1 or block.kinds else its_kinds
            )
            if not re.search(r"\w", "".join(values)):
                continue
            if block.roles:
                jump_list.add(pair_from(values[0], values[1], written), its_kinds, block.roles)
                continue
            for pair in pairs_in(" ".join(re.sub(r"^(\d+),00?$", r"\1", v) for v in values)):
                jump_list.add(pair, its_kinds)

    def _check_steps(self, cell: str, cells: list[str], block: _PairColumns, written: str) -> None:
        """A column with the number of steps must agree with the two squares."""
        ends = [square for column in block.columns if (square := square_in(cells[column]))]
        if len(ends) == 2 and square_in(cell.lstrip("+-−")) != abs(ends[0] - ends[1]):
            raise ListError(ListFault.UNCLEAR, written)

    def _block_by(self, column: int) -> _PairColumns:
        """The pair that a column describes. Such columns all stand before, or all after."""
        leads = any(is_about_kind(title) for title in self.titles[: self.blocks[0].columns[0]])
        before = sum(block.columns[0] < column for block in self.blocks)
        return self.blocks[min(before, len(self.blocks) - 1) if leads else max(before - 1, 0)]


def table_under(line: str, above: TableReader | None) -> TableReader | None:
    """A reader for the rows below this line, or None if the line holds no column titles.

    `above` matters because "From, To, From, To" may stand under "Ladders, , Snakes".
    """
    for delimiter in "\t;|, ":
        try:
            titles = _cells([line], delimiter)[:_MOST_COLUMNS] if delimiter in line else []
        except csv.Error:
            continue
        by_role = _by_role(titles, line, above) if delimiter != " " else []
        if blocks := by_role or list(_by_kind(titles)):
            if not blocks[0].roles:  # the last block's second column has no title
                titles += [""] * (blocks[-1].columns[-1] + 1 - len(titles))
            return TableReader(delimiter, titles, blocks)
    return None


def _cells(lines: Iterable[str], delimiter: str) -> list[str]:
    if delimiter == " ":  # columns that were lined up by hand
        return re.split(" {2,}", next(iter(lines)).strip())
    row = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), [])
    return [cell.strip() for cell in row]


def _by_role(titles: list[str], line: str, above: TableReader | None) -> list[_PairColumns]:
    """Finds the columns by titles such as "From" and "To"."""
    roles = {n: role for n, title in enumerate(titles) if (role := meaning_of(title).role)}
    if len(roles) % 2:  # "Square" stands for "From" only where that is missing
        roles = {n: role for n, role in roles.items() if role != "square"} or roles
    if len(roles) < 2:
        return []
    if len(roles) % 2:
        raise ListError(ListFault.TITLES, line)
    columns, blocks = list(roles), []
    over = [block for block in above.blocks if not block.roles] if above else []
    for index, (a, b) in enumerate(zip(columns[::2], columns[1::2], strict=True)):
        kinds = meaning_of(f"{titles[a]} {titles[b]}").kind
        if len(over) == len(columns) // 2:
            kinds |= over[index].kinds
        blocks.append(_PairColumns((a, b), kinds, (roles[a], roles[b])))
    return blocks


def _by_kind(titles: list[str]) -> Iterator[_PairColumns]:
    """Finds the columns by the titles "Ladders" and "Snakes"."""
    starts = [
        n for n, title in enumerate(titles) if meaning_of(title).is_known and meaning_of(title).kind
    ]
    if len(starts) > 1 and len(starts) == sum(map(bool, titles)):
        width = starts[1] - starts[0]
        for start, end in pairwise([*starts, starts[-1] + width]):
            yield _PairColumns(tuple(range(start, end)), meaning_of(titles[start]).kind)
