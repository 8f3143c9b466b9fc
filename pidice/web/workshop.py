"""Hands slow work on boards to a child process, where it can delay no press.

The child also keeps numpy and fpdf2 out of the box's own memory.
"""

import json
import threading

from pidice.devices.worker import Worker, WorkerError, WorkerLostError
from pidice.errors import PidiceError
from pidice.web.messages import Data

PATIENCE = 180.0  # seconds: a Pi Zero at low priority, printing a map
NICENESS = 10
MOST_WAITING = 8
SHEETS = ("a4", "a3", "rules", "tactile", "tactile-rules")  # what it can print


class Workshop:
    def __init__(self) -> None:
        self.worker = Worker("pidice.web.workshop_child", str(NICENESS))
        self._turn = threading.Lock()
        self._room = threading.Semaphore(MOST_WAITING)

    def make(self, job: str, language: str, order: Data) -> bytes:
        """`job` is one of `workshop_child.JOBS`."""
        if not self._room.acquire(blocking=False):
            raise PidiceError("The box is busy with other boards. Try again in a moment.")
        try:
            with self._turn:
                reply = self.worker.ask(
                    {"job": job, "language": language, "order": order}, PATIENCE
                )
        except WorkerLostError as error:
            raise PidiceError("The work on this board stopped or took too long.") from error
        except WorkerError as error:
            raise PidiceError(f"The work on this board failed: {error}") from error
        finally:
            self._room.release()
        if reply.startswith(b"!"):
            raise PidiceError(reply[1:].decode())
        return reply

    def ask(self, job: str, language: str, order: Data) -> Data:
        answer: Data = json.loads(self.make(job, language, order))
        return answer

    def close(self) -> None:
        self.worker.close()
