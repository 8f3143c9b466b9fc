"""A board in colour: a grid of squares, or a trail across a map."""

from pidice.games.race.rules.board import Board
from pidice.printing.colour.jumps import draw_jumps
from pidice.printing.colour.place_pictures import picture
from pidice.printing.colour.signs import Sign, signs
from pidice.printing.colour.trail import draw_trail
from pidice.printing.drawing.canvas import GREEN, INK, WHITE, Box, Drawing, TextLabel, star
from pidice.printing.drawing.layout import SHEET, Layout, lay_out, walls
from pidice.printing.drawing.lettering import fit_text, width_of
from pidice.printing.event_key import house_rules_in_words

_TILES = ("#fff6d6", "#d6efc4", "#ffe0c7", "#d3ebf7")
_EDGE, _TITLE, _FOOTER = 4.0, 20.0, 18.0
_WALL = 0.09  # a wall's thickness, as a share of a square's side
_SMALLEST, _LARGEST = 14.0, 45.0  # the side of a square, in millimetres


def draw_board(board: Board, language: str) -> Drawing:
    layout = lay_out(board)
    return (_draw_grid if layout.grid else draw_trail)(board, layout, language)


def _draw_grid(board: Board, layout: Layout, language: str) -> Drawing:
    rules = house_rules_in_words(board, language)
    has_spare_row = board.start == 0 and layout.width > 4  # square 0 has a row to itself
    footer = _FOOTER if rules and not has_spare_row else 0
    fits = max(
        min((across - 2 * _EDGE) / layout.width, (down - _TITLE - _EDGE - footer) / layout.height)
        for across, down in (SHEET, SHEET[::-1])
    )
    size = min(fits, _LARGEST) if fits >= _SMALLEST else min(25, max(267 / layout.width, _SMALLEST))
    width = max(layout.width * size + 2 * _EDGE, 100)
    left = (width - layout.width * size) / 2
    centres = {s: (left + x * size, _TITLE + y * size) for s, (x, y) in layout.centres.items()}
    drawing = Drawing(width, layout.height * size + _TITLE + _EDGE + footer, centres, size)
    drawing.rectangle(Box(0, 0, width, drawing.height), GREEN, corner=_EDGE)
    drawing.labels += fit_text(
        board.name.into(language), Box(8, 2, width - 8, _TITLE - 2), 11, "#fff6d6"
    )
    for square in range(board.start, board.squares + 1):
        box = Box.at(centres[square], size, size)
        tile = "#ffd95a" if square in (board.start, board.squares) else _TILES[square % len(_TILES)]
        drawing.rectangle(box, tile, GREEN, 0.5)
        if square:
            across = box.left + 0.06 * size + width_of(str(square), 0.22 * size) / 2
            corner = across, box.top + 0.16 * size
            drawing.labels.append(TextLabel(str(square), corner, 0.22 * size, halo=tile))
    if board.grid.is_spiral:
        for wall in walls(board, centres, size):
            drawing.line(wall, GREEN, _WALL * size)
    if board.squares not in board.place_on:
        drawing.polygon(star(centres[board.squares], 0.24 * size), WHITE, INK, 0.4)
    start, *places, finish = signs(board, language)
    for sign in (start, finish):
        if sign.square not in board.place_on:
            _mark_place(drawing, sign, Box.at(centres[sign.square], size, size))
    for sign in places:
        mark = _mark_place if sign.number else _mark_event
        mark(drawing, sign, Box.at(centres[sign.square], size, size))
    draw_jumps(drawing, board)
    if rules:
        foot = Box(0, drawing.height - footer - _EDGE, width, drawing.height)
        room = foot if footer else _beside_start(drawing)
        drawing.labels += fit_text(" ".join(rules), room.grown(-3), 5, "#fff6d6", bold=False)
    return drawing


def _beside_start(drawing: Drawing) -> Box:
    start = Box.at(drawing.centres[0], drawing.pitch, drawing.pitch)
    if start.centre[0] < drawing.width / 2:
        return start._replace(left=start.right, right=drawing.width - start.left)
    return start._replace(left=drawing.width - start.right, right=start.left)


def _mark_event(drawing: Drawing, sign: Sign, box: Box) -> None:
    """An event with a picture of its own shows only its effect in words."""
    size, (x, y) = box.width, box.centre
    if sign.picture == "star":
        text = ": ".join(filter(None, (sign.name, sign.effect)))
        words, height = Box.at((x, y + 0.12 * size), 0.88 * size, 0.6 * size), 0.17 * size
    else:
        art = Box.at((x + 0.16 * size, y - 0.02 * size), 0.58 * size, 0.58 * size)
        drawing.shapes.append(picture(sign.picture, art))
        text, height = sign.effect or sign.name, 0.12 * size
        words = Box.at((x, y + 0.36 * size), 0.86 * size, 0.17 * size)
    drawing.labels += [
        line._replace(halo=WHITE) for line in fit_text(text, words, height, sign.colour)
    ]


def _mark_place(drawing: Drawing, sign: Sign, box: Box) -> None:
    size, (x, y) = box.width, box.centre
    if sign.number:
        drawing.shapes.append(picture(sign.picture, Box.at((x, y), 0.46 * size, 0.46 * size)))
        badge = Box.at((x + 0.34 * size, y - 0.34 * size), 0.22 * size, 0.22 * size)
        drawing.circle(badge.centre, 0.13 * size, sign.colour)
        drawing.labels += fit_text(sign.number, badge, 0.15 * size, WHITE)
    text = ": ".join(filter(None, (sign.name, sign.effect)))
    words = Box.at((x, y + 0.36 * size), 0.94 * size, 0.24 * size)
    lines = fit_text(text, words, (0.1 if sign.number else 0.15) * size, sign.colour)
    drawing.labels += [line._replace(halo=WHITE) for line in lines]
