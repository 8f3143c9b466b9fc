"""A box's life, in order. Each step begins where the last ended, and yields what it saw."""

import json
import shlex

from tests.boot.box import (
    BOARD,
    BUTTON,
    DOWN,
    FACES,
    HOME,
    SETTINGS_FILE,
    UP,
    script_after,
)
from tests.boot.ears import ALIKE
from tests.boot.evidence import cannot_start, count_blinks
from tests.boot.hotspot import own_wifi, own_wifi_cut_short
from tests.boot.menu import SWITCH_OFF, choose
from tests.boot.number_pad import number_pad

INSTALL = "sudo pidice/systemd/install.sh --unattended"
PLUGGED = "/sys/module/fake_oled/parameters/plugged"
SOUND_CARD, SOUND_DRIVER = "0000:00:08.0", "/sys/bus/pci/drivers/snd_hda_intel"


def install(box):
    said = box.type(f"rm -rf pidice && cp -r /rig/pidice . && {INSTALL}")
    assert box.service("ActiveState") == "active"
    assert "To get the natural one later" in said
    yield "The installer ran on a fresh card where Piper cannot be had, and the service is ready."


def set_up(box):
    assert box.run(f"ps -o user= {box.service('MainPID')}").strip() == "pidice"
    assert "/dev/i2c-1" in box.run("journalctl --unit pidice")
    yield "It runs as pidice, and has noted that there is no I2C bus until the restart."
    yield box.run("systemd-analyze security --threshold=40 pidice | tail -n 1").strip()

    box.type(f"printf %s {shlex.quote(BOARD)} >ours.toml && pidice board check ./ours.toml")
    box.type(f"mkdir -p {HOME}/boards && cp ours.toml {HOME}/boards")
    box.type(f"printf %s {shlex.quote(SETTINGS_FILE)} >{HOME}/settings.toml")
    yield "The owner added a board and settings, with no sudo."
    box.restart()


def first_roll(box):
    box.wait_for_light()
    box.wait_for_quiet()
    assert not box.run("loginctl list-sessions --no-legend").strip()
    earlier, start = box.saved_rolls(), box.recording.stat().st_size
    box.press()
    roll = box.wait_for_roll(earlier)
    yield f"With nobody logged in, a press showed a {roll}, right to the pixel."

    box.wait_for_light()
    box.wait_for_quiet()
    heard = box.hear(start)
    scores = {face: box.likeness(heard, script_after([*earlier, face])) for face in FACES}
    right, rival = scores.pop(roll), max(scores.values())
    yield f"Its speech is {right:.2f} like that roll's, and at most {rival:.2f} like another's."
    assert right > max(ALIKE, rival)
    assert box.saved_rolls() == [*earlier, roll]
    assert not box.run("journalctl --boot --quiet --identifier pidice")
    yield "The box wrote nothing to the journal."


def power_cuts(box):
    def next_press(*steps):
        box.wait_for_light()
        box.ask("write", BUTTON, *steps)

    # What happens between seeing a roll and the cut, and how many untold rolls that may add.
    moments = {
        "as the roll appeared": (lambda: None, 0),
        "in mid-sentence": (lambda: box.ask("sleep", 1), 0),
        "as the telling ended": (box.wait_for_light, 0),
        "during the next rattle": (lambda: next_press(DOWN, 0.3), 0),
        "just after the next release": (lambda: next_press(DOWN, 0.2, UP, 0.02), 1),
    }
    box.wait_for_light()
    told = box.saved_rolls()
    for moment, (wait, untold) in moments.items():
        box.press()
        told.append(box.wait_for_roll(told))
        wait()
        box.pull_plug()
        box.switch_on()
        box.wait_for_light()
        saved = box.saved_rolls()
        assert saved[: len(told)] == told, f"told {told}, saved {saved}"
        assert len(saved) <= len(told) + untold, f"told {told}, saved {saved}"
        yield f"Cut {moment}: told {told}, resumed with {saved}."
        told = saved
    _plays_on(box)


def _plays_on(box):
    box.wait_for_light()
    rolls = box.saved_rolls()
    box.press()
    return [*rolls, box.wait_for_roll(rolls)]


