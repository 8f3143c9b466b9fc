"""Finds the GPIO chip behind the Pi's header. Its number varies by model and by kernel."""

import struct
from dataclasses import dataclass
from pathlib import Path

from pidice.errors import PidiceError

DEVICES = Path("/dev")
# In order of preference: a Pi 5 also has Broadcom chips, but its header is on the RP1.
_LABELS = ("pinctrl-rp1", "pinctrl-bcm")
# struct gpiochip_info and GPIO_GET_CHIPINFO_IOCTL, from <linux/gpio.h>
_CHIP_INFO = struct.Struct("32s32sI")
_GET_CHIP_INFO = 0x8044B401


@dataclass(frozen=True)
class Chip:
    number: int
    label: str


def find_chip() -> Chip:
    """Asks the kernel directly, since lgpio's errors do not say why a chip will not open."""
    chips, forbidden = [], []
    for path in sorted(DEVICES.glob("gpiochip*")):
        try:
            chips.append(_read_chip(path))
        except PermissionError:
            forbidden.append(path)
        except OSError:
            continue  # not a chip after all, or gone since it was listed
    for label in _LABELS:
        for chip in chips:
            if chip.label.startswith(label):
                return chip
    if forbidden:
        raise PidiceError(
            f"This user may not open {forbidden[0]}. "
            "Run `sudo adduser $USER gpio` and log in again."
        )
    found = ", ".join(sorted({chip.label for chip in chips})) or "none"
    raise PidiceError(
        f"There is no Raspberry Pi GPIO chip here (chips found: {found}). "
        "To play without a Pi, run `pidice play` or `pidice web`."
    )


def _read_chip(path: Path) -> Chip:
    import fcntl  # not on Windows, which has no chips to read either

    with path.open("r+b", buffering=0) as device:
        answer = fcntl.ioctl(device, _GET_CHIP_INFO, bytes(_CHIP_INFO.size))
    name, label = (
        field.rstrip(b"\0").decode(errors="replace") for field in _CHIP_INFO.unpack(answer)[:2]
    )
    # The number comes from the kernel, since Pi OS links gpiochip4 to gpiochip0.
    return Chip(int(name.removeprefix("gpiochip")), label)
