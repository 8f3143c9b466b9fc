import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from pidice.devices.sound import sounds
from pidice.devices.speech import espeak
from pidice.devices.speech.pcm import CEILING, LOUDNESS, RATE, duration
from pidice.devices.speech.piper_child import to_samples
from pidice.devices.speech.polish import polish
from pidice.devices.speech.rendering import VoiceError, plain
from pidice.games.race.boards.collection import Boards
from pidice.narration.catalogue import LANGUAGES
from pidice.narration.script import Sound
from pidice.settings import SPEEDS, Voice
from pidice.storage.home import Home
from tests.support.listening import (
    as_numbers,
    from_the_espeak_command,
    likeness,
    loudness,
    outline,
    read_wav,
    sentence,
)
from tests.support.plain_turns import LIMIT, plain_turns, seconds_spoken

MOVE = sentence("Move from 11 to 16.")
SHORT = {"en": "Go to {}.", "da": "Gå til {}.", "nb": "Flytt til {}."}
LONG = {
    "en": "A snake! Slide down to {}, row three, fourth from the left.",
    "da": "En slange! Glid ned til {}, række tre, fjerde fra venstre.",
    "nb": "En stige! Klatre opp til {}, rad ni, fjerde fra venstre.",
}


def test_mixed_sentences_each_get_their_own_clip(clips):
    chance = random.Random(2)
    orders = []
    for number in chance.sample(range(1000), 45):
        language = chance.choice(LANGUAGES)
        text = chance.choice([SHORT, SHORT, LONG])[language].format(number)
        orders.append((sentence(text, language), Voice(speed=chance.choice(SPEEDS))))
    with ThreadPoolExecutor(3) as threads:
        rendered = list(threads.map(lambda order: clips.samples(*order), orders))

    ours = [outline(samples) for samples in rendered]
    for index, (said, voice) in enumerate(orders):
        raw = from_the_espeak_command(**espeak.recipe(said, voice.speed))
        expected = outline(polish(raw))
        assert len(ours[index]) == pytest.approx(len(expected), rel=0.03, abs=3), said
        match = likeness(ours[index], expected)
        assert match > 0.9, said
        assert match > likeness(ours[index - 1], expected), said


@pytest.mark.parametrize("part", [MOVE, sentence("Så 6.", "da"), *Sound], ids=str)
def test_every_clip_is_trimmed_unclipped_and_starts_and_ends_at_rest(clips, part):
    values = as_numbers(read_wav(clips.wav(part, Voice())))
    heard = np.flatnonzero(np.abs(values) > 30)
    assert heard[0] < 0.04 * RATE
    assert len(values) - heard[-1] < 0.1 * RATE
    assert np.abs(values).max() <= CEILING
    assert np.abs(values[[0, -1]]).max() < 30
    assert -7 < 20 * np.log10(loudness(values) / LOUDNESS) < 0.5


def test_quiet_and_loud_voices_come_out_alike():
    tone = np.sin(np.arange(RATE) / 5)
    raw = ((tone * peak).astype(np.int16).tobytes() for peak in (100, 32767))
    quiet, loud = (loudness(as_numbers(polish(samples))) for samples in raw)
    assert quiet == pytest.approx(loud, rel=0.01)
    assert [quiet, loud] == pytest.approx([LOUDNESS, LOUDNESS], rel=0.02)


def test_a_full_scale_crack_in_faint_speech_keeps_its_shape_below_the_ceiling():
    wave = 300 * np.sin(np.arange(RATE) / 2)
    wave[9000:9003] = (-32768, 32767, -16384)
    clip = as_numbers(polish(wave.astype(np.int16).tobytes()))
    peak = clip.argmax()
    assert 0.95 * CEILING < clip[peak] <= CEILING
    assert clip[peak + 1] / clip[peak] == pytest.approx(-1.3 / 1.8, rel=0.02)


@pytest.mark.parametrize("samples", [b"", bytes(2), bytes(RATE * 2)], ids=len)
def test_silence_gives_no_clip(samples):
    assert polish(samples) == b""


@pytest.mark.parametrize("rate", [16000, RATE, 48000])
def test_a_piper_voice_at_any_rate_keeps_its_pitch_and_is_not_clipped(rate):
    tone = np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    samples = to_samples(tone, rate)
    spectrum = np.abs(np.fft.rfft(as_numbers(samples)))
    assert (duration(samples), spectrum.argmax()) == (1, 440)
    assert np.sort(spectrum)[-2] < spectrum.max() / 1000


def test_the_rising_tone_rises_for_as_long_as_the_wait_for_the_menu():
    samples = sounds.samples(Sound.RISING)
    assert duration(samples) == pytest.approx(1.5, abs=0.05)
    assert np.all(np.diff(pitches(samples)) > 0)


def test_the_ladder_goes_up_and_the_snake_goes_down():
    ladder, snake = (pitches(sounds.samples(sound)) for sound in (Sound.LADDER, Sound.SNAKE))
    assert ladder[-1] > 1.5 * ladder[0]
    assert snake[-1] < 0.2 * snake[0]


def pitches(samples):
    pieces = np.array_split(as_numbers(samples), 6)
    return [np.abs(np.fft.rfft(piece)).argmax() * RATE / len(piece) for piece in pieces]


def test_each_speed_is_quicker_than_the_last(clips):
    lengths = [len(clips.samples(MOVE, Voice(speed=speed))) for speed in SPEEDS]
    assert all(slower > quicker for slower, quicker in itertools.pairwise(lengths))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_plain_turn_with_the_longest_numbers_fits_in_six_seconds(clips, tmp_path, language):
    board = Boards(Home(tmp_path)).load("blank-100")
    turns = plain_turns(board, language, squares=(33, 34, 73, 74, 77))
    assert max(seconds_spoken(turn, clips.built_in) for turn in turns) <= LIMIT


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("[[Anna]]", "Anna"),
        ('<break time="9s"/>Anna', 'break time="9s"/ Anna'),
        ("\x01400S Anna", "400S Anna"),  # espeak-ng's own command for a speed
        ("Anna\0 Maria", "Anna Maria"),
        ("Anna\udcff", "Anna"),
    ],
    ids=ascii,
)
def test_markup_in_a_name_is_read_as_text(clips, name, read_as):
    first, second = (clips.samples(sentence(f"{who} rolls 5."), Voice()) for who in (name, read_as))
    assert duration(first) == pytest.approx(duration(second), abs=0.05)


def test_ordinary_letters_reach_the_voice_unchanged():
    assert plain("Æblegrød på 100% {Åse}'s ét") == "Æblegrød på 100% {Åse}'s ét"


def test_a_sentence_with_no_words_is_silence_not_a_fault(clips):
    assert clips.samples(sentence("…"), Voice()) == b""


def test_a_language_that_espeak_lacks_is_named_and_the_next_sentence_is_fine(clips):
    with pytest.raises(VoiceError, match="no voice for 'xx'"):
        clips.espeak.render(espeak.recipe(MOVE, speed=3) | {"language": "xx"})
    assert clips.samples(sentence("Hej.", "da"), Voice())
