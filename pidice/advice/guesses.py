"""Guesses which key or choice an unknown word stands for, but only where that is fairly sure."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

# American, Danish and Norwegian words for what a file says in English.
_OTHER_WORDS = {
    "snakes": "chutes chute slides slanger slange slangerne slangene rutsjebaner sklier",
    "ladders": "stiger stige stigerne stigene",
    "rules": "regler reglerne reglene spilleregler",
    "places": "steder sted stederne stedene",
    "detours": "omveje omvej omveier omvei",
    "positions": "placeringer plasseringer posisjoner",
    "characters": "figurer",
    "squares": "spaces size felter felt ruter",
    "square": "space felt rute",
    "columns": "cols width kolonner søjler bredde",
    "corner": "hjørne",
    "numbering": "nummerering",
    "rows": "rækker rader",
    "name": "title navn titel tittel",
    "story": "text historie fortælling fortelling tekst",
    "effect": "action effekt virkning",
    "picture": "image billede bilde",
    "from": "fra",
    "to": "til",
    "dice": "die terning terninger",
    "six": "6 sixes seks sekser",
    "never": "aldrig aldri",
    "language": "sprog språk",
    "board": "bræt brett",
    "players": "spillere",
    "voice": "stemme",
    "volume": "lydstyrke volum",
    "speed": "hastighed hastighet tempo",
    "peg": "pawn piece color colour brik brikke farve farge",
    "black": "sort svart",
    "white": "hvid hvit",
    "red": "rød",
    "blue": "blå",
    "green": "grøn grønn",
    "yellow": "gul",
    "purple": "lilla",
}


def meant_by(
    word: str, choices: Collection[str], other_words: Mapping[str, str] = _OTHER_WORDS
) -> str | None:
    """The choice that this word translates or misspells, not one that it merely resembles."""
    word = re.sub(r"[\s_-]+", "_", word[:60].casefold())
    spellings = {
        spelling: choice
        for choice in choices
        for spelling in (choice.replace("-", "_"), *other_words.get(choice, "").split())
        if spelling[:1] == word[:1]
    }
    near = get_close_matches(word, spellings, 1, 0.75 if len(word) == 4 else 0.8)
    return spellings[near[0]] if near else None
