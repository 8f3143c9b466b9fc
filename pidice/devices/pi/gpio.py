"""The buttons and the LED, through gpiozero."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from pidice.devices.pi.gpio_chip import find_chip
from pidice.devices.ports import Post
from pidice.dialogue.inputs import Button, Edge
from pidice.errors import PidiceError
from pidice.settings import Pins

log = logging.getLogger(__name__)

BOUNCE_TIME = 0.01  # lgpio delays every edge by this, so the gestures absorb longer bounces


class GpioControls:
    """The three buttons and the LED. A press joins a button's pin to ground.

    The big button is required. If any other part fails, the box plays on without it.
    """

    def __init__(self, post: Post, pins: Pins) -> None:
        self.faults: dict[str, str] = {}  # why a part has failed, by its name in Pins
        self._post = post
        self._led: Any = None
        self._down: set[Button] = set()
        self._posting = threading.Lock()
        self._opened = ExitStack()
        self._factory = _pin_factory(self._opened)
        try:
            self._watch(Button.BIG, pins.button)
        except Exception as error:
            self.close()
            raise PidiceError(_pin_fault("button", pins.button, error)) from error
        with self._optional("small_button", pins.small_button):
            self._watch(Button.SMALL, pins.small_button)
        with self._optional("switch", pins.switch):
            self._watch(Button.SWITCH, pins.switch)
        with self._optional("led", pins.led):
            self._open_led(pins.led)

    def light(self, lit: bool) -> None:
        try:
            if self._led is not None:
                self._led.value = lit
        except Exception as error:
            self._led = None
            self._note_fault("led", f"The LED stopped working: {error}")

    def is_alive(self) -> bool:
        return True  # the only thread is lgpio's, and `_post_change` never raises in it

    def close(self) -> None:
        self.light(False)
        self._led = None
        try:
            self._opened.close()
        except Exception as error:
            log.warning("Could not release the GPIO pins: %s", error)

    def _open_led(self, pin: int) -> None:
        from gpiozero import LED

        self._led = self._opened.enter_context(LED(pin, pin_factory=self._factory))

    def _watch(self, button: Button, pin: int) -> None:
        # Not gpiozero's Button, which starts a thread to time holds.
        from gpiozero import DigitalInputDevice

        contact = self._opened.enter_context(
            DigitalInputDevice(
                pin, pull_up=True, bounce_time=BOUNCE_TIME, pin_factory=self._factory
            )
        )
        contact.when_activated = lambda: self._post_change(button, lambda: True)
        contact.when_deactivated = lambda: self._post_change(button, lambda: False)
        self._post_change(button, lambda: bool(contact.is_active))

    def _post_change(self, button: Button, is_down: Callable[[], bool]) -> None:
        """Posts an edge if the button has changed.

        The lock keeps the first reading of a pin in order with an edge at the same moment.
        """
        try:
            with self._posting:
                down = is_down()
                if down != (button in self._down):
                    self._down ^= {button}
                    self._post(Edge(button, down))
        except Exception:
            # One exception would end lgpio's only callback thread, and every button with it.
            log.exception("Lost an edge of the %s button", button)

    @contextmanager
    def _optional(self, part: str, pin: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._note_fault(part, _pin_fault(part, pin, error))

    def _note_fault(self, part: str, fault: str) -> None:
        self.faults[part] = fault
        log.warning("%s Play goes on without it.", fault)


def _pin_fault(part: str, pin: int, error: Exception) -> str:
    return (
        f"Cannot use GPIO{pin} for `{part}`: {error}. Stop any other program that holds the pin "
        f"(the box's own service stops with `sudo systemctl stop pidice`), "
        f"or change `{part}` under [pins] in the settings."
    )


def _pin_factory(opened: ExitStack) -> Any:
    """The pin factory that has been chosen for gpiozero, or else lgpio's.

    gpiozero can search for one itself, but then it hides the reason why lgpio failed.
    """
    from gpiozero import Device

    if Device.pin_factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
        factory = _lgpio_factory()
        opened.callback(factory.close)
        return factory
    try:
        Device.ensure_pin_factory()
    except Exception as error:
        raise PidiceError(
            f"GPIOZERO_PIN_FACTORY names a pin factory that will not start: {error}. Unset it."
        ) from error
    return Device.pin_factory


def _lgpio_factory() -> Any:
    chip = find_chip()
    try:
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError) as error:  # lgpio 0.0.0.2 on PyPI is an empty module
        raise PidiceError(
            f"The lgpio library is missing ({error}). Run systemd/install.sh, or install "
            "python3-lgpio with apt and use an environment made with --system-site-packages."
        ) from error
    except OSError as error:
        raise PidiceError(
            f"lgpio cannot make its pipe in the current folder ({error}). "
            "Start pidice from a folder that this user can write to."
        ) from error
    try:
        return LGPIOFactory(chip=chip.number)
    except Exception as error:
        raise PidiceError(
            f"lgpio cannot open gpiochip{chip.number} ({chip.label}): {error}. "
            "Check that this user is in the gpio group."
        ) from error
