"""A trail of stepping stones across a map, with a picture and a sign beside each place."""

from itertools import pairwise

from pidice.games.race.rules.board import Board, Square
from pidice.printing.colour.jumps import draw_jumps
from pidice.printing.colour.place_pictures import picture
from pidice.printing.colour.scenery import draw_land, draw_river, scenery
from pidice.printing.colour.signs import Sign, signs
from pidice.printing.drawing.canvas import (
    INK,
    WHITE,
    Box,
    Drawing,
    arrowhead,
    heading,
    offset,
    star,
)
from pidice.printing.drawing.free_space import FreeSpace
from pidice.printing.drawing.layout import SHEET, Layout, curve, divide_evenly, main_path, side_path
from pidice.printing.drawing.lettering import LINE_SPACING, fit_text, width_of
from pidice.printing.event_key import house_rules_in_words

_CREAM, _SIDE_STONE = "#fffaea", "#ecd9ff"
_SMALLEST, _LARGEST = 10.0, 26.0  # the distance between squares, in millimetres


def draw_trail(board: Board, layout: Layout, language: str) -> Drawing:
    drawing = _blank_sheet(layout)
    room, marks, size = FreeSpace(drawing), signs(board, language), drawing.pitch
    paths = [*map(side_path, board.detours), main_path(board)]
    lines = [curve([drawing.centres[square] for square in path], 4) for path in paths]
    for line in lines:
        for point in divide_evenly(line, 2 * len(line)):
            room.take(Box.at(point, 0.95 * size, 0.95 * size))
    for start, end in board.jumps.items():
        for point in divide_evenly([drawing.centres[start], drawing.centres[end]], 40):
            room.take(Box.at(point, size / 2, size / 2))
    # Events get space first. A place with no sign still has its number, which the rules explain.
    events = {event.square for event in board.events}
    queue = sorted(marks, key=lambda sign: sign.square not in events)
    boxes = room.take_beside([drawing.centres[sign.square] for sign in queue])
    spots = [(sign, box) for sign, box in zip(queue, boxes, strict=True) if box]
    width = min(width_of(board.name.into(language), 11) + 14, 190)
    titles = (room.take_for_title(width * share, 20 * share) for share in (1, 0.75, 0.55))
    title = next(filter(None, titles), None) if board.name.into(language) else None
    rules = " ".join(house_rules_in_words(board, language))
    plaques = (room.take_for_title(130 * share, 24 * share) for share in (1, 0.75, 0.55))
    plaque = next(filter(None, plaques), None) if rules else None

    draw_land(drawing)
    if pool := next((box for sign, box in spots if sign.picture == "river"), None):
        draw_river(drawing, room, pool, [box for _, box in spots if box != pool])
    drawing.shapes += scenery(drawing, room, jungle=any(place.picture for place in board.places))
    for sign, box in spots:
        _draw_dots_to_sign(drawing, sign, box)
    for line in lines:
        main = line is lines[-1]
        drawing.line(line, "#8a6532" if main else "#6d4a96", (0.74 if main else 0.5) * size)
        drawing.line(line, "#dcb36c" if main else "#b795dd", (0.67 if main else 0.43) * size)
    _draw_stones(drawing, board, paths, marks)
    for sign, box in spots:
        _draw_signpost(drawing, sign, box)
    draw_jumps(drawing, board)
    if title:
        drawing.rectangle(title, "#7a4a22", INK, 0.7, corner=4)
        drawing.rectangle(title.grown(-1.6), "none", "#dcb36c", 0.4, corner=3)
        drawing.labels += fit_text(board.name.into(language), title.grown(-3), 11, "#ffe98a")
    if plaque:
        drawing.rectangle(plaque, _CREAM, "#7a4a22", 0.7, corner=3)
        drawing.labels += fit_text(rules, plaque.grown(-2), 4.5, bold=False)
    return drawing


