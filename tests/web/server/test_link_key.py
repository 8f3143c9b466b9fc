"""`pidice web` serves only a browser that has opened the link with its key."""

from contextlib import ExitStack, contextmanager

import pytest

from pidice.app.inbox import Inbox
from pidice.cli.web import wire_browser
from pidice.web.server.link_key import FILE_NAME, LinkKey
from pidice.web.words import words
from tests.web.serving import KEY, Client

NO_KEY = words("en").text("admission.no_key")


@contextmanager
def link_to(home):
    with ExitStack() as stack:
        yield wire_browser(home, Inbox(), stack, 0)[1]


def test_without_the_key_no_page_or_file_is_served_and_nothing_changes(serve):
    box = serve('players = ["Anna"]')
    settings, stranger = box.home.settings.read_text(), Client(box.url)
    files = ("/static/table.js", "/boards/goose/picture")
    for stranger.cookie in ("", f"{KEY.cookie}=", f"{KEY.cookie}={'0' * 32}", f"{KEY.cookie}=é"):
        for path in ("/", "/?key=", "/?key=%C3%A6", "/voice", "/nothing", *files):
            reply = stranger.get(path)
            assert (reply.status, reply.body.decode()) == (401, NO_KEY)
        for path in ("/table/news", "/voice/export", "/help/backup", "/settings/save"):
            reply = stranger.post(path, changes={"language": "da"})
            assert (reply.status, reply.complaint["text"]) == (401, NO_KEY)
    assert box.home.settings.read_text() == settings
    assert b"Anna" in box.get("/settings").body


def test_a_browser_that_opened_the_link_once_is_served_after_a_restart(page, home):
    with link_to(home) as link:
        page.open(Client(link).url).see("body", NO_KEY)
        page.open(link).find("#big")
        assert "key" not in page.driver.current_url
    cookie = page.driver.get_cookie(LinkKey.stored_in(home.folder).cookie)
    assert cookie["httpOnly"]
    assert "expiry" in cookie  # so it also outlives the browser
    with link_to(home) as link:
        page.open(Client(link).url).find("#captions p")


@pytest.mark.parametrize("damaged", [b"", b"abc", b"\xff" * 32])
def test_a_damaged_key_is_replaced_by_one_that_only_the_owner_can_read(tmp_path, damaged):
    (tmp_path / FILE_NAME).write_bytes(damaged)
    key = LinkKey.stored_in(tmp_path)
    assert len(key.secret) == 32
    assert LinkKey.stored_in(tmp_path) == key
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_a_key_that_cannot_be_saved_still_works_until_the_box_stops(tmp_path, caplog):
    key = LinkKey.stored_in(tmp_path / "missing")
    assert key.admits(key.secret)
    assert "Cannot save" in caplog.text
