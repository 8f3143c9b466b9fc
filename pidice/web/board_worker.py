"""Hands slow work on boards and recordings to a child process, where it can delay no press.

The child also keeps numpy and fpdf2 out of the box's own memory.
"""

import json
import threading

from pidice.devices.process.worker import Worker, WorkerError, WorkerLostError
from pidice.web.messages import Complaint, Data, RefusedError
from pidice.web.words import words

TIME_LIMIT = 180.0  # in seconds; it allows for a Pi Zero that prints a map at low priority
NICENESS = 10
MOST_WAITING = 8
SHEETS = ("a4", "a3", "rules", "tactile", "tactile-rules")  # what it can print


class BoardWorker:
    def __init__(self) -> None:
        self.worker = Worker("pidice.web.board_worker_child", str(NICENESS))
        self._one_at_a_time = threading.Lock()
        self._queue_places = threading.Semaphore(MOST_WAITING)

    def make(self, job: str, language: str, order: Data) -> bytes:
        """Runs one of the `JOBS` in `board_worker_child` or `sound_jobs`, and waits for it."""
        text = words(language).text
        if not self._queue_places.acquire(blocking=False):
            raise RefusedError(Complaint(text("problem.busy")))
        try:
            with self._one_at_a_time:
                reply = self.worker.ask(
                    {"job": job, "language": language, "order": order}, TIME_LIMIT
                )
        except WorkerLostError as error:
            raise RefusedError(Complaint(text("problem.slow"))) from error
        except WorkerError as error:
            raise RefusedError(Complaint(text("problem.failed"), str(error))) from error
        finally:
            self._queue_places.release()
        if reply.startswith(b"!"):
            raise RefusedError(*(Complaint(**each) for each in json.loads(reply[1:])))
        return reply

    def ask(self, job: str, language: str, order: Data) -> Data:
        answer: Data = json.loads(self.make(job, language, order))
        return answer

    def close(self) -> None:
        self.worker.close()
