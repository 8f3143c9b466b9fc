"""A backup that is restored on a box with other hardware and other folders."""

import shutil
from dataclasses import replace

import pytest

from pidice.games.race.boards.collection import Boards
from pidice.settings import Display, Pins, Settings, SoundCard
from pidice.storage.settings.settings_file import read_settings
from pidice.upkeep.words import words
from tests.support.backups import family, files_of, members_of, packed, restored

text = words("en").text

OURS = '[pins]\nbutton = 26\n[display]\nupside_down = true\n[sound]\ndevice = "USB"\n'
OUR_HARDWARE = {"pins": Pins(26), "display": Display(upside_down=True), "sound": SoundCard("USB")}
THEIRS = """language = "da" # ours
[voice]
volume = 4
[pins]
button = 5
led = 26
[display]
controller = "sh1106"
port = 3
address = 0x3D
[sound]
device = "HDMI"
"""


def backup_with(folder, settings, last_good=None):
    old = family(folder)
    for path, content in ((old.settings, settings), (old.good_settings, last_good)):
        path.unlink() if content is None else path.write_text(content)
    return packed(old)


def hardware_of(settings):
    return {section: getattr(settings, section) for section in OUR_HARDWARE}


def test_a_restore_takes_all_settings_but_the_hardware_and_says_so(home, tmp_path):
    home.settings.write_text(OURS)
    output = restored(backup_with(tmp_path / "old", THEIRS, THEIRS), tmp_path).output
    wanted = Settings("da", voice=replace(Settings().voice, volume=4), **OUR_HARDWARE)
    assert read_settings(home.settings) == read_settings(home.good_settings) == wanted
    assert 'language = "da" # ours' in home.settings.read_text()
    assert "were not used: pins.button = 5, pins.led = 26, display.controller" in output


def test_a_box_with_the_usual_wiring_keeps_it(home, tmp_path):
    restored(backup_with(tmp_path / "old", THEIRS), tmp_path)
    assert hardware_of(read_settings(home.settings)) == hardware_of(Settings())


@pytest.mark.parametrize(
    ("settings", "last_good"),
    [
        ("pins = { button = 5 }\ndisplay.port = 3", None),
        ("[Pins]\r\nButton = 5\r\n[voice]\r\nspeed = 2\r\n", None),
        ('players = [{ name = "A" }]\n[[others]]\nname = "B"', None),
        ("[pins]\nbutton = 2", THEIRS),
        ("[[[", THEIRS),
        ("[[[", "[[["),
        ("[[[", None),
        (None, THEIRS),
    ],
)
def test_the_box_starts_with_its_own_hardware_whatever_the_backup_has(
    home, switch_on, tmp_path, settings, last_good
):
    home.settings.write_text(OURS)
    assert restored(backup_with(tmp_path / "old", settings, last_good), tmp_path).exit_code == 0
    assert hardware_of(switch_on().state.table.settings) == OUR_HARDWARE


def test_mending_the_restored_settings_does_not_bring_the_other_box_s_pins(home, tmp_path):
    home.settings.write_text("a mistake here too")
    home.good_settings.write_text(OURS)
    restored(backup_with(tmp_path / "old", THEIRS.replace("volume", "volum")), tmp_path)
    home.settings.write_text(home.settings.read_text().replace("volum ", "volume "))
    assert hardware_of(read_settings(home.settings)) == OUR_HARDWARE


@pytest.mark.parametrize(
    ("place", "typed", "id"),
    [
        ("Vores bræt.toml", "{folder}/Vores bræt.toml", "vores-bræt"),
        ("goose.toml", "{folder}/goose.toml", "goose-2"),
        ("ours.txt", "~/ours.txt", "ours"),
    ],
)
def test_a_board_named_by_its_path_plays_on_another_box(
    home, game, switch_on, tmp_path, monkeypatch, caplog, place, typed, id
):
    monkeypatch.setenv("HOME", str(tmp_path))
    (board := tmp_path / place).write_text("squares = 30\n[ladders]\n4 = 21\n")
    old = game(ref := typed.format(folder=tmp_path))
    old.roll(3)
    old.close()
    backup = packed(home)
    board.unlink()
    shutil.rmtree(home.folder)

    assert text("restore.board_moved", path=ref, board=id) in restored(backup, tmp_path).output
    assert read_settings(home.settings).board == read_settings(home.good_settings).board == id
    assert Boards(home).load(id).ladders == {4: 21}
    box = switch_on()
    box.roll(3)
    assert box.squares == [21, 21]
    assert caplog.messages == []  # no complaint about a missing board or a damaged game


def test_a_path_into_the_old_box_s_own_boards_becomes_the_board_s_id(home, tmp_path):
    old = tmp_path / "old"
    backup = backup_with(old, f'board = "{old}/boards/blåbær-øen.toml"')
    shutil.rmtree(old)
    restored(backup, tmp_path)
    assert read_settings(home.settings).board == "blåbær-øen"
    assert list(files_of(home.boards)) == ["blåbær-øen.toml"]


def test_a_named_file_that_is_no_board_stays_out_of_the_backup(tmp_path):
    (diary := tmp_path / "diary.txt").write_text("Dear diary")
    backup = backup_with(tmp_path / "old", f'board = "{diary}"')
    assert b"Dear diary" not in members_of(backup).values()
