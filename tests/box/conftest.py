import pytest

from pidice.devices.sound import rehearsal
from tests.support.evening import ANNA_AND_BEN
from tests.support.wired_box import QUICK, WiredBox


@pytest.fixture
def wire(home, monkeypatch):
    """A box that is wired up but not yet switched on."""
    monkeypatch.setattr(rehearsal, "BUILT_IN_AHEAD", 5)  # few tests would hear the rest
    boxes = []

    def wire(board="snakes-and-ladders", more="", **how):
        home.settings.write_text(ANNA_AND_BEN.format(board=board) + more + QUICK)
        boxes.append(WiredBox(home, monkeypatch, **how))
        return boxes[-1]

    yield wire
    for box in boxes:
        box.close()
