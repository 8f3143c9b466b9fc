"""`voice script`, `voice install --from FOLDER` and `replay --audio`."""

import json
import shlex
import tracemalloc
import zipfile

import miniaudio
import pytest
from click.testing import CliRunner

from pidice.cli import main, recording
from pidice.devices.recordings.store import Recordings
from pidice.devices.sound.clips import Clips
from pidice.devices.speech.pcm import duration
from pidice.narration.catalogue import catalogue
from pidice.settings import Voice
from tests.support.listening import read_wav
from tests.support.microphone import encoded, pause, tone, wav
from tests.support.paths import SAMPLES

GAME = ("snakes-and-ladders", "--rolls", "5 2 3 6 1")


@pytest.fixture(scope="module", autouse=True)
def _remembered_scripts():
    """A script takes a second to work out, and most of these commands need the same one."""
    work_out, tables, scripts = recording.recording_script, [], []

    def remembered(table):
        if table not in tables:
            scripts.append(work_out(table))
            tables.append(table)
        return scripts[tables.index(table)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recording, "recording_script", remembered)
        yield


def pidice(*arguments, exits=0, typed=""):
    result = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == exits, result.output
    return result


def heard(tmp_path, *game):
    told = json.loads(pidice("replay", *game, "--json", "--audio", tmp_path / "game.wav").stdout)
    assert sum(told["voices"].values()) == len(told["said"])
    return told["voices"], read_wav((tmp_path / "game.wav").read_bytes())


def record(folder, *ids):
    folder.mkdir(exist_ok=True)
    for id in ids:
        pitch = 150 + len(list(folder.iterdir()))
        (folder / f"{id}.wav").write_bytes(wav(tone(pitch, 0.3)))
    return folder


def test_the_lines_of_play_give_a_whole_game_in_the_familys_voice(home, tmp_path):
    script = json.loads(pidice("voice", "script", "--language", "da", "--json").stdout)["parts"]
    assert {tuple(part) for part in script} == {("id", "text", "play", "recorded")}
    play = [part["id"] for part in script if part["play"]]
    sheet = pidice("voice", "script", "--language", "da").stdout
    assert all(f" {part['id']} " in sheet and part["text"] in sheet for part in script)

    folder = record(tmp_path / "grandad", *(id for id in play if id != "14"))
    report = pidice("voice", "install", "da", "--from", folder).stdout
    assert "are missing:\n  14  14\n" in report
    voices, _ = heard(tmp_path, *GAME, "--language", "da")
    assert (voices["built-in"], voices["natural"]) == (1, 0)

    assert "Every line" in pidice("voice", "install", "da", "--from", record(folder, 14)).stdout
    voices, audio = heard(tmp_path, *GAME, "--language", "da")
    assert voices["family"] == sum(voices.values())
    (climb,) = catalogue("da").say("move.climb", end=14)
    recorded = [Recordings(home.recordings).get("da", part.id) for part in climb.parts]
    assert b"".join(recorded) in audio
    assert heard(tmp_path, *GAME, "--language", "nb")[0]["family"] == 0


def test_a_number_inside_a_sentence_takes_its_second_recording_at_any_speed(home):
    (move,) = catalogue("en").say("move.walk", start=11, end=11)
    clips = Clips(home)
    for part in move.parts:
        clips.recordings.put("en", part.id, b"\1\1" * 5000)
    clips.recordings.put("en", "11_on", b"\2\2" * 5000)
    usual = clips.family(move, Voice())
    assert usual == b"\1\1" * 5000 + b"\2\2" * 5000 + b"\1\1" * 10_000
    slow, quick = (clips.speak(move, Voice(speed=speed)) for speed in (1, 5))
    assert (slow[0], quick[0]) == ("family", "family")
    assert duration(quick[1]) < 0.8 * duration(usual) < 0.65 * duration(slow[1])


def test_a_bad_file_is_refused_by_name_and_the_rest_are_kept(home, tmp_path):
    folder = record(tmp_path / "takes", 1, "guest")
    (folder / "2.wav").write_bytes(wav(pause(1)))
    (folder / "3.mp3").write_text("a letter")
    result = pidice("voice", "install", "en", "--from", folder, exits=1)
    assert "2.wav is silent" in result.stderr
    assert "3.mp3 is not audio" in result.stderr
    assert "not in this game's script: guest." in result.stdout
    assert Recordings(home.recordings).ids("en") == {"1", "guest"}
    (tmp_path / "empty").mkdir()
    nothing = pidice("voice", "install", "--from", tmp_path / "empty", exits=1)
    assert "No recording was taken" in nothing.stderr


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_one_file_from_a_phone_is_taken(home, tmp_path):
    (path := tmp_path / "16.m4a").write_bytes(encoded(tone(200, 0.5), "ipod", "aac"))
    pidice("voice", "install", "--from", path)
    assert duration(Recordings(home.recordings).get("en", "16")) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("folder", ["", "Mine optagelser/", "a\\b\\"])
def test_a_plain_zip_of_recordings_is_taken_and_other_files_are_named(home, tmp_path, folder):
    m4a = encoded(tone(200, 0.5), "ipod", "aac")
    files = {
        f"{folder}07.m4a": m4a,
        f"{folder}16.M4A": m4a,
        "__MACOSX/._07.m4a": "",
        "note.txt": "Hi",
    }
    said = pidice("voice", "install", "--from", zipped(tmp_path / "takes.zip", files)).stdout
    assert Recordings(home.recordings).ids("en") == {"7", "16"}
    assert "note.txt " in said
    assert "MACOSX" not in said


