"""Prints progress to standard error in whole lines, which suit a screen reader or a log."""

import time

import click

INTERVAL = 1.5  # seconds before the first line, and between lines


class ProgressLines:
    """A `Progress` that prints nothing if the job is short."""

    def __init__(self, doing: str = "Drawing") -> None:
        self._doing = doing
        self._last_printed = time.monotonic()

    def __call__(self, what: str, done: int, total: int) -> None:
        if time.monotonic() - self._last_printed >= INTERVAL:
            click.echo(f"{self._doing} {what}: {done} of {total}", err=True)
            self._last_printed = time.monotonic()
