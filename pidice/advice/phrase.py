"""A message for the owner as a key and its values, put into words only when someone reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pidice.catalogues import read_catalogues


@dataclass(frozen=True)
class Phrase:
    key: str  # in `catalogues/`, such as "jump.nowhere"
    values: Mapping[str, "Value"] = field(hash=False)
    folder: str = "advice"  # of the package, with the catalogues that have the key

    def told(self, language: str) -> str:
        words = {name: _told(value, language) for name, value in self.values.items()}
        template: str = read_catalogues(language, self.folder)[self.key]
        text = template.format_map(words)
        # Only "the snake from 4" and its like can put a small letter first.
        return text[0].upper() + text[1:] if template.startswith("{thing}") else text

    def then(self, *more: "Phrase | None") -> "Phrase":
        whole = self
        for sentence in filter(None, more):
            whole = phrase("join.sentences", first=whole, second=sentence)
        return whole


Value = str | int | Phrase | tuple[str, ...]  # a tuple is told as "a, b or c"


def phrase(key: str, /, **values: Value) -> Phrase:
    return Phrase(key, values)


def printable(text: str) -> str:
    """Escapes control characters, so that those in a file cannot act on a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _told(value: Value, language: str) -> str:
    if isinstance(value, tuple):
        *others, last = value
        value = phrase("join.either", others=", ".join(others), last=last) if others else last
    return value.told(language) if isinstance(value, Phrase) else printable(str(value))
