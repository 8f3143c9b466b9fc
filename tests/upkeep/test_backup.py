"""`pidice backup` and `pidice restore`."""

import json
import os
import random
import shutil
import subprocess
import sys
import tracemalloc
import unicodedata
import zipfile

import pytest
from click.testing import CliRunner

from pidice.cli import main
from pidice.devices.recordings.store import Recordings
from pidice.saves import game_file
from pidice.storage.replacing import replaced_sets
from pidice.upkeep.backup import contents, packing, unpacking
from pidice.upkeep.backup.contents import INDEX
from pidice.upkeep.words import words
from tests.support.backups import (
    BOARD,
    SAMPLE,
    family,
    files_of,
    members_of,
    packed,
    restored,
    sample_files,
    zipped,
)

MEMBERS = members_of(SAMPLE.read_bytes())
LIMITS = {"size": 256, "files": 10_000}
text = words("en").text


def pidice(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def restore(tmp_path):
    return lambda content: restored(content, tmp_path)


@pytest.fixture
def used(home):
    home.settings.write_text('players = ["Anna", "Ben"]\n')
    home.boards.mkdir()
    (home.boards / "ours.toml").write_text("squares = 50\n")
    return files_of(home.folder)


def within(folder, members=MEMBERS, spelt=str):
    return {spelt(f"{folder}{name}"): content for name, content in members.items()}


def without(name):
    return {other: content for other, content in MEMBERS.items() if other != name}


def with_index(**changes):
    return MEMBERS | {INDEX: json.dumps(json.loads(MEMBERS[INDEX]) | changes)}


def test_format_1_opens_whole_on_a_new_card(home, switch_on):
    home.folder.rmdir()
    output = pidice("restore", SAMPLE).output
    for kind, count in {"rolls": 4, "boards": 1, "games": 2, "recordings": 1}.items():
        assert text(f"backup.{kind}", **{kind: count}) in output
    assert (files_of(home.folder), replaced_sets(home)) == (sample_files(), [])
    box = switch_on()
    settings = box.state.table.settings
    assert (settings.language, settings.voice.volume) == ("da", 4)
    assert ([player.name for player in box.session.players], box.squares) == (
        ["Søren", "Åse"],
        [14, 2],
    )
    assert box.state.table.shelf["blåbær-øen"].board.ladders == {4: 14}
    assert Recordings(home.folder / "recordings").ids("en") == {"6"}


def test_a_running_box_is_backed_up_without_its_clips_voices_and_drafts(home, switch_on, tmp_path):
    family(home.folder)
    for name in ("clips/a.wav", "voices/da/model.onnx", "boards/.x.toml.7.part", "replaced/1/a"):
        (home.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (home.folder / name).touch()
    os.mkfifo(home.boards / "pipe.toml")
    switch_on()
    assert pidice("backup", tmp_path / "ours.zip").exit_code == 0
    made = members_of((tmp_path / "ours.zip").read_bytes())
    assert json.loads(made.pop(INDEX))["files"] == json.loads(MEMBERS[INDEX])["files"]
    assert made == without(INDEX)
    assert "The box is running" in pidice("restore", tmp_path / "ours.zip").output


def test_a_backup_is_never_written_over_by_a_slip_of_the_verb(used, tmp_path):
    file = shutil.copy(SAMPLE, tmp_path)
    assert "--force" in pidice("backup", file).output
    assert (tmp_path / SAMPLE.name).read_bytes() == SAMPLE.read_bytes()
    assert pidice("backup", file, "--force").exit_code == 0
    assert "boards/ours.toml" in members_of((tmp_path / SAMPLE.name).read_bytes())


def test_no_backup_is_made_that_would_be_of_no_use(home, tmp_path, monkeypatch):
    assert text("backup.nothing") in pidice("backup", tmp_path / "a.zip").output
    family(home.folder)
    assert "No such file" in pidice("backup", tmp_path / "nowhere/a.zip").output
    monkeypatch.setattr(contents, "MOST_FILES", 3)
    assert text("backup.too_much", size=256, files=3) in pidice("backup", tmp_path / "a.zip").output
    assert list(tmp_path.iterdir()) == []


def test_what_is_replaced_is_kept_and_can_be_had_back(home, used):
    (home.folder / "voices").mkdir()
    (home.folder / "voices/model").touch()
    assert str(home.folder / "replaced/1") in pidice("restore", SAMPLE).output
    assert files_of(home.folder) == sample_files() | {"voices/model": b""}
    assert files_of(home.folder / "replaced/1") == used

    assert pidice("restore", home.folder / "replaced/1").exit_code == 0
    assert files_of(home.folder) == used | {"voices/model": b""}
    assert [files_of(kept) for kept in replaced_sets(home)] == [sample_files()]


def test_a_link_is_backed_up_by_its_content_and_never_written_through(home, tmp_path):
    family(home.folder)
    home.boards.rename(tmp_path / "boards")
    home.boards.symlink_to(tmp_path / "boards")
    (backup := tmp_path / "a.zip").write_bytes(packed(home))
    (tmp_path / BOARD).write_text("squares = 12")
    pidice("restore", backup)
    assert files_of(home.folder) == sample_files()
    assert (tmp_path / BOARD).read_text() == "squares = 12"


def test_a_recording_that_was_replaced_is_backed_up_too(home, tmp_path, restore):
    old = family(tmp_path / "old")
    assert Recordings(old.recordings).put_all("en", [("6", b"\1\2" * 800)])
    restore(packed(old))
    assert files_of(home.recordings) == files_of(old.recordings)


def test_files_that_were_faulty_on_the_box_come_back_as_they_were(home, tmp_path, restore):
    old = family(tmp_path / "old")
    for path in (old.settings, old.folder / BOARD, old.game):
        path.write_bytes(path.read_bytes() + b"oops")
    assert restore(packed(old)).exit_code == 0
    assert files_of(home.folder) == files_of(old.folder)


@pytest.mark.parametrize(
    "changes",
    [
        {"settings.toml": b"volum = 3", ".last-good-settings.toml": None},
        {"settings.toml": b"[[[", ".last-good-settings.toml": b"volum = 3"},
        {"settings.toml": bytes(2**19), ".last-good-settings.toml": None},
        {"settings.toml": b"format = 99", ".last-good-settings.toml": None},
        {"settings.toml": b'board = "/gone/ours.toml"'},
        {"settings.toml": None, ".last-good-settings.toml": None},
        {"game.jsonl": game_file._line({"kind": "game", "format": 99})},
        {"game.jsonl": b"", "answers.json": b"{"},
        {f"archive/unpacked/{INDEX}": MEMBERS[INDEX]},
    ],
    ids=lambda changes: " ".join(changes),
)
def test_every_backup_restores_whatever_the_box_held(home, tmp_path, restore, changes):
    old = family(tmp_path / "old")
    for name, content in changes.items():
        (path := old.folder / name).parent.mkdir(exist_ok=True)
        path.unlink() if content is None else path.write_bytes(content)
    assert restore(packed(old)).exit_code == 0
    assert files_of(home.folder) == files_of(old.folder)


def test_names_that_a_restore_would_confuse_are_kept_apart(home, tmp_path, restore):
    old = family(tmp_path / "old")
    awkward = {decomposed(BOARD): b"squares = 11", "boards/a\\.b.toml": b"squares = 12"}
    for name, content in (awkward | {"boards/Thumbs.db": b"x"}).items():
        (old.folder / name).write_bytes(content)
    assert restore(packed(old)).exit_code == 0
    assert files_of(home.folder) == sample_files() | {
        "boards/blåbær-øen-2.toml": b"squares = 11",
        "boards/a-.b.toml": b"squares = 12",
    }


def test_a_backup_that_lists_a_windows_file_restores(home, restore):
    listed = json.loads(MEMBERS[INDEX])["files"] | {"boards/desktop.ini": "1:8cdc1683"}
    restore(zipped(with_index(files=listed) | {"boards/desktop.ini": b"x"}))
    assert files_of(home.folder) == sample_files()


def test_no_backup_is_made_whose_list_of_files_a_restore_would_refuse(home, monkeypatch):
    monkeypatch.setattr(packing, "LARGEST_DIRECTORY", 500)
    with pytest.raises(contents.BackupError, match="more than a backup can"):
        packed(family(home.folder))


MAC_LITTER = {"kopi/": b"", "kopi/.DS_Store": b"x", f"__MACOSX/kopi/._{INDEX}": b"x"}
WINDOWS_LITTER = {"boards/desktop.ini": b"x", "Thumbs.db": b"x"}
EDITED = MEMBERS | {BOARD: MEMBERS[BOARD].replace(b"\n", b"\r\n")}


def decomposed(name):
    return unicodedata.normalize("NFD", name)


@pytest.mark.parametrize("members", [MEMBERS, EDITED], ids=["as it was", "edited"])
@pytest.mark.parametrize(
    "zip_again",
    [
        lambda members: zipped(within("kopi/", members, decomposed) | MAC_LITTER),
        lambda members: zipped(members | WINDOWS_LITTER, "cp850"),
        lambda members: zipped(within("Søren/kopi (1)/", members), "cp865", zipfile.ZIP_STORED),
        lambda members: zipped(within("kopi/", members, lambda name: name.replace("/", "\\"))),
        lambda members: zipped(within("./", members)),
    ],
    ids=["Mac", "Windows", "two folders deep", "PowerShell", "tar"],
)
def test_a_backup_that_was_unpacked_and_zipped_again_restores(home, restore, zip_again, members):
    output = restore(zip_again(members)).output
    assert files_of(home.folder) == sample_files() | {BOARD: members[BOARD]}
    assert len(output.splitlines()) == 1


def test_a_name_that_has_lost_its_letters_gets_them_back(home, restore):
    restore(zipped(MEMBERS, "ascii"))
    assert files_of(home.folder) == sample_files()


def test_names_do_not_depend_on_the_terminal_s_locale(home, tmp_path):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    for command in (("restore", SAMPLE), ("backup", tmp_path / "a.zip")):
        subprocess.run([sys.executable, "-m", "pidice", *command], env=ascii_only, check=True)
    assert files_of(home.folder) == sample_files()
    assert BOARD in members_of((tmp_path / "a.zip").read_bytes())


def test_an_added_board_is_taken_and_anything_else_is_named_and_left_out(home, restore):
    strays = ["notes.txt", "../outside.toml", "boards/../../outside.toml", "voices/da/model.onnx"]
    added = {"boards/new.toml": b"squares = 9"}
    output = restore(zipped(MEMBERS | added | dict.fromkeys(strays, b"squares = 8"))).output
    assert files_of(home.folder) == sample_files() | added
    assert output.splitlines()[1:] == [text("restore.left_out", file=name) for name in strays]
    assert not (home.folder.parent / "outside.toml").exists()


def listing(*names):
    listed = json.loads(MEMBERS[INDEX])["files"]
    return zipped(with_index(files=listed | dict.fromkeys(names, listed[BOARD])))


def flagged(content):
    """Each member is marked as having a password."""
    entry = content[content.index(b"PK\1\2") :][:8]
    return content.replace(entry + b"\0", entry + b"\1")


@pytest.mark.parametrize(
    ("content", "key", "values"),
    [
        (b"", "not_a_backup", {}),
        (MEMBERS[INDEX], "not_a_backup", {}),
        (zipped({"holiday.jpg": b"x"}), "not_a_backup", {}),
        (SAMPLE.read_bytes()[:-30], "damaged", {}),
        (flagged(zipped(MEMBERS)), "password", {}),
        (zipped(MEMBERS, method=zipfile.ZIP_LZMA), "method", {}),
        (zipped(within("a/") | within("b/")), "several", {}),
        (zipped({"backup.zip": SAMPLE.read_bytes()}), "zipped_twice", {}),
        (SAMPLE.with_name("recordings-1.zip").read_bytes(), "a_voice", {}),
        (zipped(with_index(format=2)), "newer", {}),
        (zipped(without(INDEX)), "missing", {"file": INDEX}),
        (zipped(without(BOARD)), "missing", {"file": BOARD}),
        (zipped(MEMBERS | {"game.jsonl": b"x"}), "changed", {"file": "game.jsonl"}),
        (zipped(MEMBERS | {INDEX: b"[1]"}), "changed", {"file": INDEX}),
        (listing("../outside.toml"), "changed", {"file": INDEX}),
        (listing("boards/../../outside.toml"), "changed", {"file": INDEX}),
        (listing("voices/da/model.onnx"), "changed", {"file": INDEX}),
        (listing("boards/a", "boards/a/b"), "changed", {"file": INDEX}),
        (zipped(MEMBERS | {"settings.toml": b"volum = 3"}), "faulty", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause_and_changes_nothing(home, used, restore, content, key, values):
    result = restore(content)
    assert (result.exit_code, text(f"restore.{key}", **values) in result.output) == (1, True)
    assert sorted(home.folder.iterdir()) == [home.boards, home.settings]
    assert files_of(home.folder) == used


def test_a_mistake_in_an_edited_board_is_named_by_its_line(restore):
    assert f"{BOARD}, line 2: " in restore(zipped(MEMBERS | {BOARD: "[ladders]\n14 = 4"})).output


def test_a_later_release_s_backup_is_refused_only_if_it_cannot_be_played(
    tmp_path, restore, monkeypatch
):
    monkeypatch.setattr(packing, "__version__", "10.0.0")
    later = family(tmp_path / "later")
    assert restore(packed(later)).exit_code == 0
    later.game.write_bytes(game_file._line({"kind": "game", "format": 99}))
    assert text("restore.newer") in restore(packed(later)).output
    later.game.unlink()
    for path in (later.settings, later.good_settings):
        path.write_text("hologram = true")
    assert text("restore.newer") in restore(packed(later)).output


def test_a_spoilt_byte_gives_the_whole_backup_or_a_refusal(home, restore):
    content, chance, outcomes = SAMPLE.read_bytes(), random.Random(1), set()
    places = [*range(len(content) - 700, len(content), 29), *chance.sample(range(len(content)), 8)]
    for place in places:
        spoilt = bytearray(content)
        spoilt[place] ^= chance.randrange(1, 256)
        outcomes.add(code := restore(spoilt).exit_code)
        assert files_of(home.folder) == ({} if code else sample_files())
        shutil.rmtree(home.folder)
    assert outcomes == {0, 1}


def test_too_much_is_refused_before_any_of_it_is_unpacked(home, restore, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "_write", None)
    with (tmp_path / "film.zip").open("wb") as film:
        film.truncate(contents.LARGEST_BACKUP + 1)
    assert text("restore.too_large", **LIMITS) in pidice("restore", film.name).output
    album = zipped({f"{number:0200}": b"" for number in range(10_002)}, method=zipfile.ZIP_STORED)
    assert text("restore.too_large", **LIMITS) in restore(album).output

    monkeypatch.setattr(contents, "LARGEST_BACKUP", 2**20)
    swollen = zipped(MEMBERS | {"game.jsonl": bytes(2**20)})
    assert text("restore.too_large", size=1, files=10_000) in restore(swollen).output


def test_a_card_with_no_room_is_left_alone(home, used, monkeypatch):
    monkeypatch.setattr(unpacking, "SPARE", 2**50)
    assert text("restore.no_room", size=2**30 + 1) in pidice("restore", SAMPLE).output
    assert files_of(home.folder) == used


def test_a_large_file_passes_through_little_memory(home, tmp_path):
    family(home.folder)
    (home.folder / "recordings/en/long.wav").write_bytes(random.Random(1).randbytes(2**23))
    (home.archive / "game-000002.jsonl").write_bytes(bytes(2**23))
    before = files_of(home.folder)
    pidice("restore", "--help")  # so that loading the code is not counted
    tracemalloc.start()
    try:
        pidice("backup", tmp_path / "a.zip")
        pidice("restore", tmp_path / "a.zip")
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()
    assert files_of(home.folder) == files_of(home.folder / "replaced/1") == before
