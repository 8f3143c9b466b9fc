"""The server's limits, and how it closes."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pidice.errors import PidiceError
from pidice.web.server.http_server import LARGEST_BODY, LARGEST_HEAD, LOOPBACK, HttpServer
from tests.support.waiting import until
from tests.web.serving import Client


@pytest.fixture
def bodies():
    return []


@pytest.fixture
def server(bodies, capfd, monkeypatch):
    def echo(request, start):
        bodies.append(request["wsgi.input"].read())
        start("200 OK", [])
        return [bodies[-1]]

    monkeypatch.setenv("LISTEN_PID", "1")  # some desktops leave it set in their terminals
    with closing(HttpServer(echo, LOOPBACK, 0)) as server:
        yield server
    assert capfd.readouterr() == ("", "")


def client(server):
    return Client(f"http://{LOOPBACK}:{server.port}/")


def test_the_largest_body_arrives_whole(server):
    assert client(server).send("POST", "/", b"x" * LARGEST_BODY).body == b"x" * LARGEST_BODY


@pytest.mark.parametrize(
    "header", [{"Content-Length": str(LARGEST_BODY + 1)}, {"Cookie": "x" * LARGEST_HEAD}]
)
def test_a_request_beyond_the_limits_never_reaches_the_site(server, bodies, header):
    assert client(server).send("POST", "/", **header).status == 413
    assert bodies == []


def test_closing_lets_an_answer_out_and_leaves_no_thread():
    asked, closing_began = threading.Event(), threading.Event()
    threads = set(threading.enumerate())

    def slow(request, start):
        asked.set()
        closing_began.wait()
        time.sleep(0.3)  # longer than the server waits before it hangs up on idle browsers
        start("200 OK", [])
        return [b"Goodbye"]

    server = HttpServer(slow, LOOPBACK, 0)
    idle = socket.create_connection((LOOPBACK, server.port), timeout=20)
    with idle, ThreadPoolExecutor() as pool:
        reply = pool.submit(client(server).get, "/")
        until(asked.is_set)
        closing_began.set()
        server.close()
        assert reply.result().body == b"Goodbye"
        assert idle.recv(1) == b""
    until(lambda: set(threading.enumerate()) <= threads)


def test_a_port_that_is_in_use_leaves_no_thread(server):
    threads = set(threading.enumerate())
    with pytest.raises(PidiceError, match="is in use"):
        HttpServer(print, LOOPBACK, server.port)
    assert set(threading.enumerate()) <= threads
