"""A board at its true size, on as many sheets as it takes."""

from dataclasses import dataclass
from itertools import pairwise, product

from fpdf import FPDF

from pidice.narration.catalogue import catalogue
from pidice.printing.drawing.canvas import FLAT_BLUE, Box, Drawing
from pidice.printing.drawing.lettering import fit_text
from pidice.printing.paper.pdf import new_pdf, paint, write
from pidice.printing.progress import Progress, counted, quietly

PAPERS = {"a3": (297.0, 420.0), "a4": (210.0, 297.0)}
MARGIN = 8.0  # printers cannot reach the edge
OVERLAP = 6.0

Span = tuple[float, float]


@dataclass(frozen=True)
class Tiling:
    page: tuple[float, float]
    columns: list[Span]
    rows: list[Span]

    @property
    def sheets(self) -> int:
        return len(self.columns) * len(self.rows)


def tile(drawing: Drawing, paper: str) -> Tiling:
    across = [(box.left, box.right) for box in drawing.keep_whole]
    down = [(box.top, box.bottom) for box in drawing.keep_whole]
    ways = [
        Tiling(page, _cut(drawing.width, page[0], across), _cut(drawing.height, page[1], down))
        for page in (PAPERS[paper], PAPERS[paper][::-1])
    ]
    return min(ways, key=lambda way: way.sheets)


def _cut(length: float, page: float, whole: list[Span]) -> list[Span]:
    """Cuts a length into pages. Each ends as late as it can without cutting a span in `whole`."""
    room, cuts = page - 2 * MARGIN, [0.0]
    edges = {edge for span in whole for edge in span}
    while length - cuts[-1] > room + 0.01:
        furthest = cuts[-1] + room - OVERLAP
        choices = [furthest, *(edge for edge in edges if furthest - room / 2 < edge < furthest)]
        cuts.append(min(choices, key=lambda x: (sum(a + 0.1 < x < b - 0.1 for a, b in whole), -x)))
    return list(pairwise([*cuts, length]))


def board_pdf(
    drawing: Drawing, paper: str, title: str, language: str, progress: Progress = quietly
) -> bytes:
    """Each sheet has an extra strip at its right and bottom, onto which the next one is glued."""
    tiling, pdf = tile(drawing, paper), new_pdf(title, language)
    width, height = tiling.page
    sheets = list(product(enumerate(tiling.rows, 1), enumerate(tiling.columns, 1)))
    for (row, down), (column, across) in counted(sheets, "sheets", progress):
        pdf.add_page(format=tiling.page)
        right, bottom = across[1] + OVERLAP, down[1] + OVERLAP
        part = Box(across[0], down[0], min(right, drawing.width), min(bottom, drawing.height))
        left, top = (width - part.width) / 2, (height - part.height) / 2
        paint(pdf, drawing, part, left, top)
        if tiling.sheets > 1:
            xs = [left + x - part.left for x in across if 0 < x < drawing.width]
            ys = [top + y - part.top for y in down if 0 < y < drawing.height]
            printed = Box(left, top, left + part.width, top + part.height)
            _mark_joins(pdf, printed, xs, ys)
            words = catalogue(language).text("print.sheet", row=row, column=column)
            strip = Box(MARGIN + 4, height - MARGIN + 0.4, width - MARGIN - 4, height - 4.4)
            for label in fit_text(words, strip, 2.6, FLAT_BLUE, bold=False):
                write(pdf, label)
    return bytes(pdf.output())


def _mark_joins(pdf: FPDF, printed: Box, xs: list[float], ys: list[float]) -> None:
    with pdf.local_context(draw_color=FLAT_BLUE, line_width=0.25):
        for x in xs:
            pdf.line(x, printed.top - 5, x, printed.top - 0.5)
            pdf.line(x, printed.bottom + 0.5, x, printed.bottom + 5)
        for y in ys:
            pdf.line(printed.left - 5, y, printed.left - 0.5, y)
            pdf.line(printed.right + 0.5, y, printed.right + 5, y)
