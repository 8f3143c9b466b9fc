"""Rewrites the slips that docs/board-format.md forgives as strict TOML, line for line."""

import re
from collections.abc import Callable

from pidice.storage.toml.writing import toml_key, toml_value

_TEXT_OR_COMMENT = re.compile(
    r"""
      \#.*
    | "{3} (?:[^\\]|\\[\s\S])*? "{3,5}  |  '{3} [\s\S]*? '{3,5}
    | (?P<unclosed> (?:"{3}|'{3}) [\s\S]* )
    | (?: "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' )  (?=GAP*+(?:[],}#=.]|$))
    # In curly quotes a full stop is no sign that the text has ended: “Say “hi”. Then go”.
    | (?: ["“”„«»] (?P<double>(?:[^\\\n]|\\.)*?) ["“”«»] | ['‘’‚] (?P<single>.*?) ['‘’] )
      (?=GAP*+(?:[],}#=]|$))
    | (?P<unpaired>["“”„«»'‘’‚].*)
    """.replace("GAP", r"(?:[^\S\n]|[\u200b\ufeff])"),
    re.VERBOSE | re.MULTILINE,
)
_GAP = r"[ \t]*+"
_VALUE_START, _VALUE_END = rf"((?:^|[=,[]){_GAP})", rf"(?={_GAP}(?:[],}}#]|$))"
_LINE_END = rf"(?={_GAP}(?:#|$))"
_KEY, _NAME = r"[\w\0. \t-]++", r"[\w-]+(?: [\w-]+)*"
# These patterns see the file with each string replaced by \0, and each comment by #\0.
_REWRITES: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"[^\S\n\t ]|[\u200b\ufeff]": " ",  # no-break and invisible spaces
    rf"^{_GAP}(```\w*){_LINE_END}": r"# \1",  # a fence, copied from a web page
    rf"{_VALUE_START}(?i:true|false|0x\w+){_VALUE_END}": lambda value: value[0].lower(),
    rf"(={_GAP})(\d*+,\d++){_LINE_END}": r'\1"\2"',  # 0,5
    rf"{_VALUE_START}(0\d[\d.]*+|\.\d+){_VALUE_END}": r'\1"\2"',  # 04 and .5
    rf"([\d\0]{_GAP}={_GAP})(\+[1-9]\d*){_VALUE_END}": r'\1"\2"',  # 5 = +12 must keep its sign
    rf"(?:^|[{{,]){_KEY}=|^{_GAP}\[\[?{_KEY}\]": (  # woods 3 = and [detours.på øen]
        lambda key: re.sub(_NAME, lambda name: toml_key(name[0]), key[0])
    ),
}


def as_strict_toml(typed: str) -> str:
    typed = typed.rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    texts = map(_in_straight_quotes, _TEXT_OR_COMMENT.finditer(typed))
    code = _TEXT_OR_COMMENT.sub(lambda found: "#\0" if found[0][0] == "#" else "\0", typed)
    for pattern, strict in _REWRITES.items():
        code = re.sub(pattern, strict, code, flags=re.MULTILINE)
    return re.sub("#?\0", lambda _: next(texts), code)


def masked(text: str) -> str:
    """Hides the insides of strings and comments, so that a search finds only TOML's own syntax.

    A string becomes _~~~, a comment #~~~, and a string with faulty quotes "~~~.
    """

    def mask(found: re.Match[str]) -> str:
        kind = "#" if found[0][0] == "#" else '"' if found.lastgroup else "_"
        return kind + re.sub(".", "~", found[0][1:])

    return _TEXT_OR_COMMENT.sub(mask, text)


def _in_straight_quotes(text: re.Match[str]) -> str:
    if text.lastgroup == "single":
        return toml_value(text["single"])
    if text.lastgroup == "double" and not text[0][0] == text[0][-1] == '"':
        return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', text["double"]) + '"'
    return text[0]
