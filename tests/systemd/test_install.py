"""The installer's decisions, in a folder that stands for a Pi. `make boot-test` runs it for real.

Its PATH holds only harmless tools and stand-ins, so it cannot reach this machine's system.
"""

import os
import pty
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pidice.narration.catalogue import LANGUAGES
from tests.support.paths import PROJECT

CONFIG = "dtparam=audio=on\n[pi4]\narm_boost=1\n[all]\n"
SOURCES = ("pidice", "boards", "pyproject.toml", "requirements.lock", "tests/requirements.lock")
HARMLESS = """cat chmod cp dirname find flock grep ln mkdir mktemp mv realpath rm sed sha256sum sort
    tail touch"""
# A stand-in notes its call in $LOG, fails if the call matches $FAILS, and then runs its line.
STAND_INS = {
    "id": 'echo "${USER_ID:-0}"',
    "findmnt": 'echo "${FILE_SYSTEM:-ext4}"',
    "dpkg": 'echo "${ARCHITECTURE:-arm64}"',
    "dpkg-query": '[ "$4" = espeak-ng ] || echo install ok installed',
    "systemctl": '[ "$1" != show ] || echo "${PROCESS:-$$}"',
    "python3": f"""case $1 in
        -BP) PYTHONPATH='{PROJECT}' exec '{sys.executable}' -S "$@";;
        -m) mkdir "$4/bin"; ln -s "$PATH/python" "$PATH/pidice" "$4/bin";; esac""",
    "python": f"""case "$*" in
        -P*) [ ! -e "$PIDICE_HOME/settings.toml" ] ||
            PYTHONPATH='{PROJECT}' exec '{sys.executable}' "$@";;
        *piper-tts) ln -s python "${{0%/*}}/piper";; esac""",
    **dict.fromkeys(["apt-get", "chown", "dtparam", "journalctl", "modprobe", "pidice"], ""),
    **dict.fromkeys(["setfacl", "sleep", "sync", "systemd-sysusers"], ""),
}


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    for name in HARMLESS.split():
        (folder / name).symlink_to(shutil.which(name))
    for name, line in STAND_INS.items():
        (folder / name).write_text(
            f'#!/bin/sh\necho "{name} $*" >>"$LOG"\n'
            f'case "{name} $*" in $FAILS) exit 1;; esac\n{line}\n'
        )
        (folder / name).chmod(0o755)
    return folder


class Pi:
    def __init__(self, folder, tools):
        self.root, self.source, self.log = folder / "root", folder / "my pidice", folder / "log"
        self.tools = tools
        self.config = self.root / "boot/firmware/config.txt"
        self.current = self.root / "opt/pidice/current"
        self.game = self.root / "var/lib/pidice/game.jsonl"
        for name in ("run/systemd/system", "boot/firmware", "usr/bin"):
            (self.root / name).mkdir(parents=True)
        (self.root / "usr/bin/python3").symlink_to(tools / "python3")
        self.config.write_text(CONFIG)
        shutil.copytree(PROJECT / "systemd", self.source / "systemd")
        (self.source / "tests").mkdir()
        for name in SOURCES:
            (self.source / name).touch()

    def install(self, *options, stdin=subprocess.DEVNULL, **circumstances):
        self.log.write_text("")
        environment = {"PATH": self.tools, "PIDICE_ROOT": self.root, "LOG": self.log}
        result = subprocess.run(
            [self.source / "systemd/install.sh", *options],
            env=environment | {"PROCESS": "7", "FAILS": "nothing"} | circumstances,
            stdin=stdin,
            capture_output=True,
            text=True,
            timeout=60,
        )
        self.calls, self.said, self.error = self.log.read_text(), result.stdout, result.stderr
        return result.returncode == 0

    def voices(self, verb):
        return tuple(re.findall(rf"pidice voice {verb} (?:--language )?(.*)", self.calls))

    def enabled(self):
        return set(re.findall(r"systemctl .*enable.* (\S+)", self.calls))

    def change_source(self):
        (self.source / "pidice").write_text("a new version")

    def files(self):
        return {p: p.read_bytes() for p in self.root.rglob("*") if p.is_file()}


@pytest.fixture
def pi(tmp_path, tools):
    return Pi(tmp_path, tools)


@pytest.fixture
def box(pi):
    assert pi.install(), pi.error
    pi.game.write_text("a game")
    return pi


def test_a_first_install_fetches_what_is_missing_starts_the_box_and_checks_it(box):
    assert "--no-install-recommends espeak-ng\n" in box.calls
    assert box.calls.index("restart") < box.calls.index("pidice doctor")
    assert "dtparam=i2c_arm=on\n" in box.config.read_text()
    assert "max98357a" not in box.config.read_text()
    assert "systemctl reboot" not in box.calls
    assert os.access(box.root / "usr/local/bin/pidice", os.X_OK)


