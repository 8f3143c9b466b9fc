"""Jobs that a page's thread hands to the main loop, since only the loop may touch the state."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from pidice.app.game_at_start import resume
from pidice.app.inbox import Errand, Message
from pidice.app.loop import App
from pidice.errors import PidiceError

T = TypeVar("T")

PATIENCE = 8.0  # seconds; a box that is stopping never answers


def on_the_loop(post: Callable[[Message], None], job: Callable[[App], T]) -> T:
    """Runs the job on the loop and returns its result. After a time-out, it never runs."""
    outcome: Future[T] = Future()

    def do(app: App) -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(job(app))
            except Exception as error:
                outcome.set_exception(error)

    post(Errand(do))
    wait([outcome], PATIENCE)
    if outcome.cancel():
        raise PidiceError("The box does not answer.")
    return outcome.result()


def go_on_with(new: Path, app: App) -> Path | None:
    """Puts these files in place, and starts from them. Returns where the old ones are kept."""
    files = app.files
    try:
        return files.replace_with(new)
    finally:
        if not new.exists():  # even if the card failed half-way, the old game must write no more
            files.start_afresh()
            app.devices.speaker.play(None)  # the die may be rattling
            app.start(resume(files, files.settings(strict=False)))
            app.look_at_files()
