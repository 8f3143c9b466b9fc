import subprocess
import sys
import wave

import pytest

from pidice.devices.recordings.store import Recordings
from tests.support.paths import SAMPLES


def test_the_first_format_opens():
    recordings = Recordings(SAMPLES / "recordings-1")
    with wave.open(str(SAMPLES / "recordings-1" / "en" / "6.wav")) as file:
        assert recordings.get("en", "6") == file.readframes(file.getnframes()) != b""
    assert recordings.ids("en") == {"6"}


def test_a_reader_sees_each_new_take_at_once_and_in_its_own_language(recordings):
    reader = Recordings(recordings.folder)
    assert (reader.get("da", "16"), reader.ids("da")) == (None, set())
    for take in (b"\1\2", b"\3\4"):
        recordings.put("da", "16", take)
        assert (reader.get("da", "16"), reader.get("nb", "16")) == (take, None)


def test_a_damaged_file_is_skipped_and_never_deleted(recordings):
    for id in ("1", "2"):
        recordings.put("da", id, b"\1\2" * 50)
    damaged = recordings.folder / "da" / "2.wav"
    damaged.write_bytes(content := damaged.read_bytes().replace(b"\1\2\1", b"\1\0\1", 1))
    (recordings.folder / "da" / "My Notes.wav").touch()
    assert (recordings.get("da", "2"), recordings.ids("da")) == (None, {"1"})
    recordings.delete_for_good("da")
    assert (recordings.ids("da"), damaged.read_bytes()) == (set(), content)


def test_each_change_can_be_brought_back_and_nothing_is_lost_on_the_way(recordings):
    def in_use():
        return [recordings.get("da", id) for id in "12"]

    assert recordings.put_all("da", [("1", b"\1\1"), ("2", b"\2\2")]) is None
    assert recordings.put_all("da", [("1", b"\1\1")]) is None
    assert recordings.bring_back("da") == 0
    recordings.put("da", "1", b"\3\3")
    for wanted in (b"\1\1", b"\3\3"):
        assert (recordings.bring_back("da"), in_use()) == (1, [wanted, b"\2\2"])

    for id in "12":
        recordings.remove("da", [id])
    assert in_use() == [None, None]
    for wanted in ([None, b"\2\2"], [b"\3\3", b"\2\2"], [b"\1\1", b"\2\2"]):
        assert (recordings.bring_back("da"), in_use()) == (1, wanted)

    recordings.delete_for_good("da")
    assert list(recordings.folder.rglob("*.wav")) == []


def test_a_file_that_was_edited_in_place_is_kept_when_it_is_replaced(recordings):
    recordings.put("da", "1", b"\1\1")
    (recordings.folder / "da/1.wav").write_bytes(b"edited")
    folder = recordings.put_all("da", [("1", b"\2\2")])
    assert (folder / "1.wav").read_bytes() == b"edited"
    assert (recordings.bring_back("da"), recordings.get("da", "1")) == (0, b"\2\2")


def test_a_recording_stays_if_no_copy_of_it_can_be_kept(recordings):
    recordings.put("da", "1", b"\1\1")
    (recordings.folder / "da/replaced").write_text("in the way")
    with pytest.raises(FileExistsError):
        recordings.put("da", "1", b"\2\2")
    assert recordings.get("da", "1") == b"\1\1"


@pytest.mark.parametrize(("language", "id"), [("da", "../x"), ("..", "x"), ("da", "")])
def test_no_name_leads_out_of_the_folder(recordings, language, id):
    with pytest.raises(ValueError, match="cannot name"):
        recordings.put(language, id, b"\1\2")
    assert recordings.get(language, id) is None


def test_pyav_and_numpy_are_loaded_only_to_take_a_recording_in():
    code = (
        "import sys, pidice.cli.voice, pidice.web.voice.voice_requests;"
        "sys.exit('numpy' in sys.modules or 'av' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
