"""Whatever breaks, the game goes on and the box says so by whatever still works."""

import os
import signal
import threading
import time

import pytest

from pidice.devices.pi.gpio import GpioControls
from pidice.devices.speech import espeak
from pidice.engine.screens import TextScreen
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.screens import draw
from tests.support.lines import text
from tests.support.sound_card import HDMI, USB
from tests.support.waiting import until

NO_SCREEN = text("trouble.no_display")
NO_SOUND = draw(TextScreen(text("trouble.no_sound")))


def until_heard(box, caption):
    until(lambda: caption in box.cards.captions(), 60)
    box.heard()


def plays_on(box):
    move = box.roll()
    return text("roll.one", name=("Anna", "Ben")[move.player], roll=move.roll[0]) in box.heard()


@pytest.fixture
def short_timers(monkeypatch):
    """With no sound, the box waits as long as the words would take."""
    monkeypatch.setattr("pidice.dialogue.machine.seconds_to_say", lambda script: 0.3)


def test_a_display_missing_at_boot_is_told_of_and_used_when_it_comes(wire):
    box = wire()
    box.bus.unplug()
    until_heard(box.switch_on(), NO_SCREEN)
    assert plays_on(box)
    box.bus.plug()
    until_heard(box, text("trouble.display_back"))
    box.wait_for_picture()


def test_a_display_unplugged_in_play_is_told_of(wire):
    box = wire().switch_on()
    box.heard()
    box.bus.unplug()
    box.roll()
    until_heard(box, NO_SCREEN)
    assert plays_on(box)


def test_a_late_sound_card_is_told_of_on_the_screen_and_used_when_it_comes(wire, short_timers):
    box = wire(cards=()).switch_on()
    until(lambda: box.bus.shows(NO_SOUND))
    box.roll()
    box.cards.plug()
    until_heard(box, text("trouble.sound_back"))
    assert plays_on(box)


def test_a_card_unplugged_in_a_sentence_comes_back_under_another_number(wire, short_timers):
    box = wire().switch_on()
    box.heard()
    box.cards.hold()
    box.roll()
    box.cards.unplug()
    box.cards.release()
    until(lambda: box.bus.shows(NO_SOUND))
    box.cards.refusing.add(HDMI)
    box.cards.plug(HDMI)
    box.cards.plug(USB)
    until_heard(box, text("trouble.sound_back"))
    assert (box.cards.playing_on, plays_on(box)) == (USB, True)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
def test_the_speech_process_is_replaced(wire, blow, monkeypatch):
    box = wire().switch_on()
    box.heard()
    monkeypatch.setattr(espeak, "TIMEOUT", 1)
    os.kill(box.speaker.clips.espeak.worker.pid, blow)
    assert plays_on(box)


def test_a_fault_in_the_dialogue_is_spoken_and_loses_nothing(wire, monkeypatch, caplog):
    box = wire().switch_on()
    box.roll()
    box.heard()
    with monkeypatch.context() as broken:
        broken.setattr(Session, "playing", lambda *_: 1 / 0)
        box.press()
        until_heard(box, text("trouble.slip"))
    assert (len(box.session.steps), plays_on(box)) == (1, True)
    assert "ZeroDivisionError" in caplog.text


def test_a_device_that_raises_is_spoken_of_and_the_game_goes_on(wire, monkeypatch):
    box = wire().switch_on()
    box.heard()
    monkeypatch.setattr(box.app.devices.panel, "show", lambda screen: 1 / 0)
    box.roll()
    until_heard(box, text("trouble.slip"))
    assert plays_on(box)


def test_jumps_of_the_wall_clock_change_nothing(wire, monkeypatch):
    box = wire().switch_on()
    real = time.time
    for jump in (1e9, -1e9):
        box.heard()
        monkeypatch.setattr(time, "time", lambda jump=jump: real() + jump)
        assert (plays_on(box), box.app.state.is_dark) == (True, False)


def test_the_watchdog_is_fed_only_while_the_workers_live(wire, monkeypatch):
    box = wire().switch_on()
    until(lambda: box.heartbeats > 2)
    asked = threading.Semaphore(0)
    monkeypatch.setattr(box.speaker, "is_alive", lambda: asked.release())
    assert asked.acquire(timeout=20)
    before = box.heartbeats
    assert all(asked.acquire(timeout=20) for _ in range(3))
    assert box.heartbeats == before


def test_the_service_says_that_the_button_is_missing_and_keeps_trying(wire, monkeypatch, tmp_path):
    def no_chip(*arguments):
        raise PidiceError("There is no GPIO chip.")

    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    box = wire()
    with monkeypatch.context() as late:
        late.setattr(GpioControls, "__init__", no_chip)
        box.switch_on()
        until(lambda: text("trouble.no_button") in box.cards.captions(), 60)
    box.heard()
    assert plays_on(box)
