"""The numbers in a list that are not the ends of a snake or ladder, such as dates and sizes."""

import re

_HARMLESS = re.compile(
    # A year, alone or in a date, and perhaps with a time.
    r"\b(?:\d\d?(?:[-./]\d\d?[-./]|\.? [^\W\d]{3,9} )|[^\W\d]{3,9} \d\d?, )?(?:19|20)\d\d"
    r"(?:[-./]\d\d?[-./]\d\d?|[-/]\d\d)?(?:[ T]\d\d?[:.]\d\d(?::\d\d)?)?\b"
    r"|\b\d+ ?[x×] ?\d+ ?(?:cm|mm)\b"
    r"|\b\d(?: ?(?:[-–]|to|til) ?\d{1,3})? (?:players|spillere|years|år)\b"
    r"|\b(?:players|spillere|ages?|alder|version|page|side)[ :=;,]+\d+(?:(?:[-–.]| to | of )\d+)?"
    # How many ladders or snakes follow: "Ladders (9)" and "9 ladders:".
    r"|(?<=[^\W\d] )\(\d\d?(?: total| in all| i alt| stk\.?)?\)(?=\W*$)|^\d\d? (?=[^\W\d]+[sr]:)",
    re.IGNORECASE,
)
_SIZE_WORDS = {
    "squares": "squares|spaces|felter|ruter",
    "rows": "rows|rækker|rader",
    "columns": "columns|cols|kolonner|søjler",
}
_SIZE_KEYS = _SIZE_WORDS | {
    "rows": f"{_SIZE_WORDS['rows']}|height",
    "columns": f"{_SIZE_WORDS['columns']}|width",
    "size": "size",  # some mean the number of squares, and some the length of a row
}
# In each pattern, the group's name says what the number counts: "9 rows", "rows: 9", "9 x 10".
_SIZES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        *(
            rf"\b(?:(?:board|num|total)_?)?(?:{words})\"? ?[:=;,\t] ?\"?(?P<{name}>\d{{1,9}})\b"
            r"(?:\.0\b)?(?! ?[x×]| [^\W\d])"
            for name, words in _SIZE_KEYS.items()
        ),
        r"\b(?P<rows>\d\d?) (?:rows of|rækker med|rader med) (?P<columns>\d\d?)\b(?: squares)?",
        r"\b(?P<side>\d\d?) ?[x×] ?(?P<other_side>\d\d?)\b(?: (?:squares|felter|ruter))?",
        *(
            rf"\b(?P<{name}>\d{{1,9}})[ -](?:{words})\b(?! (?:up|down|back|opp?|ned|tilba[gk]e)\b)"
            for name, words in _SIZE_WORDS.items()
        ),
    )
]
_NUMBER_WORD = re.compile(
    r"\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|tre|fire|fem|seks|syv|sju|otte|åtte|ni|ti"
    r"|el+eve|tolv|(?:tret|fjor|fem|seks|syt|at|nit)ten|\w*(?:tyve|tjue))\b",
    re.IGNORECASE,
)


def without_other_numbers(text: str) -> str:
    for pattern in (_HARMLESS, *_SIZES):
        text = pattern.sub("", text)
    return text


def has_no_squares(text: str) -> bool:
    """Whether the text has no digits, apart from those of dates, sizes and the like."""
    return not re.search(r"\d", without_other_numbers(text))


def has_pair_in_words(text: str) -> bool:
    """Whether it may spell a pair out, as in "Ladder from four to fourteen"."""
    return len(_NUMBER_WORD.findall(text)) > 1


def sizes_in(text: str) -> list[tuple[str, int]]:
    """What the text says about the board's size, such as [("rows", 9), ("columns", 10)]."""
    sizes, text = [], _HARMLESS.sub("", text)
    for pattern in _SIZES:
        for match in pattern.finditer(text):
            sizes += [(name, int(number)) for name, number in match.groupdict().items()]
        text = pattern.sub("", text)
    return sizes
