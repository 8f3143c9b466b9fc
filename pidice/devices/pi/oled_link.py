"""The I2C link to the OLED, through luma.oled. Every call blocks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from luma.core import error as luma_error
from luma.core.interface.serial import i2c
from luma.oled.device import sh1106, ssd1306
from PIL import Image

from pidice.devices.pi.oled_probe import find_controller
from pidice.errors import PidiceError
from pidice.settings import Controller, Display

ADDRESSES = (0x3C, 0x3D)
_DRIVERS = {"ssd1306": ssd1306, "sh1106": sh1106}
_DISPLAY_OFF = 0xAE
_NO_OPERATION = 0xE3
_BUS_ERRORS = (OSError, luma_error.Error)
_CHECK_WIRES = "Check its four wires: VCC to pin 1, SDA to pin 3, SCL to pin 5 and GND to ground."


class _Message(NamedTuple):
    is_pixels: bool  # otherwise it holds commands
    content: bytes


class _FrameEncoder:
    """Turns a picture into the I2C messages for one controller, by recording luma's driver.

    Each of luma's drivers adds an atexit hook that nothing can remove. So the driver is built once,
    and writes to this object instead of the bus, which may come and go.
    """

    def __init__(self, controller: Controller) -> None:
        self._messages: list[_Message] = []
        self._luma = _DRIVERS[controller](self)
        # The set-up is every command before the first pixels. Without the "off" that opens it,
        # it can be sent to a lit screen with no blink.
        first, *rest = takewhile(lambda message: not message.is_pixels, self._messages)
        self._set_up = [_Message(False, first.content.removeprefix(bytes([_DISPLAY_OFF]))), *rest]

    def encode(self, image: Image.Image) -> list[_Message]:
        """The messages begin with the set-up, so they also work on a screen that has reset."""
        self._messages = list(self._set_up)
        self._luma.display(image)
        self._luma.show()
        messages, self._messages = self._messages, []
        return messages

    # luma calls the next three methods.

    def command(self, *command: int) -> None:
        self._messages.append(_Message(False, bytes(command)))

    def data(self, data: list[int]) -> None:
        self._messages.append(_Message(True, bytes(data)))

    def cleanup(self) -> None: ...


class Link:
    """The connection to one screen. If a call fails, it disconnects and raises PidiceError."""

    def __init__(self, settings: Display) -> None:
        self.settings = settings
        self.address: int | None = None  # None while disconnected
        self._serial: Any = None
        self._detected: Controller | None = None
        self._encoder = cache(_FrameEncoder)
        self._frame: list[_Message] = []  # what is on the screen; empty while it is switched off

    def connect(self) -> None:
        chosen = self.settings.address
        addresses = ADDRESSES if chosen is None else (chosen,)
        for address in addresses:
            self._serial = _open_bus(self.settings.port, address)
            self.address = address
            with suppress(PidiceError):
                self.ping()
                return
        tried = " or ".join(f"0x{address:02X}" for address in addresses)
        raise PidiceError(
            f"No display answers at {tried} on I2C bus {self.settings.port}. {_CHECK_WIRES}"
        )

    def controller(self) -> Controller:
        """The controller in use. Detecting it leaves stray pixels, so call this before drawing."""
        if self.settings.controller != "auto":
            return self.settings.controller
        if self._detected is None:
            assert self.address is not None
            with self._disconnecting_on_failure():
                self._detected = find_controller(self.settings.port, self.address)
        return self._detected

    def ping(self) -> None:
        with self._disconnecting_on_failure():
            self._serial.command(_NO_OPERATION)

    def display(self, image: Image.Image) -> None:
        turned = image.rotate(180 if self.settings.upside_down else 0)
        self._frame = self._encoder(self.controller()).encode(turned)
        self.refresh()

    def refresh(self) -> None:
        """Sends the picture again, or just checks that the screen answers if there is none.

        A loose wire can reset the screen, which then stays dark though it answers as before.
        Not every screen can be asked whether it is lit, so the picture is always sent.
        """
        self.ping()
        with self._disconnecting_on_failure():
            for is_pixels, content in self._frame:
                if is_pixels:
                    self._serial.data(list(content))
                else:
                    self._serial.command(*content)

    def hide(self) -> None:
        self._frame = []
        with self._disconnecting_on_failure():
            self._serial.command(_DISPLAY_OFF)

    def close(self) -> None:
        """Switches the screen off, if it is there, and disconnects."""
        if self._serial:
            with suppress(PidiceError):
                self.hide()
        self.disconnect()

    def disconnect(self) -> None:
        serial, self._serial, self.address, self._detected = self._serial, None, None, None
        self._frame = []
        if serial:
            with suppress(*_BUS_ERRORS):
                serial.cleanup()

    @contextmanager
    def _disconnecting_on_failure(self) -> Iterator[None]:
        try:
            yield
        except _BUS_ERRORS as error:
            self.disconnect()
            raise PidiceError(f"The display stopped answering ({error}). {_CHECK_WIRES}") from error


def open_panel(settings: Display) -> Link:
    """Connects to the screen, or raises PidiceError with the cause and what to do about it."""
    link = Link(settings)
    link.connect()
    return link


def _open_bus(port: int, address: int) -> Any:
    path = f"/dev/i2c-{port}"
    try:
        return i2c(port=port, address=address)
    except luma_error.DeviceNotFoundError as error:
        raise PidiceError(
            f"There is no {path}, so I2C is switched off. "
            "Run `sudo raspi-config nonint do_i2c 0` and restart the Pi."
        ) from error
    except luma_error.DevicePermissionError as error:
        raise PidiceError(
            f"This user may not open {path}. Run `sudo adduser $USER i2c` and log in again."
        ) from error
    except (ImportError, *_BUS_ERRORS) as error:
        raise PidiceError(f"Cannot open {path}: {error}") from error
