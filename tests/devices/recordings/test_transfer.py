import zipfile

import pytest

from pidice.devices.recordings import transfer
from pidice.devices.recordings.store import Recordings
from pidice.devices.recordings.transfer import INDEX, SetError, take_in_set
from pidice.devices.speech.store import seal
from tests.support.paths import SAMPLES

GOOD = {INDEX: '{"format": 1, "language": "da"}', "1.wav": seal("1.wav", b"\1\1")}


@pytest.fixture
def packed(tmp_path):
    def pack(files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "set.zip", "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return tmp_path / "set.zip"

    return pack


def test_the_first_format_opens(recordings):
    assert take_in_set(recordings, SAMPLES / "recordings-1.zip") == ("en", ["6"], None)
    assert recordings.get("en", "6") == Recordings(SAMPLES / "recordings-1").get("en", "6")


def test_a_set_brings_its_lines_and_leaves_the_others(recordings, tmp_path):
    laptop = Recordings(tmp_path / "laptop")
    for id in ("1", "2"):
        laptop.put("da", id, b"\1\1")
    for id in ("2", "3"):
        recordings.put("da", id, b"\2\2")
    (path := tmp_path / "set.zip").write_bytes(b"".join(transfer.export_set(laptop, "da")))
    language, ids, replaced = take_in_set(recordings, path)
    assert (language, ids) == ("da", ["1", "2"])
    assert {file.name: file.read_bytes() for file in replaced.iterdir()} == {
        "2.wav": seal("2.wav", b"\2\2")
    }
    assert [recordings.get("da", id) for id in "123"] == [b"\1\1", b"\1\1", b"\2\2"]


def test_folders_in_a_set_lead_nowhere(recordings, packed, tmp_path):
    files = {f"voice/{name}": content for name, content in GOOD.items()}
    path = packed({**files, "__MACOSX/voice/._1.wav": "x", "../../2.wav": seal("2.wav", b"\2\2")})
    take_in_set(recordings, path)
    assert set(tmp_path.rglob("*.wav")) == {recordings.folder / "da" / f"{n}.wav" for n in "12"}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"2.wav": seal("2.wav", b"\2\2")[:-1]}, "damaged"),
        ({INDEX: '{"format": 1, "language": ".."}'}, "damaged"),
        ({INDEX: "[]"}, "damaged"),
        ({INDEX: '{"format": 2}'}, "newer"),
        ({"zeros": bytes(20_000)}, "too_large"),
    ],
)
def test_a_faulty_set_changes_nothing(recordings, packed, monkeypatch, change, reason):
    monkeypatch.setattr(transfer, "LARGEST_SET", 10_000)
    with pytest.raises(SetError) as refusal:
        take_in_set(recordings, packed(GOOD | change))
    assert refusal.value.reason == reason
    assert not recordings.folder.exists()


def test_a_set_that_is_cut_short_or_packed_with_bzip2_is_refused(recordings, packed):
    path = packed(GOOD)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(SetError, match="damaged"):
        take_in_set(recordings, path)
    with pytest.raises(SetError, match="unusual way"):
        take_in_set(recordings, packed(GOOD, zipfile.ZIP_BZIP2))
