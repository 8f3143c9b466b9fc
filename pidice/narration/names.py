"""A typed name as a voice needs it, of a player, a character, a place or a board.

espeak-ng, which Piper also reads with, spells out capitals and most alphabets but our own, says
what each symbol is called, and ends the sentence at a full stop.
"""

import re
import unicodedata
from functools import lru_cache

# Whatever its language, it reads these alphabets as words. The screen's font lacks most of them.
_READ_AS_THEY_ARE = (
    *("ARMENIAN", "BENGALI", "DEVANAGARI", "GEORGIAN", "GUJARATI", "GURMUKHI"),
    *("HANGUL", "KANNADA", "MALAYALAM", "SINHALA", "TAMIL"),
)
_LAST_KNOWN_LATIN = "ž"  # a letter after this one makes it spell the whole word

_SOUNDS = """
    α:a β:v γ:g δ:d ε:e ζ:z η:i θ:th ι:i κ:k λ:l μ:m ν:n ξ:x ο:o π:p ρ:r σ:s ς:s τ:t υ:i φ:f χ:h
    ψ:ps ω:o ου:ou αυ:av ευ:ev ει:i οι:i αι:e
    а:a б:b в:v г:g ґ:g д:d ђ:dj е:e є:ie ж:zh з:z ѕ:dz и:i і:i ј:j к:k л:l љ:lj м:m н:n њ:nj о:o
    п:p р:r с:s т:t ћ:ch у:u ф:f х:h ц:ts ч:ch џ:j ш:sh щ:sh ъ: ы:i ь: э:e ю:iu я:ia ия:ia
"""
_IN_LATIN = dict(re.findall(r"(\w+):(\w*)", _SOUNDS))
_FOREIGN_WORD = re.compile("[\u0370-\u052f\u1f00-\u1fff]+")
_FOREIGN_SOUND = re.compile("|".join(sorted(_IN_LATIN, key=len, reverse=True)))

_SIGNS = "'’-,.&+"
_STRAY_SIGN = re.compile(
    r"""(?<!\d)\.|\.(?!\d)           # but 2.0
      | (?<!\w)['’,-] | -(?!\w) # but O'Neil, the dholes' trail, Anne-Marie
      | ^\W*[&+] | [&+,]\W*$         # but Mum & Dad""",
    re.VERBOSE,
)
_WORD = re.compile(r"\w+(?:['’]\w+)*")
_NUMERAL = re.compile("[IVX]+")


@lru_cache(maxsize=256)
def spoken(name: str) -> str:
    """The name as the voice should be given it. It is empty if nothing in it can be said."""
    name = "".join(" " if unicodedata.category(c) == "So" else c for c in name)  # or ™ becomes TM
    name = _FOREIGN_WORD.sub(_in_latin, unicodedata.normalize("NFKC", name))
    name = " ".join(_STRAY_SIGN.sub(" ", "".join(map(_sayable, name))).split())
    return _WORD.sub(_without_run_of_capitals, name) if any(map(str.isalnum, name)) else ""


def is_legible(name: str) -> bool:
    """Whether some of the name can be both said by the voice and shown on the screen."""
    return any(c.isalnum() and c <= _LAST_KNOWN_LATIN for c in spoken(name))


def described(name: str) -> str:
    """A word for a name that cannot be said, as a last resort: 🐢 is "turtle"."""
    return name if name[:1].isalpha() else unicodedata.name(name[:1] or " ", "").lower()


def _in_latin(word: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFD", word[0].lower())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    latin = _FOREIGN_SOUND.sub(lambda sound: _IN_LATIN[sound[0]], bare)
    return latin.capitalize() if word[0][0].isupper() else latin


def _sayable(letter: str) -> str:
    called = unicodedata.name(letter, "")
    if letter in _SIGNS or called.startswith(_READ_AS_THEY_ARE):
        return letter
    if letter.isalnum() and letter <= _LAST_KNOWN_LATIN:
        return letter
    if letter.isdecimal():
        return str(int(letter))
    if base := re.match(r"LATIN .*?LETTER .*?\b([A-Z]\b|SCHWA)", called):  # ễ, ș, ᴛ
        plain = base[1].replace("SCHWA", "E")
        return plain if letter.isupper() else plain.lower()
    # An accent or a soft hyphen does not part a word.
    return "" if unicodedata.category(letter) in ("Mn", "Me", "Cf", "Lm") else " "


def _without_run_of_capitals(word: re.Match[str]) -> str:
    """Lowers all but the first of a run of capitals. JJ is still spelt, since Jj is no word."""
    if word.start() and _NUMERAL.fullmatch(word[0]):
        return word[0]
    letters, shouting = [], False
    for letter in word[0]:
        letters.append(letter.lower()[0] if shouting else letter)
        shouting = letter.isupper() or (shouting and letter in "'’")
    return "".join(letters)
