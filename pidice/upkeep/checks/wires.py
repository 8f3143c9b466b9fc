"""Works out from a press, or the lack of one, whether a button's wires are right."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from pidice.dialogue.inputs import Button, Edge
from pidice.settings import Pins
from pidice.upkeep.checks.findings import BoxPart, Finding, fault, ok
from pidice.upkeep.words import line


class Wiring(NamedTuple):
    setting: str  # the part's key under [pins]
    ground_pin: int  # as hardware/wiring.md gives it


WIRES = {
    BoxPart.big: Wiring("button", 9),
    BoxPart.small: Wiring("small_button", 25),
    BoxPart.switch: Wiring("switch", 20),
    BoxPart.light: Wiring("led", 14),
}
BUTTONS = {Button.BIG: BoxPart.big, Button.SMALL: BoxPart.small, Button.SWITCH: BoxPart.switch}


def pin_of(part: BoxPart, pins: Pins) -> int:
    """The part's pin as a builder counts it on the header, the same on every Pi with 40 pins."""
    from gpiozero import PiBoardInfo

    _, pin = next(PiBoardInfo.from_revision(0xA02082).find_pin(getattr(pins, WIRES[part].setting)))
    return int(pin.number)


def before_a_press(
    part: BoxPart, pins: Pins, faults: Mapping[str, str], down: Collection[Button]
) -> Finding | None:
    """A fault that shows with no press, or None. `faults` says why a pin would not open."""
    if cause := faults.get(WIRES[part].setting):
        lines = line("wires.taken", pin=pin_of(part, pins)), line("cure.restart")
        return fault(part, *lines, technical=cause)
    return _stuck(part, pins) if part in map(BUTTONS.get, down) else None


def after_a_press(part: BoxPart, pins: Pins, edges: Iterable[Edge]) -> Finding | None:
    """The finding once any button has been pressed and released, and None until then."""
    pin, pressed = pin_of(part, pins), None
    for edge in edges:
        if edge.button not in BUTTONS:  # a key on USB has no wires
            continue
        if edge.down:
            pressed = edge.button
        elif edge.button is pressed and BUTTONS[pressed] is part:
            return ok(part, line("wires.pressed", pin=pin))
        elif edge.button is pressed:
            wrong = pin_of(BUTTONS[pressed], pins)
            return fault(part, line("wires.crossed", wrong=wrong, pin=pin), line("cure.unplug"))
    return None


def with_no_press(part: BoxPart, pins: Pins, edges: Iterable[Edge]) -> Finding:
    if any(edge.down and BUTTONS.get(edge.button) is part for edge in edges):
        return _stuck(part, pins)
    loose = line("wires.loose", pin=pin_of(part, pins), ground=WIRES[part].ground_pin)
    return fault(part, loose, line("cure.unplug"))


def _stuck(part: BoxPart, pins: Pins) -> Finding:
    tab = [line("wires.tab")] if part is BoxPart.big else []
    return fault(part, line("wires.stuck", pin=pin_of(part, pins)), *tab, line("cure.unplug"))
