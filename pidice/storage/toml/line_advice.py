"""Plain messages for a file that is not valid TOML or is past a limit, in place of the parser's."""

import re
from itertools import accumulate
from tomllib import TOMLDecodeError

from pidice.advice.phrase import Phrase, phrase, printable
from pidice.storage.toml.forgiving import masked
from pidice.storage.toml.problems import Problem, quoted

DEEPEST = 8
MOST_VALUES = 20_000  # above what 1,000 places in three languages need, with their positions

# These are looked for first, because tomllib would blame a later line or take too long.
_REFUSED = {
    r'"~*': "line.quotes",
    r"=[ \t]*\[(?:[^][={}]|\{[^{}]*+\})*+(?:=|\[+[a-zA-Z]|\Z)": "line.list",
    r"(?<![\w.-])-?\d\w{39,}+": "line.number",
    rf"(?:\.\s*+[\w~-]++\s*+){{{DEEPEST}}}": "file.too_deep",
}
_CAUSES = {
    "escape|hex": "line.backslash",
    "overwrite|twice|mutate|redefine|duplicate": "line.given",
    "(illegal|invalid) character": "line.control",
    "unclosed array": "line.list",
    "inline table": "line.braces",
}
_PAIR = r"(\d{1,4})(?:\s*(?:[:,;]|[-–—=]*[>→]|[-–—]+|==|to|til)\s*|\s+)(\d{1,4})[,;.]?"
_SHAPES = {
    r"\[.*": "line.heading",
    r"[^=]+=\s*[+-]0\d+": "line.sign",
    r"[^=]+=[^={]*\d\W*=.*": "line.one_each",
    r"[^=]+=\s*[+-]?\d.*": "line.number",
    r"([^=]+=\s*)?\{.*": "line.braces",
    r"[^\W\d]+\s*:\s*[^=\s][^=]*": "line.colon",
    r"[^\d=]+": "line.lone_word",
}


def problem_before_parsing(text: str) -> Problem | None:
    code = masked(text)
    for pattern, key in _REFUSED.items():
        if found := re.search(pattern, code):
            words = text[found.start() :][:60].partition("\n")[0]
            typed = printable(words) if key == "line.quotes" else quoted(words)
            line = code.count("\n", 0, found.start()) + 1
            return Problem((), phrase(key, typed=typed, most=DEEPEST), line)
    if DEEPEST + 1 in accumulate(1 if c in "[{" else -1 for c in re.findall(r"[][{}]", code)):
        return Problem((), phrase("file.too_deep", most=DEEPEST))
    if len(re.findall(r"[=[]|,(?![^,\n]*=)", code)) > MOST_VALUES:
        return Problem((), phrase("file.too_many", most=MOST_VALUES))
    return None


def line_advice(typed: str, strict: str, error: TOMLDecodeError) -> Problem:
    """Explains the parser's error. `strict` is the typed text as the parser was given it."""
    # Before Python 3.14 the position is only in the message.
    cause, _, where = str(error).lower().rpartition(" (at ")
    lines = strict.split("\n")
    line, column = map(int, re.findall(r"\d+", where) or (len(lines), len(lines[-1]) + 1))
    code, rest = _code(typed.split("\n")[line - 1]), _code(lines[line - 1][column - 1 :])
    return Problem((), _advice(cause, code, rest), line)


def _advice(cause: str, code: str, rest: str) -> Phrase:
    for pattern, key in _CAUSES.items():
        if re.search(pattern, cause):
            return phrase(key)
    if pair := re.fullmatch(_PAIR, code):
        return phrase("line.pair", typed=quoted(code), start=pair[1], end=pair[2])
    if cause == "invalid value":
        is_whole_value = code.partition("=")[2].strip() == rest
        word = rest if is_whole_value else re.split(r"[,\]}]", rest)[0].strip()
        return phrase("line.bare_text", typed=quoted(word)) if word else phrase("line.no_value")
    shapes = (key for pattern, key in _SHAPES.items() if re.fullmatch(pattern, code))
    return phrase(next(shapes, "line.unreadable"), typed=quoted(code))


def _code(line: str) -> str:
    return line[:200].partition("#")[0].strip()
