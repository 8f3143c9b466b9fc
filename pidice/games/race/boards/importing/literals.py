"""Parses JSON, and Python's dictionaries and lists, into plain values. Nothing is ever run."""

import ast
import io
import json
import re
import tokenize
import warnings
from dataclasses import dataclass

from pidice.games.race.boards.importing.jump_list import JumpList, ListError, ListFault

_DEEPEST = 20
_LOOKS_LIKE_DATA = re.compile(r"[{]|[\[(]\s*+[\[(]|= *+[\[(]")
_LOOKS_LIKE_JSON = re.compile(r"\s*+[\[{][\s\[{]*+\"")
_LOOKS_LIKE_A_PROGRAM = re.compile(
    r"= *+[\[{(]|\w\( ?\d+, ?\d+ ?\)|\w\[\d+\] ?=|^[ \t]*+(?:const|var|def|import|#include) ", re.M
)


@dataclass(frozen=True)
class Element:
    """A key with its value, an item of a list, or a variable of a program."""

    name: str  # empty for an item of a list
    value: "str | list[Element]"  # a number is kept as text
    line: int | None = None

    def __str__(self) -> str:
        """The member as a message quotes it."""
        text = self.value
        if isinstance(text, list):
            brackets = "{}" if any(member.name for member in text) else "[]"
            text = brackets[0] + ", ".join(map(str, text)) + brackets[1]
        return f"{self.name}: {text}" if self.name else text


def parse_literals(text: str, jump_list: JumpList) -> list[Element] | None:
    """What the text holds, or None if it should be read as lines. Refuses other programs."""
    code = re.sub(r"(?m)^[ \t]*+(?:#|//).*", "", text)
    if _LOOKS_LIKE_DATA.search(code):
        _check_brackets(code)
        try:
            # A dictionary would hide a key that is given twice, so objects become tuples.
            data = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
        except json.JSONDecodeError as error:
            if (members := _parse_python(text, jump_list)) is not None:
                return members
            if _LOOKS_LIKE_JSON.match(text):
                jump_list.line = error.lineno
                raise ListError(ListFault.JSON, text[error.pos :].partition("\n")[0]) from None
        else:
            return [_from_json("", data)]
    if _LOOKS_LIKE_A_PROGRAM.search(code):
        raise ListError(ListFault.PROGRAM, "")
    return None


def _check_brackets(code: str) -> None:
    """Refuses a list that was cut off, or that is nested too deep to be read safely."""
    depth = 0
    for bracket in re.findall(r"[][{}]", re.sub(r'"(?:[^"\\\n]|\\.)*+"?', "", code)):
        depth += 1 if bracket in "[{" else -1
        if not 0 <= depth <= _DEEPEST:
            raise ListError(ListFault.BRACKETS, bracket)
    if depth:
        raise ListError(ListFault.BRACKETS, "{" if code.count("{") > code.count("}") else "[")


def _from_json(name: str, value: object) -> Element:
    if isinstance(value, tuple):
        return Element(name, [_from_json(key, item) for key, item in value])
    if isinstance(value, list):
        return Element(name, [_from_json("", item) for item in value])
    return Element(name, value if isinstance(value, str) else json.dumps(value))


def _parse_python(text: str, jump_list: JumpList) -> list[Element] | None:
    """None unless the text is nothing but values, each of which may be given a name."""
    # Pairs that were copied out of a program are often indented, and may have `from` as a key.
    text = re.sub(r"\bfrom(?= ?:)", '"from"', re.sub(r"(?m)^[^\S\n]+", "", text))
    text = re.sub(r"(?m)^//", "#", text)
    members = []
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(text).body
        for statement in statements:
            match statement:
                case ast.Expr(value) if not isinstance(value, ast.Name):
                    members.append(_from_python("", value))
                case ast.Assign([ast.Name(name)], value):
                    members.append(_from_python(name, value))
                case ast.AnnAssign(ast.Name(name), annotation, assigned):  # also `ladders: {4: 14}`
                    members.append(_from_python(name, assigned or annotation))
                case _:
                    return None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            jump_list.line = token.start[0]
            jump_list.leave_out(token.string)
    return members


def _from_python(name: str, node: ast.expr) -> Element:
    """Raises ValueError for anything that would have to be run to get its value."""
    match node:
        case ast.Dict(keys, values):
            members = [_from_python(_scalar(k), v) for k, v in zip(keys, values, strict=True)]
            return Element(name, members, node.lineno)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return Element(name, [_from_python("", item) for item in items], node.lineno)
    return Element(name, _scalar(node), node.lineno)


def _scalar(node: ast.expr | None) -> str:
    if isinstance(node, ast.Name):
        return node.id
    if not isinstance(node, ast.Constant | ast.UnaryOp):
        raise ValueError("not a plain value")
    return str(ast.literal_eval(node))
