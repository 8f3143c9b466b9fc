"""`pidice play` with piped input: the clock stands still, and each line is one press."""

import sys
import threading
from contextlib import ExitStack
from dataclasses import replace

import click

from pidice.app.inbox import Inbox
from pidice.app.loop import App, fair_die
from pidice.app.outputs import Devices
from pidice.app.owners_files import OwnersFiles
from pidice.cli.options import logging_to, to_stderr
from pidice.devices.ports import Post, Speaker
from pidice.devices.standins import Absent, Mute
from pidice.devices.terminal.panel import printable
from pidice.dialogue.inputs import Button, Edge, Input, Notice, Told, Typed, Unheard
from pidice.dialogue.menu.topics import CHOICE
from pidice.dialogue.phases import InMenu
from pidice.dialogue.table import Table
from pidice.engine.actions import Paused
from pidice.engine.dice import Roll
from pidice.engine.rolls import find_choice, read_action, split_actions
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.narration.script import Script, seconds_to_say
from pidice.settings import Settings, Timings
from pidice.storage.home import Home


def play_piped(files: OwnersFiles, inbox: Inbox, table: Table, mute: bool) -> None:
    settings = replace(table.settings, timings=Timings(cool_down=0))
    with logging_to(to_stderr), ExitStack() as stack:
        speaker = _Hurried(inbox.post)
        if not mute:
            speaker.connect(files.home, settings)
        stack.callback(speaker.close)
        app = App(files, inbox, Devices(Absent(), Absent(), speaker, _write))

        def press() -> None:
            inbox.post(Edge(Button.BIG, down=True, steady=True))
            inbox.post(Edge(Button.BIG, down=False, steady=True))
            app.drain()

        if table.saved and table.saved.paused:  # whoever pipes a game means to play it
            files.save(Paused(False), table.saved.game)
            table = table.after(Paused(False))
        app.start(replace(table, settings=settings), take_up_questions=False)
        app.drain()
        speaker.speak()
        for line in sys.stdin.buffer if sys.stdin else ():
            session = app.state.table.saved
            if session and session.is_over:
                continue
            if session and (action := _typed(line, session, app.state.menu)):
                inbox.post(Typed(action))
                app.drain()
            else:
                press()
            while app.state.speech.paused:  # for a player to count, or to find the next leg
                press()
            speaker.speak()
        speaker.finish()


def _typed(line: bytes, session: Session, menu: InMenu | None) -> Roll | str | None:
    """Her own throw or her choice. None means a plain press."""
    turn, words = session.turn, split_actions(line.decode(errors="replace"))
    if turn is None or (menu and menu.topic.name != CHOICE):
        return None
    if not (session.throws_own_die or (words and (session.must_choose or turn.reports))):
        return None
    if len(words) > 1:
        raise PidiceError("Write one throw or choice on each line.")
    if words and turn.dice and not session.throws_own_die and not find_choice(words[0], turn):
        choices = " or ".join(turn.choices + turn.reports)
        raise PidiceError(f"{words[0][:20]!r} is no choice here. Write {choices}, or nothing.")
    if words:
        return read_action(words[0], turn, 1)
    dice = turn.dice
    return tuple(fair_die(len(dice.faces)) for _ in range(dice.count)) if dice else None


def _write(caption: str) -> None:
    click.echo(printable(caption))


class _Hurried(Mute):
    """Nothing waits for the voice: the next line cuts off whatever the last one led to."""

    def __init__(self, post: Post) -> None:
        super().__init__(post, Told)
        self._real: Speaker | None = None
        self._script: Script = ()
        self._ticket, self._seconds = 0, 0.0
        self._finished = threading.Event()

    def connect(self, home: Home, settings: Settings) -> None:
        from pidice.cli.speaker_wiring import open_speaker

        self._real = open_speaker(self._hear, settings, home)

    def _hear(self, event: Input) -> None:
        if isinstance(event, Notice) and event.detail:
            to_stderr(event.detail)
        elif isinstance(event, Told | Unheard) and event.ticket == self._ticket:
            self._finished.set()

    def say(self, ticket: int, script: Script) -> None:
        self._script += script
        super().say(ticket, script)

    def speak(self) -> None:
        script, self._script = self._script, ()
        if self._real:
            self._ticket, self._seconds = self._ticket + 1, seconds_to_say(script)
            self._finished.clear()
            self._real.say(self._ticket, script)

    def finish(self) -> None:
        """Let the last words be heard."""
        if self._real:
            self._finished.wait(5 + 2 * self._seconds)

    def close(self) -> None:
        if self._real:
            self._real.close()
