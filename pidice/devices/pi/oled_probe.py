"""Detects which controller a screen has. Neither reports its model, and shops mislabel them."""

from contextlib import closing

import smbus2

from pidice.settings import Controller

# The first byte of a message says what follows.
_COMMANDS, _PIXELS, _ONE_PIXEL_BYTE = 0x00, 0x40, 0xC0
_TO_THE_CORNER = (_COMMANDS, 0xB0, 0x00, 0x10)  # page 0, column 0
_TEST_BYTES = (0xA5, 0x1E)


def find_controller(port: int, address: int) -> Controller:
    """It leaves a few stray pixels, so draw a picture after it. A failed write raises OSError."""
    with closing(smbus2.SMBus(port)) as bus:

        def write(*message: int) -> None:
            bus.i2c_rdwr(smbus2.i2c_msg.write(address, message))

        def last_byte_read(count: int, control: int) -> int | None:
            write(control)
            answer = smbus2.i2c_msg.read(address, count)
            try:
                bus.i2c_rdwr(answer)
            except OSError:
                return None  # some panels refuse every read
            return bytes(answer)[-1]

        def reads_back(mark: int) -> bool:
            write(*_TO_THE_CORNER)
            write(_PIXELS, mark)
            write(*_TO_THE_CORNER)
            return last_byte_read(2, _ONE_PIXEL_BYTE) == mark  # the first byte is a dummy

        # The status byte's low bits are undocumented. An 8 means an SH1106, but that chip can also
        # give 0, or 6 as an SSD1306 does. Only an SH1106 lets its pixels be read over I2C.
        status = last_byte_read(1, _COMMANDS) or 0
        return "sh1106" if status & 0x0F == 8 or all(map(reads_back, _TEST_BYTES)) else "ssd1306"
