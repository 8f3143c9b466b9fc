"""Describes a square without a number for the screen, as so many steps from a landmark."""

from dataclasses import replace

from pidice.engine.screens import Spot, Stone
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.landmarks import bearing
from pidice.games.race.speech.race_narrator import RaceNarrator


def spot(narrator: RaceNarrator, square: Square) -> Spot:
    """Counts from the same landmark that the voice names."""
    if narrator.has_number(square):
        return _landmark(narrator, square)
    found = bearing(narrator.board, square)
    at = _landmark(narrator, found.landmark)
    if not found.steps:
        return at
    way = "screen.after" if found.steps > 0 else "screen.before"
    at = replace(at, steps=found.steps, way=narrator.text(way, count=abs(found.steps)))
    if found.into_detour:
        return replace(at, path=narrator.text("screen.detour"), into_detour=True)
    if narrator.is_past_fork(square):
        return replace(at, path=narrator.text("screen.main_track"))
    return at


def _landmark(narrator: RaceNarrator, square: Square) -> Spot:
    board, name = narrator.board, narrator.landmark(square).caption
    if place := board.place_on.get(square):
        name = place.name.into(narrator.language) or name
        if place.number and not narrator.has_number(square):
            return Spot(name, Stone.PLACE, str(place.number))
    if narrator.has_number(square) and square:
        return Spot(name, Stone.SQUARE, str(square))
    return Spot(name, Stone.END if square in (board.start, board.squares) else Stone.FORK)
