"""Many rolls through the box's own wiring, with faults. `make soak` runs 10,000."""

import errno
import gc
import logging
import os
import random
import signal
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from pidice.app.inbox import FilesChanged
from pidice.devices.sound.clips import CACHE_LIMIT
from pidice.saves.game_file import ARCHIVED_GAMES, read_game
from pidice.storage.home import Home
from tests.support.evening import ANNA_AND_BEN
from tests.support.waiting import until
from tests.support.wired_box import QUICK, WiredBox


@dataclass(frozen=True)
class Usage:
    threads: int
    files: int
    blocks: int  # of Python's allocator
    resident_mb: float


def usage(box):
    """Taken at the start of a fresh game, so that no game's own steps count."""
    new_game(box)
    until(lambda: box.cards.playing_on and box.bus.handles == 1)
    box.wait_for_quiet()
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    files = min(open_files() for _ in range(20))  # a worker may have one open just now
    return Usage(threading.active_count(), files, sys.getallocatedblocks(), pages * 4096 / 1e6)


def open_files():
    time.sleep(0.01)
    return len(list(Path("/proc/self/fd").iterdir()))


def new_game(box):
    before = box.session
    box.inbox.post(FilesChanged(new_game=True))
    until(lambda: box.session is not before and not box.session.steps)


def roll(box):
    if box.session.is_over:
        new_game(box)
    box.roll()
    for pin in box.pins.pins.values():
        pin.clear_states()  # a mock pin keeps every change


def break_something(box, fault, monkeypatch):
    def disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as broken:
        if fault == "disk":
            broken.setattr(os, "fsync", disk_full)
        elif fault == "speech" and (pid := box.speaker.clips.espeak.worker.pid):
            os.kill(pid, signal.SIGKILL)
        part = {"display": box.bus, "sound": box.cards}.get(fault)
        if part:
            part.unplug()
        for _ in range(3):
            roll(box)
        if part:
            part.plug()
    roll(box)


def soak(home, monkeypatch, rolls, between_faults):
    """Returns the usage after a tenth of the rolls and after all, and the number of faults."""
    monkeypatch.setattr("pidice.dialogue.machine.seconds_to_say", lambda script: 0.01)
    home.settings.write_text(ANNA_AND_BEN.format(board="snakes-and-ladders") + QUICK)
    box = WiredBox(home, monkeypatch, record=False).switch_on()
    kinds, usages, faults = ["disk", "speech", "display", "sound"], [], 0
    random.Random(1).shuffle(kinds)
    try:
        for part in (rolls // 10, rolls - rolls // 10):
            for _ in range(max(part // between_faults, len(kinds))):
                break_something(box, kinds[faults % len(kinds)], monkeypatch)
                faults += 1
                for _ in range(between_faults - 4):
                    roll(box)
            box.speaker.clips.espeak.warm_up()
            until(lambda: read_game(home.game).session == box.session)
            usages.append(usage(box))
    finally:
        box.close()
    return *usages, faults


def check(home, early, late):
    clips = sum(path.stat().st_size for path in home.clips.rglob("*") if path.is_file())
    archived = len(list(home.archive.iterdir()))
    assert (late.threads, late.files) == (early.threads, early.files)
    assert late.blocks <= early.blocks * 1.02
    assert clips <= CACHE_LIMIT
    assert archived <= ARCHIVED_GAMES
    return f"clips {clips / 2**20:.0f} MiB, {archived} archived games"


if __name__ == "__main__":
    logging.getLogger("pidice").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        early, late, faults = soak(Home(Path(folder)), patch, 10_000, 50)
        print(f"after 1,000 rolls: {early}\nafter 10,000 rolls and {faults} faults: {late}")
        print(check(Home(Path(folder)), early, late))
