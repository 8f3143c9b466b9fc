"""Messages for the owner, as keys and values, so that a page can show them in any language."""

import pkgutil
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from pidice.narration.catalogue import Catalogue
from pidice.storage.toml.problems import Problem, printable


@dataclass(frozen=True)
class Line:
    key: str  # in `catalogues/`, such as "backup.damaged"
    values: Mapping[str, str | int | Problem] = field(hash=False)

    def told(self, language: str) -> str:
        values = {
            name: value.told(language) if isinstance(value, Problem) else printable(str(value))
            for name, value in self.values.items()
        }
        return words(language).text(self.key, **values)


def line(key: str, /, **values: str | int | Problem) -> Line:
    return Line(key, values)


def about_file(file: str, problems: Iterable[Problem]) -> list[Line]:
    return [
        line("file.line", file=file, line=problem.line, problem=problem)
        if problem.line
        else line("file.whole", file=file, problem=problem)
        for problem in problems
    ]


@cache
def words(language: str) -> Catalogue:
    content = pkgutil.get_data(__package__, f"catalogues/{language}.toml") or b""
    tables = tomllib.loads(content.decode())
    entries = {f"{name}.{key}": text for name in tables for key, text in tables[name].items()}
    return Catalogue(language, False, entries)
