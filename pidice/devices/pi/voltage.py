"""Reads the Pi's own alarm for a power supply whose voltage is too low."""

from pathlib import Path

SENSORS = Path("/sys/class/hwmon")


def is_low() -> bool | None:
    """Whether the voltage dipped in the last two seconds, or None if there is no such sensor."""
    for sensor in SENSORS.glob("*"):
        try:
            if (sensor / "name").read_text().strip() == "rpi_volt":
                return (sensor / "in0_lcrit_alarm").read_text().strip() == "1"
        except OSError:
            continue
    return None