def test_a_zip_with_two_folders_of_recordings_is_not_mixed_up(home, tmp_path):
    files = dict.fromkeys(["dansk/16.wav", "english/16.wav"], wav(tone(200, 0.5)))
    said = pidice("voice", "install", "--from", zipped(tmp_path / "a.zip", files), exits=1).stderr
    assert all(f"{name} was left out" in said for name in files)
    assert Recordings(home.recordings).ids("en") == set()


@pytest.mark.parametrize("name", ["voice.json", "recordings.json", "16.wav"])
def test_a_tiny_bzip2_zip_is_refused_without_being_unpacked(tmp_path, name):
    path = zipped(tmp_path / "set.zip", {name: bytes(8 * 2**20)}, zipfile.ZIP_BZIP2)
    pidice("voice", "install", "--help")  # so that the imports are not measured
    tracemalloc.start()
    try:
        said = pidice("voice", "install", "--from", path, exits=1).stderr
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "packed in an unusual way" in said
    assert peak < 2**20


def test_a_replaced_recording_is_kept_and_the_command_says_how_to_get_it_back(home, tmp_path):
    recordings = Recordings(home.recordings)
    recordings.put("en", "16", b"\1\2")
    said = pidice("voice", "install", "--from", record(tmp_path / "takes", 16)).stdout
    assert recordings.get("en", "16") != b"\1\2"
    pidice(*shlex.split(said.split("`")[1])[1:])
    assert recordings.get("en", "16") == b"\1\2"


@pytest.mark.parametrize(
    ("flags", "typed", "exits", "left"),
    [((), "y\n", 1, 1), (("--recordings",), "", 1, 1), (("--recordings",), "y\n", 0, 0)],
)
def test_recordings_go_only_after_a_question(home, tmp_path, flags, typed, exits, left):
    pidice("voice", "install", "en", "--from", record(tmp_path / "takes", 1))
    assert (
        "1 recordings" in pidice("voice", "remove", "en", *flags, typed=typed, exits=exits).output
    )
    assert len(Recordings(home.recordings).ids("en")) == left


@pytest.mark.parametrize("speed", [1, 4])
def test_a_set_of_whole_sentences_from_release_1_still_installs_and_plays(home, tmp_path, speed):
    """The sample holds "Anna rolls 3." at speed 4."""
    home.settings.write_text(f'players = ["Anna"]\n[voice]\nspeed = {speed}\n')
    pidice("voice", "install", "--from", SAMPLES / "voice-set-1.zip")
    voices, audio = heard(tmp_path, "blank-100", "--rolls", "3")
    (clip,) = (home.voices / "en/clips").iterdir()
    assert voices["natural"] == 1
    assert (read_wav(clip.read_bytes()) in audio) == (speed == 4)


def test_a_set_of_compact_parts_installs_and_plays(home, tmp_path):
    """The sample holds "Anna" and "rolls 3."."""
    home.settings.write_text('players = ["Anna"]')
    pidice("voice", "install", "--from", SAMPLES / "voice-set-2.zip")
    voices, audio = heard(tmp_path, "blank-100", "--rolls", "3")
    clips = [miniaudio.wav_read_s16(path.read_bytes()) for path in home.voices.glob("en/clips/*")]
    assert voices["natural"] == 1
    assert [clip.samples.tobytes() in audio for clip in clips] == [True, True]


def test_audio_that_cannot_be_written_is_named(tmp_path):
    assert (
        "nowhere" in pidice("replay", *GAME, "--audio", tmp_path / "nowhere/a.wav", exits=1).stderr
    )


def test_another_languages_lines_replace_nothing(home, tmp_path):
    pidice("voice", "install", "--from", record(tmp_path / "en", 16) / "16.wav")
    english = Recordings(home.recordings).get("en", "16")
    (move,) = catalogue("da").say("move.walk", start=11, end=16)
    danish = record(tmp_path / "da", *(part.id for part in move.parts))
    assert "voice install da" in pidice("voice", "install", "--from", danish, exits=1).stderr
    assert Recordings(home.recordings).get("en", "16") == english != b""


def test_an_old_take_beside_the_new_one_is_left_out(home, tmp_path):
    folder = record(tmp_path / "takes", "19.old", "19", "20.wav")
    assert "19.old.wav" in pidice("voice", "install", "--from", folder, exits=1).stderr
    assert Recordings(home.recordings).ids("en") == {"19", "20"}


def test_the_script_follows_the_settings_and_not_the_saved_game(home):
    pidice("play", "--mute", "--board", "snakes-and-ladders", "--players", 2, typed="\n" * 4)
    home.settings.write_text('board = "jungle-book"\nplayers = ["Anna", "Bo"]\n')
    assert pidice("voice", "script").stdout.startswith("jungle-book, for Anna, Bo\n")


def test_a_remark_that_the_family_has_not_recorded_is_left_out(home, tmp_path):
    game = ("snakes-and-ladders", "--rolls", "5 2 3 1 1", "--json", "--audio", tmp_path / "a.wav")

    def unsaid():
        told = json.loads(pidice("replay", *game).stdout)
        return len(told["said"]) - sum(told["voices"].values()), told["voices"]["built-in"] > 0

    assert unsaid() == (0, True)
    script = json.loads(pidice("voice", "script", "--json").stdout)["parts"]
    recordings, take = Recordings(home.recordings), b"\1\1" * 5000
    recordings.put_all("en", [(part["id"], take) for part in script if part["play"]])
    assert unsaid() == (1, False)
    recordings.put_all("en", [(part["id"], take) for part in script if "snake" in part["text"]])
    assert unsaid() == (0, False)
