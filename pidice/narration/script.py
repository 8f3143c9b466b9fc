"""A script is what the speaker is given: short sentences and sounds, in order."""

import re
import unicodedata
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from pidice.catalogues import about_language
from pidice.narration.words import Words

_STOPS = ",;:.!?"
_PAUSES = {
    ",": 0.1,
    ";": 0.2,
    ":": 0.2,
    ".": 0.25,
    "!": 0.25,
    "?": 0.25,
}  # seconds, at the usual speed
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", "é": "ee"})
_LONGEST_ID = 40


class Sound(StrEnum):
    RATTLE = auto()  # loops until something replaces it
    RISING = auto()  # the button is being held for a repeat or the menu
    TICK = auto()  # a press came too early
    CHIME = auto()  # the menu opens
    LADDER = auto()
    SNAKE = auto()
    BUMP = auto()
    FANFARE = auto()
    QUERY = auto()  # does a snake or a ladder start here?


@dataclass(frozen=True)
class Part:
    """What a voice records in one go: a phrase, a number, a name or a story."""

    text: str  # as it is written, with the comma or full stop that follows it
    spoken: str

    @property
    def words(self) -> str:
        return self.spoken.rstrip(_STOPS)

    @property
    def is_number(self) -> bool:
        return self.words.isascii() and self.words.isdecimal() and len(self.words) < _LONGEST_ID

    @property
    def closes(self) -> bool:
        """Whether this part ends a sentence, so that the voice falls on it."""
        return self.spoken[-1] in ".!?"

    @property
    def pause(self) -> float:
        """The seconds of silence between this part and the sentence's next part."""
        return _PAUSES.get(self.spoken[-1], 0.0)

    @property
    def id(self) -> str:
        """A file name that lasts as long as the words do. Recordings are stored under it."""
        letters = unicodedata.normalize("NFC", self.spoken).lower().translate(_PLAIN_LETTERS)
        words = "-".join(re.findall(r"\w+", letters))
        plain = re.sub("[^a-z0-9]+", "-", words)[:_LONGEST_ID].strip("-")
        return plain if plain == words else f"{plain}-{zlib.crc32(words.encode()):08x}".lstrip("-")

    @property
    def takes(self) -> tuple[str, ...]:
        """The ids of the recordings that can say it, best first.

        A number in the middle of a sentence may have a recording of its own.
        """
        return (f"{self.id}_on", self.id) if self.is_number and not self.closes else (self.id,)


@dataclass(frozen=True)
class Sentence:
    caption: str  # as it is written, with numbers as digits
    spoken: str  # as the voice is given it
    language: str
    # What it was made from. Sentences that read and sound alike are equal, whatever these are.
    key: str = field(default="", compare=False)  # in the catalogue
    values: Mapping[str, object] = field(default_factory=dict, compare=False)
    words: Words | None = field(default=None, compare=False)
    in_phrases: bool = field(default=False, compare=False)

    @property
    def parts(self) -> list[Part]:
        parts: list[Part] = []
        for text, spoken in (self.words or Words.of(self.spoken)).cut():
            if self.in_phrases and parts and Part(text, spoken).is_number:
                lead = parts.pop()
                text, spoken = f"{lead.text} {text}", f"{lead.spoken} {spoken}"
            parts.append(Part(text, spoken))
        return parts

    @property
    def is_aside(self) -> bool:
        """Whether this is a remark or a recap, which a voice that lacks it may leave out."""
        return self.key.startswith(("remark.", "recap."))

    @property
    def is_shown(self) -> bool:
        """False for the digit echo, which helps only the ear: a caption has the digits already."""
        return self.key != "move.echo"

    def phrased(self) -> "Sentence":
        """The same sentence in longer parts, such as "Move from 11" and "to 16.".

        There are more such parts to prepare, but they sound quicker and clearer.
        """
        return replace(self, in_phrases=True)


Script = tuple[Sentence | Sound, ...]


def captions(script: Script) -> list[str]:
    return [part.caption for part in script if isinstance(part, Sentence) and part.is_shown]


def seconds_to_say(script: Script) -> float:
    """An estimate for the built-in voice at the default speed, with the pause after each part.

    The box waits this long when it has no sound, and the stated length of a game rests on it.
    """
    return sum(_seconds(part) for part in script)


def _seconds(part: Sentence | Sound) -> float:
    if isinstance(part, Sound):
        return 0.7
    digits = sum(character.isdigit() for character in part.spoken)
    in_english = 0.35 + 0.06 * len(part.spoken) + 0.25 * digits
    return in_english * about_language(part.language).time_to_say
