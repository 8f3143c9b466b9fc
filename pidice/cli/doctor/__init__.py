"""`pidice doctor` checks the box from a terminal, and can pause the box to try its devices."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Generator, Iterator
from functools import partial

import click

from pidice.cli.doctor.devices import Checkup, check_controls, check_screen, check_sound
from pidice.errors import PidiceError
from pidice.storage.home import Home
from pidice.upkeep.box_settings import settings_in_use
from pidice.upkeep.checks import owners_folder, pad, service
from pidice.upkeep.checks.findings import BoxPart, Finding, Verdict, run_check
from pidice.upkeep.checks.report import report

DEVICE_CHECKS = {
    BoxPart.controls: check_controls,
    BoxPart.screen: check_screen,
    BoxPart.sound: check_sound,
}

_WORDS = {Verdict.OK: "OK", Verdict.FAULT: "FAULT", Verdict.UNTESTED: "Not tested"}
_COLOURS = {Verdict.OK: "green", Verdict.FAULT: "red", Verdict.UNTESTED: "yellow"}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Ask nothing, and print a bug report.")
def doctor(as_json: bool) -> None:
    """Check each part of the box, and say how to mend it.

    In a terminal it asks you to press, look and listen. It exits with 1 if it finds a fault.
    """
    findings = []
    with contextlib.closing(_examine(attended=not as_json and _at_a_terminal())) as examination:
        for finding in examination:
            findings.append(finding)
            if not as_json:
                word = click.style(_WORDS[finding.outcome], fg=_COLOURS[finding.outcome])
                click.echo(f"{finding.part}: {word}. " + finding.detail.replace("\n", "\n  "))
    faulty = [finding.part for finding in findings if finding.outcome is Verdict.FAULT]
    if as_json:
        click.echo(json.dumps(report(findings), indent=2))
    else:
        click.echo(f"\nTo mend: {', '.join(faulty)}." if faulty else "\nNo faults found.")
    sys.exit(1 if faulty else 0)


def _at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _examine(attended: bool) -> Generator[Finding, None, None]:
    home = Home.find()
    settings = settings_in_use(home)
    running = service.is_running()
    question = "The box is running. Pause it to test the buttons, screen and sound?"
    pause = running and attended and click.confirm(question, default=True)
    checkup = Checkup(home, settings, attended, box_running=running and not pause)
    with _paused() if pause else contextlib.nullcontext():
        for part, check in DEVICE_CHECKS.items():
            yield from run_check(part, partial(check, checkup), unless=click.Abort)
        yield from run_check(BoxPart.pad, pad.check)
        yield from run_check(BoxPart.storage, partial(owners_folder.check, home, settings))
    yield from run_check(BoxPart.service, service.check)


@contextlib.contextmanager
def _paused() -> Iterator[None]:
    signal.signal(signal.SIGHUP, signal.default_int_handler)  # so a lost SSH connection restarts it
    try:
        if not _systemctl("stop"):
            raise PidiceError("Could not pause the box. Try `sudo pidice doctor`.")
        yield
    finally:
        _systemctl("start")  # if this fails, the check of the service reports it


def _systemctl(verb: str) -> bool:
    sudo = ["sudo"] if os.geteuid() else []
    return subprocess.run([*sudo, "systemctl", verb, service.SERVICE]).returncode == 0
