"""The PDF of a board's rules, the key to its places and any pieces to cut out.

The rules and the key share one A4 sheet if the text can stay large enough to read.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from fpdf import FPDF

from pidice.games.race.rules.board import Board, Place
from pidice.games.race.rules.grid import Grid
from pidice.games.race.speech.explain import explain_rules
from pidice.narration.catalogue import catalogue
from pidice.narration.words import capitalised
from pidice.printing.colour.place_pictures import picture
from pidice.printing.colour.signs import Sign, signs
from pidice.printing.drawing.canvas import GREEN, INK, WHITE, Box, Drawing, TextLabel
from pidice.printing.drawing.lettering import LINE_SPACING, fit_text, width_of, wrap
from pidice.printing.event_key import group_alike_events, where_events_lie
from pidice.printing.game_length import playable
from pidice.printing.paper.pdf import new_pdf, paint
from pidice.printing.paper.pieces import paint_pieces
from pidice.printing.paper.sheets import PAPERS
from pidice.printing.progress import Progress, counted, quietly
from pidice.printing.tactile.event_marks import KINDS, kind_of
from pidice.printing.text_art import jump_lists

_WIDTH, _HEIGHT = PAPERS["a4"]
_TEXT = Box(14, 36, _WIDTH - 14, _HEIGHT - 12)
_SIZES = (5.2, 4.6, 4.2, 3.9, 3.75, 3.6, 3.4, 3.2, 3.0, 2.8, 2.6, 2.4, 2.2)  # 15 points down to 6


@dataclass(frozen=True)
class _TextStyle:
    size: float
    colour: str = INK
    bold: bool = False

    @property
    def line(self) -> float:
        return self.size * LINE_SPACING * 1.08


@dataclass(frozen=True)
class _KeyEntry:
    sign: Sign
    title: str
    story: str
    effect: str


class _Pages:
    """Text that runs down the page, and on to another when that one is full."""

    def __init__(self, title: str) -> None:
        self.pages = [Drawing(_WIDTH, _HEIGHT, {}, 0)]
        self.y = _TEXT.top
        banner = Box(_TEXT.left, 12, _TEXT.right, _TEXT.top - 4)
        self.page.rectangle(banner, GREEN, corner=4)
        self.page.labels += fit_text(title, banner.grown(-3), 10, "#fff6d6")

    @property
    def page(self) -> Drawing:
        return self.pages[-1]

    def make_room(self, height: float) -> None:
        if self.y + height > _TEXT.bottom:
            self.pages.append(Drawing(_WIDTH, _HEIGHT, {}, 0))
            self.y = _TEXT.left

    def put(self, text: str, style: _TextStyle, left: float, top: float) -> None:
        centre = left + width_of(text, style.size, style.bold) / 2, top + style.line / 2
        self.page.labels.append(TextLabel(text, centre, style.size, style.colour, style.bold))

    def paragraph(self, text: str, style: _TextStyle, bullet: bool = False) -> None:
        indent = 1.2 * style.size if bullet else 0
        for count, line in enumerate(wrap(text, style.size, _TEXT.width - indent, style.bold)):
            self.make_room(style.line)
            if bullet and not count:
                self.put("•", style, _TEXT.left, self.y)
            self.put(line, style, _TEXT.left + indent, self.y)
            self.y += style.line
        self.y += style.size / 4

    def heading(self, text: str, size: float) -> None:
        self.y += size * 0.6
        self.make_room(8 * size)
        self.paragraph(text, _TextStyle(1.35 * size, GREEN, bold=True))


def rules_pdf(
    board: Board, language: str, tactile: bool = False, progress: Progress = quietly
) -> bytes:
    key, rules = _key(board, language), list(_rules(board, language))
    attempts = (_typeset(board, rules, key, language, tactile, size, 1) for size in _SIZES)
    pages = next((pages for pages in attempts if len(pages) == 1), None)
    pages = pages or _typeset(board, rules, key, language, tactile, 3.0)
    pdf = new_pdf(board.name.into(language), language)
    for page in counted(pages, "pages of rules", progress):
        pdf.add_page(format=(_WIDTH, _HEIGHT))
        paint(pdf, page, Box(0, 0, _WIDTH, _HEIGHT), 0, 0)
    if board.characters:
        _add_pieces(pdf, board, language)
    return bytes(pdf.output())


def _rules(board: Board, language: str) -> Iterator[str]:
    words = catalogue(language)
    yield from (sentence.caption for sentence in explain_rules(board, language))
    yield words.text("print.direction", menu=words.text("menu.new_game").rstrip("."))
    if figures := playable(board, 4, language):
        yield words.text("print.length", count=max(round(figures.mean_minutes), 1))


def _key(board: Board, language: str) -> dict[str, list[_KeyEntry]]:
    sign_on = {sign.square: sign for sign in signs(board, language)[1:-1]}

    def entry(place: Place, squares: str = "") -> _KeyEntry:
        sign = sign_on[place.square]
        title = capitalised(": ".join(filter(None, (sign.name, squares))))
        in_full = catalogue(language).text("print.repeat") if place.effect == "repeat" else ""
        return _KeyEntry(sign, title, place.story.into(language), in_full or sign.effect)

    events = [
        entry(some[0], where_events_lie(board, some, language))
        for some in group_alike_events(board)
    ]
    return {"print.places": list(map(entry, board.places)), "print.events": events}


def _add_pieces(pdf: FPDF, board: Board, language: str) -> None:
    words, sheet = catalogue(language), _Pages(board.name.into(language))
    sheet.heading(words.text("print.pieces"), 4.6)
    sheet.paragraph(words.text("print.cut"), _TextStyle(4.6))
    pdf.add_page(format=(_WIDTH, _HEIGHT))
    paint(pdf, sheet.page, Box(0, 0, _WIDTH, _HEIGHT), 0, 0)
    paint_pieces(pdf, board, language, _TEXT._replace(top=sheet.y + 10))


def _typeset(
    board: Board,
    rules: list[str],
    key: dict[str, list[_KeyEntry]],
    language: str,
    tactile: bool,
    size: float,
    most_pages: float = math.inf,
) -> list[Drawing]:
    """Lays out the pages at one text size. It stops adding to the key after `most_pages`."""
    words, sheet, body = catalogue(language), _Pages(board.name.into(language)), _TextStyle(size)
    sheet.heading(words.text("print.rules"), size)
    for rule in rules:
        sheet.paragraph(rule, body, bullet=True)
    for title, jumps in jump_lists(board, language):
        sheet.heading(title, size)
        sheet.paragraph(jumps, body)
    if tactile:
        sheet.heading(words.text("print.touch"), size)
        for name in _touch_guide_keys(board):
            sheet.paragraph(words.text(f"print.{name}"), body, bullet=True)
    for title, entries in key.items():
        if entries:
            sheet.heading(words.text(title), size)
        for first in range(0, len(entries), 2):
            if len(sheet.pages) <= most_pages:
                _key_row(sheet, entries[first : first + 2], size)
    return sheet.pages


def _walls_key(grid: Grid) -> str:
    if grid.is_spiral:
        return "feel_spiral"
    if grid.numbering == "rows":
        return "feel_closed_rows"
    return "feel_rows_down" if grid.from_top else "feel_rows"


def _touch_guide_keys(board: Board) -> Iterator[str]:
    marks = {kind_of(board, event) for event in board.events}
    yield "feel_ends"
    for key, applies in (
        (_walls_key(board.grid), board.is_grid),
        ("feel_places", board.places),
        *((f"feel_{kind}", kind in marks) for kind in KINDS),
        ("feel_detours", board.detours),
        ("feel_ladders", board.ladders),
        ("feel_snakes", board.snakes),
    ):
        if applies:
            yield key


def _key_row(sheet: _Pages, row: list[_KeyEntry], size: float) -> None:
    """The key has two columns, read across."""
    art, column = 4.6 * size, _TEXT.width / 2
    entries = []
    for entry in row:
        sign = entry.sign
        parts = (
            (entry.title, _TextStyle(size, bold=True)),
            (entry.story, _TextStyle(0.92 * size)),
            (entry.effect, _TextStyle(0.92 * size, sign.colour, bold=True)),
        )
        lines = [
            (line, style)
            for text, style in parts
            for line in wrap(text, style.size, column - art - 3.4 * size, style.bold)
        ]
        entries.append((sign, lines))
    height = max(art, *(sum(style.line for _, style in lines) for _, lines in entries))
    sheet.make_room(height)
    for count, (sign, lines) in enumerate(entries):
        left, y = _TEXT.left + count * column, sheet.y
        sheet.page.shapes.append(picture(sign.picture, Box(left, y, left + art, y + art)))
        if sign.number:
            badge = Box.at((left + art + 1.2 * size, y + 0.75 * size), 1.5 * size, 1.5 * size)
            sheet.page.circle(badge.centre, 0.9 * size, sign.colour)
            sheet.page.labels += fit_text(sign.number, badge, size, WHITE)
        for line, style in lines:
            sheet.put(line, style, left + art + (2.5 if sign.number else 0.8) * size, y)
            y += style.line
    sheet.y += height + 0.7 * size
