"""Reports the progress of a long job."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # what is being drawn, how many are done, of how many


def quietly(what: str, done: int, total: int) -> None:
    pass


def counted(things: Sequence[T], what: str, progress: Progress) -> Iterator[T]:
    for done, thing in enumerate(things, 1):
        yield thing
        progress(what, done, len(things))
