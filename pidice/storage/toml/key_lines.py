"""Finds the line of each key, which tomllib does not tell. Error messages and edits need it."""

import re
from collections import Counter
from collections.abc import Iterator

from pidice.storage.toml.forgiving import masked
from pidice.storage.toml.problems import KeyPath

_KEY = r"\s*+(?P<heading>\[\[?)?(?P<key>[\w~.\s-]++)(?(heading)\]|=)"


def key_lines(text: str) -> Iterator[tuple[KeyPath, int]]:
    """The path and line of each heading, key and list item. A table in braces is one value."""
    table: KeyPath = ()
    path, items, lines = table, Counter[KeyPath](), text.split("\n")
    for number, code in enumerate(re.sub(r"\{[^{}\n]*+\}", "_", masked(text)).split("\n"), 1):
        if found := re.match(_KEY, code):
            key = lines[number - 1][slice(*found.span("key"))]
            names = tuple(name.strip().strip("\"'") for name in key.split("."))
            if found["heading"] == "[[":
                items[names] += 1
                names += (str(items[names] - 1),)
            table, path = (names, names) if found["heading"] else (table, table + names)
            yield path, number
            code = code[found.end() :].partition("[")[2]
        for _ in re.findall(r"\w[^,]*", code):
            yield (*path, str(items[path])), number
            items[path] += 1


def with_repeated_keys_renamed(text: str) -> str:
    """Adds spaces to each key that is given twice, so that tomllib can read past it.

    The repeat is then reported with the file's other faults, as `4` beside `04` is.
    """
    lines, given = text.split("\n"), Counter[KeyPath]()
    for path, number in key_lines(text):
        if 0 < (earlier := given[path]) < 9:
            name = rf"""(["']?)({re.escape(path[-1])})\1(?=\s*[]=])"""
            lines[number - 1] = re.sub(name, rf'"\2{" " * earlier}"', lines[number - 1], count=1)
        given[path] += 1
    return "\n".join(lines)
