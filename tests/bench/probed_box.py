"""Runs a pidice command with a known die, and times presses: probed_box ROLLS_SO_FAR COMMAND...

With `run`, it prints a line once all speech is prepared. After that, each line on standard input
presses the button once, and is answered with that press's times as JSON.
"""

import json
import os
import random
import secrets
import sys
import threading
import time
from itertools import islice

import smbus2

from pidice.api import load_board, new_game, play
from pidice.cli import main
from pidice.devices.sound.mixer import Mixer
from pidice.devices.sound.speaker import Loudspeaker
from pidice.narration.script import captions
from pidice.settings import Pins, Timings

BOARD = "snakes-and-ladders"
HOLD = 0.08  # seconds for which the button is held down
PAUSE = 0.08  # lets the screen finish drawing and the sink fall silent before a press
KEPT_BYTES = 200  # of each clip, since hearing every turn to its end would take half an hour


class SilentBus:
    """Takes the display's bytes at no cost, as the kernel's driver does for this process."""

    def __init__(self, port):
        pass

    def i2c_rdwr(self, *_):
        pass

    write_i2c_block_data = close = i2c_rdwr


def rolls_without_a_win():
    """The same endless game every time, so that it lasts as long as the benchmark needs."""
    die, game = random.Random(1), new_game(load_board(BOARD), 2)
    while True:
        after, _ = play(game, roll := die.randint(1, 6))
        if after.position.winner is None:
            game = after
            yield roll


class Probe:
    """Notes when the box's speaker is given something to play."""

    def __init__(self):
        self.noted, self.speaker = {}, None
        self.has_spoken = threading.Event()
        say, add = Loudspeaker.say, Mixer.add

        def probed_say(speaker, ticket, script):
            say(speaker, ticket, script)
            self.speaker = speaker
            self.noted.setdefault("said", captions(script))

        def probed_add(mixer, script, samples):
            add(mixer, script, samples[:KEPT_BYTES])
            if samples:
                self.noted.setdefault("speech", time.monotonic())
                self.has_spoken.set()

        Loudspeaker.say, Mixer.add = probed_say, probed_add

    def press_for_each_line(self):
        self.has_spoken.wait()
        time.sleep(1)  # the box opens its pins after its first word
        self.speaker.rehearsal.done.wait()
        from gpiozero import Device

        button, light = map(Device.pin_factory.pin, (Pins().button, Pins().led))
        print(json.dumps("ready"), flush=True)
        for _ in sys.stdin:
            time.sleep(PAUSE + random.uniform(0, 0.02))  # anywhere in the sound card's period
            self.has_spoken.clear()
            self.noted = {"pressed": time.monotonic()}
            button.drive_low()
            time.sleep(HOLD)
            self.noted["settled"] = time.monotonic() + Timings().contact_bounce
            button.drive_high()
            time.sleep(HOLD)
            if not self.has_spoken.wait(20):
                os._exit(1)
            while not light.state:
                time.sleep(0.01)
            print(json.dumps(self.noted), flush=True)


if __name__ == "__main__":
    rolls_so_far, *command = sys.argv[1:]
    rolls = iter(list(islice(rolls_without_a_win(), int(rolls_so_far), 2000)))
    secrets.randbelow = lambda sides: next(rolls) - 1
    smbus2.SMBus = SilentBus
    if command == ["run"]:
        threading.Thread(target=Probe().press_for_each_line, daemon=True).start()
    main(command)
