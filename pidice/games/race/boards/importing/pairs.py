"""Pairs of squares as people type them: "4 14, 17 7", "4 -> 14" or "fra 4 til 14"."""

import re
from collections.abc import Iterator

from pidice.games.race.boards.importing.jump_list import ListError, ListFault, Pair

_FILLER = re.compile(
    r"\b(?:from|fra|and|og|square|felt|rute|at|on|på|goes|leads|går|fører)\b"
    r"|[][(){}\"'“”‘’«»|*`🐍🪜]",
    re.IGNORECASE,
)
_LINK = re.compile(
    r"[-–—−=]{0,2} ?>|--|[-‐‑–—−=:→⇒⟶➔➜➡↗↘↑↓]\ufe0f?|(?:up |down |op+ |ned )?t(?:o|il)", re.I
)

# A spreadsheet writes 4 as 4.0, or as 4,0. In 4.14.13.0 the full stops only separate numbers.
_NUMBER = re.compile(r"(?<![0-9])(?<![0-9]\.)([0-9]+)\.00?(?!\.?[0-9])|([0-9]+)")
_COMMA_NUMBER = re.compile(r"([0-9]+),00?")
_COMMA_ROW = re.compile(r"[\s;\"]*[0-9]+,00?([^0-9,]+|\",\")[0-9]+,00?[\s;\"]*")


def pairs_in(text: str) -> Iterator[Pair]:
    """The pairs in a piece of text. Raises ListError if it could be read in another way."""
    row = _COMMA_ROW.fullmatch(text)
    if row and not row[1].strip(" "):
        raise ListError(ListFault.UNCLEAR, text)
    numbers = list((_COMMA_NUMBER if row else _NUMBER).finditer(text))
    if not re.search(r"[^\W_]", _FILLER.sub("", text)):
        return
    edges = [0, *(edge for number in numbers for edge in number.span()), len(text)]
    gaps = [_gap(text, *span) for span in zip(edges[::2], edges[1::2], strict=True)]
    for number in numbers:
        if len(number[0]) > 9:
            raise ListError(ListFault.UNREADABLE, number[0])
    if len(numbers) % 2 or "link" in gaps[::2] or _is_out_of_step(gaps[1::2], gaps[2:-1:2]):
        raise ListError(ListFault.NO_PAIR, _odd_part(text))
    for start, end in zip(numbers[::2], numbers[1::2], strict=True):
        written = text[start.start() : end.end()]
        if re.search(r"from|fra|[,;|] *[,;|]", written, re.I):  # "14 from 4", or an empty cell
            raise ListError(ListFault.UNCLEAR, written)
        yield int(start[1] or start[2]), int(end[1] or end[2]), written


def _gap(text: str, start: int, end: int) -> str:
    """What separates two numbers: "link" for a dash, an arrow or "to", or else its punctuation."""
    gap = re.sub(r"\s+", " ", _FILLER.sub(" ", text[start:end]))
    is_sign = gap in (" -", " –", " −")  # "17 -10" may mean ten back
    if _LINK.fullmatch(gap.strip()) and start > 0 and end < len(text) and not is_sign:
        return "link"
    if not gap.strip(" .,;"):
        return gap.lstrip() or " "
    # Quote the whole word, with the number that it is joined to.
    before = re.split(r"[\s,;]", text[:start])[-1] if text[start] not in " \t,;" else ""
    after = re.split(r"[\s,;]", text[end:])[0] if text[end - 1] not in " \t,;" else ""
    raise ListError(ListFault.UNREADABLE, before + text[start:end] + after)


def _is_out_of_step(within: list[str], between: list[str]) -> bool:
    """In "4 14, 9, 17 7, 54" two numbers are missing, and only the punctuation shows it."""
    inner = set(within)
    both = inner & set(between)
    is_wide = any(gap[1:] == " " or gap == ";" for gap in inner)
    return len(both) > 1 or (bool(both) and len(inner) > 1 and is_wide)


def _odd_part(text: str) -> str:
    """The piece of the text in which a number seems to be missing."""
    for separator in (";", r"[,.]\s", ",", r"\s"):
        parts = [part for part in re.split(separator, text) if _NUMBER.search(part)]
        odd = [part for part in parts if len(_NUMBER.findall(part)) % 2]
        if 0 < len(odd) < len(parts):
            return odd[0]
    return text
