"""One language's sentences. docs/languages.md describes the files in `catalogues/`."""

import re
import string
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from pidice.catalogues import games_by_key, languages, read_catalogues
from pidice.errors import PidiceError
from pidice.narration.script import Sentence
from pidice.narration.words import TIE, Value, Words

LANGUAGES = languages()

Entry = str | list[str] | dict[str, str]  # a sentence, several, or forms chosen by {count}

_TWO_WAYS = re.compile(r"\[([^][|]*)\|([^][|]*)\]")  # [caption|spoken]
_NAMES = ("name", "board")  # placeholders for which plain text is a typed name


@dataclass(frozen=True)
class Catalogue:
    language: str
    entries: Mapping[str, Entry]

    def say(self, key: str, /, **values: Value) -> tuple[Sentence, ...]:
        return tuple(
            Sentence(words.caption, words.spoken, self.language, key, values, words)
            for words in self._fill(key, values)
        )

    def words(self, key: str, /, **values: Value) -> Words:
        (words,) = self._fill(key, values)
        return words.set_apart()

    def text(self, key: str, /, **values: Value) -> str:
        return " ".join(words.caption for words in self._fill(key, values))

    def placeholders(self, key: str) -> set[str]:
        entry = self.entries[key]
        templates = [entry] if isinstance(entry, str) else entry
        if isinstance(entry, dict):
            templates = [*entry.values(), "{count}"]
        fields = (part for template in templates for part in string.Formatter().parse(template))
        return {name for _, name, _, _ in fields if name}

    def keys_for(self, games: Container[str]) -> list[str]:
        """The keys that every game shares, and those in the folders of these games."""
        owners = games_by_key()
        return [key for key in self.entries if key not in owners or owners[key] in games]

    def _fill(self, key: str, values: Mapping[str, Value]) -> Iterator[Words]:
        entry = self.entries[key]
        if isinstance(entry, dict):
            entry = entry.get(str(values["count"]), entry["other"])
        words = {
            name: Words.named(value) if name in _NAMES and type(value) is str else Words.of(value)
            for name, value in values.items()
        }
        for template in [entry] if isinstance(entry, str) else entry:
            # The markup is settled before the values go in, so a name is never read as markup.
            caption, spoken = _two_ways(template)
            yield Words(
                caption.format_map({name: w.for_the_eye for name, w in words.items()}),
                spoken.format_map({name: w.for_the_ear for name, w in words.items()}),
            )


@cache
def catalogue(language: str) -> Catalogue:
    if language not in LANGUAGES:
        raise PidiceError(f"There is no language {language!r}. Choose {', '.join(LANGUAGES)}.")
    return Catalogue(language, read_catalogues(language, "narration", "games"))


@cache
def _two_ways(template: str) -> tuple[str, str]:
    template = template.replace("~", TIE)
    return _TWO_WAYS.sub(r"\1", template), _TWO_WAYS.sub(r"\2", template)
