"""The dice and the score sheet, for the screen and the page."""

from collections.abc import Callable

from pidice.engine.dice import Roll
from pidice.engine.mat import Mat, Offer, ScoreSheet, SheetRow
from pidice.engine.presenter import Presenter
from pidice.engine.screens import Hand
from pidice.games.yatzy import sheet as sheets
from pidice.games.yatzy.offers import rows_on_offer
from pidice.games.yatzy.phrases import row_in_words
from pidice.games.yatzy.rules import THROWS, Yatzy, YatzyPosition, keeping, scoring
from pidice.games.yatzy.sheet import DICE, ROWS, UPPER_ROWS, Sheet
from pidice.narration.narrator import Narrator
from pidice.narration.script import captions
from pidice.narration.words import capitalised


def title_of_throw(narrator: Narrator, at: YatzyPosition) -> str:
    number = THROWS - at.throws_left
    return narrator.text("yatzy_screen.throw", name=narrator.name(at.seat), number=number)


def hand_of(at: YatzyPosition, kept: Roll) -> Hand:
    """The dice as they lie, with the first that match `kept` marked."""
    places = (n for n, face in enumerate(at.dice) if at.dice[:n].count(face) < kept.count(face))
    return Hand(at.dice, frozenset(places))


def mat_of(presenter: Presenter[Yatzy], at: YatzyPosition) -> Mat:
    def offer(choice: str) -> Offer:
        return Offer(choice, " ".join(captions(presenter.tell_choice(at, choice))))

    def marked(marks: int) -> Roll:
        return tuple(face for place, face in enumerate(at.dice) if marks >> place & 1)

    narrator, has_thrown = presenter.narrator, len(at.dice) == DICE
    ways_to_mark = range(2**DICE) if has_thrown and at.throws_left else ()
    rows = rows_on_offer(at.sheet, at.dice) if has_thrown else ()
    return Mat(
        title_of_throw(narrator, at) if at.dice else "",
        hand_of(at, at.kept),
        _score_sheet(narrator, at),
        tuple(offer(keeping(marked(marks))) for marks in ways_to_mark),
        tuple(offer(scoring(row)) for row in rows),
    )


def _score_sheet(narrator: Narrator, at: YatzyPosition) -> ScoreSheet:
    def written(row: str) -> SheetRow:
        cells = (str(sheets.filled_rows(sheet).get(row, "")) for sheet in at.sheets)
        return SheetRow(capitalised(row_in_words(narrator, row).caption), tuple(cells))

    def added_up(key: str, add_up: Callable[[Sheet], int]) -> SheetRow:
        cells = (str(add_up(sheet)) for sheet in at.sheets)
        return SheetRow(narrator.text(f"yatzy_screen.{key}"), tuple(cells), is_sum=True)

    names = (narrator.name(seat).caption for seat in range(len(at.sheets)))
    rows = (
        *map(written, UPPER_ROWS),
        added_up("upper_sum", sheets.upper_sum),
        added_up("bonus", sheets.bonus),
        *map(written, ROWS[len(UPPER_ROWS) :]),
        added_up("total", sheets.total),
    )
    headings = (narrator.text("yatzy_screen.row"), *names)
    return ScoreSheet(narrator.text("yatzy_screen.sheet"), headings, rows)
