"""Draws a roll: the player and the legs on top, then the dice and the destination, then a note."""

from collections.abc import Iterator

from pidice.engine.screens import Icon, MoveScreen
from pidice.screens.faces import TINY, Face
from pidice.screens.pictures import SMALLEST_DIE, dice, large_icon, small_icon
from pidice.screens.sprites import START, WIDTH, Sprite, blank, column, placed, row, squeezed
from pidice.screens.text import faces, fitted, one_line, within, wrapped

_GAP = 2
_ICON_GAP = 4
_APART = 5  # between things that must not be read as one
_DICE_WIDTH = {1: 38, 2: 55}  # the most that they may take from the destination

# The type for the words, and the least height worth leaving the dice at that size.
_TYPE_AND_DICE_SIZES = (
    (Face(12, bold=True), 34),
    (Face(11, bold=True), 34),
    (Face(10, bold=True), 26),
    (Face(10), 24),
    (Face(9), 17),
    (Face(8), SMALLEST_DIE),
    (TINY, SMALLEST_DIE),
)


def draw_move(move: MoveScreen, height: int) -> Sprite:
    if not move.stops and (beside := _words_beside_dice(move, height)):
        return beside
    for face, least in _TYPE_AND_DICE_SIZES:
        heading, note = _heading(move, face), wrapped(move.note, face, WIDTH)
        if max(heading.width, note.width) <= WIDTH and _room(height, heading, note) >= least:
            break
    else:
        spare = height - SMALLEST_DIE - 2 * _GAP
        note = squeezed(note, WIDTH, max(spare - heading.height, spare // 2))
        heading = squeezed(heading, WIDTH, spare - note.height)
    if move.stops:
        heading = placed(heading, WIDTH, heading.height, START)
    return column([heading, _result(move, _room(height, heading, note)), note], _GAP)


def _room(height: int, *others: Sprite) -> int:
    return height - sum(other.height + _GAP for other in others if other.height)


def _words_beside_dice(move: MoveScreen, height: int) -> Sprite | None:
    """The dice at full height with the words beside them, or None if those do not fit."""
    thrown = dice(move.dice, WIDTH, height)
    icon = badge(move.icon, height // 2)
    if not (move.name or move.note or move.icon):
        return thrown
    width = WIDTH - thrown.width - _APART
    if width < max(icon.width, 1):
        return None
    for face in faces(20, 10):
        room = _room(height, icon)
        note = within(move.note, min(face, Face(11, bold=True)), width, room)
        if note and (name := within(move.name, face, width, _room(room, note))):
            return row([thrown, placed(column([name, icon, note], _GAP), width, height)], _APART)
    return None


def _heading(move: MoveScreen, face: Face) -> Sprite:
    """The player's name and the squares of the move, on one line if they fit."""
    name = wrapped(move.name, face, WIDTH, START)
    if not move.stops:
        return name
    legs = [one_line(move.start, face)]
    legs += [row([small_icon(stop.icon), one_line(stop.square, face)], _GAP) for stop in move.stops]
    # The last square is the large one below, so a crowded trail can end on its icon.
    shorter = [*legs[:-1], small_icon(move.stops[-1].icon)]
    for trail in (row(legs, _GAP), row(shorter, _GAP)):
        if (gap := WIDTH - name.width - trail.width) >= _APART:
            return row([name, trail], gap, START)
    return column([name, *flowed(legs, _GAP)], 1, START)


def flowed(parts: list[Sprite], gap: int) -> Iterator[Sprite]:
    """Puts the parts in rows, and starts a new row when the screen's width is used up."""
    line = blank()
    for part in parts:
        if line.width + gap + part.width > WIDTH:
            yield line
            line = blank()
        line = row([line, part], gap)
    yield line


def _result(move: MoveScreen, height: int) -> Sprite:
    """The dice, the icon that matters most, and the destination in all the room that is left."""
    if not move.stops:
        icon = badge(move.icon, height)
        thrown = dice(move.dice, WIDTH - icon.width - _APART, height)
        return placed(row([thrown, icon], _APART), WIDTH, height)
    last = move.stops[-1]
    thrown = dice(move.dice, _DICE_WIDTH.get(len(move.dice), 0), height)
    icon = badge(move.icon or last.icon, height)
    width = WIDTH - thrown.width - _APART
    square = fitted(last.square, width - icon.width - _ICON_GAP * bool(icon.width), height)
    return row([thrown, placed(row([icon, square], _ICON_GAP), width, height)], _APART)


def badge(icon: Icon | None, height: int) -> Sprite:
    """The large form of an icon if it fits in this height, and otherwise the small one."""
    if icon is None:
        return blank()
    large = large_icon(icon)
    return large if large.height <= height else small_icon(icon)
