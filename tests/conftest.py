import gc
import os
import random
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from pidice.devices.pi import keypad
from pidice.devices.sound.clips import Clips, pause_after
from pidice.devices.speech.pcm import duration
from pidice.settings import Voice
from pidice.storage.home import Home
from tests.support.evening import ANNA_AND_BEN, Box
from tests.support.usb_keys import UsbSockets

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for any test that loads onnxruntime itself
gc.set_threshold(20_000)  # with the usual 700, collecting takes a twentieth of the time

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test may touch the games of whoever runs it."""
    monkeypatch.setenv("PIDICE_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(autouse=True)
def _no_real_keys(monkeypatch, _own_home):
    """No test may read or grab the keyboard of whoever runs it."""
    monkeypatch.setattr(keypad, "INPUT_CLASS", Home.find().folder / "no-devices")


@pytest.fixture(autouse=True)
def _same_chance():
    """The Voice page plays a turn at random, and a test must get the same one each time."""
    random.seed(0)


@pytest.fixture
def usb(tmp_path, monkeypatch):
    return UsbSockets(tmp_path, monkeypatch)


@pytest.fixture
def home(_own_home):
    return Home.find()


@pytest.fixture
def switch_on(home, caplog):
    """A box with these settings. The app survives its own faults, so they are looked for here."""
    boxes = []

    def switch_on(settings="", **how):
        if settings:
            home.settings.write_text(settings, encoding="utf-8")
        boxes.append(Box(home, **how))
        return boxes[-1]

    yield switch_on
    for box in boxes:
        box.close()
    assert not [record.getMessage() for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture(scope="module")
def spoken_seconds(tmp_path_factory):
    """How long the default voice really takes, so that the times are not guesses."""
    clips, voice = Clips(Home(tmp_path_factory.mktemp("home"))), Voice()
    yield cache(lambda part: duration(clips.samples(part, voice)) + pause_after(part, voice))
    clips.close()


@pytest.fixture
def game(switch_on):
    """Anna and Ben after the roll-off, with Anna to roll."""

    def game(board="snakes-and-ladders", more="", **how):
        box = switch_on(ANNA_AND_BEN.format(board=board) + more, **how)
        box.roll(5, 2)
        return box

    return game


@pytest.fixture
def box(game):
    return game()
