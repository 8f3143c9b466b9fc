"""What the service leaves for the boot drive, and what its light blinks."""

import itertools
import time

import pytest

from pidice import __version__
from pidice.devices.pi import blinking_controls, voltage
from pidice.devices.sound.clips import Clips
from pidice.devices.speech.rendering import VoiceError
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import Pins
from pidice.upkeep import self_check
from pidice.upkeep.checks import report
from pidice.upkeep.words import words
from tests.support.sound_card import JACK, USB
from tests.support.waiting import until

ENGLISH = words("en").text


@pytest.fixture
def alarm(tmp_path, monkeypatch):
    """The kernel's file for low voltage, among the other sensors."""
    for number, name in enumerate(["cpu_thermal", "rpi_volt"]):
        (sensor := tmp_path / f"sensors/hwmon{number}").mkdir(parents=True)
        (sensor / "name").write_text(f"{name}\n")
    (sensor / "in0_lcrit_alarm").write_text("0\n")
    monkeypatch.setattr(voltage, "SENSORS", sensor.parent)
    return sensor / "in0_lcrit_alarm"


@pytest.fixture(autouse=True)
def page(tmp_path, monkeypatch, alarm):
    """Makes the box a service on a Pi, with quick clocks. Returns the file that it offers."""
    (tmp_path / "model").write_text("Raspberry Pi 4 Model B Rev 1.5\0")
    monkeypatch.setattr(report, "MODEL", tmp_path / "model")
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    monkeypatch.setenv("PIDICE_CHECK_PAGE", str(tmp_path / "check-page"))
    monkeypatch.setattr(self_check, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(self_check, "TICKS_PER_CHECK", 3)
    monkeypatch.setattr(blinking_controls, "BLINK_SECONDS", 0.002)
    monkeypatch.setattr(blinking_controls, "PAUSE_SECONDS", 0.01)
    return tmp_path / "check-page"


@pytest.fixture
def groups(monkeypatch):
    """Returns a function that gives the number of blinks between one pause and the next."""
    steps, hold = [], blinking_controls.BlinkingControls._hold

    def noting(controls, lit, seconds):
        steps.append("pause" if seconds == blinking_controls.PAUSE_SECONDS else lit)
        hold(controls, lit, seconds)

    def groups():
        runs = itertools.groupby(list(steps), lambda step: step == "pause")
        return [sum(run) for is_pause, run in runs if not is_pause][:-1]

    monkeypatch.setattr(blinking_controls.BlinkingControls, "_hold", noting)
    return groups


def wait_for_page(page, *parts):
    def text():
        found = page.read_text("utf-8-sig") if page.exists() else ""
        return all(part in found for part in parts) and found

    return until(text)


def test_a_new_box_with_no_speaker_names_it_first_in_every_language(wire, home, page):
    box = wire(cards=())
    home.settings.unlink()
    box.switch_on()
    text = wait_for_page(page, "The sound: FAULT")
    assert text.split("\n\n")[:3] == [
        f"The box's check, from pidice {__version__}",
        "The computer is a Raspberry Pi 4 Model B Rev 1.5.\nThe box has not said anything yet.",
        "The sound: FAULT\n" + " ".join(map(ENGLISH, ["sound.none", "sound.cure", "cure.unplug"])),
    ]
    assert all(words(language).text("sound.none") in text for language in LANGUAGES)


def test_a_working_box_gives_its_first_word_in_its_own_language_and_names_nobody(wire, page):
    began = time.monotonic()
    wire().switch_on()
    text = wait_for_page(page, "The built-in voice: OK", USB)
    seconds = int(text.partition("to the first word: ")[2].partition(".")[0])
    assert began <= seconds <= time.monotonic() + 1
    assert not any(word in text for word in ("FAULT", "Anna", "Ben", "Lyden"))


def test_an_ordinary_start_has_the_same_result_and_offers_it_once(wire, page, monkeypatch):
    box = wire().switch_on()
    first = wait_for_page(page, "The built-in voice: OK", USB)
    box.roll()
    page.unlink()
    box.roll()
    time.sleep(0.2)
    assert not page.exists()
    box.close()

    monkeypatch.setattr("shutil.disk_usage", lambda _: type("Usage", (), {"free": 77 << 20}))
    monkeypatch.setattr(type(box.speaker), "first_word_at", 33.0)
    box.switch_on()
    second = wait_for_page(page, "77 MB", "first word: 33.", USB)
    assert second.splitlines()[-1] == first.splitlines()[-1]


def test_each_new_fault_gives_a_new_result_and_a_dip_is_remembered(wire, page, alarm):
    box = wire().switch_on()
    pages = [wait_for_page(page, "The power supply: OK", "The screen: OK", USB)]
    alarm.write_text("1\n")
    pages.append(wait_for_page(page, ENGLISH("power.low")))
    alarm.write_text("0\n")
    box.bus.unplug()
    box.roll()
    pages.append(wait_for_page(page, ENGLISH("screen.silent"), ENGLISH("power.low")))
    assert len({text.splitlines()[-1] for text in pages}) == len(pages)


def test_a_jack_that_may_be_empty_is_named_with_the_cure(wire, page):
    wire(cards=(JACK,)).switch_on()
    wait_for_page(page, JACK, ENGLISH("sound.cure"))


def test_with_no_sound_and_no_screen_the_light_blinks_until_a_speaker_comes(wire, groups, alarm):
    box = wire(cards=())
    box.bus.unplug()
    box.switch_on()
    until(lambda: groups()[-2:] == [2, 2])
    assert sum(each.state for each in box.pins.pin(Pins().led).states) >= 4
    alarm.write_text("1\n")
    until(lambda: groups()[-2:] == [4, 4])
    assert set(groups()) == {2, 4}
    box.cards.plug()
    wait_for_steady_light(box, groups)


def test_a_broken_voice_blinks_three_times(wire, groups, monkeypatch):
    def fail(*_):
        raise VoiceError("espeak-ng has gone")

    box = wire()
    monkeypatch.setattr(Clips, "samples", fail)
    box.bus.unplug()
    box.switch_on()
    until(lambda: groups()[-2:] == [3, 3])


def test_a_jack_is_doubted_only_until_somebody_presses(wire, groups):
    box = wire(cards=(JACK,))
    box.bus.unplug()
    box.switch_on()
    until(lambda: groups()[-2:] == [2, 2])
    box.press(0.05)
    wait_for_steady_light(box, groups)


def test_nothing_blinks_with_a_usb_speaker_even_when_the_box_has_closed_it(wire, groups):
    box = wire()
    box.bus.unplug()
    box.switch_on().wait_for_quiet()
    box.speaker.set_awake(False)
    until(lambda: not box.speaker.stream.card)
    time.sleep(0.2)
    assert not groups()


def test_nothing_blinks_while_the_screen_works(wire, groups, page):
    wire(cards=()).switch_on()
    wait_for_page(page, "The sound: FAULT")
    time.sleep(0.2)
    assert not groups()


def wait_for_steady_light(box, groups):
    def is_steady():
        before = groups()
        time.sleep(0.2)
        return groups() == before and box.lit == box.app.state.is_lit

    until(is_steady)