def test_pip_is_given_no_line_that_makes_it_read_the_kernel_s_name(pi):
    for lock in ("requirements.lock", "tests/requirements.lock"):
        shutil.copy(PROJECT / lock, pi.source / lock)
    assert pi.install("--no-natural")
    for given in re.search(r"--constraint (.+) --requirement (\S+)", pi.calls).groups():
        assert "gpiozero==" in Path(given).read_text()
        assert "platform_release" not in Path(given).read_text()


def test_a_second_run_builds_nothing_and_changes_nothing(box):
    (box.root / "run/reboot-required").unlink()
    before = box.files()
    assert box.install("--reboot")
    assert box.files() == before
    assert "pip install" not in box.calls
    assert "systemctl reboot" not in box.calls


def test_an_upgrade_replaces_the_program_and_keeps_the_game(box):
    old = box.current.resolve()
    box.change_source()
    assert box.install()
    assert box.current.is_dir()
    assert not old.exists()
    assert box.game.read_text() == "a game"


@pytest.mark.parametrize("step", ["apt-get*", "python -m pip*", "python -c*", "pidice replay*"])
def test_an_upgrade_that_cannot_be_built_leaves_the_box_playing(box, step):
    before = box.files()
    box.change_source()
    assert not box.install(FAILS=step)
    assert box.files() == before
    assert "systemctl" not in box.calls


@pytest.mark.parametrize("fault", [{"FAILS": "systemctl restart*path*"}, {"PROCESS": ""}])
def test_an_upgrade_that_does_not_start_or_stay_up_is_turned_back(box, fault):
    before = box.files()
    (box.source / "systemd/pidice.service").write_text("a broken unit")
    assert not box.install(**fault)
    assert "the old one is back" in box.error
    assert box.files() == before
    assert len(re.findall(r"systemctl restart .*pidice.service\n", box.calls)) == 2


def test_uninstalling_leaves_the_game_and_the_boot_settings_as_they_were(box):
    assert box.install("--uninstall")
    assert box.install("--uninstall")
    left = {path for path in box.files() if path.parent.name not in ("run", "bin")}
    assert left == {box.game, box.config}
    assert not (box.root / "usr/local/bin/pidice").exists()
    assert box.config.read_text() == CONFIG


def journal_settings(pi):
    """As journald would merge them, on a system that has Raspberry Pi OS's own setting."""
    vendor = pi.root / "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf"
    vendor.parent.mkdir(parents=True)
    vendor.write_text("[Journal]\nStorage=volatile\n")
    command = ["systemd-analyze", f"--root={pi.root}", "cat-config", "systemd/journald.conf"]
    merged = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return dict(re.findall(r"^(\w+)=(.*)", merged, re.MULTILINE))


@pytest.mark.parametrize("option", ["--no-natural", "--image"])
def test_a_small_journal_is_kept_on_the_card(pi, option):
    assert pi.install(option)
    settings = journal_settings(pi)
    assert (settings["Storage"], settings["SystemMaxUse"]) == ("persistent", "32M")


def test_a_journal_that_the_owner_keeps_already_is_not_cut_down(pi):
    (pi.root / "var/log/journal/id").mkdir(parents=True)
    (pi.root / "var/log/journal/id/system.journal").touch()
    assert pi.install("--no-natural")
    assert "SystemMaxUse" not in journal_settings(pi)


def test_the_amplifier_is_remembered_until_it_is_taken_away(pi):
    assert pi.install("--amplifier")
    assert pi.install()
    assert pi.config.read_text().count("dtoverlay=max98357a,no-sdmode\n") == 1
    assert pi.install("--no-amplifier")
    assert "max98357a" not in pi.config.read_text()


def test_boot_settings_count_on_every_model(pi):
    pi.config.write_text("[pi4]\narm_boost=1")
    assert pi.install()
    assert pi.config.read_text().startswith("[pi4]\narm_boost=1\n[all]\n# pidice")


def test_the_owner_s_boot_settings_survive_a_lost_end_marker(box):
    edited = box.config.read_text().replace("# pidice: to here", "gpu_mem=16")
    box.config.write_text(edited)
    assert not box.install("--amplifier")
    assert box.config.read_text() == edited


def test_every_action_for_root_is_installed_and_goes_with_its_release(box):
    units = box.root / "etc/systemd/system"
    path, service = (box.source / f"systemd/pidice-wave.{kind}" for kind in ("path", "service"))
    path.write_text("[Install]\n")
    service.write_text("[Service]\n")
    assert box.install()
    assert (units / service.name).exists()
    assert box.enabled() >= {"pidice.service", "pidice-power-off.path", path.name}
    assert service.name not in box.enabled()
    assert re.search(f"systemctl restart .*{path.name}", box.calls)

    path.unlink()
    service.unlink()
    assert box.install()
    assert f"disable --now {path.name}" in box.calls
    assert not list(units.glob("pidice-wave*"))


