"""A child process for slow work, so that a hang or a crash there costs only the child."""

import contextlib
import json
import os
import selectors
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

import pidice
from pidice.devices.process.child import REPLY

_POLL_INTERVAL = 0.02  # seconds between calls of `hold`


class WorkerError(Exception):
    """The child refused a request. The message is its reason."""


class WorkerLostError(WorkerError):
    """The child is gone, and the next request starts another.

    The message is "hung", "died" or "cannot start".
    """


class Worker:
    """Starts the child when it is needed. One thread may ask at a time, and any may close."""

    def __init__(self, module: str, *arguments: str, hold: Callable[[], bool] = lambda: False):
        """The child is frozen for as long as `hold()` is true."""
        self._command = [sys.executable, "-m", module, *arguments]
        self._hold = hold
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False
        self.warm = False  # whether the child has answered before, and so has finished loading

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    def start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerError("The box is shutting down.")
            if self._process is None:
                try:
                    self._process = subprocess.Popen(
                        self._command,
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        stderr=subprocess.DEVNULL,
                        bufsize=0,
                        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # numpy loads sooner
                        cwd=Path(pidice.__file__).parent.parent,  # so it imports this very copy
                        # Ctrl-C does not reach it, and Linux ends it if we die while it is frozen.
                        process_group=0,
                    )
                except OSError as error:
                    raise WorkerLostError(f"cannot start ({error})") from error
            return self._process

    def ask(self, request: Mapping[str, object], timeout: float) -> bytes:
        """The child's answer. Time during which the child is frozen does not count as waiting."""
        process = self.start()
        assert process.stdin
        try:
            process.stdin.write(json.dumps(request).encode() + b"\n")
            worked, length = REPLY.unpack(self._read(process, REPLY.size, timeout))
            body = self._read(process, length, timeout)
        except (OSError, EOFError, ValueError) as error:  # ValueError: another thread closed it
            self.stop()
            raise WorkerLostError("hung" if isinstance(error, TimeoutError) else "died") from error
        self.warm = True
        if not worked:
            self.stop()  # a fresh child will see a library that has been installed since
            raise WorkerError(body.decode())
        return body

    def stop(self) -> None:
        with self._lock:
            process, self._process, self.warm = self._process, None, False
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    def close(self) -> None:
        self._closed = True
        self.stop()

    def _read(self, process: subprocess.Popen[bytes], length: int, timeout: float) -> bytes:
        assert process.stdout
        received = bytearray()
        frozen = False
        with selectors.PollSelector() as pipe:
            pipe.register(process.stdout, selectors.EVENT_READ)
            while len(received) < length:
                if frozen != self._hold():
                    frozen = not frozen
                    process.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)
                if pipe.select(_POLL_INTERVAL):
                    if not (piece := os.read(process.stdout.fileno(), length - len(received))):
                        raise EOFError
                    received += piece
                elif not frozen and (timeout := timeout - _POLL_INTERVAL) < 0:
                    raise TimeoutError
        if frozen:
            process.send_signal(signal.SIGCONT)
        return bytes(received)
