"""Options and set-up that several commands share."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from click.decorators import FC

from pidice.errors import PidiceError
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import MOST_PLAYERS


def language_option_or(otherwise: Callable[[], str | None]) -> Callable[[FC], FC]:
    def read(_context: click.Context, _option: click.Parameter, word: str | None) -> str | None:
        from pidice.storage.toml.language_names import known_language

        try:
            return otherwise() if word is None else known_language(word)
        except PidiceError as error:
            raise click.BadParameter(str(error)) from error

    return click.option(
        "--language",
        metavar="|".join(LANGUAGES),
        callback=read,
        help="The language, in place of the one in the settings.",
    )


language_option = language_option_or(lambda: None)
players_option = click.option(
    "--players", type=click.IntRange(1, MOST_PLAYERS), metavar="N", help="How many play."
)


class _Lines(logging.Handler):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__(logging.WARNING)
        self._write = write

    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).splitlines():
            self._write(line)


@contextmanager
def logging_to(write: Callable[[str], None]) -> Iterator[None]:
    """Logs only warnings and errors, so that normal play leaves the journal quiet."""
    log, handler = logging.getLogger("pidice"), _Lines(write)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


def to_stderr(line: str) -> None:
    click.echo(line, err=True)


def quitting(stop: Callable[[], None]) -> Callable[[], bool]:
    """For `Devices.power_off`: away from the box, switching off ends the command."""

    def power_off() -> bool:
        stop()
        return True

    return power_off


@contextmanager
def stopping_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Leave through the loop, so that the screen goes dark and the terminal is restored."""
    main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP) if main else ()
    before = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
