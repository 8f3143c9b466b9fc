"""Calls ALSA for two things that miniaudio cannot do: silence its messages and set a level."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_long, c_void_p
from functools import cache

# The names of the controls to turn up. A USB speaker may choose its own name. A microphone has a
# playback control too, and turning that up would cause feedback.
_OUTPUT = re.compile(rb"(?i)(?!.*mic).*(master|pcm|speaker|head|playback|out|dac)")


@cache
def library() -> ctypes.CDLL:
    """ALSA's library, with its messages silenced. Raises OSError if it is not installed."""
    alsa = ctypes.CDLL("libasound.so.2")
    # ALSA prints every failed attempt, which would fill the journal while a card is missing.
    alsa.snd_lib_error_set_handler(ctypes.CDLL(None).getpid)  # any C function that does nothing
    alsa.snd_mixer_first_elem.restype = alsa.snd_mixer_elem_next.restype = c_void_p
    alsa.snd_mixer_selem_get_name.restype = c_char_p
    return alsa


def turn_up(control: str) -> None:
    """Unmutes a card such as "hw:1" and sets it to 0 dB, where the system's default is -20."""
    alsa = library()
    with _mixer(control) as mixer:
        element = c_void_p(alsa.snd_mixer_first_elem(mixer))
        while element:
            if _OUTPUT.match(alsa.snd_mixer_selem_get_name(element)):
                _turn_up(element)
            element = c_void_p(alsa.snd_mixer_elem_next(element))


def _turn_up(element: c_void_p) -> None:
    """Turns up one control. ALSA harmlessly refuses any setting that the control lacks."""
    alsa, low, high = library(), c_long(), c_long()
    alsa.snd_mixer_selem_set_playback_switch_all(element, 1)
    alsa.snd_mixer_selem_get_playback_dB_range(element, byref(low), byref(high))
    if low.value < 0 < high.value:  # the Pi's jack goes on to +4 dB, and clips there
        alsa.snd_mixer_selem_set_playback_dB_all(element, c_long(0), -1)
    else:  # some USB speakers give no decibels, and some call their silence 0 dB
        alsa.snd_mixer_selem_get_playback_volume_range(element, byref(low), byref(high))
        alsa.snd_mixer_selem_set_playback_volume_all(element, high)


@contextmanager
def _mixer(control: str) -> Iterator[c_void_p]:
    """Opens a card's mixer, which has no controls if the card has gone."""
    alsa, mixer = library(), c_void_p()
    if alsa.snd_mixer_open(byref(mixer), 0) < 0:
        raise MemoryError
    try:
        alsa.snd_mixer_attach(mixer, control.encode())
        alsa.snd_mixer_selem_register(mixer, None, None)
        alsa.snd_mixer_load(mixer)
        yield mixer
    finally:
        alsa.snd_mixer_close(mixer)
