"""`pidice run`'s own wiring, on mock pins, a fake I2C bus and a fake sound card."""

import random
import threading
import time
from contextlib import ExitStack
from functools import partial

import gpiozero
from gpiozero.pins.mock import MockFactory

from pidice.app.inbox import Inbox
from pidice.cli.pi_wiring import wire_box
from pidice.devices.sound.clips import Clips
from pidice.dialogue.current_screen import screen
from pidice.screens import draw
from pidice.settings import Pins
from tests.support.bus import Bus
from tests.support.sound_card import USB, FakeSoundCards
from tests.support.waiting import until

# Holds stay long, since a busy machine can stretch a press.
QUICK = """[timings]
contact_bounce = 0.001
cool_down = 0.002
hold_to_repeat = 15
hold_for_menu = 16
"""


class WiredBox:
    def __init__(self, home, monkeypatch, controller="ssd1306", cards=(USB,), record=True):
        self.home = home
        self.pins = MockFactory()
        monkeypatch.setattr(gpiozero.Device, "pin_factory", self.pins)
        self.bus = Bus(controller, keep=4)
        self.bus.install(monkeypatch)
        self.cards = FakeSoundCards(monkeypatch, cards, record=record)
        self.heartbeats = 0
        self._stack = ExitStack()

    def switch_on(self, seed=1):
        self.inbox = Inbox()
        die = partial(random.Random(seed).randint, 1)
        clips = Clips(self.home)
        self.app = wire_box(self.home, clips, self.inbox, self._stack, die)
        self.speaker = self.app.devices.speaker
        loop = threading.Thread(target=self.app.run, args=(self._beat, 0.05), daemon=True)
        loop.start()
        self._stack.callback(loop.join)
        self._stack.callback(self.inbox.stop)
        return self

    def close(self):
        self._stack.close()

    def _beat(self):
        self.heartbeats += 1

    @property
    def session(self):
        return self.app.state.table.saved

    @property
    def position(self):
        return self.session.position

    @property
    def lit(self):
        return bool(self.pins.pin(Pins().led).state)

    def press(self, seconds=0.003):
        pin = self.pins.pin(Pins().button)
        pin.drive_low()
        time.sleep(seconds)
        pin.drive_high()

    def wait_for_quiet(self):
        def quiet():
            state = self.app.state
            return not (state.speech.beats or state.notices.waiting) and (
                self.lit or self.session.is_over
            )

        until(quiet, 60)

    def roll(self):
        """Press when the light is on. A press that a notice got ahead of is made again."""
        moves, deadline = len(self.session.steps), time.monotonic() + 60
        while len(self.session.steps) == moves:
            until(lambda: self.lit, deadline - time.monotonic())
            released = self.app.state.hands.released
            self.press()
            until(lambda released=released: self.app.state.hands.released != released)
            until(
                lambda: self.app.state.speech.beats or len(self.session.steps) > moves or self.lit
            )
        return self.session.steps[-1]

    def heard(self):
        """Once the box is quiet: the captions of all that has come out of the speaker."""
        self.wait_for_quiet()
        captions = self.cards.captions()
        self.cards.clear()
        return captions

    def wait_for_picture(self):
        until(lambda: self.bus.shows(draw(screen(self.app.state))))
