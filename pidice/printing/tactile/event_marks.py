"""An event has no number of its own to emboss, so it gets one of four shapes."""

import math

from pidice.games.race.rules.board import Board, Place
from pidice.games.race.rules.effects import EFFECTS
from pidice.games.race.rules.landing import act
from pidice.games.race.rules.track import steps_to_finish
from pidice.printing.drawing.canvas import BLACK, WHITE, Box, Drawing, offset
from pidice.printing.drawing.layout import Point

KINDS = ("onward", "backward", "holds", "other")


def kind_of(board: Board, event: Place) -> str:
    effect = EFFECTS[event.effect]
    if not effect.sends:
        return "holds" if effect.throws < 0 or event.effect == "wait" else "other"
    end = act(board, event.square, event.effect, event.amount)[0].end
    gain = steps_to_finish(board, event.square) - steps_to_finish(board, end)
    return "onward" if (effect.along or gain) > 0 else "backward"


def mark_event(drawing: Drawing, kind: str, centre: Point, radius: float) -> None:
    """The marks are drawn in lines, since solid shapes mean the ends of snakes and ladders."""
    if kind == "holds":
        for side in (-0.45 * radius, 0.45 * radius):
            drawing.rectangle(Box.at(offset(centre, 0, side), 1.6, 1.5 * radius), BLACK)
    elif kind == "other":
        drawing.circle(centre, 0.65 * radius, WHITE, BLACK, 1.4)
    else:
        way = math.pi / 2 if kind == "backward" else -math.pi / 2
        corners = ((-0.45, -0.7), (0.6, 0), (-0.45, 0.7))
        drawing.line([offset(centre, way, a * radius, b * radius) for a, b in corners], BLACK, 1.6)
