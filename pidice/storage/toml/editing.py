"""Changes values in a typed file, and leaves its comments, order and spelling as they are."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from pidice.storage.toml.forgiving import masked
from pidice.storage.toml.key_lines import key_lines
from pidice.storage.toml.problems import KeyPath
from pidice.storage.toml.text_files import encode_like
from pidice.storage.toml.typed_file import TypedFile
from pidice.storage.toml.typed_values import fold
from pidice.storage.toml.writing import toml_value


def edited(file: TypedFile, old: Mapping[str, Any], new: Mapping[str, Any]) -> bytes:
    """The file's new content. Only the keys in which `new` differs from `old` are changed."""
    import tomlkit  # slow to load, and most starts write nothing

    document = tomlkit.parse(file.text.removesuffix("\n") + "\n")
    for path, value in _changes(old, new):
        _change(document, path, value)
    return rewritten(file, tomlkit.dumps(document))


def rewritten(file: TypedFile, text: str) -> bytes:
    """Replaces the file's text. An old line whose comment would be lost is kept as a comment."""
    comments = _comments(file.text)
    lost = Counter(comments.values()) - Counter(_comments(text).values())
    before, after, code = file.text.split("\n"), text.split("\n"), masked(text).split("\n")
    kept: dict[int, list[str]] = defaultdict(list)
    for _, first, last, _, end in _differences(before, after) if lost else ():
        at = min(end, len(after) - 1)
        while next(filter(None, code[at:]), "").startswith("~"):  # inside a string
            at -= 1
        for number, line in enumerate(before[first:last], first + 1):
            if lost[comment := comments.get(number, "")]:
                lost[comment] -= 1
                kept[at].append(re.sub(r"^(\s*+)(?!#)", r"\1# ", line))
    lines = (line for at, own in enumerate(after) for line in (*kept[at], own))
    return encode_like("\n".join(lines), file.content)


def _comments(text: str) -> dict[int, str]:
    lines = enumerate(zip(text.split("\n"), masked(text).split("\n"), strict=True), 1)
    return {n: line[code.index("#") :].strip() for n, (line, code) in lines if "#" in code}


def _differences(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    return [step for step in SequenceMatcher(None, old, new).get_opcodes() if step[0] != "equal"]


def _changes(
    old: Mapping[str, Any], new: Mapping[str, Any], path: KeyPath = ()
) -> Iterator[tuple[KeyPath, Any]]:
    """Each path whose value differs, with its new value, or None if it is gone."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, Mapping) and isinstance(after, Mapping):
            yield from _changes(before, after, (*path, key))
        elif before != after:
            yield (*path, key), after


def _change(table: Any, path: KeyPath, value: Any) -> None:
    import tomlkit

    key = next((typed for typed in table if fold(typed) == fold(path[0])), path[0])
    if len(path) > 1:
        if key not in table and value is not None:
            table[key] = tomlkit.table()
        if key in table:
            _change(table[key], path[1:], value)
    elif value is None:
        table.pop(key, None)
    elif isinstance(value, list) and isinstance(table.get(key), tomlkit.items.AoT):
        _change_tables(table[key], value)
    elif isinstance(value, list) and isinstance(table.get(key), list):
        table[key] = tomlkit.value(_list_like(table[key].as_string(), value))
    else:
        table[key] = tomlkit.value(toml_value(value))


def _list_like(typed: str, values: list[Any]) -> str:
    """Writes a list in the layout of `typed`. tomlkit misplaces commas in a list with comments."""
    if "\n" not in typed:
        return toml_value(values)
    old = f"list = {typed}"
    by_line, line_of = _comments(old), dict(key_lines(old))
    comments = {
        _identity(item): by_line.pop(line_of.get(("list", str(index)), 0), "")
        for index, item in enumerate(tomllib.loads(old)["list"])
    }
    indent = found[1] if (found := re.search(r"\n([ \t]+)", typed)) else "    "
    lines = (f"{indent}{toml_value(v)}, {comments.pop(_identity(v), '')}".rstrip() for v in values)
    return "\n".join(["[", *lines, "]"])


def _change_tables(tables: Any, values: list[Any]) -> None:
    """Edits a list of [[players]] tables. A player who stays keeps her table and its comments."""
    steps = _differences([*map(_identity, tables.unwrap())], [*map(_identity, values)])
    for _, first, last, start, end in reversed(steps):
        shared = min(last - first, end - start)
        for index in reversed(range(first + shared, last)):
            del tables[index]
        for index, value in enumerate(values[start + shared : end], first + shared):
            tables.insert(index, value)
    for table, value in zip(tables, values, strict=True):
        for path, part in _changes(_folded(table.unwrap()), value):
            _change(table, path, part)


def _folded(table: Mapping[str, Any]) -> dict[str, Any]:
    return {fold(key): value for key, value in table.items()}


def _identity(item: Any) -> str:
    """What identifies an item of a list. A player is known by her name, whatever else changes."""
    return str(_folded(item).get("name", item) if isinstance(item, Mapping) else item)
