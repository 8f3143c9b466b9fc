"""The main loop. A fault in one step is logged and spoken, and the game goes on."""

import logging
import math
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pidice.app.inbox import Errand, FilesChanged, Inbox, Message, Quit
from pidice.app.outputs import Devices, Outputs
from pidice.app.owners_files import OwnersFiles
from pidice.dialogue import machine, orders
from pidice.dialogue.inputs import Input, Notice, Reloaded, Thrown, Tick, Trouble
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.actions import Updated
from pidice.engine.session import Session
from pidice.games.race.race import Race
from pidice.narration.script import captions

log = logging.getLogger("pidice")


def fair_die(sides: int = 6) -> int:
    return secrets.randbelow(sides) + 1


class App:
    state: State

    def __init__(
        self,
        files: OwnersFiles,
        inbox: Inbox,
        devices: Devices,
        die: Callable[[int], int] = fair_die,
    ) -> None:
        self.files, self._inbox, self.devices, self._die = files, inbox, devices, die
        self._outputs = Outputs(devices)
        self._replies: deque[Input] = deque()  # answers to orders, handled before the inbox
        self._board_due = False  # the game's board must be compared with its file
        self._stopped = False
        self.intercept: Callable[[Input], bool] = lambda _: False  # takes presses during a check

    def start(self, table: Table, take_up_questions: bool = True) -> None:
        """`take_up_questions`: go on with any lesson or correction that was broken off."""
        now = self._inbox.clock()
        self._board_due = _has_lessons(table.saved)  # a power cut may have left some unsaved
        topic = self.files.remembered(table) if take_up_questions or not table.saved else None
        self._carry_out(machine.start(table, now, topic))
        self._settle(now)

    def connect(self, devices: Devices) -> None:
        """Go on with these devices, once those that are slow to load are ready."""
        self.devices = devices
        self._outputs.connect(devices)
        self._carry_out(replace(self.state, orders=[]))
        self._settle(self.state.now)

    def look_at_files(self) -> None:
        """Reads every board, and tells of any broken or changed one. Call it after the greeting."""
        if self.state.table.saved:
            self.handle(replace(self.files.reload(self.state.table), at_start=True), self.state.now)

    def run(self, heartbeat: Callable[[], None] = lambda: None, every: float | None = None) -> None:
        """Runs until told to quit. It calls `heartbeat` only while every device's worker lives."""
        clock = self._inbox.clock
        beat_at = clock() if every else math.inf
        while not self._stopped:
            if every and clock() >= beat_at:
                beat_at = clock() + every
                if self.devices.are_alive():
                    heartbeat()
            due = machine.deadline(self.state)
            wake = min(beat_at, math.inf if due is None else due)
            taken = self._inbox.take(None if wake == math.inf else wake - clock())
            if taken:
                self.handle(*taken)
            elif due is not None and clock() >= due:
                self.handle(Tick(), clock())

    def drain(self) -> None:
        """Handle what has been posted, without waiting for more."""
        while taken := self._inbox.take(0):
            self.handle(*taken)

    def handle(self, message: Message, now: float) -> None:
        if isinstance(message, Quit):
            self._stopped = True
        elif isinstance(message, FilesChanged):
            self._replies.append(self.files.reload(self.state.table, True, message.new_game))
        elif isinstance(message, Errand):
            message.do(self)
        elif not self.intercept(message):
            self._replies.append(message)
        self._settle(now)

    def _settle(self, now: float) -> None:
        while self._replies:
            event = self._replies.popleft()
            if isinstance(event, Notice) and event.detail:
                log.warning("%s", event.detail)
            if isinstance(event, Reloaded) or event == Notice(Trouble.SAVING_AGAIN):
                # What stood in a lesson's way may be gone.
                self._board_due |= _has_lessons(self.state.table.saved)
            try:
                stepped = machine.step(self.state, event, now)
            except Exception:
                log.exception("The dialogue failed on %r, and starts again from the game.", event)
                self._replies.clear()
                stepped = machine.recover(self.state, event, now)
            self._carry_out(stepped, quietly=event == Notice(Trouble.SLIP))

    def _carry_out(self, state: State, quietly: bool = False) -> None:
        self.state = state
        jobs: list[Callable[[], None]] = [lambda: self._outputs.before_speech(state)]
        jobs += [partial(self._do, order) for order in state.orders]
        jobs += [lambda: self._outputs.after_speech(state), self._look_at_board]
        for job in jobs:
            try:
                job()
            except BrokenPipeError:
                raise  # nobody is reading the captions any more
            except Exception:
                log.exception("A device failed, and the game goes on.")
                if not quietly:
                    self._replies.append(Notice(Trouble.SLIP))

    def _do(self, order: orders.Order) -> None:
        devices, files, table = self.devices, self.files, self.state.table
        match order:
            case orders.Play(sound):
                devices.speaker.play(sound)
            case orders.Say(ticket, script):
                devices.speaker.say(ticket, script)
                for caption in captions(script):
                    devices.caption(caption)
            case orders.Hush():
                devices.speaker.hush()
            case orders.Throw(dice, sides):
                self._replies.appendleft(Thrown(tuple(self._die(sides) for _ in range(dice))))
            case orders.Save(action, playing):
                files.save(action, playing)
                self._board_due |= not isinstance(action, Updated)
            case orders.Begin(session):
                files.begin(session)
                self._board_due |= _has_lessons(session)
            case orders.Remember(topic):
                files.remember(topic, table)
            case orders.SaveSettings(old, new):
                files.save_settings(old, new)
            case orders.Reload(every_board):
                self._replies.append(files.reload(table, every_board=every_board))
            case orders.OpenPhone() if devices.open_phone:
                devices.open_phone(table.settings.timings.phone)
            case orders.OpenPhone():
                self._replies.append(Notice(Trouble.NO_PAGE))
            case orders.PowerOff() if not devices.power_off():
                self._replies.append(Notice(Trouble.NO_POWER_OFF))

    def _look_at_board(self) -> None:
        """A lesson is saved at once. A mere look waits until the move has been told."""
        session = self.state.table.saved
        if self._board_due and session and (_has_lessons(session) or not self.state.locked):
            self._board_due, race = False, session.main.game
            if isinstance(race, Race) and (read := self.files.save_lessons(race)):
                self._replies.append(read)


def _has_lessons(session: Session | None) -> bool:
    race = session and session.main.game
    return isinstance(race, Race) and bool(race.unsaved_lessons)
