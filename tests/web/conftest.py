from contextlib import ExitStack

import pytest

from pidice.web.board_worker import BoardWorker
from tests.support.microphone import in_a_room, pause, said, wav
from tests.web.browsing import Page, chromium
from tests.web.serving import served

NOT_NICE = ("pidice.web.board_worker.NICENESS", 0)  # or a busy machine would starve the worker


@pytest.fixture(autouse=True, scope="module")
def _on_loopback_and_quick():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pidice.web.server.network.home_address", lambda: "127.0.0.1")
        patch.setattr("pidice.web.server.http_server.USUAL_PORT", 0)
        patch.setattr("pidice.devices.sound.rehearsal.BUILT_IN_AHEAD", 0)
        patch.setattr(*NOT_NICE)
        yield


@pytest.fixture(scope="session")
def shared_board_worker():
    """One child process for all tests, since it is slow to start and remembers its pictures."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*NOT_NICE)
        worker = BoardWorker()
    stop, worker.close = worker.close, lambda: None
    yield worker
    stop()


@pytest.fixture
def serve(home, shared_board_worker, monkeypatch):
    monkeypatch.setattr("pidice.web.box_files.BoardWorker", lambda: shared_board_worker)
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(served(home, *args, **options))


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    microphone = tmp_path_factory.mktemp("microphone") / "six.wav"
    microphone.write_bytes(wav(in_a_room(pause(0.3), said("6"), pause(0.5), hiss=0.001)))
    with chromium(microphone) as driver:
        yield driver


@pytest.fixture
def page(driver, serve):
    page = Page(driver)
    yield page
    page.run("try { localStorage.clear() } catch {}")
    driver.delete_all_cookies()
    driver.get("about:blank")
    assert page.errors() == []
