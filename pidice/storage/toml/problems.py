"""What is wrong with a file that someone typed, and on which line."""

from collections.abc import Iterable
from dataclasses import dataclass

from pidice.advice.phrase import Phrase, printable
from pidice.errors import PidiceError

KeyPath = tuple[str, ...]  # the items of a list are keys too: "0", "1", ...


@dataclass(frozen=True)
class Problem:
    """One mistake in a file: the key that it is in, and what to tell the owner."""

    path: KeyPath
    phrase: Phrase
    line: int | None = None

    def told(self, language: str) -> str:
        return self.phrase.told(language)

    @property
    def message(self) -> str:
        return self.told("en")

    def report(self, source: str) -> str:
        """The problem with its file and line, as the command line prints it."""
        where = f"{source}, line {self.line}" if self.line else source
        return f"{printable(where)}: {self.message}"


class FaultyFileError(PidiceError):
    """A typed file has problems. The error holds all of them, in the order of their lines."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = sorted(problems, key=lambda problem: problem.line or 0)
        super().__init__(source, self.problems)

    def __str__(self) -> str:
        return "\n".join(problem.report(self.source) for problem in self.problems)


def quoted(text: str, longest: int = 60) -> str:
    return f'"{printable(text[:longest])}{"..." if len(text) > longest else ""}"'


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
