"""Serves the site on a port, with cheroot, until it is closed."""

import errno
import logging
import os
import socket
import threading
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot import wsgi
from cheroot.server import HTTPConnection

from pidice.errors import PidiceError
from pidice.storage.toml.text_files import LARGEST_FILE

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8080
LARGEST_HEAD = 32 * 1024
LARGEST_BODY = 4 * LARGEST_FILE  # room for a board file after JSON has escaped it
THREADS = 32  # a browser that stalls halfway through a request holds one of them
IDLE = 30  # seconds that a connection may be silent


class HttpServer:
    def __init__(self, site: WSGIApplication, address: str, port: int | None = None) -> None:
        """If no port is given, it takes the usual one, or any free one if that is in use."""
        os.environ.pop("LISTEN_PID", None)  # or cheroot would take file 3 for its socket
        self._server = server = _Cheroot(
            (address, USUAL_PORT if port is None else port),
            site,
            numthreads=THREADS,
            request_queue_size=THREADS,
            timeout=IDLE,
        )
        server.max_request_header_size, server.max_request_body_size = LARGEST_HEAD, LARGEST_BODY
        server.expiration_interval = server.shutdown_timeout = 0.1  # so that closing is quick
        try:
            server.prepare()
        except _PortInUseError:
            if port is not None:
                raise
            server.bind_addr = (address, 0)
            server.prepare()
        self.port = int(server.bind_addr[1])
        self._thread = threading.Thread(target=server.serve, name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Closes the port. A request that is already being answered still gets its answer."""
        self._server.stop()
        self._thread.join()
        self._server.wsgi_app = None  # cheroot keeps every server in memory, for its statistics


class _PortInUseError(PidiceError):
    pass


class _Connection(HTTPConnection):
    def close(self) -> None:
        """Drops what a browser left unread, or Python 3.13 would print an error about it later."""
        self.wfile.raw.close()
        super().close()


class _Cheroot(wsgi.Server):
    ConnectionClass = _Connection

    @staticmethod
    def bind_socket(socket_: socket.socket, bind_addr: Any) -> socket.socket:
        """Names the cause of a failure, which cheroot would bury in a long message."""
        try:
            socket_.bind(bind_addr)
        except OSError as error:
            socket_.close()
            address, port = bind_addr
            if error.errno == errno.EADDRINUSE:
                message = f"Port {port} is in use. Choose another with --port."
                raise _PortInUseError(message) from error
            raise PidiceError(f"Cannot listen on {address}:{port}: {error.strerror}.") from error
        return socket_

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Cheroot's warnings are about browsers that have gone, which is no fault of the box."""
        log.log(level if level >= logging.ERROR else logging.DEBUG, "%s", msg, exc_info=traceback)
