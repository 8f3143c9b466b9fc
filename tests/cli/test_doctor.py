import errno
import json
import os
import re
import shutil

import click
import gpiozero
import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory

from pidice.cli import doctor, main
from pidice.cli.doctor import asking, devices
from pidice.devices.pi.gpio_chip import Chip, find_chip
from pidice.devices.process.worker import Worker
from pidice.devices.speech import espeak
from pidice.narration.catalogue import LANGUAGES
from pidice.narration.script import Sound
from pidice.screens import draw
from pidice.settings import Pins
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
from pidice.upkeep.checks import owners_folder, service, wires
from pidice.upkeep.checks.findings import BoxPart
from pidice.upkeep.checks.trial import ANSWERS, PICTURE
from pidice.upkeep.words import words
from tests.support.bus import Bus
from tests.support.paths import PROJECT
from tests.support.sound_card import FakeSoundCards
from tests.support.waiting import until

PINS = Pins()
text = words("en").text
SYSTEMCTL = """#!/bin/sh
if [ "$1" = show ]; then
    while read -r line; do echo "$line"; done <"$PATH/$3"
else
    echo "$1" >>"$PATH/orders"
fi
"""


class Bench:
    """A box that is wired rightly, and an honest builder who presses, looks and listens."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.patch = folder, monkeypatch
        self.home = Home(folder / "home")
        self.header = MockFactory()
        self.bus = Bus().install(monkeypatch)
        self.cards = FakeSoundCards(monkeypatch)
        self.wires = {"big": PINS.button, "small": PINS.small_button, "switch": PINS.switch}
        self.answers = {}  # by the part, in place of the truth
        self.lacks = "nothing"  # the builder says no to a question that mentions this
        self.screen_turned_by = 0  # degrees
        for name, script in {"systemctl": SYSTEMCTL, "sudo": '#!/bin/sh\nexec "$@"'}.items():
            (folder / name).write_text(script)
            (folder / name).chmod(0o755)
        (folder / "orders").touch()
        (folder / "mounts").write_text("/dev/mmcblk0p2 / ext4 rw 0 0\n")
        self.unit(service.POWER_OFF)
        self.unit(ActiveState="inactive")
        monkeypatch.setenv("PATH", str(folder))
        monkeypatch.setenv("PIDICE_HOME", str(self.home.folder))
        monkeypatch.setattr(service, "MOUNTS", folder / "mounts")
        monkeypatch.setattr(gpiozero.Device, "pin_factory", self.header)
        monkeypatch.setattr(devices, "find_chip", lambda: Chip(0, "pinctrl-bcm2835"))
        monkeypatch.setattr(asking, "PRESS_TIMEOUT", 0.01)
        monkeypatch.setattr(asking, "STEP_SECONDS", 0.03)
        monkeypatch.setattr(doctor.signal, "signal", lambda *_: None)

    def unit(self, name=service.SERVICE, **changes):
        usual = {"LoadState": "loaded", "ActiveState": "active", "UnitFileState": "enabled"}
        lines = (f"{key}={value}\n" for key, value in (usual | {"NRestarts": 0} | changes).items())
        (self.folder / name).write_text("".join(lines))

    def write(self, name, text):
        (self.home.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home.folder / name).write_text(text)

    def only(self, *parts):
        self.patch.setattr(
            doctor, "DEVICE_CHECKS", {BoxPart[p]: doctor.DEVICE_CHECKS[BoxPart[p]] for p in parts}
        )
        return self

    def report(self):
        result = CliRunner().invoke(main, ["doctor", "--json"])
        report = json.loads(result.stdout)
        assert result.exit_code == (0 if report["ok"] else 1)
        return {each["part"]: f"{each['outcome']}: {each['detail']}" for each in report["checks"]}

    def sit_with_it(self):
        echo = click.echo

        def read(message, **how):
            echo(message, **how)
            for part, gpio in self.wires.items():
                if gpio and message == text(f"trial.{part}"):
                    self.header.pin(gpio).drive_low()
                    self.header.pin(gpio).drive_high()

        self.patch.setattr(doctor, "_at_a_terminal", lambda: True)
        self.patch.setattr(click, "echo", read)
        self.patch.setattr(click, "prompt", self._answer)
        self.patch.setattr(click, "confirm", lambda question, **_: self.lacks not in question)
        self.result = CliRunner().invoke(main, ["doctor"])
        return self.result.output

    def _answer(self, question, **_):
        """Types the number that the question gives the answer."""
        part = next(part.name for part in ANSWERS if text(f"trial.{part.name}") in question)
        answer = self.answers.get(part) or getattr(self, f"_observe_{part}")
        answer = answer() if callable(answer) else answer
        if answer == "skip":
            return answer
        return re.search(rf"(\d)\. {text(f'trial.{answer}')}\n", question)[1]

    def _observe_light(self):
        for state in (True, False, True):
            until(lambda state=state: self.header.pin(PINS.led).state == state)
        return "blinks"

    def _observe_picture(self):
        enough = self.bus.writes + 60  # for two whole pictures, with either controller
        until(lambda: self.bus.writes >= enough)
        if self.bus.shows(draw(PICTURE).rotate(self.screen_turned_by)):
            return "clear"
        return (
            "turned"
            if self.bus.shows(draw(PICTURE).rotate(180 - self.screen_turned_by))
            else "specks"
        )

    def _observe_sound(self):
        until(lambda: self.cards.parts().count(Sound.CHIME) > 1)
        return "heard"


@pytest.fixture
def bench(tmp_path, monkeypatch):
    bench = Bench(tmp_path, monkeypatch)
    yield bench
    bench.header.reset()


def test_a_sound_box_is_paused_passes_every_part_and_is_started_again(bench):
    bench.unit()
    output = bench.sit_with_it()
    assert bench.result.exit_code == 0, output
    assert re.findall(r"^(.*): Not tested", output, re.MULTILINE) == ["Natural voice", "Number pad"]
    assert (bench.folder / "orders").read_text() == "stop\nstart\n"
    assert (bench.bus.handles, bench.cards.streams) == (0, [])


def test_giving_up_half_way_does_not_leave_the_box_paused(bench):
    def interrupt():
        raise click.Abort

    bench.unit()
    bench.answers["light"] = interrupt
    assert "Aborted" in bench.sit_with_it()
    assert (bench.folder / "orders").read_text() == "stop\nstart\n"


def test_a_report_on_a_running_box_does_not_disturb_its_game(bench):
    bench.unit()
    bench.bus.write(0x3C, bytes([0, 0x8D, 0x14, 0xAF]))  # lit
    picture = bench.bus.image
    report = bench.report()
    assert not [line for line in report.values() if line.startswith("fault")]
    assert "0x3C" in report["Screen address"]
    assert bench.bus.shows(picture)
    assert (bench.cards.opened, bench.header.pins) == (0, {})
    assert (bench.folder / "orders").read_text() == ""


def test_what_nobody_saw_or_heard_is_not_called_working(bench):
    report = bench.only("controls", "screen", "sound").report()
    for part in ("Big button", "Light", "Screen picture", "Sound"):
        assert report[part].startswith("untested")


def test_without_a_chip_the_other_parts_are_still_checked(bench, monkeypatch):
    monkeypatch.setattr(devices, "find_chip", find_chip)
    monkeypatch.setattr("pidice.devices.pi.gpio_chip.DEVICES", bench.folder)
    report = bench.only("controls", "screen").report()
    assert report["GPIO chip"].startswith("fault")
    assert report["Screen address"].startswith("ok")


def test_a_check_that_crashes_is_a_fault_and_the_rest_go_on(bench, monkeypatch):
    monkeypatch.setattr(devices, "Loudspeaker", None)
    report = bench.only("sound").report()
    assert "installer" in report["Sound"]
    assert report["Storage"].startswith("ok")


@pytest.mark.parametrize(
    ("wire", "advice"),
    [(None, "on pins 11 and 9"), (PINS.small_button, "on pin 15. Move that wire to pin 11")],
)
def test_a_loose_or_misplaced_button_wire_is_named_by_its_pin(bench, wire, advice):
    bench.wires["big"] = wire
    assert advice in bench.only("controls").sit_with_it()


def test_a_button_on_the_wrong_tab_shows_with_nobody_there(bench, monkeypatch):
    contact = bench.header.pin(PINS.button)
    monkeypatch.setattr(contact, "_get_state", lambda: False)
    assert "NO, not NC" in bench.only("controls").report()["Big button"]


def test_the_advice_follows_the_owner_s_pins(bench):
    bench.write("settings.toml", "[pins]\nbutton = 26\n")
    assert "pins 37 and" in bench.only("controls").sit_with_it()


def test_the_wires_that_it_names_are_those_of_the_wiring_table():
    table = (PROJECT / "hardware/wiring.md").read_text()
    rows = re.findall(r"^\| ([\w ]+) \| ([\w ,]+) \| (\d+) \| row", table, re.MULTILINE)
    for name, (_, ground) in wires.WIRES.items():
        wired = {int(pin) for part, _, pin in rows if part == name}
        assert wired == {wires.pin_of(name, PINS), ground}
    for name, key in {"Amplifier": "sound.cure", "Screen": "screen.silent"}.items():
        wired = {(terminal, pin) for part, terminal, pin in rows if part == name}
        for language in LANGUAGES:
            assert set(re.findall(r"([A-Z]+) \w+ \w+ (\d+)", words(language).text(key))) == wired


@pytest.mark.parametrize(
    ("check", "part", "answer", "said"),
    [
        ("controls", "light", "dark", "resistor to pin 13"),
        ("controls", "light", "always", "Light: FAULT. It is always on"),
        ("controls", "light", "skip", "Light: Not tested"),
        ("screen", "picture", "hopeless", "no clear picture"),
        ("sound", "sound", "silent", "Nothing came out"),
    ],
)
def test_the_builder_s_answer_decides(bench, check, part, answer, said):
    bench.answers[part] = answer
    assert said in bench.only(check).sit_with_it()


def test_a_button_that_is_not_fitted_is_no_fault(bench):
    bench.lacks, bench.wires["small"] = "small button", None
    assert "Small button: Not tested" in bench.only("controls").sit_with_it()


def test_a_mislabelled_screen_is_recognised_and_put_in_the_settings(bench, monkeypatch):
    bench.bus = Bus("sh1106", address=0x3D).install(monkeypatch)
    bench.bus.plug(status=6, readable=False)  # passes for an SSD1306
    bench.screen_turned_by = 180
    assert "0x3D" in bench.only("screen").sit_with_it()
    display = read_settings(bench.home.settings).display
    assert (display.controller, display.upside_down) == ("sh1106", True)


def test_a_screen_that_the_box_recognises_leaves_the_settings_alone(bench, monkeypatch):
    bench.bus = Bus("sh1106").install(monkeypatch)
    assert "Screen picture: OK" in bench.only("screen").sit_with_it()
    assert not bench.home.settings.exists()


def test_the_report_keeps_its_keys_and_the_names_of_its_parts(bench):
    bench.unit(ActiveState="failed")
    report = json.loads(CliRunner().invoke(main, ["doctor", "--json"]).stdout)
    assert list(report) == ["ok", "version", "model", "system", "python", "checks"]
    assert {tuple(check) for check in report["checks"]} == {("part", "outcome", "detail")}
    assert ", ".join(check["part"] for check in report["checks"]) == (
        "GPIO chip, Big button, Small button, Jack, Light, Screen address, Screen picture, Sound, "
        "Voice, Natural voice, Number pad, Storage, Settings, Boards, Saved game, Recordings, "
        "Service, Switch off"
    )


def test_settings_that_did_not_give_a_clear_picture_are_not_saved(bench):
    bench.answers["picture"] = iter(["specks", "turned", "hopeless"]).__next__
    assert "no clear picture" in bench.only("screen").sit_with_it()
    assert not bench.home.settings.exists()


def test_settings_that_cannot_be_saved_are_given_to_the_builder(bench):
    bench.write("settings.toml", "volum = 3")
    bench.screen_turned_by = 180
    assert "upside_down = true under [display]" in bench.only("screen").sit_with_it()


def test_a_missing_screen_has_its_wires_named(bench):
    bench.bus.unplug()
    assert "SDA to pin 3" in bench.only("screen").report()["Screen address"]


@pytest.mark.parametrize("state", ["active", "inactive"])
def test_a_missing_sound_card_is_found_whether_or_not_the_box_runs(bench, state):
    bench.unit(ActiveState=state)
    bench.cards.unplug()
    assert bench.only("sound").report()["Sound"].startswith("fault: No sound card")


def test_a_voice_that_dies_is_not_blamed_on_the_speaker(bench, monkeypatch):
    monkeypatch.setattr(espeak, "Worker", lambda _: Worker("no_such_module"))
    output = bench.only("sound").sit_with_it()
    assert "Voice: FAULT" in output
    assert "Sound: OK" in output


def test_broken_files_are_named_with_their_lines(bench):
    bench.write("settings.toml", "\n[voice]\nvolum = 3\n")
    bench.write("boards/vores-bræt.toml", "[ladders]\n14 = 4\n")
    report = bench.only().report()
    assert "settings.toml, line 3" in report["Settings"]
    assert "vores-bræt.toml, line 2" in report["Boards"]


def test_a_doubtful_board_gets_a_warning_and_passes(bench):
    bench.write("boards/ours.toml", "[ladders]\n5 = +12")
    finding = bench.only().report()["Boards"]
    assert finding.startswith("ok")
    assert "ours.toml, line 2: +12 means square 12" in finding


def test_a_damaged_game_is_reported_and_left_for_the_box_to_rescue(bench):
    played = CliRunner().invoke(main, ["play", "--players", "2", "--mute"], input="\n\n")
    assert played.exit_code == 0, played.output
    assert bench.only().report()["Saved game"].endswith("Rolls so far: 2.")
    torn = bench.home.game.read_bytes()[:-9]
    bench.home.game.write_bytes(torn)
    assert bench.report()["Saved game"].startswith("fault")
    assert bench.home.game.read_bytes() == torn


def test_a_chosen_board_that_is_gone_is_a_fault(bench):
    bench.write("settings.toml", 'board = "lost"\n')
    assert 'no board called "lost"' in bench.only().report()["Boards"]


@pytest.mark.parametrize(
    ("number", "advice"), [(errno.EROFS, "Read-only"), (errno.EACCES, "installer")]
)
def test_a_folder_that_cannot_be_written_is_a_fault(bench, monkeypatch, number, advice):
    def refuse(_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", refuse)
    assert advice in bench.only().report()["Storage"]


def test_a_nearly_full_card_is_a_fault(bench, monkeypatch):
    monkeypatch.setattr(owners_folder, "LEAST_FREE", shutil.disk_usage(bench.folder).total)
    assert bench.only().report()["Storage"].startswith("fault: Only")


@pytest.mark.parametrize(
    ("state", "advice"),
    [
        ({"LoadState": "not-found"}, "install.sh"),
        ({"UnitFileState": "disabled"}, "systemctl enable"),
        ({"ActiveState": "failed"}, "systemctl restart"),
        ({"ActiveState": "activating", "NRestarts": 9}, "journalctl"),
    ],
)
def test_each_state_of_the_service_has_its_command(bench, state, advice):
    bench.unit(**state)
    finding = bench.only().report()["Service"]
    assert finding.startswith("fault")
    assert advice in finding


def test_a_system_that_forgets_games_or_cannot_switch_off_is_a_fault(bench):
    bench.unit()
    bench.unit(service.POWER_OFF, ActiveState="inactive")
    (bench.folder / "mounts").write_text("overlayroot / overlay rw 0 0\n")
    report = bench.only().report()
    assert "raspi-config" in report["Service"]
    assert report["Switch off"].startswith("fault")


def test_the_answers_are_numbered_and_a_mistyped_one_is_asked_for_again(bench, monkeypatch):
    monkeypatch.setattr(doctor, "_at_a_terminal", lambda: True)
    bench.only("screen")
    output = CliRunner().invoke(main, ["doctor"], input="yes\nSKIP\n").output
    assert output.count(f"  2. {text('trial.turned')}\n") == 2
    assert "Screen picture: Not tested" in output
