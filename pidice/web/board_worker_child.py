"""The child process of `BoardWorker`. It reads JSON, and answers with JSON, a PDF or a WAV file."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import asdict

from pidice.devices.process.child import serve
from pidice.errors import PidiceError
from pidice.web.complaints import refusal
from pidice.web.messages import Data
from pidice.web.setup import review

Job = Callable[[Data, str], Data | bytes]

JOBS: dict[str, Job] = {
    "picture": review.picture_of_data,
    "open": review.open_text,
    "review": review.review,
    "length": review.length,
    "text": review.as_text,
    "finish": review.finish,
    "print": review.pdf,
}


def work(job: str, language: str, order: Data) -> bytes:
    try:
        made = (JOBS.get(job) or _sound_job(job))(order, language)
    except PidiceError as error:
        # The request was at fault, so this process need not be replaced. "!" marks a refusal.
        return b"!" + json.dumps(list(map(asdict, refusal(error, language).complaints))).encode()
    return made if isinstance(made, bytes) else json.dumps(made).encode()


def _sound_job(job: str) -> Job:
    from pidice.web.voice import sound_jobs  # it loads numpy, which a picture does not need

    return sound_jobs.JOBS[job]


if __name__ == "__main__":
    os.nice(int(sys.argv[1]))
    serve(lambda: work)
