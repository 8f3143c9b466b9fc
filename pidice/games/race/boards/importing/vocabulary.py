"""The words that people use in lists of snakes and ladders, in English, Danish and Norwegian."""

import re
from dataclasses import dataclass
from functools import lru_cache

SNAKE = r"(?:snake|chute|slide|slange|ruts[cj]h?ebane|sklie)"
LADDER = r"(?:ladder|stige)"
ENDING = r"(?:s|rne|ne|r|n)?"

# Which end of a snake or ladder a number is.
_ROLES = {
    "from": "from|fra|start(?:s|ing)?|begin(?:s|ning)?|source|src|origin|entry",
    "to": "to|til|end(?:s|e|er|ing)?|slutt?(?:er)?|finish|stop|dest(?:ination)?|dst|target|mål"
    "|exit|goto",
    "head": "heads?|mouth|hoved|hode",
    "tail": "tails?|hale",
    "foot": "foot|feet|bottoms?|base|fod|fot|bund|bunn",
    "top": "top[ps]?",
    "square": "square|space|cell|tile|field|pos(?:ition)?|felt|rute",
}
_WORD = re.compile(
    rf"(?:(?:(?P<snake>{SNAKE})|(?P<ladder>{LADDER})){ENDING})?"
    rf"(?:(?:{'|'.join(f'(?P<{role}>{words})' for role, words in _ROLES.items())})(?:felt|rute)?)?"
)
_FILLER = re.compile(
    "and|or|of|the|on|at|og|eller|på|no|nr|id|number|nummer|go(?:es)?|går|leads?|fører|moves?"
    "|jumps?|lands?|lander|point|up|down|opp?|ned|kind|type"
)
# The names of columns and keys whose numbers are never squares.
_DESCRIPTION = re.compile(
    r"#|n[or]\.?|id|index|number|nummer|name|navn|title|tit+el|label|notes?|noter|comments?"
    r"|kommentar|description|beskrivelse|colou?r|far[vg]e|image|version|author|date|dato|year"
    r"|(?:(?:num|max|min)_?)?players|spillere",
    re.IGNORECASE,
)
# The titles of columns that hold a number of steps.
STEPS = re.compile(r"\b(?:steps|offset|delta|length|distance|skridt|skritt|længde|lengde)\b", re.I)


@dataclass(frozen=True)
class Meaning:
    """What the words of a heading, a column's title or a key say about the numbers under it."""

    kinds: frozenset[str]  # "snake", "ladder", both or neither
    roles: tuple[str, ...]  # the ends that it names, such as "from" and "to"
    unknown_words: frozenset[str]

    @property
    def is_known(self) -> bool:
        """Whether all its words are ones that lists of snakes and ladders use."""
        return not self.unknown_words

    @property
    def kind(self) -> frozenset[str]:
        """What the pairs under it must be. Under "Snakes and ladders" they may be either."""
        return self.kinds if len(self.kinds) == 1 else frozenset()

    @property
    def role(self) -> str:
        """The one end that it names: "To square" and "Start (head)" do, and "From-to" does not."""
        for rank in ({"from", "to"}, {"head", "tail", "foot", "top"}, {"square"}):
            if self.is_known and (named := rank.intersection(self.roles)):
                return named.pop() if len(named) == 1 else ""
        return ""


@lru_cache(maxsize=256)
def meaning_of(text: str) -> Meaning:
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:200]).casefold())
    matches = {word: _WORD.fullmatch(word) for word in words if not _FILLER.fullmatch(word)}
    known = filter(None, map(matches.get, words))
    meanings = [name for match in known for name, text in match.groupdict().items() if text]
    unknown = frozenset(word for word, match in matches.items() if not match)
    kinds = frozenset(meanings).difference(_ROLES)
    return Meaning(kinds, tuple(name for name in meanings if name in _ROLES), unknown)


def kind_named(value: str) -> frozenset[str]:
    """The kind that a cell names. It may be as short as "L" or "ned"."""
    if short := re.fullmatch(r"(l|up|opp?)|s|c|down|ned", value.casefold()):
        return frozenset({"ladder" if short[1] else "snake"})
    return meaning_of(value).kind if meaning_of(value).is_known else frozenset()


def is_description(name: str) -> bool:
    """Whether a column or key with this name holds only such things as names and colours."""
    return bool(_DESCRIPTION.fullmatch(name.strip()))


def is_about_kind(title: str) -> bool:
    """Whether a column with this title says if each row is a snake or a ladder."""
    named = meaning_of(title)
    is_either = named.is_known and len(named.kinds) == 2 and not named.roles
    return is_either or title.casefold() in ("kind", "type", "slags", "art")