def test_a_new_box_gets_every_language_s_voice_and_is_silent_only_while_they_are_prepared(box):
    assert box.voices("install") == box.voices("prepare") == LANGUAGES
    order = ["restart", "voice install", "systemctl stop", "voice prepare", "systemctl start"]
    assert sorted(order, key=box.calls.index) == order


def test_piper_is_all_that_the_natural_voice_needs():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    assert [need.split(">")[0] for need in project["optional-dependencies"]["natural"]] == [
        "piper-tts"
    ]


def test_a_box_in_use_gets_the_voice_of_its_own_language(box):
    box.game.with_name("settings.toml").write_text('language = "nb"\n')
    assert box.install()
    assert box.voices("install") == box.voices("prepare") == ("nb",)


def test_the_owner_s_choice_of_voice_is_replaced_only_on_request(box):
    label = box.game.parent / "voices/en/voice.json"
    label.parent.mkdir(parents=True)
    label.touch()
    assert box.install()
    assert "en" not in box.voices("install")
    assert "en" in box.voices("prepare")
    assert box.install("--natural", "en")
    assert box.voices("install") == ("en",)


def test_no_to_the_natural_voice_is_remembered_until_it_is_asked_for(pi):
    assert pi.install("--no-natural")
    pi.change_source()
    assert pi.install()
    assert not (pi.current / "bin/piper").exists()
    assert not pi.voices("install")
    assert pi.install("--natural", "da")
    assert pi.voices("prepare") == ("da",)
    assert pi.install()
    assert pi.voices("prepare")


@pytest.mark.parametrize(
    ("failure", "prepared", "advice"),
    [
        ("python*piper-tts", (), "run this installer again"),
        ("pidice voice install da", ("en", "nb"), "later: pidice voice install da"),
        ("pidice voice prepare*", ("en",), "in the pauses of play"),
    ],
)
def test_without_its_voice_the_box_runs_and_the_last_words_say_what_to_do(
    pi, failure, prepared, advice
):
    assert pi.install(FAILS=failure)
    assert pi.voices("prepare") == prepared
    assert re.findall(r"systemctl (\w+) .*pidice.service", pi.calls)[-1] != "stop"
    assert advice in pi.said.partition("pidice is installed")[2]


def test_an_upgrade_keeps_piper(box):
    box.change_source()
    assert not box.install(FAILS="python*piper-tts")
    assert box.install("--no-natural")
    assert (box.current / "bin/piper").exists()


@pytest.mark.parametrize(
    ("typed", "voices", "restart"),
    [("\n\n", LANGUAGES, True), ("danish\nNB\n\n", ("nb",), True), ("n\nn\n", (), False)],
)
def test_a_person_is_offered_the_voice_and_a_restart(pi, typed, voices, restart):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    assert pi.install(stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert pi.voices("install") == voices
    assert ("systemctl reboot" in pi.calls) == restart


def test_an_image_gets_the_same_box_with_the_amplifier_on_a_zero_and_nothing_is_started(pi):
    (pi.root / "run/systemd/system").rmdir()
    assert pi.install("--image"), pi.error
    assert (pi.current / "bin/piper").exists()
    assert "pidice.service" in pi.enabled()
    assert not re.search("systemctl (re)?start|modprobe|pidice voice", pi.calls)
    config = pi.config.read_text()
    assert "\n[pi02]\ndtoverlay=max98357a,no-sdmode\n[all]\n" in config

    (pi.root / "run/systemd/system").mkdir()
    assert pi.install()
    assert pi.config.read_text() == config


@pytest.mark.parametrize(
    ("options", "circumstances", "advice"),
    [
        ([], {"USER_ID": "1000"}, "sudo"),
        ([], {"FILE_SYSTEM": "overlay"}, "raspi-config"),
        ([], {"ARCHITECTURE": "armhf"}, "64-bit"),
        (["--amplifer"], {}, "--help"),
        (["--natural"], {}, " ".join(LANGUAGES)),
        (["--natural", "en da"], {}, " ".join(LANGUAGES)),
    ],
)
def test_a_wrong_start_is_explained_and_installs_nothing(pi, options, circumstances, advice):
    assert not pi.install(*options, **circumstances)
    assert advice in pi.error
    assert "apt-get" not in pi.calls
    assert pi.config.read_text() == CONFIG


def test_a_computer_that_is_no_pi_is_left_alone(pi):
    pi.config.unlink()
    assert not pi.install()
    assert "make play" in pi.error
