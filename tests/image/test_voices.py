"""The card's voices: their pins, their preparation, and the spoken check inside the image."""

import hashlib
import json
import os
import sys
import wave
from pathlib import Path

import pytest

from image import spoken_check, voices
from pidice.cli.preparing import parts_for, parts_of_game, table_for
from pidice.devices.speech.install import USUAL
from pidice.devices.speech.store import ClipStore
from pidice.devices.speech.voices import CLIPS_LIMIT, VoiceInfo, Voices
from pidice.errors import PidiceError
from pidice.games.shelf import READY
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.settings import Settings
from tests.support.paths import PROJECT
from tests.support.piper_voice import model_file

BEEP = b"\x00\x20\x00\xe0" * 500


@pytest.fixture
def publish(site, monkeypatch):
    """Puts a language's voice on a hub that has only the pinned revision."""
    monkeypatch.setenv("HF_ENDPOINT", site.url)
    monkeypatch.delenv("VOICE_REVISION", raising=False)
    folder = f"rhasspy/piper-voices/resolve/{voices.PINS['revision']}"

    def put(language, weights, config):
        name, files = USUAL[language], {}
        for path, content in ((f"{name}.onnx", weights), (f"{name}.onnx.json", config)):
            site.put(f"{folder}/{path}", content)
            files[path] = {
                "size_bytes": len(content),
                "md5_digest": hashlib.md5(content).hexdigest(),
            }
        site.put(f"{folder}/voices.json", json.dumps({name: {"files": files}}).encode())

    return put


def test_every_language_s_voice_is_in_the_pins():
    assert set(voices.PINS["voices"]) == set(USUAL.values())


def test_the_real_english_voice_matches_its_pin_and_a_changed_one_does_not(publish):
    weights, config = model_file().read_bytes(), Path(f"{model_file()}.json").read_bytes()
    publish("en", weights, config)
    assert voices.pinned_model("en").weights == weights
    publish("en", weights, config + b" ")
    with pytest.raises(PidiceError, match=r"SHA-256 of .* config"):
        voices.pinned_model("en")
    publish("en", b"other", config)
    with pytest.raises(PidiceError, match=r"SHA-256 of .* weights"):
        voices.pinned_model("en")


@pytest.mark.parametrize("language", ["da", "sv"])
def test_a_voice_that_cannot_be_had_is_an_error(publish, home, language):
    publish("en", b"", b"")
    with pytest.raises(PidiceError, match=f"no voice (called|for) {language}"):
        voices.main([language])


def beeping_voice(home, language):
    """A voice with a beep for each part that the card prepares for the check's board."""
    voice = Voices(home.voices).adopt(VoiceInfo(USUAL[language], language, "beeps"))
    table = table_for(home, Settings(language=language), spoken_check.GAME[0])
    store = ClipStore(voice.clips.folder, CLIPS_LIMIT, durable=False)
    for name in parts_of_game(voice, table):
        store.put(name, BEEP)
    return voice


def test_every_game_is_prepared_and_a_part_that_is_left_out_is_an_error(home, monkeypatch):
    prepared = []

    def one_part(_voice, table):
        prepared.append(table.session.game.id)
        return parts_for(voice, catalogue("en").say("ask.number", square=len(prepared)))

    def render_all_but_one(_voice, wanted):
        for name in list(wanted)[1:]:
            voice.clips.put(name, BEEP)

    voice = Voices(home.voices).adopt(VoiceInfo(USUAL["en"], "en", "beeps"))
    monkeypatch.setattr(voices, "parts_of_game", one_part)
    monkeypatch.setattr(voices, "render", render_all_but_one)
    with pytest.raises(PidiceError, match=r"lacks 1 parts, such as '1\.'"):
        voices.prepare(home, voice)
    assert set(prepared) >= {path.stem for path in PROJECT.glob("boards/*.toml")} | set(READY)


@pytest.fixture
def check(home, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    return lambda language: spoken_check.main(tmp_path / "spoken", [language])


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_card_prepares_is_enough_for_the_spoken_check(home, check, tmp_path, language):
    beeping_voice(home, language)
    check(language)
    assert "100" in (tmp_path / f"spoken/{language}-game.txt").read_text("utf-8")
    for name, least_seconds in (("game", 20), ("numbers", 99 * spoken_check.BETWEEN_NUMBERS)):
        with wave.open(str(tmp_path / f"spoken/{language}-{name}.wav")) as audio:
            assert audio.getnframes() > least_seconds * audio.getframerate()


def test_one_sentence_or_number_in_another_voice_fails_the_spoken_check(home, check):
    voice = beeping_voice(home, "en")

    def lose(sentence):
        for name in parts_for(voice, [sentence, sentence.phrased()]):
            (voice.clips.folder / name).unlink(missing_ok=True)

    lose(*catalogue("en").say("ask.number", square=97))
    with pytest.raises(SystemExit, match="cannot say 97"):
        check("en")
    lose(*catalogue("en").say("move.walk", start=1, end=4))
    with pytest.raises(SystemExit, match=r"natural voice said \d+ of \d+ sentences"):
        check("en")