def _blank_sheet(layout: Layout) -> Drawing:
    """An empty drawing that fits one sheet, unless the squares would be too small for a peg."""
    size, sheet = max(
        (min(paper[0] / layout.width, paper[1] / layout.height), paper)
        for paper in (SHEET, SHEET[::-1])
    )
    if size < _SMALLEST:
        size, sheet = 14, (14 * layout.width, 14 * layout.height)
    left, top = (sheet[0] - layout.width * size) / 2, (sheet[1] - layout.height * size) / 2
    centres = {s: (left + x * size, top + y * size) for s, (x, y) in layout.centres.items()}
    return Drawing(*sheet, centres, min(size, _LARGEST))


def _draw_stones(
    drawing: Drawing, board: Board, paths: list[list[Square]], marks: list[Sign]
) -> None:
    size = drawing.pitch
    special = {sign.square: sign for sign in (marks[0], marks[-1], *marks[1:-1])}
    for square, centre in drawing.centres.items():
        sign, numbered = special.get(square), board.numbered and isinstance(square, int)
        face = Box.at(centre, 0.72 * size, 0.6 * size)
        if not sign:
            fill = _CREAM if isinstance(square, int) else _SIDE_STONE
            drawing.circle(centre, 0.44 * size, fill, "#6b4a22", 0.45)
        else:
            drawing.circle(centre, 0.49 * size, sign.colour, WHITE, 0.7)
        if numbered and square:
            lines = fit_text(str(square), face, 0.36 * size, WHITE if sign else INK)
            halo = sign.colour if sign else _CREAM
            drawing.labels += [line._replace(halo=halo) for line in lines]
        elif sign and square in board.place_on:
            drawing.labels += fit_text(sign.number or "!", face, 0.5 * size, WHITE)
        elif sign:
            drawing.polygon(star(centre, 0.36 * size), "#ffd83d")
    for path in paths:  # arrows show the way out of the start, and along each detour
        for square, following in pairwise(path[1:]):
            wanted = isinstance(square, str) or (square == path[1] and not board.numbered)
            if wanted and square not in special:
                angle = heading(drawing.centres[square], drawing.centres[following])
                tip = offset(drawing.centres[square], angle, 0.12 * size)
                drawing.line(arrowhead(tip, angle, 0.2 * size), "#8a7a6a", 0.05 * size)


def _name_plate(box: Box) -> Box:
    return box._replace(top=box.bottom - 0.24 * box.width)


def _draw_signpost(drawing: Drawing, sign: Sign, box: Box) -> None:
    side, plate = 0.88 * box.width, _name_plate(box)
    art = Box.at((box.centre[0], box.top + side / 2), side, side)
    drawing.shapes.append(picture(sign.picture, art))
    drawing.rectangle(plate, _CREAM, sign.colour, 0.5, corner=plate.height / 4)
    words = plate.grown(-plate.height / 12)
    if sign.number:
        badge = words._replace(right=words.left + 0.7 * words.height)
        drawing.circle(badge.centre, badge.width / 2, sign.colour)
        drawing.labels += fit_text(sign.number, badge.grown(-0.3), 0.55 * badge.width, WHITE)
        words = words._replace(left=badge.right + 0.6, right=words.right - 0.4)
    lines = [(text, ink) for text, ink in ((sign.name, INK), (sign.effect, sign.colour)) if text]
    for n, (text, ink) in enumerate(lines):
        height = words.height / len(lines)
        row = words._replace(top=words.top + n * height, bottom=words.top + (n + 1) * height)
        drawing.labels += fit_text(text, row, min(height / LINE_SPACING, words.height * 0.55), ink)


def _draw_dots_to_sign(drawing: Drawing, sign: Sign, box: Box) -> None:
    """Draws dots from a square to its sign, or to the picture if that lies between them."""
    x, y = drawing.centres[sign.square]
    target = box.grown(-box.width / 8) if y < box.top else _name_plate(box).grown(-2)
    end = min(max(x, target.left), target.right), min(max(y, target.top), target.bottom)
    drawing.line([(x, y), end], sign.colour, 1.3, dash=2.2)
