import subprocess
import sys
from contextlib import closing

import pytest

from pidice.devices.pi.keypad import Keypad, usb_nodes
from pidice.dialogue.inputs import Button, Edge, Key, KeyPress, Unplugged
from tests.support.usb_keys import HDMI, KEYBOARD, PAD, SPEAKER, UsbSockets
from tests.support.waiting import until

DOWN, UP = Edge(Button.PAD, True, steady=True), Edge(Button.PAD, False)
SMALL = [Edge(Button.SMALL, True, steady=True), Edge(Button.SMALL, False)]


class Box(UsbSockets):
    def __init__(self, folder, monkeypatch):
        super().__init__(folder, monkeypatch)
        self.posted, self.now = [], 0

    def expect(self, *inputs):
        until(lambda: len(self.posted) >= len(inputs))
        assert self.posted == list(inputs)
        self.posted.clear()


@pytest.fixture
def box(tmp_path, monkeypatch):
    box = Box(tmp_path, monkeypatch)
    with closing(Keypad(box.posted.append, lambda: box.now)):
        yield box


@pytest.mark.parametrize("row", ["KEY_KP", "KEY_"])
def test_digits_come_from_the_pad_and_from_the_top_row(box, row):
    box.plug(KEYBOARD).tap(*(f"{row}{digit}" for digit in range(10)))
    box.expect(*map(KeyPress, range(10)))


@pytest.mark.parametrize(
    ("names", "inputs"),
    [
        ("KEY_KPPLUS KEY_RIGHT KEY_DOWN", [KeyPress(Key.NEXT)]),
        ("KEY_KPMINUS KEY_LEFT KEY_UP", [KeyPress(Key.PREVIOUS)]),
        ("KEY_BACKSPACE KEY_KPDOT KEY_KPCOMMA KEY_ESC", [KeyPress(Key.BACK)]),
        ("KEY_KPASTERISK KEY_R", [KeyPress(Key.REPEAT)]),
        ("KEY_KPSLASH KEY_M", [KeyPress(Key.MENU)]),
        ("KEY_KPENTER KEY_ENTER KEY_SPACE KEY_PAGEDOWN", [DOWN, UP]),
        ("BTN_LEFT BTN_TRIGGER BTN_SOUTH BTN_0", [DOWN, UP]),
        ("KEY_PAGEUP BTN_RIGHT BTN_THUMB BTN_EAST BTN_1", SMALL),
    ],
)
def test_what_the_other_keys_mean(box, names, inputs):
    box.plug(names.split()).tap(*names.split())
    box.expect(*inputs * len(names.split()))


def test_a_held_key_counts_once(box):
    pad = box.plug()
    for name in ("KEY_KP5", "KEY_KPENTER"):
        pad.send((name, 1), (name, 2), (name, 2), (name, 0))
    box.expect(KeyPress(5), DOWN, UP)


def test_num_lock_a_moving_mouse_and_a_key_that_was_already_down_are_nothing(box):
    pad = box.plug()
    pad.send(("KEY_KPENTER", 2), ("KEY_KPENTER", 0), ("REL_WHEEL", 1))  # its code is that of KEY_7
    pad.tap("KEY_NUMLOCK", "KEY_KP1", "KEY_NUMLOCK", "KEY_KP2")
    box.expect(KeyPress(1), KeyPress(2))


def test_a_button_is_down_until_its_last_key_is_up(box):
    keyboard = box.plug(KEYBOARD)
    keyboard.send(("KEY_SPACE", 1), ("KEY_ENTER", 1), ("KEY_SPACE", 0), ("KEY_1", 1))
    keyboard.send(("KEY_ENTER", 0))
    box.expect(DOWN, KeyPress(1), UP)


def test_a_pulled_cable_is_no_release_and_the_pad_works_when_it_is_back(box):
    pad = box.plug()
    pad.send(("KEY_KPENTER", 1))
    box.expect(DOWN)
    pad.unplug()
    box.expect(Unplugged(Button.PAD))
    box.plug().tap("KEY_KPENTER")
    box.expect(DOWN, UP)


