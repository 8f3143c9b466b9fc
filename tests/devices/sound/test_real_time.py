"""Real miniaudio into a real PulseAudio server."""

import numpy as np
import pytest

from pidice.devices.sound import alsa, cards, stream
from pidice.devices.sound.speaker import gain
from pidice.dialogue.inputs import Notice, Told, Trouble, Unheard
from pidice.settings import Voice
from tests.support.listening import as_numbers, sentence
from tests.support.pulse import SINK, NullSink
from tests.support.waiting import until

NEXT = sentence("Ben's turn.")


@pytest.fixture
def sink(monkeypatch):
    with NullSink() as sink:
        monkeypatch.setenv("PULSE_SERVER", sink.environment["PULSE_SERVER"])
        monkeypatch.setattr(cards, "BACKENDS", ("PULSEAUDIO",))  # never the developer's speakers
        yield sink


def test_speech_reaches_the_sink_at_the_chosen_volume(sink, switch_on, posted):
    voice = Voice(volume=8)
    speaker = switch_on(voice, device=SINK)
    speaker.say(1, (NEXT,))
    assert until(lambda: posted) == [Told(1)]
    sent = np.linalg.norm(as_numbers(speaker.clips.samples(NEXT, voice))) * gain(8)
    # Energy, not samples: on a busy machine the recording has gaps.
    until(lambda: np.linalg.norm(as_numbers(sink.samples())) == pytest.approx(sent, rel=0.15))


def test_a_quiet_muted_mixer_is_turned_up_through_the_real_alsa(sink):
    sink.pactl("set-sink-volume", SINK, "20%")
    sink.pactl("set-sink-mute", SINK, "1")
    sink.pactl("set-source-mute", f"{SINK}.monitor", "1")
    alsa.turn_up("pulse")  # the one mixer that needs no hardware
    assert "100%" in sink.pactl("get-sink-volume", SINK)
    assert sink.pactl("get-sink-mute", SINK) == "Mute: no\n"
    assert sink.pactl("get-source-mute", f"{SINK}.monitor") == "Mute: yes\n"
    alsa.turn_up("hw:31")  # a card that has just gone is no error


def test_the_box_outlives_its_sound_server(sink, switch_on, posted, monkeypatch):
    monkeypatch.setattr(stream, "SEARCH", 0.1)
    monkeypatch.setattr(stream, "ARRIVAL", 0)
    speaker = switch_on()
    speaker.say(1, (NEXT,) * 30)
    until(sink.first_sound)
    sink.stop()
    until(lambda: len(posted) == 2)
    assert (posted[0], posted[1].trouble) == (Unheard(1), Trouble.NO_SOUND)
    sink.start()
    until(lambda: Notice(Trouble.SOUND_BACK) in posted)
    speaker.say(2, (NEXT,))
    until(lambda: Told(2) in posted and sink.first_sound())
