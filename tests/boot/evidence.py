"""What a silent box leaves behind: the page on the boot drive, the journal and the blink code."""

import itertools

from pidice import __version__
from pidice.upkeep.words import words
from tests.boot import disks
from tests.boot.box import LIGHT

PAGE = "/boot/firmware/pidice-check.txt"
SCRIPTS_FOLDER = "/run/pidice-check-page"
OVERRIDE = "/run/systemd/system/pidice.service.d/broken.conf"


def wait_for_page(box, wanted):
    def read():
        text = box.run(f"sleep 2; cat {PAGE}", succeeds=None)
        return wanted in text and text

    text = box.wait_for(f"{wanted!r} on the boot drive", read)
    _wait_for_script(box)
    return text


def _wait_for_script(box):
    is_done = (
        f"sleep 2; test -e {SCRIPTS_FOLDER}/box-has-checked &&"
        " systemctl show --value --property ActiveState pidice-check-page.service"
    )
    box.wait_for("root's script", lambda: box.run(is_done, succeeds=None).strip() == "inactive")


def boot_id(box):
    """Names this start in the journal. A Pi has no clock, so "the last start" can be another."""
    return box.run("cat /proc/sys/kernel/random/boot_id").strip().replace("-", "")


def count_blinks(box, seconds):
    """How often the light comes on in about this long."""
    seen = []
    for _ in range(seconds * 10):
        box.ask("sleep", 0.1)
        seen.append(box.read(LIGHT))
    return list(itertools.pairwise(seen)).count((b"0\n", b"1\n"))


def no_speaker(pi):
    pi.run("sync")
    pi.pull_plug()
    pi.has_speaker = False
    pi.switch_on()
    wait_for_page(pi, "The sound: FAULT")
    silent_start = boot_id(pi)
    pi.ask("sleep", 10)  # the journal is synced five seconds after a message
    pi.pull_plug()
    page = disks.read_from_boot_partition(pi.folder, "pidice-check.txt")
    (pi.folder / "pidice-check.txt").write_text(page)
    wanted = (__version__, "Raspberry Pi 3", words("en").text("sound.none"))
    assert all(part in page for part in wanted), page
    assert "Anna" not in page
    yield "Started with no speaker, it left a page that names the speaker and no player."

    pi.switch_on()
    assert "No sound card was found" in pi.run(f"journalctl --boot {silent_start} --unit pidice")
    yield f"The cause was in the journal after a power cut. {pi.run('journalctl --disk-usage')}"
    _wait_for_script(pi)
    pi.run(f"test ! -e {SCRIPTS_FOLDER}/writes")
    assert pi.run(f"cat {PAGE}") == page
    yield "The next start had the same result, and wrote nothing to the boot drive."


def cannot_start(box):
    wait_for_page(box, "The screen: OK")
    box.run(f"""set -e; systemctl stop pidice; rm -r {SCRIPTS_FOLDER}
        mkdir -p $(dirname {OVERRIDE})
        printf '[Service]\\nExecStart=\\nExecStart=/bin/false\\n' >{OVERRIDE}
        systemctl daemon-reload; systemctl start --no-block pidice; sleep 15""")
    assert "The program could not start" in box.run(f"cat {PAGE}")
    assert box.run(f"wc -l <{SCRIPTS_FOLDER}/writes").strip() == "1"
    box.run(f"rm {OVERRIDE} && systemctl daemon-reload && systemctl restart pidice")
    wait_for_page(box, "The screen: OK")
    yield "A program that kept failing was reported once on the boot drive, until it was mended."
