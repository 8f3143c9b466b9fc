import os
from pathlib import Path

import numpy as np
import pytest

from pidice.devices.recordings.audio_files import files_at
from pidice.devices.recordings.decoding import decode
from pidice.devices.recordings.faults import LARGEST_RECORDING, Fault
from pidice.devices.recordings.intake import take_in
from pidice.devices.speech.pcm import RATE, duration
from pidice.devices.speech.polish import polish
from tests.support.microphone import (
    as_samples,
    as_wave,
    at_rate,
    echoing,
    encoded,
    in_a_room,
    key_click,
    pause,
    said,
    tone,
    wav,
)

SIX = Path(__file__).with_name("six")  # espeak-ng's "6", from encoders other than PyAV's
LINES = {"6": "6", "8": "8", "16": "16", "move-from": "Move from"}


@pytest.fixture
def take(recordings, tmp_path):
    def take(files):
        for name, content in files.items():
            (tmp_path / "takes" / name).write_bytes(content)
        intake = take_in(recordings, "en", files_at(tmp_path / "takes"), LINES)
        intake.refused = {file.name: fault for file, fault in intake.refused.items()}
        return intake

    (tmp_path / "takes").mkdir()

    return take


def is_like(samples, sound, within=0.07):
    """As long and as loud as the clip of the clean sound."""
    clean = polish(as_samples(sound))
    assert duration(samples) == pytest.approx(duration(clean), abs=within)
    assert np.linalg.norm(as_wave(samples)) == pytest.approx(np.linalg.norm(as_wave(clean)), 0.2)
    return True


@pytest.mark.parametrize(
    ("rate", "width", "channels"),
    [
        (8000, 2, [1]),
        (16000, 1, [1]),
        (44100, 2, [1, 1]),
        (44100, 2, [1, -1]),
        (48000, 3, [0, 1]),
        (96000, 4, [0.05]),
    ],
)
def test_any_usual_wav_file_gives_the_same_clip(take, recordings, rate, width, channels):
    sound = at_rate(np.concatenate([pause(0.5), said("Move from"), pause(1)]), rate)
    intake = take({"Move-From.WAV": wav(np.outer(sound, channels), rate, width)})
    assert (intake.kept, intake.refused) == (["move-from"], {})
    assert is_like(recordings.get("en", "move-from"), said("Move from"))


@pytest.mark.parametrize("kind", ["mp3", "flac", "ogg"])
def test_packed_formats_are_read(take, recordings, kind):
    assert take({f"6.{kind}": (SIX / f"6.{kind}").read_bytes()}).kept == ["6"]
    assert is_like(recordings.get("en", "6"), said("6"))


@pytest.mark.parametrize(
    ("ending", "container", "codec"),
    [
        ("m4a", "ipod", "aac"),
        ("M4A", "ipod", "alac"),
        ("aac", "adts", "aac"),
        ("opus", "ogg", "libopus"),
        ("webm", "webm", "libopus"),
        ("caf", "caf", "pcm_s16le"),
        ("au", "au", "pcm_s16be"),
        ("wav", "3gp", "aac"),
    ],
)
def test_what_phones_save_is_read_whatever_it_is_called(take, recordings, ending, container, codec):
    sound = np.concatenate([pause(0.3), said("16"), pause(0.3)])
    assert take({f"16.{ending}": encoded(sound, container, codec)}).kept == ["16"]
    assert is_like(recordings.get("en", "16"), said("16"))


def test_tags_from_an_old_program_do_no_harm(take):
    title = b"LIST\x12\0\0\0INFOINAM\6\0\0\0S\xf8ren\0"  # in Windows-1252
    files = {
        "16.wav": wav(said("16")).replace(b"data", title + b"data", 1),
        "6.mp3": (SIX / "6.mp3").read_bytes() + b"LYRICSBEGIN" + b"six " * 300,
    }
    assert take(files).kept == ["16", "6"]


def test_a_playlist_cannot_bring_in_another_file(take, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.wav").write_bytes(wav(said("16")))
    playlist = b"ffconcat version 1.0\nfile private.wav\n"
    assert take({"16.m4a": playlist}).refused == {"16.m4a": Fault.not_audio}


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("07.m4a", "7"),
        ("007_on.M4A", "7_on"),
        ("00.wav", "0"),
        ("100.wav", "100"),
        ("16 .m4a.wav", "16"),
        ("19.old.wav", "19.old"),
    ],
)
def test_a_files_name_gives_its_line(name, id):
    assert files_at(Path(name))[0].line_id == id


