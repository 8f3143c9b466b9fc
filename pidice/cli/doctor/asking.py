"""Runs the trial of one part at a terminal."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from pidice.app.outputs import Devices
from pidice.upkeep.checks.findings import Finding, untested
from pidice.upkeep.checks.trial import ANSWERS, STEP_SECONDS, Trial
from pidice.upkeep.words import words

PRESS_TIMEOUT = 20.0  # seconds
SKIP = "skip"  # not everyone can see the light or hear the speaker


def wait_for_press(trial: Trial, devices: Devices) -> Finding:
    click.echo(words("en").text(f"trial.{trial.part.name}"))
    deadline = time.monotonic() + PRESS_TIMEOUT
    while not trial.step(devices) and time.monotonic() < deadline:
        time.sleep(STEP_SECONDS)
    return trial.conclude("nothing")


def ask(trial: Trial, devices: Devices) -> str:
    """Keeps the part blinking, showing or chiming until the owner picks an answer, or SKIP."""
    text = words("en").text
    answers = {str(number): answer for number, answer in enumerate(ANSWERS[trial.part], 1)}
    lines = [text(f"trial.{trial.part.name}")]
    lines += [f"  {number}. {text(f'trial.{answer}')}" for number, answer in answers.items()]
    question = "\n".join([*lines, f"Type a number, or {SKIP}"])
    choice = click.Choice([*answers, SKIP], case_sensitive=False)
    with _stepping(trial, devices):
        return answers.get(click.prompt(question, type=choice, show_choices=False), SKIP)


def conclude(trial: Trial, answer: str) -> Finding:
    if answer == SKIP:
        return untested(trial.part, technical="It was skipped.")
    return trial.conclude(answer)


@contextmanager
def _stepping(trial: Trial, devices: Devices) -> Iterator[None]:
    answered = threading.Event()

    def keep_stepping() -> None:
        while not answered.wait(STEP_SECONDS):
            trial.step(devices)

    trial.step(devices)
    thread = threading.Thread(target=keep_stepping, daemon=True)
    thread.start()
    try:
        yield
    finally:
        answered.set()
        thread.join()
