"""Splits a voice memo of several lines into pieces, at its silences. It loads numpy."""

from itertools import pairwise

from pidice.devices.recordings.trimming import Levels, Span, stretches_of_speech

# These lengths are in frames of 10 ms.
_USUAL_PAUSE = 50  # between two lines
_PAUSES = range(20, 120)  # how long a hasty or a slow reader may pause between lines
_MARGIN = 25  # kept round a piece, since trimming must measure the room's noise

# A pause clearly ends a line if it is this many times as long as any silence within a line.
_CLEAR_RATIO = 1.5


def split(levels: Levels, lines: int) -> list[Span]:
    """Splits a memo in which `lines` lines were meant to be read.

    There are that many pieces only if the pauses clearly allow it. Otherwise the count differs, and
    the owner is shown that.
    """
    words = stretches_of_speech(levels)
    if not words:
        return []
    gaps = [after[0] - before[1] for before, after in pairwise(words)]
    pause = _pause_between_lines(gaps, lines)
    pieces = [words[0]]
    for gap, word in zip(gaps, words[1:], strict=True):
        pieces += [word if gap >= pause else (pieces.pop()[0], word[1])]
    return _with_margins(pieces, len(levels))


def halves(levels: Levels, piece: Span) -> list[Span]:
    """Cuts a piece in two at its longest silence. A piece with no silence stays whole."""
    start, end = piece
    gaps = [(b[0] - a[1], a[1]) for a, b in pairwise(stretches_of_speech(levels[start:end]))]
    if not gaps:
        return [piece]
    length, begins = max(gaps)
    cut = start + begins + length // 2
    return [(start, cut), (cut, end)]


def _pause_between_lines(gaps: list[int], lines: int) -> float:
    """The shortest gap between two words that counts as the end of a line."""
    longest = [_CLEAR_RATIO * _PAUSES.stop, *sorted(gaps, reverse=True), *[0] * lines]
    between, within = longest[lines - 1 : lines + 1]
    is_clear = between >= max(_CLEAR_RATIO * within, _PAUSES.start) and within < _PAUSES.stop
    return between if is_clear else _USUAL_PAUSE


def _with_margins(pieces: list[Span], length: int) -> list[Span]:
    """Adds some silence round each piece, without letting two pieces overlap."""
    cuts = [0, *((before[1] + after[0]) // 2 for before, after in pairwise(pieces)), length]
    return [
        (max(start - _MARGIN, first), min(end + _MARGIN, last))
        for (start, end), (first, last) in zip(pieces, pairwise(cuts), strict=True)
    ]