def test_the_release_that_linux_makes_up_is_no_release_even_while_the_node_is_still_there(box):
    pad = box.plug()
    pad.send(("KEY_KPENTER", 1))
    pad.send(("KEY_KPENTER", 2), made_up=True)  # Linux makes up the repeats too
    pad.send(("KEY_KPENTER", 0))
    box.expect(DOWN, UP)
    pad.send(("KEY_KPENTER", 1))
    box.expect(DOWN)
    pad.send(("KEY_KPENTER", 0), made_up=True)
    box.expect(Unplugged(Button.PAD))


def test_a_release_just_before_the_device_goes_is_taken_back(box):
    pad = box.plug()
    pad.tap("KEY_KPENTER")
    box.expect(DOWN, UP)
    pad.unplug()
    box.expect(Unplugged(Button.PAD))


def test_unplugging_one_device_leaves_the_press_of_another(box):
    pad, switch = box.plug(), box.plug(["KEY_SPACE"])
    pad.tap("KEY_KPENTER")
    box.expect(DOWN, UP)
    switch.send(("KEY_SPACE", 1))
    box.expect(DOWN)
    pad.unplug()
    box.plug().opened()
    switch.send(("KEY_SPACE", 0))
    box.expect(UP)


def test_lost_events_leave_no_button_down(box):
    box.plug().send(("KEY_KPENTER", 1), ("SYN_DROPPED", 0), ("KEY_KPENTER", 1))
    box.expect(DOWN, Unplugged(Button.PAD), DOWN)


def test_keys_among_letters_are_neither_said_nor_played(box):
    keyboard = box.plug(KEYBOARD)
    keyboard.send(("KEY_SPACE", 1))
    keyboard.tap("KEY_P", "KEY_M", "KEY_4", "KEY_2", "KEY_ENTER", "KEY_SPACE")
    box.expect(DOWN, Unplugged(Button.PAD))
    box.plug().tap("KEY_KP7")
    box.expect(KeyPress(7))
    box.now += 2
    keyboard.tap("KEY_8")
    box.expect(KeyPress(8))


def test_only_a_pad_is_kept_from_the_login_prompt(box):
    devices = [box.plug(keys).opened() for keys in (KEYBOARD, SPEAKER, PAD)]
    devices[-1].tap("KEY_KP1")
    box.expect(KeyPress(1))
    assert [device.is_grabbed for device in devices] == [False, False, True]


def test_a_remote_control_over_hdmi_is_left_alone(box):
    box.plug(KEYBOARD, "vc4-hdmi", HDMI)
    pad = box.plug()
    assert usb_nodes() == [pad.node]


def test_a_node_that_will_not_open_is_logged_once_and_tried_again(tmp_path, monkeypatch, caplog):
    box = Box(tmp_path, monkeypatch)
    pad = box.plug()
    hidden = pad.node.rename(tmp_path / "hidden")
    with closing(Keypad(box.posted.append)):
        until(lambda: caplog.records)
        hidden.rename(pad.node)
        pad.tap("KEY_KP3")
        box.expect(KeyPress(3))
    assert len(caplog.records) == 1


def test_evdev_is_not_loaded_while_nothing_is_plugged_in(tmp_path):
    program = f"""
import pathlib, sys
from pidice.devices.pi import keypad
keypad.INPUT_CLASS = pathlib.Path({str(tmp_path)!r})
keypad.Keypad(print).close()
assert "evdev" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("held", "ending", "rolls"),
    [(0.005, [UP], 1), (0.3, [Unplugged(Button.PAD)], 0), (0.3, [UP, Unplugged(Button.PAD)], 0)],
)
def test_the_game_rolls_for_a_presenter_s_short_click_and_not_for_a_pulled_cable(
    game, held, ending, rolls
):
    box = game()
    box.wait(5)
    before = len(box.session.steps)
    box.post(DOWN)
    box.wait(held)
    for event in ending:
        box.post(event)
        box.wait(0.002)
    box.wait(30)
    assert len(box.session.steps) == before + rolls
    assert box.state.is_lit
