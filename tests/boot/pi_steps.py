"""The card image's first evening on an emulated Pi, in the manner of `steps`."""

import re
import shlex
import time
from contextlib import closing

from pidice.devices.sound.clips import Clips
from pidice.devices.speech.pcm import to_wav
from pidice.narration.catalogue import catalogue
from pidice.storage.home import Home
from tests.boot import disks, ears
from tests.boot.box import BOARD, BYTES_A_SECOND, HOME, SETTINGS, SETTINGS_FILE
from tests.boot.ears import ALIKE
from tests.boot.evidence import boot_id, no_speaker, wait_for_page

OUR_MEMORY = 230  # MiB that Pi OS Lite is reckoned to leave free on a Zero 2 W
GROUP = "/sys/fs/cgroup/system.slice/pidice.service"
PIPER = "pgrep --uid pidice --full piper_child"


def base_alone(pi):
    # Without its two known waits, the base is harder to beat.
    pi.start_with_new_card(
        pi.image / "base.img", "cloud-init=disabled systemd.mask=userconfig.service"
    )
    while b" login: " not in pi.console.read_bytes():
        assert pi.qemu.poll() is None, "The guest has stopped. See console.log."
        time.sleep(0.05)  # asking the guest would slow it down
    seconds = pi.ask("clock")
    (pi.folder / "login-seconds").write_text(str(seconds))
    yield f"The base showed its login prompt {seconds:.1f} s after its kernel started."


def first_start(pi):
    (image,) = pi.image.glob("dist/*.img.xz")
    yield f"The image is {image.stat().st_size / 1e6:.0f} MB, at the quickest compression."
    pi.start_with_new_card(image)

    def has_spoken():
        pi.ask("sleep", 2)
        samples = pi.recording.read_bytes()[ears.WAV_HEADER :]
        return samples and not ears.is_silent(samples)

    pi.wait_for("a sound", has_spoken, seconds=300)
    pi.ask("sleep", 5)
    now, recording = pi.ask("clock"), pi.recording.read_bytes()
    heard = ears.loudness(recording)
    natural, built_in = _voices(pi.image / "work/home", catalogue("en").say("language.offer")[0])
    yield _natural("The first question", heard, natural, built_in)
    assert "USB" in pi.run("cat /proc/asound/cards")
    assert not pi.run("loginctl list-sessions --no-legend").strip()
    assert not pi.run("ip route")
    yield "It came from the USB speaker, with no network and nobody logged in."

    seconds = now - len(recording) / BYTES_A_SECOND + ears.start_of(heard, natural)
    ratio = seconds / float((pi.folder / "login-seconds").read_text())
    yield f"The first word came after {seconds:.1f} s: {ratio:.2f} times the base's time to login."


def _voices(home, sentence):
    """How the PC says it in the natural voice, and in the built-in one."""
    with closing(Clips(Home(home))) as clips:
        ways = clips.natural, clips.built_in
        return [ears.loudness(to_wav(way(sentence, SETTINGS.voice))) for way in ways]


def _natural(what, heard, natural, built_in):
    right, rival = ears.likeness(heard, natural), ears.likeness(heard, built_in)
    verdict = (
        f"{what} is {right:.2f} like the natural voice, and {rival:.2f} like the built-in one."
    )
    assert right > max(ALIKE, rival), verdict
    return verdict


def left_alone(pi):
    def lines():
        return pi.run("grep -A 60 pinctrl-bcm2835 /sys/kernel/debug/gpio")

    pi.wait_for("the button's pin", lambda: re.search(r"GPIO17 .*\|lg .* in .*IRQ", lines()))
    assert "3f200000.gpio" in lines()
    yield "The box holds its button's pin on the real pinctrl-bcm2835 driver."

    pi.wait_for("the start to end", lambda: "No jobs" in pi.run("sleep 2; systemctl list-jobs"))
    assert not pi.run(
        "journalctl --boot --quiet --identifier cloud-init; ls /run/cloud-init/*.json 2>&- || :"
    )
    assert ":22 " not in pi.run("ss --listening --tcp --numeric")
    assert not pi.run("grep -v '^[^:]*:[!*]' /etc/shadow", succeeds=False)
    assert pi.run("nmcli radio wifi").strip() == "disabled"
    pi.run("systemctl is-active first-boot-complete.target")  # only if the image had no id
    assert re.fullmatch(r"[0-9a-f]{32}\n", pi.run("cat /etc/machine-id"))
    yield "Nothing is waiting. It made its own machine id, and has no password, SSH or radio."

    page = wait_for_page(pi, "to the first word")
    assert "Boksens tjek" in page, page  # no language has been chosen yet
    seconds = re.search(r"first word: (\d+)", page)[1]
    yield f"Its page on the boot drive says that the first word came after {seconds} s."


