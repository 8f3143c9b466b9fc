"""Putting drawings on paper."""

from collections.abc import Iterable
from io import BytesIO
from itertools import groupby
from operator import attrgetter
from typing import cast

from fpdf import FPDF
from fpdf.enums import RenderStyle, TextMode

from pidice.printing.drawing.canvas import Box, Drawing, PlainShape, TextLabel, svg_document
from pidice.printing.drawing.lettering import compose_accents, width_of
from pidice.screens.faces import font_file

_POINTS = 72 / 25.4  # in a millimetre


def new_pdf(title: str, language: str) -> FPDF:
    pdf = FPDF(unit="mm")
    pdf.alias_nb_pages("")  # or "{nb}" in a name would become the number of pages
    pdf.set_auto_page_break(False)
    pdf.add_font("sans", "", font_file(bold=False))
    pdf.add_font("sans", "B", font_file(bold=True))
    pdf.set_title(compose_accents(title))
    pdf.set_lang(language)
    return pdf


def paint(pdf: FPDF, drawing: Drawing, part: Box, left: float, top: float) -> None:
    """Put part of a drawing on the current page, at its true size."""
    shapes = [shape for shape in drawing.shapes if shape.box.meets(part)]
    dx, dy = left - part.left, top - part.top
    with pdf.rect_clip(left, top, part.width, part.height):
        for kind, run in groupby(shapes, type):
            if kind is PlainShape:
                _paint_plain_shapes(pdf, cast(Iterable[PlainShape], run), dx, dy)
            else:
                shift = f'<g transform="translate({-part.left:.3f} {-part.top:.3f})">'
                moved = [shift, *(shape.svg for shape in run), "</g>"]
                svg = svg_document(Box(0, 0, part.width, part.height), moved)
                pdf.image(BytesIO(svg.encode()), left, top, part.width, part.height)
        for label in drawing.labels:
            x, y = label.centre
            if part.top - label.size < y < part.bottom + label.size:
                half = width_of(label.text, label.size, label.bold) / 2
                if part.left - half < x < part.right + half:
                    write(pdf, label._replace(centre=(x + dx, y + dy)))


def _paint_plain_shapes(pdf: FPDF, shapes: Iterable[PlainShape], dx: float, dy: float) -> None:
    with pdf.local_context(stroke_cap_style="round", stroke_join_style="round"):
        for (fill, edge, width), run in groupby(shapes, attrgetter("fill", "edge", "width")):
            style = RenderStyle.D
            if fill != "none":
                style = RenderStyle.DF if edge else RenderStyle.F
                pdf.set_fill_color(fill)
            if edge:
                pdf.set_draw_color(edge)
                pdf.set_line_width(width)
            for shape in run:
                points = [(x + dx, y + dy) for x, y in shape.points]
                if shape.kind == "circle":
                    (left, top), (right, bottom) = points
                    pdf.ellipse(left, top, right - left, bottom - top, style)
                else:
                    pdf.polyline(points, polygon=shape.kind == "polygon", style=style)


def write(pdf: FPDF, label: TextLabel) -> None:
    left = label.centre[0] - width_of(label.text, label.size, label.bold) / 2
    with pdf.local_context():
        pdf.set_font("sans", "B" if label.bold else "", label.size * _POINTS)
        if label.halo:
            with pdf.local_context(text_mode=TextMode.STROKE, stroke_join_style="round"):
                pdf.set_draw_color(label.halo)
                pdf.set_line_width(label.size / 5)
                pdf.text(left, label.baseline, label.text)
        pdf.set_text_color(label.colour)
        pdf.text(left, label.baseline, label.text)
