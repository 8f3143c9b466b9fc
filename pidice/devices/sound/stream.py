"""Keeps one stream open on the best sound card, through unplugging and replugging."""

import logging
import math
import threading
import time
from collections.abc import Callable, Generator
from typing import Any

from pidice.devices.sound import cards
from pidice.devices.sound.mixer import Mixer
from pidice.devices.speech.pcm import RATE, WIDTH

log = logging.getLogger(__name__)

# All of these are in seconds.
CHECK = 0.25  # between checks of an open stream
SEARCH = 2.0  # between searches for a card, or for a better one
ARRIVAL = 10.0  # for this long after the start, USB is still being probed, so every check searches
STALL = 3.0  # a card that asks for no sound for this long has gone
RELAPSE = 60.0  # a card that stalls again within this time is reported
WARM_UP = 0.2  # of silence first on an ALSA card, whose amplifier may swallow a stream's start
PROOF = 0.16  # a card that has taken this much is playing, since its buffer holds less


class Stream:
    """`run` is the body of a thread. The other methods only signal to it, and do not wait."""

    def __init__(
        self,
        mixer: Mixer,
        wanted: str,
        gain: float,
        on_trouble: Callable[[str], None],
        on_unheard: Callable[[int], None],
    ) -> None:
        """`on_trouble` gets the cause after each failed search, and "" after a good one."""
        self._mixer = mixer
        self._wanted = wanted
        self._gain = gain
        self._on_trouble = on_trouble
        self._on_unheard = on_unheard
        self._awake = True
        self._closed = False
        self._wake_up = threading.Event()
        self._last_read = self._last_search = 0.0
        self._last_stall = -math.inf
        self._started = time.monotonic()
        self._device: Any = None
        self._parked: Any = None  # a device that is stopped but not closed
        self._known_speaker: cards.Card | None = None  # the best one that this box has had
        self.card: cards.Card | None = None
        self.working_since: float | None = None  # None while the thread is only waiting

    def set_gain(self, gain: float) -> None:
        self._gain = gain
        self._wake_up.set()

    def set_awake(self, awake: bool) -> None:
        self._awake = awake
        self._wake_up.set()

    def need(self) -> None:
        """Wakes the thread, because there is something to play."""
        if not (self._device and self._awake):
            self._wake_up.set()

    def close(self) -> None:
        self._closed = True
        self._wake_up.set()

    def run(self) -> None:
        while not self._closed:
            self.working_since = time.monotonic()
            try:
                delay = self._check()
            except Exception as error:
                log.debug("The sound card failed", exc_info=True)
                self._give_up(f"The sound card failed ({error!r}). Run `pidice doctor`.")
                delay = SEARCH
            self.working_since = None
            self._wake_up.wait(delay)
            self._wake_up.clear()
        self._close_devices()

    def _check(self) -> float | None:
        """Opens, changes or closes the card as needed. Returns the seconds until the next check."""
        now = time.monotonic()
        if self.card and not self._device.running:
            self._close_devices()
            self._drop_script()
        elif self.card and now - self._last_read > STALL:
            relapse, self._last_stall = now - self._last_stall < RELAPSE, now
            if relapse:
                self._give_up(f'"{self.card.name}" keeps stopping. Check its plug or its wires.')
                return SEARCH
            self._close_devices()
            self._drop_script()
        if not (self._awake or self._mixer.busy):
            self._go_to_sleep()
            return None
        search = CHECK if now - self._started < ARRIVAL else SEARCH
        if self.card is None:
            self._search()
        elif self.card.rank > cards.Rank.USB and now - self._last_search > search:
            self._change_to_better(self.card)
        if self._device is None:
            return search
        self._device.set_master_volume(self._gain)
        return CHECK

    def _find(self) -> list[cards.Card]:
        self._last_search = time.monotonic()
        found = cards.find(self._wanted)
        best = found[0] if found and found[0].backend == "ALSA" else None
        if best and best.rank < cards.Rank.JACK and not self._is_unattended(best):
            self._known_speaker = best
        return [card for card in found if not self._is_unattended(card)]

    def _is_unattended(self, card: cards.Card) -> bool:
        """Whether nobody is likely to be listening at this card.

        If the box has had a better speaker, an output such as the jack is probably empty.
        """
        return bool(
            self._known_speaker and card.rank > self._known_speaker.rank and card.rank.may_be_empty
        )

    def _search(self) -> None:
        found = self._find()
        if self._open_first(found):
            self._on_trouble("")
        elif self._parked:
            self._close_devices()  # it may be what keeps the card busy
            self._search()
        else:
            self._give_up(self._explain(found))

    def _change_to_better(self, current: cards.Card) -> None:
        """Changes to a better card, such as a USB speaker that was plugged in late."""
        better = [card for card in self._find() if card.rank < current.rank]
        if not self._open_first(better) and self._is_unattended(current):
            self._give_up(self._explain(better))

    def _open_first(self, found: list[cards.Card]) -> bool:
        return any(self._open(way) for card in found for way in cards.ways_in(card))

    def _open(self, card: cards.Card) -> bool:
        playing = threading.Event()
        try:
            device = cards.start(card, self._source(card, playing), self._gain)
        except OSError as error:
            log.debug("%s did not open: %s", card.name, error)
            return False
        cards.turn_up(card)  # each time, since a card that is plugged in again forgets
        if not playing.wait(STALL):
            device.close()
            return False
        self._close_devices()
        self._last_read = time.monotonic()
        self._device, self.card = device, card
        return True

    def _source(self, card: cards.Card, playing: threading.Event) -> Generator[bytes, int, None]:
        """Gives the card silence until it has proved that it plays, and then the mixer's sound."""
        frames = yield b""
        proof, warm_up = (PROOF * RATE, WARM_UP * RATE) if card.backend == "ALSA" else (0, 0)
        silent = 0
        while silent < warm_up or self.card is not card:
            if silent >= proof:
                playing.set()
            self._last_read = time.monotonic()
            silent += frames
            frames = yield bytes(frames * WIDTH)
        while True:
            self._last_read = time.monotonic()
            frames = yield self._mixer.read(frames) if self.card is card else bytes(frames * WIDTH)

    def _go_to_sleep(self) -> None:
        """Closes the card, but only stops an amplifier.

        An amplifier pops when its clock stops, and dmix keeps the clock going while any stream is
        open.
        """
        if self.card and self.card.rank is cards.Rank.AMPLIFIER:
            self._parked, self._device, self.card = self._device, None, None
            self._parked.stop()
        elif self.card:
            self._close_devices()

    def _close_devices(self) -> None:
        devices = (self._device, self._parked)
        self._device = self._parked = self.card = None
        for device in filter(None, devices):
            device.close()

    def _give_up(self, cause: str) -> None:
        self._close_devices()
        self._on_trouble(cause)
        self._drop_script()

    def _drop_script(self) -> None:
        if (ticket := self._mixer.abandon()) is not None:
            self._on_unheard(ticket)

    def _explain(self, found: list[cards.Card]) -> str:
        if found:
            return (
                f"No sound card will play (tried {_names(found)}). Plug in a speaker, "
                "and close any other program that is using it."
            )
        if self._known_speaker:
            return f'The speaker "{self._known_speaker.name}" has gone. Plug it in again.'
        if self._wanted and (others := cards.find()):
            return (
                f'No sound card is called "{self._wanted}". Plug it in, or set `device` '
                f"under [sound] in the settings to one of {_names(others)}."
            )
        return "No sound card was found. Plug in a USB speaker, or check the amplifier's wires."


def _names(found: list[cards.Card]) -> str:
    return ", ".join(f'"{card.name}"' for card in found)
