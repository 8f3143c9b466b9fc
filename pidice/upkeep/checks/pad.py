"""Checks the number pad and any other keys on USB. A box without them has no fault."""

from collections.abc import Iterator

from pidice.devices.pi import keypad
from pidice.upkeep.checks.findings import REINSTALL, BoxPart, Finding, fault, ok, untested
from pidice.upkeep.words import line


def check(is_stuck: bool = False) -> Iterator[Finding]:
    """Opens each device only to ask what it is, so the running box misses no key."""
    try:
        names = {keypad.name_if_playable(node) for node in keypad.usb_nodes()}
    except PermissionError as error:
        technical = f"{error}. Only the group `input` may read it. {REINSTALL}"
        yield fault(BoxPart.pad, line("pad.unreadable"), line("cure.restart"), technical=technical)
        return
    found = [line("pad.found", name=name) for name in sorted(filter(None, names))]
    if is_stuck:
        yield fault(BoxPart.pad, line("pad.stuck"))
    else:
        yield ok(BoxPart.pad, *found) if found else untested(BoxPart.pad, line("pad.none"))
