"""The words and colours that mark a board's special squares."""

from typing import NamedTuple

from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import EFFECTS
from pidice.games.race.speech.explain import effect_on
from pidice.narration.catalogue import catalogue
from pidice.narration.words import capitalised
from pidice.printing.colour.place_pictures import picture_for

# Each is dark enough for white digits. Colour is never the only sign of what a square does.
_COLOURS = {
    "brown": "#6b5a48",
    "green": "#1b7a34",
    "red": "#c62f22",
    "blue": "#1f63b8",
    "purple": "#7b3fb0",
}


class Sign(NamedTuple):
    square: Square
    number: str  # only a place has one
    name: str
    effect: str
    colour: str
    picture: str


def signs(board: Board, language: str) -> list[Sign]:
    """The start, every place in order, every event, and the finish."""
    places = [
        Sign(
            place.square,
            str(place.number or ""),
            capitalised(place.name.into(language)),
            effect_on(board, place, language),
            _COLOURS[EFFECTS[place.effect].colour],
            picture_for(board, place.square),
        )
        for place in (*board.places, *board.events)
    ]
    start, finish = (
        Sign(
            square,
            "",
            capitalised(name.into(language)),
            catalogue(language).text(key),
            "#9a5a00",
            picture_for(board, square),
        )
        for square, name, key in (
            (board.start, board.start_name, "screen.start"),
            (board.squares, board.finish_name, "screen.finish"),
        )
    )
    return [start, *places, finish]
