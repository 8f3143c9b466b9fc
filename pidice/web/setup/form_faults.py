"""Describes the faults of a board in the editor by the labels of the page, not by a file's keys."""

from collections.abc import Iterator
from dataclasses import asdict

from pidice.games.race.boards.board_data import LONGEST_STORY, LONGEST_TITLE
from pidice.games.race.rules.board import MOST_SQUARES, Board, Square, Text
from pidice.games.race.rules.checks.board_faults import MOST_MISSED, BoardFault, Flaw
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import catalogue
from pidice.storage.toml.typed_values import Entry
from pidice.web.messages import Complaint, Data
from pidice.web.setup.draft import Draft
from pidice.web.setup.rows import CHOICES
from pidice.web.words import words

_NO_SQUARE = "-1"  # what `rows.number` makes of a field that holds no number


def form_faults(draft: Draft, faults: list[BoardFault], language: str) -> list[Data]:
    """Every mistake in the form, each one once. `faults` are those of the draft's board."""
    board = draft.board
    numbered = (fault for fault in faults if fault.path[:2] != ("events", _NO_SQUARE))
    complaints = [_complaint(fault, board, language) for fault in numbered]
    complaints += _field_complaints(board, language)
    return list(map(asdict, dict.fromkeys(complaints)))


def _field_complaints(board: Board, language: str) -> Iterator[Complaint]:
    """Events with no square, and names or stories that a board file could not hold."""
    text = words(language).text
    for number, event in enumerate(board.events, 1):
        if str(event.square) == _NO_SQUARE:
            yield Complaint(text("event.no_square", number=number, field=text("event.square")))
        for key, longest in (("name", LONGEST_TITLE), ("story", LONGEST_STORY)):
            if not _can_be_stored(getattr(event, key), longest):
                field = text(f"event.{key}")
                yield Complaint(text("event.bad_words", square=event.square, field=field))
    if not _can_be_stored(board.name, LONGEST_TITLE):
        yield Complaint(text("problem.bad_name"), field="name")


def _can_be_stored(text: Text, longest: int) -> bool:
    entry = Entry(list(text.versions.values()))
    for version in entry.items():
        version.string(longest, prose=True)
    return not entry.problems


def _complaint(fault: BoardFault, board: Board, language: str) -> Complaint:
    text, key = words(language).text, fault.path[0]
    if fault.kind is Flaw.SIZE and key in ("squares", "columns"):
        what, least = text(f"editor.{key}"), 1 + (key == "squares")
        return Complaint(text("problem.range", what=what, a=least, b=MOST_SQUARES), field=key)
    if fault.kind is Flaw.RULES and fault.path[-1] in ("start_on", "three_sixes"):
        rule = fault.path[-1]
        message = text(fault.phrase.key, rule=text(f"rule.{rule}"))
        return Complaint(message, field=rule, depends_on=("dice", "start"))
    if key in ("events", "first_throws") and (message := _about_row(fault, board, language)):
        return Complaint(message)
    if fault.kind is Flaw.OFF_BOARD and key not in ("ladders", "snakes"):
        return Complaint(text("fault.too_few"), field="squares")
    if fault.kind is Flaw.OFF_BOARD and fault.square == 0 and key == "snakes":
        return Complaint(text("fault.no_zero"))
    message = text(f"fault.{fault.kind}", square=_where(fault.square, board, language))
    if fault.kind is Flaw.OFF_BOARD:  # the square alone would not show which jump it is
        start = int(fault.path[1])
        jump = text(f"editor.{key.removesuffix('s')}", a=start, b=board.jumps[start])
        return Complaint(text("fault.in_field", field=jump, fault=message))
    if fault.kind is Flaw.RULES:
        return Complaint(message, field="roll_again", depends_on=("dice",))
    return Complaint(message)


def _about_row(fault: BoardFault, board: Board, language: str) -> str:
    """The message for a fault in an event or a first throw, or "" if the usual one will do."""
    text, (table, row) = words(language).text, fault.path[:2]
    if table == "first_throws":
        roll, field = row.replace("+", " + "), text("throw.to")
        return text(f"throw.{fault.kind}", roll=roll, last=board.squares, field=field)
    leads_off = fault.kind is Flaw.OFF_BOARD and fault.path[-1] == "effect"
    amounts = [CHOICES[event.effect] for event in board.events if str(event.square) == row]
    if (fault.kind is Flaw.SIZE or leads_off) and any(amounts):
        most = MOST_MISSED if fault.phrase.key == "place.throws" else MOST_SQUARES
        field = text(f"event.amount_{next(filter(None, amounts))}")
        most = board.squares if leads_off else most
        return text("event.amount", square=row, field=field, most=most)
    if fault.kind is Flaw.OFF_BOARD:
        return text("event.off_board", square=row, field=text("event.square"), last=board.squares)
    return ""


def _where(square: Square | None, board: Board, language: str) -> str:
    """The square's number, with its landmark if the board is a map that shows no numbers."""
    narrator = RaceNarrator(catalogue(language), board=board)
    if square is None or narrator.has_number(square) or square not in board.track:
        return str(square)
    return f"{square} ({narrator.at(square).caption})"
