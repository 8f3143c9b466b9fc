"""What each key of a USB device means to the box. Importing this loads evdev, which is slow."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

from evdev import InputDevice, InputEvent, ecodes

from pidice.dialogue.inputs import Button, Key

_NAMES: dict[Button | Key | int, str] = {
    # After the keys come a presenter's, and the buttons of a mouse and of three kinds of joystick.
    Button.PAD: "KEY_KPENTER KEY_ENTER KEY_SPACE KEY_PAGEDOWN BTN_LEFT BTN_TRIGGER BTN_SOUTH BTN_0",
    Button.SMALL: "KEY_PAGEUP BTN_RIGHT BTN_THUMB BTN_EAST BTN_1",
    Key.NEXT: "KEY_KPPLUS KEY_RIGHT KEY_DOWN",
    Key.PREVIOUS: "KEY_KPMINUS KEY_LEFT KEY_UP",
    Key.BACK: "KEY_BACKSPACE KEY_KPDOT KEY_KPCOMMA KEY_ESC",
    Key.REPEAT: "KEY_KPASTERISK KEY_R",
    Key.MENU: "KEY_KPSLASH KEY_M",
    **{digit: f"KEY_KP{digit} KEY_{digit}" for digit in range(10)},
}

MEANINGS = {ecodes.ecodes[name]: each for each, names in _NAMES.items() for name in names.split()}
LETTERS = {ecodes.ecodes[f"KEY_{letter}"] for letter in ascii_uppercase}


def of(device: "InputDevice[str]") -> set[int]:
    """The codes of all the keys that the device says it has."""
    return set(device.capabilities().get(ecodes.EV_KEY, ()))


def is_key(event: InputEvent) -> bool:
    return event.type == ecodes.EV_KEY


def reports_lost_events(event: InputEvent) -> bool:
    """Linux drops events that are not read in time, and a release may be among them."""
    return (event.type, event.code) == (ecodes.EV_SYN, ecodes.SYN_DROPPED)


def have_made_up_release(events: Sequence[InputEvent]) -> bool:
    """Whether Linux has let go of the keys itself, as it does for a device that is going.

    It ends such a report with the value 1, whereas a device's own reports end with 0.
    """
    return any(
        is_key(event)
        and event.value == 0
        and (end.type, end.code, end.value) == (ecodes.EV_SYN, ecodes.SYN_REPORT, 1)
        for event, end in pairwise(events)
    )