def test_treble_is_not_folded_down_into_the_voice():
    high, low = (decode(wav(tone(hertz, 1, rate=48000), 48000)) for hertz in (14000, 3000))
    assert high.std() < 0.01 * low.std()
    assert np.abs(low - tone(3000, 1))[500:-500].max() < 0.005


@pytest.mark.parametrize("id", LINES)
def test_the_room_and_the_key_are_trimmed_away_and_soft_consonants_are_not(take, recordings, id):
    word = said(LINES[id])
    sound = in_a_room(key_click(), pause(0.4), word, pause(0.2), key_click(), pause(0.5))
    take({f"{id}.wav": wav(sound)})
    assert is_like(recordings.get("en", id), word)


def test_the_echo_of_a_loud_key_is_not_taken_for_a_word(take, recordings):
    def take_with(click):
        sound = echoing(click, pause(0.6), 0.4 * said("16"), pause(0.3), click)
        take({"16.wav": wav(in_a_room(sound, hiss=0.001))})
        return duration(recordings.get("en", "16"))

    assert take_with(key_click()) == pytest.approx(take_with(0 * key_click()), abs=0.05)


@pytest.mark.parametrize(
    "sound",
    [
        lambda: 2 * said("16"),
        lambda: 0.03 * said("16"),
        lambda: said("0", "da"),
        lambda: tone(440, 0.3, level=1),
        lambda: tone(200, 0.1, level=0.03),
        lambda: tone(735, 0.4),
        lambda: in_a_room(pause(1), said("16"), pause(1), hiss=0.02),
        lambda: in_a_room(pause(12), said("16"), pause(12)),
    ],
    ids=[
        "full scale",
        "faint",
        "nasal",
        "loud tone",
        "short soft tone",
        "in step",
        "noisy",
        "long silences",
    ],
)
def test_honest_input_passes(take, sound):
    assert take({"16.wav": wav(sound())}).kept == ["16"]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (lambda: wav(pause(1)), Fault.silent),
        (lambda: wav(pause(1))[:44], Fault.silent),
        (lambda: encoded(said("16"), "ipod", "aac")[:-300], Fault.not_audio),
        (lambda: encoded(pause(31), "flac", "flac", RATE), Fault.too_long),
        (lambda: wav(in_a_room(echoing(key_click(), pause(1), key_click()))), Fault.silent),
        (lambda: wav(12 * said("16")), Fault.clipped),
        (lambda: wav(at_rate(12 * said("16"), 48000), 48000), Fault.clipped),
        (lambda: wav(0.3 * np.clip(12 * said("16"), -1, 1)), Fault.clipped),
        (lambda: wav(tone(440, 1, level=2)), Fault.clipped),
        (lambda: wav(np.tile(said("16"), 20)), Fault.too_long),
        (lambda: wav(np.concatenate([said("16"), pause(31)])), Fault.too_long),
        (lambda: bytes(LARGEST_RECORDING + 1), Fault.too_large),
        (lambda: b"", Fault.not_audio),
        (lambda: b"<html>Sign in to download</html>", Fault.not_audio),
        (lambda: wav(said("16")).replace(RATE.to_bytes(4, "little"), bytes(4), 1), Fault.not_audio),
    ],
)
def test_a_bad_file_is_refused_by_name_and_costs_nothing_else(take, recordings, content, fault):
    recordings.put("en", "16", b"\1\2")
    intake = take({"16.wav": content(), "6.wav": wav(said("6"))})
    assert (intake.kept, intake.refused) == (["6"], {"16.wav": fault})
    assert recordings.get("en", "16") == b"\1\2"


def test_every_file_that_is_not_taken_is_named_apart_from_hidden_ones(take, tmp_path):
    os.mkfifo(tmp_path / "takes/16.wav")
    (tmp_path / "takes/old").mkdir()
    six = wav(said("6"))
    others = dict.fromkeys([".DS_Store", "._6.wav", "Thumbs.db", "6.txt", "8.m4a", "8"], b"x")
    intake = take({**others, "6.wav.wav": six, "06.mp3": six, "7.wav": six})
    assert intake.kept == ["6"]
    assert intake.refused == {
        "06.mp3": Fault.twice,
        "6.txt": Fault.not_audio,
        "7.wav": Fault.unknown,
        "8": Fault.not_audio,
        "8.m4a": Fault.not_audio,
        "16.wav": Fault.unreadable,
        "old": Fault.other_folder,
    }


def test_the_boxs_own_files_are_not_polished_twice(take, recordings):
    take({"6.wav": wav(said("6"))})
    take_in(recordings, "da", files_at(recordings.folder / "en"), LINES)
    assert recordings.get("da", "6") == recordings.get("en", "6")
