"""A finding is what a check reports about one part of the box."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from pidice.advice.phrase import Phrase
from pidice.upkeep.words import line

REINSTALL = "Run the installer again: sudo systemd/install.sh"
RESTART = "sudo systemctl restart pidice"


class BoxPart(StrEnum):
    """A part of the box. `pidice doctor` prints the value, and a page shows `part.NAME`."""

    power = "Power supply"
    chip = "GPIO chip"
    controls = "Buttons and light"
    big = "Big button"
    small = "Small button"
    switch = "Jack"
    light = "Light"
    pad = "Number pad"
    screen = "Screen address"
    picture = "Screen picture"
    sound = "Sound"
    voice = "Voice"
    natural = "Natural voice"
    storage = "Storage"
    settings = "Settings"
    boards = "Boards"
    game = "Saved game"
    recordings = "Recordings"
    service = "Service"
    switch_off = "Switch off"


class Verdict(StrEnum):
    OK = auto()
    FAULT = auto()
    UNTESTED = auto()


@dataclass(frozen=True)
class Finding:
    part: BoxPart
    outcome: Verdict
    lines: tuple[Phrase, ...]  # for the owner: what was found, and for a fault its cure
    technical: str = ""  # shown instead of `lines` at a terminal, where paths and commands help

    @property
    def detail(self) -> str:
        return self.technical or " ".join(each.told("en") for each in self.lines)

    def as_reported(self) -> dict[str, str]:
        return {"part": self.part, "outcome": self.outcome, "detail": self.detail}


def ok(part: BoxPart, *lines: Phrase, technical: object = "") -> Finding:
    return Finding(part, Verdict.OK, lines, str(technical))


def fault(part: BoxPart, *lines: Phrase, technical: object = "") -> Finding:
    return Finding(part, Verdict.FAULT, lines, str(technical))


def untested(part: BoxPart, *lines: Phrase, technical: object = "") -> Finding:
    return Finding(part, Verdict.UNTESTED, lines, str(technical))


def run_check(
    part: BoxPart, check: Callable[[], Iterable[Finding]], unless: type[BaseException] = SystemExit
) -> Iterator[Finding]:
    """Turns a crash, such as from a broken library, into a fault, so the other checks still run."""
    try:
        yield from check()
    except unless:
        raise
    except Exception as error:
        technical = f"The check itself failed: {error!r}. {REINSTALL}"
        yield fault(part, line("check.crashed"), line("cure.rewrite"), technical=technical)