def watchdog(box):
    box.wait_for_light()
    frozen, began = box.service("MainPID"), box.ask("clock")
    box.run(f"kill -STOP {frozen}")

    def replaced():
        box.ask("sleep", 2)
        return box.service("MainPID") not in (frozen, "0") and box.service("SubState") == "running"

    box.wait_for("the watchdog", replaced)
    seconds = box.ask("clock") - began
    assert "Watchdog timeout" in box.run("journalctl --boot --unit pidice")
    _plays_on(box)
    yield f"A frozen process was replaced in {seconds:.0f} s, and the game went on."


def loose_parts(box):
    box.ask("write", PLUGGED, "0")
    box.forget_picture()
    box.wait_for_light()
    rolls = box.saved_rolls()
    box.run(f"echo {SOUND_CARD} >{SOUND_DRIVER}/unbind")
    box.ask("sleep", 30)  # the light no longer shows when the two notices are over
    assert count_blinks(box, seconds=8) >= 3
    box.press()
    box.ask("sleep", 1)
    assert len(box.saved_rolls()) == len(rolls) + 1
    yield "With the screen and the sound card gone, the light blinked and a press still rolled."

    box.ask("write", PLUGGED, "1")
    box.run(f"echo {SOUND_CARD} >{SOUND_DRIVER}/bind")
    box.ask("sleep", 10)
    box.wait_for_light()
    box.wait_for_quiet()
    start = box.recording.stat().st_size
    rolls = _plays_on(box)
    box.wait_for_light()
    box.wait_for_quiet()
    likeness = box.likeness(box.hear(start), script_after(rolls))
    yield f"When they came back, the next roll was shown, and its speech was {likeness:.2f} alike."
    assert likeness > ALIKE


def owner(box):
    box.wait_for_light()
    assert "Anna" in box.type("pidice status")
    assert not box.type(f"find {HOME} ! -readable -o ! -writable")
    box.type("umask 077 && pidice board new second && pidice board print ./ours.toml && ls *.pdf")
    box.run(f"runuser -u pidice -- test -w {HOME}/boards -a -w {HOME}/boards/second.toml")
    yield "The owner and the service can each change the other's files."

    assert json.loads(box.type("pidice doctor --json"))["ok"]
    box.run("systemctl stop pidice")
    checks = json.loads(box.type("pidice doctor --json", succeeds=False))["checks"]
    box.run("systemctl start pidice")
    assert [check["part"] for check in checks if check["outcome"] == "fault"] == ["Service"]
    yield "The doctor found no fault in the running box, and only the service in the stopped one."


def switch_off(box):
    choose(box, SWITCH_OFF)
    box.wait_for_shutdown("Power down")
    yield "Switch off, chosen with the big button alone, powered the machine down."
    box.switch_on()


def reinstall(box):
    state = (
        f"readlink /opt/pidice/current; ls /opt/pidice; cat /boot/firmware/config.txt {HOME}/game*"
    )
    box.wait_for_light()
    before = box.run(state)
    box.type(INSTALL)
    assert box.run(state) == before
    yield "A second run of the installer changed nothing."

    box.type("echo 'raise SystemExit(1)' >pidice/pidice/cli/run.py")
    assert "the old one is back" in box.type(INSTALL, succeeds=False)
    assert box.run(state) == before
    _plays_on(box)
    yield "An upgrade to a version that cannot start was turned back, and the game went on."


def uninstall(box):
    files = f"cat {HOME}/game.jsonl {HOME}/settings.toml {HOME}/boards/*"
    before = box.run(files)
    box.type(f"{INSTALL} --uninstall")
    box.run("pgrep --uid pidice", succeeds=False)
    assert not box.run(
        "find /opt /usr/local /etc/systemd /etc/modules-load.d -name 'pidice*' ! -name '*.d'"
    )
    assert box.run(files) == before
    yield "The program is gone. The game, the boards and the settings are kept."


STEPS = (
    install,
    set_up,
    first_roll,
    number_pad,
    power_cuts,
    watchdog,
    loose_parts,
    owner,
    own_wifi,
    own_wifi_cut_short,
    switch_off,
    cannot_start,
    reinstall,
    uninstall,
)
