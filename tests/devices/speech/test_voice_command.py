import hashlib
import json
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path

import pytest
from click.testing import CliRunner

from pidice.cli import main, preparing
from pidice.devices.speech.store import COMPACT, format_of
from pidice.devices.speech.voices import MODEL, VoiceInfo, Voices
from pidice.dialogue.speech.repertoire import repertoire
from pidice.narration.catalogue import catalogue
from pidice.settings import Settings
from pidice.storage.home import Home
from tests.support.lines import text
from tests.support.listening import read_wav
from tests.support.paths import SAMPLES
from tests.support.piper_voice import NAME, model_file, put_voice_in


@pytest.fixture
def pidice(tmp_path):
    def run(*arguments, home="box", fails=False):
        environment = {"PIDICE_HOME": str(tmp_path / home)}
        words = ["voice", *map(str, arguments)]
        result = CliRunner().invoke(main, words, env=environment, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.stderr if fails else result.stdout

    return run


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The publisher's files, served from this machine."""
    folder = tmp_path / "hub/rhasspy/piper-voices/resolve/main"
    folder.mkdir(parents=True)
    files = {}
    for path in (model_file(), Path(f"{model_file()}.json")):
        (folder / path.name).symlink_to(path)
        checksum = hashlib.md5(path.read_bytes()).hexdigest()
        files[path.name] = {"size_bytes": path.stat().st_size, "md5_digest": checksum}
    (folder / "voices.json").write_text(json.dumps({NAME: {"files": files}}))

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Quiet, directory=tmp_path / "hub")
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def test_a_voice_is_installed_listed_tried_and_removed(pidice, hub, tmp_path):
    assert f"Installed {NAME}" in pidice("install")
    (hub / "voices.json").unlink()
    assert "already installed" in pidice("install", "English")

    assert (
        pidice("try", "--save", tmp_path / "move.wav")
        == f"{NAME}: {text('move.walk', start=11, end=16)}\n"
    )
    assert len(read_wav((tmp_path / "move.wav").read_bytes())) > 44100
    assert f"en  {NAME}, 2 clips ready" in pidice("list")

    pidice("remove", "en")
    assert list((tmp_path / "box/voices").iterdir()) == []
    assert "No natural voice" in pidice("remove", "en", fails=True)


def test_a_damaged_download_installs_nothing(pidice, hub, tmp_path):
    (hub / f"{NAME}.onnx").unlink()
    (hub / f"{NAME}.onnx").write_bytes(b"cut short")
    assert "arrived damaged" in pidice("install", "en", fails=True)
    (hub / f"{NAME}.onnx").unlink()
    assert "Could not download" in pidice("install", "en", fails=True)
    assert f"Try {NAME}" in pidice("install", "--name", "en_US-nobody", fails=True)
    assert not (tmp_path / "box").exists()


def test_a_file_that_is_no_voice_leaves_the_old_voice_alone(pidice, tmp_path):
    old = put_voice_in(tmp_path / "box/voices")
    bad = tmp_path / "bad.onnx"
    bad.write_bytes(b"not a model")
    assert "bad.onnx.json is missing" in pidice("install", "--from", bad, fails=True)
    Path(f"{bad}.json").write_text("{}")
    assert "not a Piper voice" in pidice("install", "--from", bad, fails=True)
    Path(f"{bad}.json").write_bytes(Path(f"{model_file()}.json").read_bytes())
    assert "speaks en, not da" in pidice("install", "da", "--from", bad, fails=True)
    assert "bad was not installed" in pidice("install", "--from", bad, fails=True)
    assert Voices(old.folder.parent).find("en").info == old.info
    assert (old.folder / MODEL).resolve() == model_file().resolve()


def test_without_piper_install_says_how_to_get_it(pidice, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    assert "[natural]" in pidice("install", fails=True)


def test_try_speaks_through_the_card_or_says_why_not(pidice, cards):
    assert pidice("try", "Hej Åse", "--language", "da") == "espeak-ng: Hej Åse\n"
    assert cards.captions() == ["Hej Åse"]
    cards.unplug()
    assert "No sound card was found" in pidice("try", fails=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("install", "klingon"), "no language 'klingon'"),
        (("remove", ".."), "no language '..'"),
        (("install", "--from", "absent.zip"), "absent.zip"),
        (("install", "--from", __file__), "is not audio"),
        (("prepare", "--speed", "1"), "No such option"),
        (("try", "--speed", "9"), "1<=x<=5"),
    ],
)
def test_a_mistake_is_named(pidice, arguments, cause):
    assert cause in pidice(*arguments, fails=True)


