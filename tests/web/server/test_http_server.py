"""The server's limits, and how it closes."""

import gc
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


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_browser_that_leaves_before_its_answer_prints_nothing():
    given_up = threading.Event()

    def endless(request, start):
        start("200 OK", [])
        try:
            while True:
                yield b"x" * 1024
        finally:
            given_up.set()

    with closing(HttpServer(endless, LOOPBACK, 0)) as server:
        with socket.create_connection((LOOPBACK, server.port), timeout=20) as browser:
            browser.sendall(b"GET / HTTP/1.1\r\nHost: box\r\n\r\n")
            assert browser.recv(4) == b"HTTP"
        until(given_up.is_set)
    gc.collect()  # from Python 3.13, an error in closing a forgotten file is printed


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
