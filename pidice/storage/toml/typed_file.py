"""A TOML file that someone typed: its data, and the line that each problem is on."""

import tomllib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from pidice.storage.toml.forgiving import as_strict_toml
from pidice.storage.toml.key_lines import key_lines, with_repeated_keys_renamed
from pidice.storage.toml.line_advice import line_advice, problem_before_parsing
from pidice.storage.toml.problems import FaultyFileError, KeyPath, Problem
from pidice.storage.toml.text_files import decode
from pidice.storage.toml.typed_values import fold

T = TypeVar("T")


class TypedFile:
    def __init__(self, content: bytes, source: str) -> None:
        self.content, self.source = content, source
        typed = decode(content, source)
        self.text = as_strict_toml(typed)
        if problem := problem_before_parsing(self.text):
            raise FaultyFileError(source, [problem])
        try:
            self.data = self._parsed()
        except tomllib.TOMLDecodeError as error:
            raise FaultyFileError(source, [line_advice(typed, self.text, error)]) from None

    def _parsed(self) -> dict[str, Any]:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(self.text)
        self.text = with_repeated_keys_renamed(self.text)
        return tomllib.loads(self.text)

    def read(self, from_data: Callable[[object], T]) -> T:
        """Calls `from_data` on the file's data, and adds line numbers to any problems it raises."""
        try:
            return from_data(self.data)
        except FaultyFileError as error:
            raise FaultyFileError(self.source, self.with_lines(error.problems)) from None

    def with_lines(self, problems: Sequence[Problem]) -> list[Problem]:
        lines: dict[KeyPath, int] = {}
        for path, line in key_lines(self.text) if problems else ():
            for length in range(len(path)):
                lines.setdefault(path[: length + 1], line)
        folded = {folded_path(path): line for path, line in reversed(lines.items())}
        placed = (
            replace(p, line=lines.get(p.path) or _nearest_line(p.path, folded)) for p in problems
        )
        return sorted(placed, key=lambda problem: problem.line or 0)


def folded_path(path: KeyPath) -> KeyPath:
    return tuple(map(fold, path))


def _nearest_line(path: KeyPath, lines: dict[KeyPath, int]) -> int | None:
    """The line of a key however it is spelt, or the line of its table if the key is missing."""
    while path and folded_path(path) not in lines:
        path = path[:-1]
    return lines.get(folded_path(path))
