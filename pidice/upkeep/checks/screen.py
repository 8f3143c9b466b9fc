"""Checks that the screen answers. Whether its picture is right takes a trial with the owner."""

from pidice.errors import PidiceError
from pidice.settings import Display
from pidice.upkeep.checks.findings import BoxPart, Finding, fault, ok
from pidice.upkeep.words import line


def address(display: Display) -> Finding:
    from pidice.devices.pi.oled_link import open_panel  # it loads luma, which only a Pi needs

    try:
        link = open_panel(display)
    except PidiceError as error:
        if error.__cause__:  # the bus itself would not open
            return fault(
                BoxPart.screen, line("screen.no_bus"), line("cure.rewrite"), technical=error
            )
        return fault(BoxPart.screen, line("screen.silent"), line("cure.unplug"), technical=error)
    technical = f"It answers at 0x{link.address:02X} on I2C bus {display.port}."
    link.disconnect()  # `close` would switch off the screen of a running box
    return ok(BoxPart.screen, line("screen.answers"), technical=technical)
