"""`pidice play`: the box in a terminal."""

import sys
from contextlib import ExitStack, closing
from dataclasses import replace

import click

from pidice.app.game_at_start import resume_or_begin
from pidice.app.inbox import Inbox
from pidice.app.loop import App
from pidice.app.outputs import Devices
from pidice.app.owners_files import OwnersFiles
from pidice.cli.options import (
    language_option,
    logging_to,
    players_option,
    quitting,
    stopping_on_signals,
    to_stderr,
)
from pidice.cli.phone_wiring import phone_opener
from pidice.cli.piped import play_piped
from pidice.devices.standins import Mute
from pidice.dialogue.game_in_file import on_offer
from pidice.dialogue.table import Table
from pidice.games.shelf import load_game
from pidice.storage.home import Home


@click.command()
@click.option("--board", metavar="BOARD", help="A game's or a board's id, or a board file's path.")
@players_option
@language_option
@click.option("--mute", is_flag=True, help="Captions only, with no sound.")
def play(board: str | None, players: int | None, language: str | None, mute: bool) -> None:
    """Play in this terminal, with Enter as the button.

    Goes on with the saved game, unless it is won or --board or --players differs from it.
    With piped input, each line is one press and the captions go to standard output.
    """
    at_keyboard = sys.stdin is not None and sys.stdin.isatty()
    inbox = Inbox() if at_keyboard else Inbox(clock=lambda: 0.0)
    with closing(OwnersFiles(Home.find(), inbox.post)) as files:
        stored = files.settings(strict=True)
        settings = replace(stored, language=language or stored.language)
        table = resume_or_begin(files, settings, board, players)
        if files.archived_as:
            to_stderr(f"A new game begins. The last one is kept in {files.archived_as}.")
        if table.saved is None and settings.board:
            load_game(files.boards, settings.board)  # in a terminal, a bad board is an error
        if table.saved is None and language and not stored.language:
            files.save_settings(stored, settings)  # it answers the first start's first question
        if board and table.saved and _has_changed(files, table):
            to_stderr(f"{board} has changed since this game began. The game keeps its own copy.")
        if at_keyboard:
            _play_at_keyboard(files, inbox, table, mute, flags=bool(board or players))
        else:
            play_piped(files, inbox, table, mute)


def _has_changed(files: OwnersFiles, table: Table) -> bool:
    return on_offer(replace(table, shelf=files.only(table.session.game.id))) is not None


def _play_at_keyboard(
    files: OwnersFiles, inbox: Inbox, table: Table, mute: bool, flags: bool
) -> None:
    from pidice.cli.speaker_wiring import open_speaker
    from pidice.devices.terminal.keys import Keys
    from pidice.devices.terminal.panel import Terminal

    home, settings = files.home, table.settings
    with stopping_on_signals(inbox.stop), ExitStack() as stack:
        speaker = Mute(inbox.post) if mute else open_speaker(inbox.post, settings, home)
        stack.callback(speaker.close)
        terminal = stack.enter_context(closing(Terminal(sys.stdout)))
        stack.enter_context(logging_to(terminal.caption))
        keys = Keys(inbox.post, lambda: settings.timings, terminal, inbox.stop)
        stack.callback(keys.close)
        power_off = quitting(inbox.stop)
        open_phone = phone_opener(home, inbox, stack)
        devices = Devices(
            keys, terminal, speaker, terminal.caption, power_off=power_off, open_phone=open_phone
        )
        app = App(files, inbox, devices)
        app.start(table, take_up_questions=not flags)
        app.run()
