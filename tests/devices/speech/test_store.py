import os

import miniaudio
import pytest

from pidice.devices.speech import store
from pidice.devices.speech.store import ClipStore
from pidice.devices.speech.voices import VoiceInfo, Voices
from pidice.narration.script import Part
from pidice.settings import Voice
from tests.support.listening import as_numbers, loudness, read_wav, sentence
from tests.support.paths import SAMPLES

MOVE = sentence("Move from 11 to 16.")

DAMAGE = {
    "empty": lambda content: b"",
    "half written": lambda content: content[: len(content) // 2],
    "zeros after a power cut": lambda content: content[:4096].ljust(len(content), b"\0"),
    "one bit": lambda content: content[:999] + bytes([content[999] ^ 1]) + content[1000:],
    "another sentence's": lambda content: store.seal("other.wav", read_wav(content)[:2000]),
}


def test_a_cached_sentence_needs_no_voice(clips):
    first = clips.samples(MOVE, Voice())
    clips.close()
    assert clips.samples(MOVE, Voice(volume=2)) == first


def test_a_damaged_clip_is_rendered_again(clips):
    length = len(clips.samples(MOVE, Voice()))
    (path,) = clips.cache.folder.iterdir()
    for kind, damage in DAMAGE.items():
        path.write_bytes(damaged := damage(path.read_bytes()))
        samples = clips.samples(MOVE, Voice())
        assert len(samples) == pytest.approx(length, rel=0.03), kind
        assert damaged != path.read_bytes() == store.seal(path.name, samples), kind


def test_a_compact_clip_is_half_the_size_and_any_player_hears_the_same_speech(clips):
    samples = clips.samples(MOVE, Voice())
    content = store.seal("move.wav", samples, store.COMPACT)
    assert len(content) < 0.51 * len(samples)
    heard = store.unseal("move.wav", content)
    assert heard == miniaudio.wav_read_s16(content).samples.tobytes()
    speech = as_numbers(samples)
    assert loudness(as_numbers(heard) - speech) < loudness(speech) / 50


@pytest.mark.parametrize("count", [5000, 5001])
def test_a_compact_clip_of_any_length_is_whole_or_refused(count):
    content = store.seal("a.wav", b"\0\x10" * count, store.COMPACT)
    assert len(content) % 2 == 0
    assert len(store.unseal("a.wav", content)) // 2 in (count, count + 1)
    assert store.unseal("b.wav", content) is None
    for at in (20, 999, -8, -1):  # the coding, a sample, the format, the checksum
        damaged = bytearray(content)
        damaged[at] ^= 3
        assert store.unseal("a.wav", bytes(damaged)) is None, at


def test_whatever_changes_the_sound_changes_the_name(tmp_path, clips, monkeypatch):
    clips.samples(MOVE, Voice())
    clips.samples(MOVE, Voice(speed=4))
    clips.samples(sentence(MOVE.spoken, "da"), Voice())
    clips.samples(sentence("Move from 11 to 17."), Voice())
    monkeypatch.setattr(store, "EDITION", -1)
    clips.samples(MOVE, Voice())
    assert len(list(clips.cache.folder.iterdir())) == 5

    voices = [Voices(tmp_path).adopt(VoiceInfo("same name", "en", digest)) for digest in "ab"]
    parts = [Part(text, text) for text in ("16.", "16,", "16", "16:", "16?")]
    assert len({each.name_of(part) for each in voices for part in parts}) == 4


def test_the_store_keeps_its_bound_and_gives_up_unused_clips_first(tmp_path):
    earlier = ClipStore(tmp_path, 10_000, durable=False)
    for name in ("wanted", "stale"):
        earlier.put(name, bytes(940))
    (tmp_path / ".draft.part").write_bytes(bytes(1000))
    os.utime(tmp_path / "wanted", (0, 0))  # the clock has jumped

    clips = ClipStore(tmp_path, 10_000, durable=False)
    assert clips.get("wanted")
    for number in range(8):
        clips.put(str(number), bytes(940))
    assert {path.name for path in tmp_path.iterdir()} == {"wanted", *"01234567"}
    for number in range(50):
        clips.put(f"more{number}", bytes(940))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 10_000


def test_the_first_format_of_clips_and_labels_still_opens():
    voice = Voices(SAMPLES / "voices-1").find("en")
    assert voice.info.name == "en_US-ljspeech-medium"
    (path,) = voice.clips.folder.iterdir()
    content = path.read_bytes()
    assert store.unseal(path.name, content) == read_wav(content) != b""


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[]",
        b'{"format": 3, "name": "x", "language": "en", "digest": "1"}',
        b'{"format": 1, "name": "x", "language": "../..", "digest": "1"}',
        b'{"format": 1, "name": "x", "language": 5, "digest": "1"}',
    ],
)
def test_a_label_that_is_damaged_or_too_new_is_no_voice(content):
    assert VoiceInfo.from_json(content) is None
