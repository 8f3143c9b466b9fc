from contextlib import ExitStack, closing

import pytest

from pidice.upkeep.checks import service
from pidice.web.box_files import BoxFiles
from pidice.web.server.admission import Admission
from pidice.web.server.http_server import LOOPBACK, HttpServer
from pidice.web.server.site import site
from tests.support.evening import ANNA_AND_BEN
from tests.support.waiting import until
from tests.support.wired_box import QUICK, WiredBox
from tests.web.serving import Client

RUNNING = {"LoadState": "loaded", "ActiveState": "active", "UnitFileState": "enabled"}


@pytest.fixture
def pi(home, monkeypatch):
    """A box on its pins, not yet switched on. `open()` does that, and opens it to a phone."""
    home.settings.write_text(ANNA_AND_BEN.format(board="snakes-and-ladders") + QUICK)
    monkeypatch.setattr(service, "show", lambda _: RUNNING)
    monkeypatch.setattr(service, "MOUNTS", home.settings)  # any file that tells of no overlay
    with ExitStack() as stack:
        box = stack.enter_context(closing(WiredBox(home, monkeypatch)))

        def open_to_a_phone():
            box.switch_on()
            until(lambda: box.session and not box.app.state.speech.beats, 60)
            files = stack.enter_context(closing(BoxFiles(home, box.inbox.post)))
            admission = Admission(changed=lambda: None)
            server = HttpServer(site(files, [LOOPBACK], None, admission), LOOPBACK, 0)
            stack.callback(server.close)
            phone = Client(f"http://{LOOPBACK}:{server.port}/")
            phone.ask("/admission/enter", code=admission.open(600))
            return phone

        box.open = open_to_a_phone
        yield box
