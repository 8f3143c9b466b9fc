"""The messages of the checks and of backups."""

from collections.abc import Iterable

from pidice.advice.phrase import Phrase, Value
from pidice.catalogues import read_catalogues
from pidice.narration.catalogue import Catalogue
from pidice.storage.toml.problems import Problem


def line(key: str, /, **values: Value) -> Phrase:
    return Phrase(key, values, "upkeep")


def about_file(file: str, problems: Iterable[Problem]) -> list[Phrase]:
    return [
        line("file.line", file=file, line=problem.line, problem=problem.phrase)
        if problem.line
        else line("file.whole", file=file, problem=problem.phrase)
        for problem in problems
    ]


def words(language: str) -> Catalogue:
    return Catalogue(language, read_catalogues(language, "upkeep"))
