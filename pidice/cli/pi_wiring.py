"""Connects the Pi's buttons, screen and speaker to the app, and runs it under systemd."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from pidice.app.game_at_start import resume
from pidice.app.inbox import Inbox
from pidice.app.loop import App, fair_die
from pidice.app.outputs import Devices
from pidice.app.owners_files import OwnersFiles
from pidice.cli.options import logging_to, stopping_on_signals, to_stderr
from pidice.cli.phone_wiring import phone_opener
from pidice.devices.pi import systemd
from pidice.devices.pi.keypad import Keypad
from pidice.devices.pi.oled import Oled
from pidice.devices.ports import Controls
from pidice.devices.sound.clips import Clips
from pidice.devices.sound.speaker import Loudspeaker
from pidice.devices.standins import Absent
from pidice.dialogue.state import State
from pidice.settings import Pins
from pidice.storage.home import Home


def serve(home: Home, clips: Clips) -> None:
    inbox = Inbox()
    with stopping_on_signals(inbox.stop), logging_to(to_stderr), ExitStack() as stack:
        app = wire_box(home, clips, inbox, stack)
        systemd.notify("READY=1")
        app.run(partial(systemd.notify, "WATCHDOG=1"), systemd.watchdog_interval())
        systemd.notify("STOPPING=1")


def wire_box(
    home: Home, clips: Clips, inbox: Inbox, stack: ExitStack, die: Callable[[int], int] = fair_die
) -> App:
    """Opens everything and starts the app. Leaving `stack` closes it all again."""
    files = stack.enter_context(closing(OwnersFiles(home, inbox.post)))
    settings = files.settings(strict=False)
    speaker = Loudspeaker(inbox.post, settings.voice, settings.sound, clips)
    stack.callback(speaker.close)
    app = App(files, inbox, Devices(Absent(), Absent(), speaker), die)
    app.start(resume(files, settings))

    # gpiozero and luma are slow to load, so they load while the first word is being spoken.
    speaker.wait_for_first_word(seconds=2)
    controls = stack.enter_context(closing(_controls(inbox, settings.pins)))
    panel = stack.enter_context(closing(Oled(inbox.post, settings.display)))
    app.connect(
        Devices(
            controls,
            panel,
            speaker,
            watch=_start_self_check(home, controls, panel, speaker, stack),
            adjust_panel=panel.adjust,
            power_off=systemd.power_off,
            open_phone=phone_opener(home, inbox, stack),
        )
    )
    stack.enter_context(closing(Keypad(inbox.post)))
    app.look_at_files()
    return app


def _controls(inbox: Inbox, pins: Pins) -> Controls:
    """Opens the buttons and the light.

    If the big button's pin will not open, a command typed at a terminal stops with an error. The
    service says so aloud instead, and keeps trying.
    """
    from pidice.devices.pi.blinking_controls import BlinkingControls
    from pidice.devices.pi.gpio import GpioControls
    from pidice.devices.pi.retrying_controls import RetryingControls

    connect = partial(GpioControls, inbox.post, pins)
    if "NOTIFY_SOCKET" in os.environ:
        return BlinkingControls(RetryingControls(inbox.post, connect))
    return connect()


def _start_self_check(
    home: Home, controls: Controls, panel: Oled, speaker: Loudspeaker, stack: ExitStack
) -> Callable[[State], None]:
    """Returns the function for `Devices.watch`. Only the service checks itself."""
    from pidice.devices.pi.blinking_controls import BlinkingControls

    page_file = os.environ.get("PIDICE_CHECK_PAGE")
    if not (page_file and isinstance(controls, BlinkingControls)):
        return lambda state: None
    from pidice.upkeep.self_check import SelfCheck

    check = SelfCheck(home, Path(page_file), controls, panel, speaker)
    return stack.enter_context(closing(check)).watch