def new_names(pi):
    def clips():
        return set(pi.run(f"ls {HOME}/voices/en/clips").split())

    before = clips()
    pi.run("systemctl stop pidice")
    pi.run(f"systemctl set-property pidice MemoryMax={OUR_MEMORY}M MemorySwapMax=0")
    files = f"""mkdir -p boards; rm -f answers.json
        printf %s {shlex.quote(BOARD)} >boards/ours.toml
        printf %s {shlex.quote(SETTINGS_FILE)} >settings.toml"""
    pi.run(f"cd {HOME} && runuser -u pidice -- sh -ec {shlex.quote(files)}")
    pi.run("systemctl start pidice")
    piper = pi.wait_for("Piper", lambda: pi.run(f"sleep 1; exec {PIPER}", succeeds=None), 300)
    pi.wait_for_light()
    pi.press()
    roll = pi.wait_for_roll([])
    assert pi.run(f"exec {PIPER}") == piper
    yield f"While Piper was at work on two new names, a press showed a {roll}, right to the pixel."

    sizes = []

    def is_done():
        usage = pi.run(
            f"sleep 1; sed 's|.*|/proc/&/smaps_rollup|' {GROUP}/cgroup.procs | xargs cat", None
        )
        sizes.append(sum(map(int, re.findall(r"(?m)^Pss: +(\d+)", usage))) / 1024)
        return not pi.run(f"exec {PIPER}", succeeds=None)

    pi.wait_for("Piper to finish", is_done, seconds=900)
    assert "oom_kill 0" in pi.run(f"cat {GROUP}/memory.events")
    assert pi.service("NRestarts") == "0"
    yield (
        f"It made {len(clips() - before)} parts under a cap of {OUR_MEMORY} MiB with no swap. "
        f"The box's processes were seen to hold at most {max(sizes):.0f} MiB."
    )
    report = pi.run("runuser -u pidice -- /usr/local/bin/pidice voice prepare")
    assert re.fullmatch(r"(\d+) of this game's \1 parts are ready.*\n", report), report
    yield "Nothing that the game can say is left to prepare."


def power_cut(pi):
    pi.run("systemctl restart pidice")  # the last step is long enough for it to fall asleep
    pi.wait_for_light()
    told, first_boot = pi.saved_rolls(), boot_id(pi)
    pi.press()
    told.append(pi.wait_for_roll(told))
    pi.pull_plug()
    _ask_for_a_login(pi)  # for the next step, which saves a slow start
    pi.switch_on()
    pi.wait_for_light()
    assert pi.saved_rolls() == told
    pi.press()
    pi.wait_for_roll(told)
    yield f"Cut as a roll appeared: told {told}, resumed with the same, and played on."
    assert "Started pidice" in pi.run(f"journalctl --boot {first_boot} --unit pidice")
    yield "The journal of the card's very first start survived the cut."


def _ask_for_a_login(pi):
    (pi.folder / "ssh").touch()
    (pi.folder / "userconf.txt").write_text("parent:$6$salt$hash\n")
    disks.put_on_boot_partition(pi.folder, pi.folder / "ssh", pi.folder / "userconf.txt")


def login_files(pi):
    pi.wait_for("SSH", lambda: ":22 " in pi.run("sleep 2; ss --listening --tcp --numeric"))
    pi.wait_for("the user", lambda: "parent:$6$salt$hash:" in pi.run("sleep 2; cat /etc/shadow"))
    assert "Anna" in pi.type("pidice status")
    yield "The files ssh and userconf.txt gave a login, which can read the game."


STEPS = (base_alone, first_start, left_alone, new_names, power_cut, login_files, no_speaker)
WITH_A_NEW_CARD = (base_alone, first_start)
