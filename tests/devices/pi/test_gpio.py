import fcntl
import struct
import sys
import threading
from pathlib import Path
from unittest.mock import MagicMock

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory

from pidice.devices.pi import gpio_chip
from pidice.devices.pi.gpio import GpioControls
from pidice.devices.pi.gpio_chip import Chip, find_chip
from pidice.devices.pi.retrying_controls import RetryingControls
from pidice.dialogue.inputs import Button, Edge
from pidice.errors import PidiceError
from pidice.settings import Pins
from tests.support.waiting import until

PINS = Pins()
WIRING = {Button.BIG: PINS.button, Button.SMALL: PINS.small_button, Button.SWITCH: PINS.switch}


@pytest.fixture(autouse=True)
def no_chosen_factory(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)


@pytest.fixture
def header(no_chosen_factory):
    gpiozero.Device.pin_factory = factory = MockFactory()
    yield factory
    factory.reset()


@pytest.fixture
def start(header):
    started = []

    def start(post, pins=PINS):
        started.append(GpioControls(post, pins))
        return started[-1]

    yield start
    for controls in started:
        controls.close()


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """Call with labels by number, or with the error that asking a chip gives."""
    known = {}

    def ioctl(device, request, buffer):
        assert (request, len(buffer)) == (0x8044B401, 68)
        name = Path(device.name).resolve().name
        if isinstance(known[name], OSError):
            raise known[name]
        return struct.pack("32s32sI", name.encode(), known[name].encode(), 54)

    def add(labels):
        for number, label in labels.items():
            known[f"gpiochip{number}"] = label
            (tmp_path / f"gpiochip{number}").touch()

    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    return add


@pytest.fixture
def fresh_lgpio_factory():
    """gpiozero's lgpio module keeps whichever lgpio it first saw."""
    yield
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize("button", [each for each in Button if each is not Button.PAD])
def test_each_contact_posts_every_edge(start, header, button):
    edges = []
    start(edges.append)
    pin = header.pin(WIRING[button])
    for _ in range(3):
        pin.drive_low()
        pin.drive_high()
    assert edges == [Edge(button, True), Edge(button, False)] * 3
    assert (pin.pull, pin.bounce) == ("up", 0.01)


def test_a_button_already_down_at_start_posts_its_press(start, header):
    pin = header.pin(PINS.button)
    pin.pull = "up"
    pin.drive_high = lambda: None  # held against the pull-up
    pin.drive_low()
    edges = []
    start(edges.append)
    del pin.drive_high
    pin.drive_high()
    assert edges == [Edge(Button.BIG, True), Edge(Button.BIG, False)]


def test_the_led_follows_and_close_puts_it_out_and_frees_the_pins(start, header):
    controls = start(print)
    led = header.pin(PINS.led)
    for lit in (True, False, True):
        controls.light(lit)
        assert led.state == lit
    controls.close()
    controls.light(True)
    assert not led.state
    assert start(print).faults == {}


def test_no_exception_reaches_the_thread_that_calls_back(start, header, caplog):
    post = MagicMock(side_effect=[RuntimeError("full"), None])
    start(post)
    header.pin(PINS.button).drive_low()
    header.pin(PINS.button).drive_high()
    post.assert_called_with(Edge(Button.BIG, False))
    assert "full" in caplog.text


def test_it_starts_no_threads(start):
    before = set(threading.enumerate())
    start(print)
    assert set(threading.enumerate()) <= before


def test_a_big_button_that_cannot_be_had_names_its_pin_and_the_cure(start):
    with gpiozero.LED(PINS.button), pytest.raises(PidiceError, match=r"GPIO17.*in use.*\[pins\]"):
        start(print)


@pytest.mark.parametrize("part", ["led", "small_button", "switch"])
def test_play_goes_on_without_a_lesser_part(start, header, caplog, part):
    edges = []
    controls = start(edges.append, Pins(**{part: 99}))
    controls.light(True)
    header.pin(PINS.button).drive_low()
    assert edges == [Edge(Button.BIG, True)]
    assert list(controls.faults) == [part]
    assert "GPIO99" in caplog.text


def test_an_led_that_fails_in_play_is_logged_once(start, header, caplog):
    controls = start(print)
    header.pin(PINS.led).function = "input"
    controls.light(True)
    controls.light(False)
    assert len(caplog.records) == 1


def test_the_environment_can_choose_the_pin_factory(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    GpioControls(print, PINS).close()
    assert isinstance(gpiozero.Device.pin_factory, MockFactory)


def test_a_misspelt_pin_factory_is_named(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mokc")
    with pytest.raises(PidiceError, match=r"GPIOZERO_PIN_FACTORY.*mokc"):
        GpioControls(print, PINS)


@pytest.mark.parametrize(
    ("labels", "found"),
    [
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, Chip(0, "pinctrl-bcm2835")),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, Chip(4, "pinctrl-rp1")),
        ({0: "pinctrl-bcm2712", 1: OSError(), 11: "pinctrl-rp1"}, Chip(11, "pinctrl-rp1")),
        ({0: PermissionError(), 2: "pinctrl-bcm2711"}, Chip(2, "pinctrl-bcm2711")),
    ],
)
def test_the_chip_is_found_by_its_label(chips, labels, found):
    chips(labels)
    assert find_chip() == found


def test_a_link_to_the_chip_gives_the_chips_own_number(chips, tmp_path):
    chips({5: "pinctrl-rp1"})
    (tmp_path / "gpiochip4").symlink_to("gpiochip5")
    assert find_chip().number == 5


@pytest.mark.parametrize(
    ("labels", "cure"),
    [
        ({}, "found: none.*pidice play"),
        ({0: "INT34C5:00"}, "found: INT34C5:00"),
        ({0: PermissionError()}, "gpiochip0.*adduser .* gpio"),
    ],
)
def test_with_no_usable_chip_the_error_says_why(chips, labels, cure):
    chips(labels)
    with pytest.raises(PidiceError, match=cure):
        GpioControls(print, PINS)


@pytest.mark.usefixtures("fresh_lgpio_factory")
@pytest.mark.parametrize("lgpio", [None, object()], ids=["absent", "empty"])
def test_a_missing_lgpio_names_the_package(chips, monkeypatch, lgpio):
    chips({0: "pinctrl-bcm2711"})
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    with pytest.raises(PidiceError, match="python3-lgpio"):
        GpioControls(print, PINS)


@pytest.mark.usefixtures("fresh_lgpio_factory")
def test_gpiozero_asks_lgpio_for_the_chip_that_was_found(chips, monkeypatch):
    chips({0: "gpio-brcmstb@107d508500", 11: "pinctrl-rp1"})
    lgpio = MagicMock(**{"gpiochip_open.side_effect": RuntimeError("can not open gpiochip")})
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    with pytest.raises(PidiceError, match=r"gpiochip11 \(pinctrl-rp1\): can not open"):
        GpioControls(print, PINS)
    lgpio.gpiochip_open.assert_called_once_with(11)


def test_retrying_controls_name_the_pins_that_they_lack(header):
    big, small = gpiozero.LED(PINS.button), gpiozero.LED(PINS.small_button)  # held by another
    controls = RetryingControls([].append, lambda: GpioControls([].append, PINS), every=0.001)
    assert "GPIO17" in controls.faults["button"]
    big.close()
    until(lambda: list(controls.faults) == ["small_button"])
    controls.close()
    small.close()
