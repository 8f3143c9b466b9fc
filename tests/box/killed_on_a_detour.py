"""Runs `pidice run`, rolls the dice given as arguments, and dies without warning."""

import os
import signal
import sys
import threading
from types import SimpleNamespace

import pytest

from pidice.app import loop
from pidice.cli import main
from pidice.saves.game_file import read_game
from pidice.storage.home import Home
from tests.support.waiting import until
from tests.support.wired_box import WiredBox


def press_then_die(box, rolls):
    def saved():
        session = read_game(box.home.game).session
        return len(session.steps) if session else 0

    try:
        while saved() < rolls:
            until(lambda: box.lit, 60)
            box.press()
            until(lambda: not box.lit, 60)
    finally:
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    faces = iter(int(face) - 1 for face in sys.argv[1:])
    loop.secrets = SimpleNamespace(randbelow=lambda sides: next(faces))
    wired = WiredBox(Home.find(), pytest.MonkeyPatch(), record=False)
    threading.Thread(target=press_then_die, args=(wired, len(sys.argv) - 1)).start()
    main(["run"])
