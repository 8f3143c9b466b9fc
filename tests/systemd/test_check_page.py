"""Root's script for the boot drive, in a folder that stands for a Pi."""

import os
import subprocess

import pytest

from tests.support.paths import PROJECT

TRACEBACK = """Traceback (most recent call last):
  File "/opt/pidice/release-x/lib/python3.13/site-packages/pidice/players.py", line 12, in seat
    seat(player)
KeyError: 'Anna'
"""


class Pi:
    def __init__(self, root):
        self.root = root
        self.offered = root / "run/pidice/check-page"
        self.drive = root / "boot/firmware"
        self.page = self.drive / "pidice-check.txt"
        installed = "opt/pidice/current/lib/python3.13/site-packages/pidice-7.8.9.dist-info"
        for folder in ("run/pidice", "boot/firmware", "bin", "proc/device-tree", installed):
            (root / folder).mkdir(parents=True)
        (root / "proc/device-tree/model").write_text("Raspberry Pi 4 Model B\0")
        for name, text in {"journalctl": f"cat <<'END'\n{TRACEBACK}END", "sync": ""}.items():
            (root / "bin" / name).write_text(f"#!/bin/sh\n{text}\n")
            (root / "bin" / name).chmod(0o755)

    def run(self, verb, **environment):
        environment |= {"PIDICE_ROOT": self.root, "PATH": f"{self.root}/bin:{os.defpath}"}
        command = ["bash", PROJECT / "systemd/pidice-check-page.sh", verb]
        return subprocess.run(command, env=environment, timeout=30).returncode == 0

    def offer(self, text):
        self.offered.write_text(text)
        assert self.run("copy")
        assert not self.offered.exists()  # or the path unit would start the script for ever

    def box_fails(self):
        assert self.run("stopped", SERVICE_RESULT="exit-code", EXIT_STATUS="1")

    def last_change_to_drive(self):
        return [path.stat().st_mtime_ns for path in (self.drive, *self.drive.iterdir())]


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_the_drive_is_written_at_first_and_then_only_when_the_result_changes(pi):
    pi.offer("20 seconds\nfirst result\n")
    before = pi.last_change_to_drive()
    pi.offer("21 seconds\nfirst result\n")
    assert pi.last_change_to_drive() == before
    assert pi.page.read_text() == "20 seconds\nfirst result\n"
    pi.offer("22 seconds\nsecond result\n")
    assert pi.page.read_text() == "22 seconds\nsecond result\n"
    assert list(pi.drive.iterdir()) == [pi.page]


def test_a_page_that_the_owner_has_deleted_comes_back(pi):
    pi.offer("result\n")
    pi.page.unlink()
    pi.offer("result\n")
    assert pi.page.read_text() == "result\n"


def test_a_loose_wire_causes_at_most_five_writes(pi):
    for number in range(1, 8):
        pi.offer(f"result {number}\n")
    assert pi.page.read_text() == "result 5\n"


def test_a_link_is_not_followed(pi):
    (pi.root / "private").write_text("only for root\n")
    pi.offered.symlink_to(pi.root / "private")
    assert not pi.run("copy")
    assert not list(pi.drive.iterdir())


def test_a_box_that_cannot_start_leaves_one_page_with_the_error_but_not_its_message(pi):
    pi.box_fails()
    text = pi.page.read_text("utf-8-sig")
    assert text.startswith("The program could not start.")
    assert 'pidice/players.py", line 12\nKeyError\n' in text
    assert text.endswith("pidice 7.8.9, Raspberry Pi 4 Model B: exit-code 1\n")
    assert "Anna" not in text
    before = pi.last_change_to_drive()
    pi.box_fails()
    assert pi.last_change_to_drive() == before


def test_an_orderly_stop_or_a_later_crash_writes_nothing(pi):
    assert pi.run("stopped", SERVICE_RESULT="success")
    assert not pi.page.exists()
    pi.offer("result\n")
    pi.box_fails()
    assert pi.page.read_text() == "result\n"
