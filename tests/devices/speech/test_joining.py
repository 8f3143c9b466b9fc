import numpy as np
import pytest

from pidice.devices.speech.joining import joined, stretched
from pidice.devices.speech.pcm import RATE, silence
from pidice.devices.speech.voices import length_at
from pidice.narration.catalogue import catalogue
from pidice.narration.words import Words
from tests.support.listening import as_numbers, likeness, loudness, outline, pitches
from tests.support.microphone import as_samples, said, tone


def test_parts_are_joined_with_their_pauses_or_not_at_all():
    (echo,) = catalogue("da").say("move.echo", digits=Words.listed("16"))
    clips = {"altsaa": b"oo", "1": b"aa", "6": b"bb"}
    assert joined(echo, lambda part: clips[part.id]) == b"ooaa" + silence(0.1) + b"bb"
    del clips["6"]
    assert joined(echo, lambda part: clips.get(part.id)) is None


@pytest.mark.parametrize("speed", [1, 2, 4, 5])
@pytest.mark.parametrize("hertz", [85, 230])
def test_another_speed_changes_the_length_but_not_the_pitch_and_does_not_click(speed, hertz):
    factor, usual = length_at(speed), as_samples(tone(hertz, 1) * np.hanning(RATE) ** 0.2)
    result = stretched(usual, factor)
    assert len(result) == pytest.approx(len(usual) * factor, rel=0.04)
    assert np.median(pitches(result)) == pytest.approx(hertz, rel=0.02)
    steepest = [np.abs(np.diff(as_numbers(each))).max() for each in (result, usual)]
    assert steepest[0] < 1.2 * steepest[1]
    assert loudness(as_numbers(result)) == pytest.approx(loudness(as_numbers(usual)), rel=0.05)


@pytest.mark.parametrize("speed", [1, 5])
def test_speech_keeps_its_shape_at_another_speed(speed):
    usual = as_samples(said("Move from 11 to 16"))
    assert likeness(outline(stretched(usual, length_at(speed))), outline(usual)) > 0.85


@pytest.mark.parametrize("samples", [b"", bytes(2), bytes(5000)])
def test_silence_and_scraps_can_be_stretched(samples):
    assert not any(stretched(samples, 1.3))
