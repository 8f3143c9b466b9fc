"""Checks a box while it runs and holds its devices, without disturbing the game."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from pidice.app.errands import on_the_loop
from pidice.app.inbox import Message
from pidice.devices.pi.blinking_controls import BlinkingControls
from pidice.devices.pi.gpio import GpioControls
from pidice.devices.pi.oled import Oled
from pidice.devices.pi.retrying_controls import RetryingControls
from pidice.devices.ports import Controls, Speaker
from pidice.devices.sound.speaker import Loudspeaker
from pidice.dialogue.gestures import Stage
from pidice.dialogue.inputs import Button
from pidice.dialogue.state import State
from pidice.storage.home import Home
from pidice.upkeep.checks import owners_folder, pad, screen, service, sound, wires
from pidice.upkeep.checks.findings import BoxPart, Finding, Verdict, run_check, untested
from pidice.upkeep.words import line


def examine(home: Home, post: Callable[[Message], None]) -> Iterator[Finding]:
    """Checks the parts that this box has. A box in a browser has no pins and no service."""
    devices, state = on_the_loop(post, attrgetter("devices", "state"))
    settings, on_a_pi = state.table.settings, isinstance(devices.panel, Oled)
    yield from run_check(BoxPart.controls, lambda: controls(devices.controls, state))
    if on_a_pi:
        yield from run_check(BoxPart.pad, lambda: pad.check(Button.PAD in _stuck(state)))
        yield from run_check(BoxPart.screen, lambda: _screen(state))
    yield from run_check(BoxPart.sound, lambda: speaker(devices.speaker, state))
    yield from run_check(BoxPart.voice, lambda: [sound.voice(settings)])
    yield from run_check(BoxPart.natural, lambda: [sound.natural_voice(home, settings)])
    yield from run_check(BoxPart.storage, lambda: owners_folder.check(home, settings))
    if on_a_pi:
        yield from run_check(BoxPart.service, service.check)


def controls(device: Controls, state: State) -> Iterator[Finding]:
    if not isinstance(device, GpioControls | RetryingControls | BlinkingControls):
        return
    pins, faults = state.table.settings.pins, device.faults
    # If the big button's pin would not open, no other pin has been tried.
    for part in [BoxPart.big] if "button" in faults else wires.WIRES:
        optional = part in (BoxPart.small, BoxPart.switch)
        yield wires.before_a_press(part, pins, faults, _stuck(state)) or untested(
            part, line("check.if_fitted" if optional else "check.needs_you")
        )


def _stuck(state: State) -> list[Button]:
    return [button for button, press in state.hands.presses.items() if press.stage is Stage.STUCK]


def _screen(state: State) -> Iterator[Finding]:
    yield (found := screen.address(state.table.settings.display))
    if found.outcome is Verdict.OK:
        yield untested(BoxPart.picture, line("check.needs_you"))


def speaker(device: Speaker, state: State) -> Iterator[Finding]:
    if not isinstance(device, Loudspeaker):
        return
    if card := device.stream.card:
        yield untested(BoxPart.sound, line("sound.prefers", card=card.name))
        return
    listed = sound.listed_card(state.table.settings)
    asleep = state.is_dark  # a sleeping box has closed its sound card, which is no fault
    yield (
        listed
        if asleep or listed.outcome is Verdict.FAULT
        else sound.no_sound(line("sound.stopped"))
    )
