import io
import os
import termios
import threading
import time

import pytest

from pidice.devices.terminal.keys import TAP, Keys, hold_for
from pidice.devices.terminal.panel import Terminal
from pidice.dialogue.inputs import Button, Edge, Key, KeyPress
from pidice.errors import PidiceError
from pidice.settings import Timings
from tests.support.waiting import until

TIMINGS = Timings(hold_to_repeat=0.2, hold_for_menu=0.4, small_hold=0.2)


class Keyboard:
    """Keys on a real pseudo-terminal."""

    def __init__(self):
        master, slave = os.openpty()
        self.master, self.tty = os.fdopen(master, "wb", buffering=0), os.fdopen(slave)
        self.modes = termios.tcgetattr(self.tty)
        self.edges, self.times, self.quit = [], [], threading.Event()
        self.terminal = Terminal(io.StringIO())
        self.keys = Keys(self.post, lambda: TIMINGS, self.terminal, self.quit.set, self.tty)

    def post(self, edge):
        self.times.append(time.monotonic())
        self.edges.append(edge)

    def type(self, keys, edges):
        self.master.write(keys.encode())
        until(lambda: len(self.edges) >= edges)


@pytest.fixture
def keyboard():
    keyboard = Keyboard()
    yield keyboard
    for part in (keyboard.keys, keyboard.terminal, keyboard.master, keyboard.tty):
        part.close()


def press(button):
    return [Edge(button, True), Edge(button, False)]


@pytest.mark.parametrize(
    ("key", "button", "at_least"),
    [
        ("\r", Button.PAD, TAP),
        ("\x1b[6~", Button.BIG, TAP),
        ("\x1b[5~", Button.SMALL, TAP),
        (" ", Button.BIG, TAP),
        ("R", Button.BIG, TIMINGS.hold_to_repeat),
        ("M", Button.BIG, TIMINGS.hold_for_menu),
        ("s", Button.SMALL, TAP),
        ("S", Button.SMALL, TIMINGS.small_hold),
        ("a", Button.SWITCH, TAP),
    ],
)
def test_a_key_holds_its_button_long_enough(keyboard, key, button, at_least):
    typed = time.monotonic()
    keyboard.type(key, edges=2)
    assert keyboard.edges == press(button)
    assert keyboard.times[1] - typed >= at_least


def test_capital_r_lets_go_before_a_hold_would_open_the_menu():
    for timings in (Timings(), TIMINGS):
        assert timings.hold_to_repeat < hold_for("R", timings)[1] < timings.hold_for_menu


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("0123456789", range(10)),
        ("+\x1b[B\x1b[C\x1bOB", [Key.NEXT] * 4),
        ("-\x1b[A\x1b[D\x1bOD", [Key.PREVIOUS] * 4),
        ("\x7f\b.,\x1b", [Key.BACK] * 5),
        ("*r/m", [Key.REPEAT, Key.REPEAT, Key.MENU, Key.MENU]),
    ],
)
def test_the_number_pad_has_the_same_keys_as_on_the_box(keyboard, typed, keys):
    keyboard.type(typed, edges=len(keys))
    assert keyboard.edges == [KeyPress(key) for key in keys]


def test_x_sticks_the_big_button_until_the_next_x(keyboard):
    keyboard.type("x s", edges=3)
    assert keyboard.edges == [Edge(Button.BIG, True), *press(Button.SMALL)]
    keyboard.type("x", edges=4)
    assert keyboard.edges[3] == Edge(Button.BIG, False)


def test_keys_typed_while_their_button_is_down_are_not_queued(keyboard):
    keyboard.type("   M", edges=2)
    keyboard.type("a", edges=4)
    assert keyboard.edges == press(Button.BIG) + press(Button.SWITCH)


def test_function_keys_alt_keys_and_other_letters_do_nothing(keyboard):
    keyboard.type("\x1b[15~\x1bm\x1bq\x1bOS\x1bOQ\x1b[1;2Sæ\x13\x1aa", edges=2)
    assert keyboard.edges == press(Button.SWITCH)
    assert not keyboard.quit.is_set()


@pytest.mark.parametrize("key", ["q", "\x03", "\x04"])
def test_q_ctrl_c_and_ctrl_d_quit(keyboard, key):
    keyboard.type(key, edges=0)
    until(keyboard.quit.is_set)
    assert keyboard.keys.is_alive()


def test_a_terminal_that_vanishes_quits(keyboard):
    keyboard.master.close()
    until(keyboard.quit.is_set)


def test_close_restores_the_terminal(keyboard):
    assert not termios.tcgetattr(keyboard.tty)[3] & termios.ECHO
    keyboard.keys.close()
    assert termios.tcgetattr(keyboard.tty) == keyboard.modes
    assert not keyboard.keys.is_alive()


def test_a_file_is_no_keyboard(keyboard, tmp_path):
    with (tmp_path / "keys").open("w") as file, pytest.raises(PidiceError, match="terminal"):
        Keys(print, Timings, keyboard.terminal, print, file)
