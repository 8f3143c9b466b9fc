"""What lies on the table in a game without a board, as values for the Table page to show."""

from dataclasses import dataclass

from pidice.engine.screens import Hand


@dataclass(frozen=True)
class Offer:
    choice: str  # one of the turn's choices
    words: str


@dataclass(frozen=True)
class SheetRow:
    name: str
    cells: tuple[str, ...]  # for each seat
    is_sum: bool = False


@dataclass(frozen=True)
class ScoreSheet:
    title: str
    headings: tuple[str, ...]  # for the rows' names, and then for each seat
    rows: tuple[SheetRow, ...]


@dataclass(frozen=True)
class Mat:
    title: str  # for the dice
    hand: Hand
    sheet: ScoreSheet
    # What marking some of the dice means. The first die adds 1 to the index, the second 2, the
    # third 4 and so on. It is empty if no dice can be marked.
    by_marks: tuple[Offer, ...] = ()
    others: tuple[Offer, ...] = ()
