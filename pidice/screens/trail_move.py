"""A roll on a track without numbers: who and what happened, the dice and a picture, then words."""

from pidice.engine.screens import Event, Icon, MoveScreen, Spot, Stone
from pidice.screens.faces import TINY, Face
from pidice.screens.move import badge, flowed
from pidice.screens.pictures import dice, small_icon
from pidice.screens.spots import LARGE, SMALL, picture, stone, words
from pidice.screens.sprites import START, WIDTH, Sprite, blank, column, placed, row, squeezed
from pidice.screens.text import faces, one_line, wrapped

_APART = 5
_LINE = 9  # the height of a line of the smallest type that reads easily
_TALLEST = 23  # of the dice and the picture


def draw_trail_move(move: MoveScreen, spot: Spot, height: int) -> Sprite:
    heading = _heading(move, max(height - LARGE - _LINE - 1, TINY.size))
    room = height - heading.height - 2
    below = words(spot, WIDTH, max(room - LARGE, _LINE), largest=11)
    if spot.steps and below.height < _LINE - 2:  # in tiny type, so the picture gives way
        below = words(spot, WIDTH, room - 13, largest=8)
    middle = _dice_and_picture(move, spot, room - below.height)
    return column([placed(heading, WIDTH, heading.height, START), middle, below], 1)


def _heading(move: MoveScreen, height: int) -> Sprite:
    """The player and the events, on one line if possible. Early events are dropped to fit."""
    name, note = (move.note, "") if move.icon is Icon.WIN else (move.name, move.note)
    for face in faces(11, 8):
        who, *rest = _parts(name, move.events, note, face)
        what = row(rest, _APART)
        if who.height <= SMALL + 1 and (gap := WIDTH - who.width - what.width) >= _APART:
            return row([who, what], gap)
    for face in (Face(9), Face(8), TINY):
        for first in range(max(len(move.events), 1)):
            lines = column(flowed(_parts(name, move.events[first:], note, face), _APART), 0, START)
            if lines.width <= WIDTH and lines.height <= height:
                return lines
    return squeezed(lines, WIDTH, height)


def _parts(name: str, events: tuple[Event, ...], note: str, face: Face) -> list[Sprite]:
    told = [row([_sign(event), one_line(event.words, face)], 3) for event in events]
    return [wrapped(name, face, WIDTH, START), *told, wrapped(note, face, WIDTH, START)]


def _sign(event: Event) -> Sprite:
    return stone(Stone.PLACE, event.place, SMALL) if event.place else small_icon(event.icon)


def _dice_and_picture(move: MoveScreen, spot: Spot, height: int) -> Sprite:
    side = min(height, _TALLEST)
    thrown = dice(move.dice, WIDTH // 3, side)
    width = WIDTH - thrown.width - _APART
    track = picture(spot, SMALL if side < LARGE else LARGE if spot.steps else side - 1 | 1)
    if track.width > width:
        track = picture(spot, SMALL)
    icon = badge(move.icon, side) if move.icon else blank()
    shown = squeezed(row([track, icon], _APART), width, height)
    return row([thrown, placed(shown, width, height)], _APART)
