"""Borrows a running box's buttons, light, screen and speaker for a trial, and gives them back."""

import threading
from collections.abc import Callable
from functools import partial

from pidice.app.errands import on_the_loop
from pidice.app.inbox import Errand, Message
from pidice.app.loop import App
from pidice.dialogue.current_screen import screen
from pidice.dialogue.inputs import Edge, Input, KeyPress
from pidice.upkeep.checks.findings import BoxPart, Finding
from pidice.upkeep.checks.trial import Trial

TIMEOUT = 4.0  # seconds with no step before the game gets its buttons back


class BorrowedDevices:
    """Runs one trial at a time. Any thread may call it, and the work is done on the app's loop."""

    def __init__(self, post: Callable[[Message], None]) -> None:
        self._post = post
        self._trial: Trial | None = None
        self._timeout: threading.Timer | None = None

    def step(self, part: BoxPart) -> Finding | None:
        """Takes one step of this part's trial, which begins if it is not under way."""
        return on_the_loop(self._post, partial(self._step, part))

    def conclude(self, part: BoxPart, answer: str) -> Finding:
        return on_the_loop(self._post, partial(self._take_trial, part)).conclude(answer)

    def give_back(self) -> None:
        self._post(Errand(self._give_back))

    def _step(self, part: BoxPart, app: App) -> Finding | None:
        if self._trial is None or self._trial.part is not part:
            self._give_back(app)
            self._trial = _new_trial(part, app)
            app.intercept = partial(_keep_press_from_game, self._trial)
        if self._timeout:
            self._timeout.cancel()
        self._timeout = threading.Timer(TIMEOUT, self.give_back)
        self._timeout.daemon = True
        self._timeout.start()
        if finding := self._trial.step(app.devices):
            self._give_back(app)
        return finding

    def _take_trial(self, part: BoxPart, app: App) -> Trial:
        """Ends the trial and returns it. If it has timed out, a new one stands in for it."""
        trial = self._trial
        self._give_back(app)
        return trial if trial and trial.part is part else _new_trial(part, app)

    def _give_back(self, app: App) -> None:
        if self._timeout:
            self._timeout.cancel()
            app.intercept = lambda _: False
            app.devices.controls.light(app.state.is_lit)
            app.devices.panel.show(screen(app.state))
        self._trial = self._timeout = None


def _new_trial(part: BoxPart, app: App) -> Trial:
    return Trial(part, app.state.table.settings.pins, held_down=app.state.hands.presses)


def _keep_press_from_game(trial: Trial, event: Input) -> bool:
    """A release reaches the game too, in case the game saw the press before the trial began."""
    if isinstance(event, Edge):
        trial.edges.append(event)
    return isinstance(event, KeyPress) or (isinstance(event, Edge) and event.down)
