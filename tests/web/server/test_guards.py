"""What the pages refuse, over real HTTP."""

import base64
import http.client
import json
import re
import socket
from contextlib import closing

import pytest

from pidice.storage.home import Home
from pidice.web.server.http_server import LARGEST_BODY
from tests.web.serving import served


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    with served(Home(tmp_path_factory.mktemp("guards") / "home"), 'language = "en"') as box:
        yield box


def connect(box):
    return socket.create_connection(("127.0.0.1", int(box.host.rpartition(":")[2])), timeout=20)


def head(box, path):
    headers = {"Host": box.host, "Origin": f"http://{box.host}", "Cookie": box.cookie}
    return f"POST {path} HTTP/1.1\r\n" + "".join(f"{k}: {v}\r\n" for k, v in headers.items())


def owners_files(box):
    skipped = (box.home.clips, box.home.voices)
    files = (path for path in box.home.folder.parent.rglob("*") if path.is_file())
    return {p: p.read_bytes() for p in files if not any(map(p.is_relative_to, skipped))}


@pytest.mark.parametrize(
    "host", ["other.example", "127.0.0.1.other.example", "localhost@other.example", "127.0.0.1:x"]
)
def test_a_foreign_host_header_is_refused(box, host):
    assert box.get("/", Host=host).status == 403
    assert box.send("POST", "/table/news", "{}", Host=host, Origin=f"http://{host}").status == 403


def test_localhost_works_on_any_port_as_through_a_tunnel(box):
    assert box.get("/", Host="localhost:9000").status == 200


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1:1"])
def test_only_the_pages_own_origin_can_change_anything(box, origin):
    before, body = owners_files(box), json.dumps({"changes": {"language": "da"}})
    assert box.send("POST", "/settings/save", body, Origin=origin).status == 403
    assert owners_files(box) == before


def test_another_site_cannot_read_a_page(box):
    assert box.get("/settings", Origin="http://other.example").status == 403


@pytest.mark.parametrize("path", ["/", "/editor", "/static/table.js", "/nothing", "/table/press"])
def test_every_answer_carries_a_strict_policy(box, path):
    headers = box.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_body_over_the_limit_is_refused_unread(box):
    with closing(http.client.HTTPConnection(box.host, timeout=20)) as connection:
        connection.request("POST", "/editor/open", headers={"Content-Length": LARGEST_BODY + 1})
        assert connection.getresponse().status == 413


def test_a_board_file_over_its_own_limit_is_refused(box):
    reply = box.post(
        "/editor/open",
        files=[{"name": "a.toml", "content": base64.b64encode(b"#" * 300_000).decode()}],
    )
    assert "256 KiB" in reply.complaint["text"]


@pytest.mark.parametrize(
    "body",
    ["{", "[]", "[" * 100_000, '{"tab": "\\ud800"}', '{"seen": NaN}', b"\xff", "{}", ""],
    ids=lambda body: repr(body[:12]),
)
@pytest.mark.parametrize("path", ["/table/press", "/settings/save", "/editor/save"])
def test_a_malformed_request_gets_a_reason(box, path, body):
    reply = box.send("POST", path, body)
    assert reply.status == 400
    assert "request" in reply.complaint["detail"]


@pytest.mark.parametrize("name", ["../site.py", "..%2Fsite.py", "%2E%2E", "%00"])
def test_no_static_name_leads_out_of_the_folder(box, name):
    assert box.get(f"/static/{name}").status == 404


def test_a_path_is_never_taken_for_a_board(box, tmp_path):
    (outside := tmp_path / "outside.toml").write_text('name = "Outside"')
    draft, before = box.ask("/editor/open", board="blank-100"), owners_files(box)
    for board in (str(outside), "../outside", "~/outside.toml", "blank-100.toml", ["blank-100"]):
        assert box.post("/editor/open", board=board).status == 404
        assert box.post("/editor/delete", board=board, delete=True).status == 404
        assert box.post("/editor/save", **draft | {"board": board}).status == 404
        assert box.post("/settings/save", changes={"board": board}).status == 404
    assert box.get("/boards/..%2Foutside/picture").status == 404
    assert owners_files(box) == before
    assert outside.read_text() == 'name = "Outside"'


@pytest.mark.parametrize("name", ["../../settings", "/tmp/x", "..", "a\\b.toml", "Æøå %s {0} İ"])
def test_a_boards_name_cannot_choose_its_path(box, name):
    draft, before = box.ask("/editor/open", text=""), owners_files(box)
    draft["form"]["name"] = name
    id = box.ask("/editor/save", **draft)["board"]
    assert set(owners_files(box)) - set(before) == {box.home.boards / f"{id}.toml"}
    assert box.ask("/editor/open", board=id)["form"]["name"] == name


@pytest.mark.parametrize(
    "changes",
    [
        {"pins": {"button": 5}},
        {"Pins": {"button": 5}},
        {"display": {"port": 3}},
        {"sound": {"device": "x"}},
        {"voice": {"pins": {"button": 5}}},
        {"timings": {"Cool Down": 9999}},
        {"timings": {"contact_bounce": 50}},
        {"voice": 3},
    ],
    ids=str,
)
def test_nothing_that_could_disable_the_box_can_be_changed(box, changes):
    before = owners_files(box)
    assert box.post("/settings/save", changes=changes).status == 400
    assert owners_files(box) == before


@pytest.mark.parametrize(
    ("header", "sent", "leaves"),
    [
        ("Content-Length: 9", "", True),
        ("Content-Length: 9", "{", False),
        ("Content-Length: -1", "{}", False),
        ("Transfer-Encoding: chunked", "2\r\n{}\r\n0\r\n\r\n", False),
    ],
)
def test_a_body_that_is_cut_short_or_has_no_length_is_refused_quietly(
    serve, monkeypatch, capfd, caplog, header, sent, leaves
):
    monkeypatch.setattr("pidice.web.server.http_server.IDLE", 1)
    box = serve()
    with connect(box) as connection:
        connection.sendall(f"{head(box, '/editor/boards')}{header}\r\n\r\n{sent}".encode())
        if leaves:
            connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) in (b"HTTP/1.1 400", b"")  # or the box hangs up
    assert capfd.readouterr().err == caplog.text == ""


def test_stalled_browsers_do_not_hold_up_a_roll(serve):
    box = serve()
    stalled = []
    for number in range(40):
        stalled.append(connection := connect(box))
        body = json.dumps({"tab": str(number), "seen": box.news()["version"]})
        whole = f"{head(box, '/table/news')}Content-Length: {len(body)}\r\n\r\n{body}".encode()
        connection.sendall(whole if number % 2 else whole[:-5])  # and none ever reads
    box.roll()
    assert len(box.session.steps) == 1
    for connection in stalled:
        connection.close()
