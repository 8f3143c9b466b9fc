"""Finds sound cards through miniaudio. They are known by name, since their numbers change."""

import contextlib
import sys
import threading
from collections.abc import Generator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from pidice.devices.sound import alsa
from pidice.devices.sound.mixer import PERIOD, PERIODS
from pidice.devices.speech.pcm import RATE

# Left to itself, miniaudio ends with a null back end that plays nothing and reports no error.
BACKENDS = ("COREAUDIO",) if sys.platform == "darwin" else ("PULSEAUDIO", "ALSA")

_importing = threading.Lock()


class Rank(IntEnum):
    """The kinds of sound card, with the one that the box prefers first."""

    DESKTOP = 0  # the output chosen in a desktop's own sound settings
    USB = 1  # someone plugged it in on purpose
    AMPLIFIER = 2
    OTHER = 3
    JACK = 4
    HDMI = 5

    @property
    def may_be_empty(self) -> bool:
        """Whether this kind of card is listed even when no speaker is connected to it."""
        return self in (Rank.AMPLIFIER, Rank.JACK, Rank.HDMI)


@dataclass(frozen=True)
class Card:
    name: str
    backend: str
    rank: Rank
    id: Any


def find(wanted: str = "") -> list[Card]:
    """The cards whose name contains `wanted`, with the preferred card first."""
    for backend in BACKENDS:
        if cards := [card for card in _list(backend) if wanted.lower() in card.name.lower()]:
            return sorted(cards, key=lambda card: card.rank)
    return []


def ways_in(card: Card) -> list[Card]:
    """The same card by each way of opening it, best first.

    miniaudio goes through dmix, which shares a card and gives it the 48 kHz that amplifiers want.
    But dmix can stop for good once its buffer is full, and is known to on the Pi's own jack.
    """
    if card.backend != "ALSA":
        return [card]
    ffi, address = miniaudio().ffi, b"hw" + _address(card.id)
    direct = replace(card, id=ffi.new("ma_device_id *"))
    ffi.memmove(direct.id, address, len(address))
    return [direct, card] if card.rank is Rank.JACK else [card, direct]


def turn_up(card: Card) -> None:
    """Sets a box's card to full level. A desktop's level is left for its owner to set."""
    if card.backend == "ALSA" and card.rank in (Rank.USB, Rank.AMPLIFIER, Rank.JACK):
        number = _address(card.id).decode().partition(":")[2].partition(",")[0]
        alsa.turn_up(f"hw:{number}")


def start(card: Card, source: Generator[bytes, int, None], gain: float) -> Any:
    """Starts and returns a `miniaudio.PlaybackDevice`. Raises OSError if the card will not play."""
    audio = miniaudio()
    device = None
    try:
        device = audio.PlaybackDevice(
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=round(PERIOD * 1000),
            callback_periods=PERIODS,
            device_id=card.id,
            backends=[audio.Backend[card.backend]],
            app_name="pidice",
        )
        device.set_master_volume(gain)
        next(source)
        device.start(source)
    except audio.MiniaudioError as error:
        if device:
            device.close()
        raise OSError(error.args[0]) from error
    return device


def miniaudio() -> Any:
    """Imports miniaudio without numpy, which would cost the box 15 MB and two seconds."""
    with _importing:
        hide = "miniaudio" not in sys.modules and "numpy" not in sys.modules
        if hide:
            sys.modules["numpy"] = None  # type: ignore[assignment]
        try:
            import miniaudio
        finally:
            if hide:
                del sys.modules["numpy"]
    return miniaudio


def _list(backend: str) -> list[Card]:
    audio = miniaudio()
    if backend == "ALSA":
        with contextlib.suppress(OSError):  # then miniaudio finds no cards either
            alsa.library()
    try:
        devices = audio.Devices([audio.Backend[backend]])
        # miniaudio would open each card to ask its formats, and give up on the whole list
        # at an HDMI port with no monitor.
        devices._get_info = lambda _, info: {"default": bool(info.isDefault)}
        found = devices.get_playbacks()
    except (audio.MiniaudioError, UnicodeDecodeError):
        return []
    return [
        Card(device["name"], backend, _rank(device, backend), device["id"])
        for device in found
        if _makes_sound(device, backend)
    ]


def _address(id: Any) -> bytes:
    return bytes(miniaudio().ffi.buffer(id)).partition(b"\0")[0]  # every kind of id is a C string


def _makes_sound(device: dict[str, Any], backend: str) -> bool:
    address = _address(device["id"])
    if backend == "ALSA":
        return address.startswith(b":")  # ":1,0" is hardware; the rest are plug-ins such as "null"
    return address != b"auto_null"  # PulseAudio's stand-in when it has no card


def _rank(device: dict[str, Any], backend: str) -> Rank:
    name = device["name"].lower()
    if device["default"] and backend != "ALSA":
        return Rank.DESKTOP
    if "hdmi" in name:
        return Rank.HDMI
    if "headphones" in name and "bcm2835" in name:
        return Rank.JACK
    if "usb" in name:
        return Rank.USB
    if any(word in name for word in ("max98357", "voicehat", "hifiberry")):
        return Rank.AMPLIFIER
    return Rank.OTHER
