"""Reads a place's effect from a board file, and suggests one when the words are not understood."""

import re
from collections.abc import Container, Iterator

from pidice.advice.guesses import meant_by
from pidice.advice.phrase import Phrase, phrase
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import EFFECTS
from pidice.storage.toml.problems import quoted

_SYNONYMS = {
    "": "go move jump take a an the one gå ryk rykk flyt flytt tag ta en et én ét ett over",
    "forward": "forwards ahead advance frem fram",
    "back": "backward backwards return tilbage tilbake",
    "to": "til",
    "square": "squares space spaces step steps felt felter skridt skritt",
    "place": "sted",
    "start": "restart beginning starten",
    "miss": "skip lose wait mist vent stå",
    "throw": "throws turn turns roll rolls slag slå kast tur ture omgang omgange runde runder",
    "extra": "another again ekstra igen igjen",
    "repeat": "gentag gjenta",
    "be": "",
    "until": "",
    "freed": "free",
    "detour": "omvej omvejen omvei omveien",
    "nothing": "none intet ingenting",
}
# The whole of what was typed must fit, so "back 3 and miss a throw" is none of these.
_WAYS_TO_SAY = {
    "nothing": "nothing",
    "miss": "miss( 1)?( throw)?",
    "miss_many": r"miss ([2-9]|\d\d+)( throw)?",
    "repeat": "repeat( extra)?",
    "wait": "miss (to be|until) freed",
    "extra": "(1 )?extra( throw)?|throw extra",
    "forward": r"(forward|\+) \d+( square)?|\d+( square)? forward",
    "back": r"(back|-) \d+( square)?|\d+( square)? back",
    "go_to": r"(forward |back )?(to )?place \d+",
    "restart": "(back )?(to )?start( extra)?",
    "detour": "detour",
}


def read_effect(words: str) -> tuple[str, int] | None:
    found = re.search(r"(?<= )[0-9]{1,9}\b", words)
    form = words.replace(found[0], "{}", 1) if found else words or "nothing"
    if form in ("miss {} throw", "miss {} throws") and found and int(found[0]) == 1:
        return "miss", 0
    for name, effect in EFFECTS.items():
        if effect.typed == form and bool(found) == bool(effect.amount):
            return name, int(found[0]) if found else 0
    return None


def effect_advice(
    words: str, square: Square | None, board: Board, places: Container[int]
) -> Iterator[Phrase]:
    """Suggests effects that do what the words say. `places` holds the places' numbers."""
    gist = _in_basic_english(words)
    number = int(found[0]) if (found := re.search(r"\d+", gist)) else 0
    for name, ways in _WAYS_TO_SAY.items():
        if re.fullmatch(ways, gist):
            yield phrase("key.meant", meant=_written(name, number))
    if number > 1 and re.fullmatch(r"extra \d+ throw|\d+ extra throw", gist):
        yield phrase("effect.one_throw")
    if target := re.fullmatch(r"(?:(forward|back) )?(to square|to|square) \d+", gist):
        way = isinstance(square, int) and ("forward" if number > square else "back")
        if square != number and board.start <= number <= board.squares and target[1] in (None, way):
            yield phrase("effect.to_square", number=number, effect=_written("go_square", number))
        if target[2] == "to" and number in places:
            yield phrase("effect.to_place", number=number, effect=_written("go_to", number))


def _in_basic_english(words: str) -> str:
    """Reduces the words to basic English: "ryk 3 felter frem" becomes "3 square forward"."""
    parts = re.findall(r"[0-9]{1,9}|[^\W\d]+|\S", words.rstrip(".!"))
    meanings = ((part, meant_by(part, _SYNONYMS, _SYNONYMS)) for part in parts[:12])
    return " ".join(part if meant is None else meant for part, meant in meanings if meant != "")


def _written(name: str, number: int) -> str:
    return quoted(EFFECTS[name].typed.format(number))
