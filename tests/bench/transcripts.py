"""Reads the numbers up to 100 out of a transcript, in digits or in words."""

import re

_SMALL = {
    "en": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    "da": "en/et/én/ét to tre fire fem seks syv otte ni ti elleve tolv tretten fjorten femten "
    "seksten sytten atten nitten",
    "nb": "en/ett/én to tre fire fem seks sju/syv åtte ni ti elleve tolv tretten fjorten femten "
    "seksten sytten atten nitten",
}
_TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety hundred/onehundred",
    "da": "tyve tredive fyrre halvtreds tres halvfjerds firs halvfems hundrede/ethundrede",
    "nb": "tjue/tyve tretti/tredve førti femti seksti sytti åtti nitti hundre/etthundre",
}


def _spellings(language):
    def table(words, first, step):
        entries = enumerate(words.split())
        return {word: first + step * n for n, forms in entries for word in forms.split("/")}

    small, tens = table(_SMALL[language], 1, 1), table(_TENS[language], 20, 10)
    return (small | tens) | {
        f"{unit}og{ten}" if language == "da" else ten + unit: tens[ten] + small[unit]
        for ten in tens
        for unit in small
        if small[unit] < 10
    }


def in_words(number, language):
    """The usual spelling of a number, which is the first in the lists above."""
    return next(word for word, value in _spellings(language).items() if value == number)


def numbers(transcript, language):
    spellings = _spellings(language)
    words = re.findall(r"\d+|[^\W\d]+|[,.]", transcript.lower())
    found = []
    while words:
        length = next((n for n in (3, 2, 1) if "".join(words[:n]) in spellings), 0)
        if length:
            found.append(spellings["".join(words[:length])])
        elif words[0].isdecimal():
            found.append(int(words[0]))
        del words[: length or 1]
    return found


def destination(transcript, language):
    """The last number is where the peg would be put."""
    return (numbers(transcript, language) or [None])[-1]


def first_number(transcript, language):
    return next(iter(numbers(transcript, language)), None)
