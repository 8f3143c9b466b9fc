"""Opens the buttons, the screen and the speaker for `pidice doctor`, and checks each of them."""

import contextlib
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from queue import Empty, SimpleQueue

import click

from pidice.app.outputs import Devices
from pidice.cli.doctor.asking import ask, conclude, wait_for_press
from pidice.devices.pi.gpio import GpioControls
from pidice.devices.pi.gpio_chip import find_chip
from pidice.devices.pi.oled import Oled
from pidice.devices.sound.clips import Clips
from pidice.devices.sound.speaker import Loudspeaker
from pidice.devices.standins import Absent, Mute
from pidice.dialogue.inputs import Edge, Input, Notice, Told, Trouble, Unheard
from pidice.errors import PidiceError
from pidice.narration.script import Sound
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import update_settings
from pidice.upkeep.checks import screen, sound, wires
from pidice.upkeep.checks.findings import BoxPart, Finding, Verdict, fault, ok, untested
from pidice.upkeep.checks.trial import SCREEN_FIXES, Trial
from pidice.upkeep.words import line

SOUND_TIMEOUT = 60.0  # seconds for the sound card to open and play
_NO_DEVICES = Devices(Absent(), Absent(), Mute(lambda _: None))
_OPTIONAL_BUTTONS = {
    BoxPart.small: "a small button",
    BoxPart.switch: "a jack for an assistive switch",
}


@dataclass(frozen=True)
class Checkup:
    """The circumstances of one run of `pidice doctor`."""

    home: Home
    settings: Settings
    attended: bool  # whether someone is at the terminal, to press, look and listen
    box_running: bool  # whether the service holds the devices, so that they must be left alone


def check_controls(checkup: Checkup) -> Iterator[Finding]:
    try:
        chip = find_chip()
    except PidiceError as error:
        yield fault(BoxPart.chip, technical=error)
        yield untested(BoxPart.controls, technical="They need the GPIO chip.")
        return
    yield ok(BoxPart.chip, technical=f"gpiochip{chip.number} ({chip.label})")
    if checkup.box_running:
        yield _in_use(BoxPart.controls)
        return

    pins, edges = checkup.settings.pins, list[Edge]()

    def note(event: Input) -> None:
        if isinstance(event, Edge):
            edges.append(event)

    with tempfile.TemporaryDirectory() as scratch:
        try:
            with contextlib.chdir(scratch):  # lgpio makes a pipe wherever it is first loaded
                controls = GpioControls(note, pins)
        except PidiceError as error:
            yield fault(BoxPart.big, technical=error)
            return
        with contextlib.closing(controls):
            held_down = {edge.button for edge in edges if edge.down}
            devices = replace(_NO_DEVICES, controls=controls)
            for part in wires.WIRES:
                found = wires.before_a_press(part, pins, controls.faults, held_down)
                yield found or _try_control(part, checkup, devices, edges)


def _try_control(part: BoxPart, checkup: Checkup, devices: Devices, edges: list[Edge]) -> Finding:
    """`edges` is the list to which the buttons add each press and release."""
    trial = Trial(part, checkup.settings.pins)
    if not checkup.attended:
        pin = wires.pin_of(part, checkup.settings.pins)
        return untested(part, technical=f"Pin {pin} can be used, but nobody was there to try it.")
    if part is BoxPart.light:
        return conclude(trial, ask(trial, devices))
    optional = _OPTIONAL_BUTTONS.get(part)
    if optional and not click.confirm(f"Does the box have {optional}?", default=None):
        return untested(part, technical="The box plays without it.")
    edges.clear()  # an earlier press is no answer to this question
    trial.edges = edges
    return wait_for_press(trial, devices)


def check_screen(checkup: Checkup) -> Iterator[Finding]:
    yield (found := screen.address(checkup.settings.display))
    if found.outcome is Verdict.FAULT:
        yield untested(BoxPart.picture, technical="It needs a screen that answers.")
    elif checkup.box_running:
        yield _in_use(BoxPart.picture)
    elif checkup.attended:
        yield _try_picture(checkup)
    else:
        yield untested(BoxPart.picture, line("check.needs_you"))


def _try_picture(checkup: Checkup) -> Finding:
    """If the picture is clear only with other settings for the screen, those are saved."""
    settings, path = checkup.settings, checkup.home.settings
    trial, display = Trial(BoxPart.picture, settings.pins), settings.display
    with contextlib.closing(Oled(lambda _: None, display)) as panel:
        while (answer := ask(trial, replace(_NO_DEVICES, panel=panel))) in SCREEN_FIXES:
            panel.adjust(display := SCREEN_FIXES[answer](display))
    if answer != "clear" or display == settings.display:
        return conclude(trial, answer)
    turned = str(display.upside_down).lower()
    needed = f'controller = "{display.controller}" and upside_down = {turned}'
    try:
        update_settings(path, settings, replace(settings, display=display))
    except PidiceError:  # the checks of the card and the settings say why
        return fault(BoxPart.picture, technical=f"Set {needed} under [display] in {path}.")
    return ok(BoxPart.picture, technical=f"The settings now say {needed}.")


def check_sound(checkup: Checkup) -> Iterator[Finding]:
    yield sound.listed_card(checkup.settings) if checkup.box_running else _try_sound(checkup)
    yield sound.voice(checkup.settings)
    yield sound.natural_voice(checkup.home, checkup.settings)


def _try_sound(checkup: Checkup) -> Finding:
    settings, reports = checkup.settings, SimpleQueue[Input]()
    with tempfile.TemporaryDirectory() as scratch:
        clips = Clips(checkup.home, Path(scratch))
        speaker = Loudspeaker(reports.put, settings.voice, settings.sound, clips)
        with contextlib.closing(speaker):
            speaker.say(1, (Sound.CHIME,))
            cause, card = _fault_in_playing(reports), speaker.stream.card
            if cause or card is None:
                return sound.no_sound(line("sound.stopped"), cause)
            if not checkup.attended:
                return untested(BoxPart.sound, line("sound.prefers", card=card.name))
            click.echo(f'The box plays on "{card.name}".')
            trial = Trial(BoxPart.sound, settings.pins)
            return conclude(trial, ask(trial, replace(_NO_DEVICES, speaker=speaker)))


def _fault_in_playing(reports: SimpleQueue[Input]) -> str:
    """Waits until the speaker has finished. Returns what is wrong with the sound card, or ""."""
    deadline = time.monotonic() + SOUND_TIMEOUT
    with contextlib.suppress(Empty):
        while True:
            match reports.get(timeout=max(0, deadline - time.monotonic())):
                case Notice(Trouble.NO_SOUND, cause):
                    return cause
                case Told() | Unheard():
                    return ""
    return "The sound card does not answer."


def _in_use(part: BoxPart) -> Finding:
    technical = "The running box is using it. `pidice doctor` in a terminal can test it."
    return untested(part, technical=technical)