def test_a_set_is_checked_as_it_is_taken_in(pidice, tmp_path):
    sample = SAMPLES / "voices-1/en"
    (clip,) = (sample / "clips").iterdir()

    def take_in(members, **how):
        with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return pidice("install", "--from", tmp_path / "set.zip", **how)

    label = (sample / "voice.json").read_bytes()
    good = {"voice.json": label, f"clips/{clip.name}": clip.read_bytes()}
    assert "notes.txt is not audio" in take_in({"notes.txt": b""}, fails=True)
    assert "is not a set" in take_in({"voice.json": b"{}"}, fails=True)
    assert "checksum" in take_in(good | {f"clips/{clip.name}": b"RIFF"}, fails=True)
    assert "Took in 1 " in take_in(good | {"clips/../../stray.wav": b""})
    assert list(tmp_path.rglob("stray.wav")) == []
    other = good | {"voice.json": label.replace(b'"digest": "', b'"digest": "0')}
    assert "pidice voice remove en" in take_in(other, fails=True)


def test_a_set_prepared_on_a_laptop_speaks_on_a_box_without_piper(pidice, tmp_path, monkeypatch):
    # The game's first few sentences stand in for all of them, which would take minutes.
    monkeypatch.setattr(preparing, "repertoire", lambda table: islice(repertoire(table), 4))
    assert "pidice voice install en" in pidice("prepare", home="laptop", fails=True)
    laptop = put_voice_in(tmp_path / "laptop/voices")
    game = ("prepare", "--board", "blank-100", "--name", "Åse", "--name", "Ben")
    assert "5 of this game's 5 parts are ready" in pidice(*game, home="laptop")

    # After a power cut it renders only what is missing or half written.
    half_written, *others = laptop.clips.folder.iterdir()
    whole = half_written.read_bytes()
    half_written.write_bytes(whole[:999])
    stamps = [path.stat().st_mtime_ns for path in others]
    pidice(*game, "--export", tmp_path / "set.zip", home="laptop")
    assert half_written.stat().st_size == len(whole)
    assert [path.stat().st_mtime_ns for path in others] == stamps

    monkeypatch.setitem(sys.modules, "piper", None)
    assert "Took in 5 clips" in pidice("install", "--from", tmp_path / "set.zip")
    assert "without its model" in pidice("list")
    replay = ["replay", "blank-100", "--rolls", "3", "--json", "--audio", tmp_path / "heard.wav"]
    told = CliRunner().invoke(
        main, list(map(str, replay)), env={"PIDICE_HOME": str(tmp_path / "box")}
    )
    assert json.loads(told.stdout)["voices"] == {"family": 0, "natural": 2, "built-in": 3}
    heard = read_wav((tmp_path / "heard.wav").read_bytes())
    assert sum(laptop.clips.get(path.name) in heard for path in laptop.clips.folder.iterdir()) == 2
    for clips in (laptop.clips.folder, tmp_path / "box/voices/en/clips"):
        assert {format_of(path.read_bytes()) for path in clips.iterdir()} == {COMPACT}
    assert "no model" in pidice("prepare", fails=True)


def test_the_options_of_prepare_decide_the_parts(tmp_path):
    home = Home(tmp_path)
    natural = Voices(home.voices).adopt(VoiceInfo("dansk", "da", "0"))

    def spoken(**options):
        table = preparing.table_for(home, Settings(language="da"), "blank-100", **options)
        return {part.spoken for part in preparing.parts_of_game(natural, table).values()}

    normal, brief = spoken(names=("Åse",)), spoken(count=3, style="brief")
    walk, go = (
        catalogue("da").say(key, start=11, end=16)[0] for key in ("move.walk", "move.brief")
    )
    assert walk.phrased().parts[0].spoken in normal - brief
    assert go.phrased().parts[0].spoken in brief - normal
    assert "Åse." in normal - brief
