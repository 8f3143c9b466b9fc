"""Pieces of sentences, which remember where a recorded voice may be cut and joined."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pidice.narration import names

# Marks in the text. Python counts all three as white space, so `Words.of` clears them from
# whatever was typed. The first two stand round what changes from one telling to the next.
_OPEN, _CLOSE = "\x1e", "\x1f"
TIE = "\x1d"  # a space at which there is no cut
_UNMARKED = str.maketrans({_OPEN: "", _CLOSE: "", TIE: " "})
_ENDING = re.compile(f"{_CLOSE}([^ {_OPEN}{_CLOSE}]*)")  # a comma, or the 's of Anna's


@dataclass(frozen=True)
class Words:
    """A piece of text, as it is shown and as it is said, with marks where it may be cut."""

    for_the_eye: str
    for_the_ear: str

    @classmethod
    def of(cls, value: "Value") -> "Words":
        if isinstance(value, Words):
            return value
        text = " ".join(str(value).split())
        # A voice would take [[…]] for phonemes.
        return cls(text, text.replace("[", "").replace("]", "")).whole()

    @classmethod
    def named(cls, name: str, otherwise: "Words | None" = None) -> "Words":
        """A name, shown as typed. The voice says `otherwise` if it cannot say any of the name."""
        typed = cls.of(name)
        last_resort = otherwise.spoken if otherwise else names.described(typed.spoken)
        return cls(typed.caption, names.spoken(name) or last_resort).whole()

    @classmethod
    def story(cls, text: str) -> "Words":
        """A story with one part for each sentence, so that each can be read in one take."""
        typed = cls.of(text)
        ended = typed.spoken + "." * typed.spoken[-1:].isalnum()
        eye, ear = (re.sub(r"(?<=[.!?] )", _OPEN, each) for each in (typed.caption, ended))
        return cls(eye, ear) if eye.count(_OPEN) == ear.count(_OPEN) else typed

    @classmethod
    def listed(cls, items: Iterable["Value"], separator: str = ", ") -> "Words":
        """The items in a row. No recorded part spans two of them."""
        all_words, between = list(map(cls.of, items)), separator + _OPEN
        return cls(
            between.join(words.for_the_eye for words in all_words),
            between.join(words.for_the_ear for words in all_words),
        )

    @classmethod
    def spelt(cls, text: str, called: Mapping[str, str] | None = None) -> "Words":
        """A text that is said one character at a time. `called` has the words for its signs."""
        said = [(called or {}).get(sign, sign if sign.isalnum() else "") for sign in text]
        pauses = [", " * bool(word and any(said[n + 1 :])) for n, word in enumerate(said)]
        return cls(
            "".join(_OPEN + sign for sign in text) + _CLOSE,
            "".join(_OPEN + word + pause for word, pause in zip(said, pauses, strict=True))
            + _CLOSE,
        )

    @classmethod
    def in_hundreds(cls, number: int, link: str) -> "Words":
        """Shown as 374, and said in three parts: 300, the word `link`, and 74."""
        hundreds, rest = divmod(number, 100)
        if not (hundreds and rest):
            return cls.of(number)
        return cls(
            f"{_OPEN}{hundreds}{_OPEN}{_OPEN}{rest:02}{_CLOSE}",
            f"{_OPEN}{number - rest} {_OPEN}{link} {_OPEN}{rest}{_CLOSE}",
        )

    @property
    def caption(self) -> str:
        return self.for_the_eye.translate(_UNMARKED)

    @property
    def spoken(self) -> str:
        return self.for_the_ear.translate(_UNMARKED)

    def whole(self) -> "Words":
        """The same words as one part, which is never cut or joined to its neighbours."""
        return Words(_OPEN + self.caption + _CLOSE, _OPEN + self.spoken + _CLOSE)

    def set_apart(self) -> "Words":
        """Makes fixed words a part of their own. Words that hold a value keep their cuts."""
        return self if _OPEN in self.for_the_ear else self.whole()

    def capitalised(self) -> "Words":
        """For words that begin a sentence. Only the caption changes."""
        eye = re.sub(r"\w", lambda letter: letter[0].upper(), self.for_the_eye, count=1)
        return Words(eye, self.for_the_ear)

    def run_on(self) -> "Words":
        """The same words without cuts, so that they join the sentence around them."""
        return Words(self.caption, self.spoken)

    def cut(self) -> list[tuple[str, str]]:
        """The parts that have something to say: each as it is written, and as it is said."""
        eye, ear = (
            [" ".join(piece.split()) for piece in _ENDING.sub(rf"\1{_OPEN}", text).split(_OPEN)]
            for text in (self.for_the_eye, self.for_the_ear)
        )
        return [pair for pair in zip(eye, ear, strict=True) if any(map(str.isalnum, pair[1]))]


Value = Words | str | int


def capitalised(text: str) -> str:
    """Makes the first letter a capital. `str.capitalize` would also lower all the others."""
    return text[:1].upper() + text[1:]
