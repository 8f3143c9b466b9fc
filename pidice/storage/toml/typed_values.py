"""Reads values out of typed or posted data, forgiving their form and noting every problem."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from pidice.advice.guesses import meant_by
from pidice.advice.phrase import Phrase, Value, phrase, printable
from pidice.storage.toml.problems import FaultyFileError, KeyPath, Problem, quoted

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MOST_GUESSES = 200  # guessing is slow, and a file with more faults is some other kind of file
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def fold(key: str) -> str:
    """A form of the key that is the same for all its spellings, such as Dice and dice, 4 and 04."""
    words = unicodedata.normalize("NFKC", key).casefold().split()
    return " ".join(word.lstrip("0") or "0" if word.isdigit() else word for word in words)


@dataclass(frozen=True)
class Entry:
    """One value in a typed file, with methods that read it as a number, a word and so on.

    Each method returns its default if the value is missing or wrong. A wrong value also adds to
    `problems`, which all the entries of one file share.
    """

    raw: object  # None if the key is missing
    path: KeyPath = ()
    problems: list[Problem] = field(default_factory=list)

    @property
    def label(self) -> Value:
        keys = [key.strip()[:40] for key in self.path]
        return printable(".".join(keys)) or phrase("a.file")

    def fault(self, said: Phrase) -> None:
        self.problems.append(Problem(self.path, said))

    def expect(self, wanted: Value, *advice: Phrase | None) -> None:
        said = phrase("value.wrong", label=self.label, wanted=wanted, given=_shown(self.raw))
        self.fault(said.then(*advice))

    def finish(self, source: str) -> None:
        if self.problems:
            raise FaultyFileError(source, self.problems)

    def require_format(self, newest: int, source: str) -> None:
        """Refuses a file of a newer format at once, since its other keys may be right there."""
        pairs = self.raw.items() if isinstance(self.raw, Mapping) else ()
        for key, raw in pairs:
            if fold(str(key)) == "format":
                entry = Entry(raw, (key,), self.problems)
                if (number := entry.whole(newest)) > newest:
                    said = phrase("file.newer", number=number, newest=newest)
                    raise FaultyFileError(source, [Problem(entry.path, said)])
                if number < 1:
                    entry.expect(str(newest))

    def pairs(self, twice: str = "", example: Phrase | None = None) -> dict[str, "Entry"]:
        """A table's entries by their folded keys. `twice` names the message for a repeated key."""
        if not isinstance(self.raw, Mapping):
            if self.raw is not None:
                self.expect(phrase("a.table"), example)
            return {}
        entries: dict[str, Entry] = {}
        for key, raw in self.raw.items():
            entry = self._child(str(key), raw)
            if (name := fold(str(key))) in entries:
                is_heading = not self.path and isinstance(raw, Mapping)
                usual = "key.heading_twice" if is_heading else "key.twice"
                entry.fault(phrase(twice or usual, name=name[:40]))
            else:
                entries[name] = entry
        return entries

    def table(self, keys: Sequence[str], homes: Mapping[str, Phrase]) -> dict[str, "Entry"]:
        """An entry for each of `keys`. Any other key is a problem; `homes` says where it goes."""
        entries = self.pairs()
        for name in [name for name in entries if name not in keys]:
            entry = entries.pop(name)
            said = phrase("key.unknown", typed=quoted(entry.path[-1].strip()))
            if len(self.problems) > _MOST_GUESSES:
                said = said.then(phrase("key.remove"))
            elif name.isdigit() and "ladders" in homes and not isinstance(entry.raw, Mapping):
                is_spot = isinstance(entry.raw, list)
                said = phrase("key.no_positions" if is_spot else "key.no_heading")
            elif (meant := meant_by(name, keys)) and (name not in homes or meant not in entries):
                said = said.then(phrase("key.meant", meant=meant))
                entries.setdefault(meant, entry)  # so that its default causes no false faults
            elif name in homes:
                said = said.then(phrase("key.belongs", home=homes[name]))
            elif meant := meant_by(name, homes):
                said = said.then(phrase("key.meant_elsewhere", meant=meant, home=homes[meant]))
            else:
                said = said.then(phrase("key.use", keys=tuple(keys)))
            entry.fault(said)
        return {key: entries.get(key) or self._child(key, None) for key in keys}

    def items(self) -> list["Entry"]:
        if isinstance(self.raw, list | tuple):
            return [self._child(str(index), raw) for index, raw in enumerate(self.raw)]
        if self.raw is not None:
            self.expect(phrase("a.list"))
        return []

    def whole(self, default: T, within: range | None = None) -> int | T:
        number = as_number(self.raw)
        if number is not None and number.is_integer() and (not within or int(number) in within):
            return int(number)
        if self.raw is not None and within:
            self.expect(phrase("a.whole_within", least=within[0], most=within[-1]))
        elif self.raw is not None:
            self.expect(phrase("a.whole"))
        return default

    def number(self, default: T, least: float, most: float) -> float | T:
        number = as_number(self.raw)
        if number is not None and least <= number <= most:
            return number
        if isinstance(self.raw, str) and _THOUSANDS.fullmatch(self.raw.strip()):
            decimal, whole = self.raw.replace(",", "."), self.raw.replace(",", "")
            self.fault(phrase("value.two_readings", label=self.label, decimal=decimal, whole=whole))
        elif self.raw is not None:
            self.expect(phrase("a.number_within", least=f"{least:g}", most=f"{most:g}"))
        return default

    def flag(self, default: T) -> bool | T:
        if isinstance(self.raw, str | int) and self.raw in (0, 1, "0", "1"):
            return bool(int(self.raw))
        if isinstance(self.raw, str) and fold(self.raw) in _FLAGS:
            return _FLAGS[fold(self.raw)]
        if self.raw is not None:
            self.expect(("true", "false"))
        return default

    def word(self, default: T, choices: Iterable[Word]) -> Word | T:
        """Reads one of `choices`, ignoring case, spaces and hyphens: "Roll off" is "roll-off"."""
        known = {re.sub(r"[\s_-]", "", choice): choice for choice in choices}
        given = re.sub(r"[\s_-]", "", fold(self.raw)) if isinstance(self.raw, str) else None
        if given is not None and given in known:
            return known[given]
        if self.raw is not None:
            meant = meant_by(fold(str(self.raw)), known.values()) if given else None
            advice = phrase("key.meant", meant=quoted(meant)) if meant else None
            self.expect(tuple(quoted(choice) for choice in known.values() if choice), advice)
        return default

    def string(self, longest: int, *, prose: bool = False) -> str:
        """Reads a text. With `prose` it may run over several lines, which are joined."""
        if type(self.raw) is int and abs(self.raw) < 10**12:
            return str(self.raw)
        if not isinstance(self.raw, str):
            if self.raw is not None:
                self.expect(phrase("a.text"))
            return ""
        text = unicodedata.normalize("NFC", self.raw)
        text = " ".join(text.split()) if prose else text.strip()
        if len(text) > longest:
            self.fault(phrase("value.too_long", label=self.label, length=len(text), most=longest))
        elif any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in text):
            self.fault(phrase("value.control", label=self.label, typed=quoted(text)))
        else:
            return text
        return ""

    def _child(self, key: str, raw: object) -> "Entry":
        return Entry(raw, (*self.path, key), self.problems)


def as_number(raw: object) -> float | None:
    """The value as a finite number, or None. Text such as "04", "0,5" and "0x3C" counts too."""
    if isinstance(raw, str):
        text = raw.strip().lower()
        if re.fullmatch(r"0x[0-9a-f]{1,8}", text):
            return float(int(text, 16))
        if _THOUSANDS.fullmatch(text) or not re.fullmatch(r"[+-]?\d{0,12}[.,]?\d{1,20}", text):
            return None
        raw = float(text.replace(",", "."))
    if isinstance(raw, int | float) and not isinstance(raw, bool) and abs(raw) < 1e12:
        return float(raw)
    return None


def _shown(raw: object) -> Value:
    match raw:
        case bool():
            return str(raw).lower()
        case str():
            return quoted(raw)
        case int() if abs(raw) >= 1e12:
            return phrase("given.huge")
        case list() | tuple():
            return phrase("given.list")
        case Mapping():
            return phrase("given.table")
        case _:
            return phrase("given.empty") if raw is None else str(raw)
