"""The box checks itself, so that it leaves evidence when it can neither speak nor be reached.

It offers a page for the card's boot drive, and blinks a code if it has no sound and no screen.
It only asks the devices how they are, so the game is never disturbed. It reads none of the owner's
files, which keeps every name off the page.
"""

import itertools
import logging
import math
import threading
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from pidice.devices.pi import voltage
from pidice.devices.pi.blinking_controls import BlinkingControls
from pidice.devices.pi.oled import Oled
from pidice.devices.sound.speaker import Loudspeaker
from pidice.dialogue.state import State
from pidice.files import write_durably
from pidice.storage.home import Home
from pidice.upkeep.checks import owners_folder, running_box, screen, sound
from pidice.upkeep.checks.check_page import CheckPage
from pidice.upkeep.checks.findings import BoxPart, Finding, Verdict, fault, ok, run_check, untested
from pidice.upkeep.checks.report import pi_model
from pidice.upkeep.words import line

log = logging.getLogger(__name__)

TICK_SECONDS = 1.0  # the Pi forgets a dip in the voltage after two seconds
TICKS_PER_CHECK = 10  # by the first check, a USB speaker has had time to appear


class BlinkCode(IntEnum):
    """The number of blinks in a group. The build pages explain each one."""

    NONE = 0
    NO_SPEAKER = 2
    NO_VOICE = 3
    LOW_VOLTAGE = 4


class SelfCheck:
    def __init__(
        self,
        home: Home,
        page_file: Path,
        controls: BlinkingControls,
        panel: Oled,
        speaker: Loudspeaker,
    ) -> None:
        """`page_file` is where root's script looks for a page to copy to the boot drive."""
        self._home, self._page_file = home, page_file
        self._controls, self._panel, self._speaker = controls, panel, speaker
        self._state: State | None = None
        self._voltage_has_dipped: bool | None = None  # None until a sensor has answered
        self._output_may_be_empty = False
        self._storage: list[Finding] = []
        self._last_result = self._offered_result = ""
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="self-check", daemon=True)
        self._thread.start()

    def watch(self, state: State) -> None:
        """The app calls this with each new state."""
        self._state = state

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        for tick in itertools.count(1):
            if self._closed.wait(TICK_SECONDS):
                return
            self._voltage_has_dipped = self._voltage_has_dipped or voltage.is_low()
            if state := self._state:
                self._controls.blink(self._blink_code(state))
                # A sleeping box has closed its sound card, so there is nothing to learn from it.
                if tick % TICKS_PER_CHECK == 0 and not (state.is_dark and self._offered_result):
                    self._offer_if_changed(self._page(state))

    def _blink_code(self, state: State) -> BlinkCode:
        speaker = self._speaker
        if card := speaker.stream.card:  # there is none while the box sleeps
            self._output_may_be_empty = card.rank.may_be_empty
        # The Pi cannot tell whether anything is connected to its jack or its amplifier's pins.
        # So the box doubts those until somebody answers it with a press.
        may_be_unheard = self._output_may_be_empty and state.hands.released == -math.inf
        is_silent = speaker.has_no_sound or speaker.has_no_voice or may_be_unheard
        if not (self._panel.is_missing and is_silent):
            return BlinkCode.NONE
        if self._voltage_has_dipped:
            return BlinkCode.LOW_VOLTAGE
        return BlinkCode.NO_VOICE if speaker.has_no_voice else BlinkCode.NO_SPEAKER

    def _offer_if_changed(self, page: CheckPage) -> None:
        """A result must hold for two checks in a row, so that a passing state is not written."""
        result = page.result_code
        is_steady, self._last_result = result == self._last_result, result
        if is_steady and result != self._offered_result:
            self._offered_result = result
            try:
                write_durably(self._page_file, page.as_bytes())
            except OSError as error:
                log.warning("Cannot offer the check for the boot drive: %s", error)

    def _page(self, state: State) -> CheckPage:
        home, settings = self._home, state.table.settings
        # This check writes to the card, so it is made only once.
        self._storage = self._storage or list(
            run_check(BoxPart.storage, lambda: [owners_folder.storage(home)])
        )
        findings = [
            self._power(),
            *run_check(BoxPart.sound, lambda: self._sound(state)),
            *run_check(BoxPart.screen, lambda: self._screen(state)),
            *run_check(BoxPart.controls, lambda: running_box.controls(self._controls, state)),
            self._voice(),
            *run_check(BoxPart.natural, lambda: [sound.natural_voice(home, settings)]),
            *self._storage,
        ]
        # On Linux, the monotonic clock counts from the start of the kernel.
        return CheckPage(findings, settings.language, pi_model(), self._speaker.first_word_at)

    def _power(self) -> Finding:
        if self._voltage_has_dipped is None:
            return untested(BoxPart.power, line("power.unknown"))
        if self._voltage_has_dipped:
            return fault(BoxPart.power, line("power.low"))
        return ok(BoxPart.power, line("power.fine"))

    def _sound(self, state: State) -> Iterator[Finding]:
        for found in running_box.speaker(self._speaker, state):
            if found.outcome is Verdict.UNTESTED:  # a card that seems to work may still be silent
                cure = line("sound.if_silent"), line("sound.cure"), line("cure.unplug")
                yield untested(BoxPart.sound, *found.lines, *cure)
            else:
                yield found

    def _screen(self, state: State) -> Iterator[Finding]:
        if self._panel.is_missing:
            yield screen.address(state.table.settings.display)
        else:
            yield ok(BoxPart.screen, line("screen.answers"))

    def _voice(self) -> Finding:
        if self._speaker.has_no_voice:
            return fault(BoxPart.voice, line("voice.broken"), line("cure.restart"))
        if self._speaker.first_word_at is None:
            return untested(BoxPart.voice, line("page.no_word"))
        return ok(BoxPart.voice, line("voice.fine"))
