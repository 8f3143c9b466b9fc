"""A restore while the box runs."""

import errno
import os
from functools import partial

import pytest

from pidice.app import errands
from pidice.app.errands import go_on_with, on_the_loop
from pidice.errors import PidiceError
from pidice.narration.script import Sound
from pidice.saves.game_file import read_game
from pidice.storage.settings.settings_file import read_settings
from tests.support.backups import family, files_of, sample_files


def restore(box, folder=None):
    folder = folder or family(box.home.folder / ".unpacking").folder
    return on_the_loop(box.post, partial(go_on_with, folder))


def test_the_box_goes_on_with_the_restored_game_and_can_go_back(box, home):
    box.roll(2)
    before = files_of(home.folder)
    kept = restore(box)
    assert files_of(home.folder) == sample_files()
    box.listen()
    assert "Søren" in box.heard[-1]
    box.roll(1)
    assert box.squares == [15, 2]
    assert read_game(home.game).session == box.session
    assert box.state.table.settings == read_settings(home.settings)
    assert box.state.table.narrator.language == "da"

    restore(box, kept)
    assert (files_of(home.folder), box.squares) == (before, [3, 1])


def test_a_press_or_a_menu_that_was_under_way_does_not_reach_the_restored_game(box, home):
    box.edge(True)
    box.wait(0.2)
    assert box.sounds[-1] is Sound.RATTLE
    restore(box)
    assert box.sounds[-1] is None
    box.let_go()
    box.listen()
    box.hold()
    restore(box)
    box.wait(200)
    assert files_of(home.folder) == sample_files()


def test_rolls_that_the_card_would_not_take_are_kept_with_the_rest(box, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        patch.setattr(os, "fsync", full)
        box.roll(2)
    session = box.session
    assert read_game(restore(box) / "game.jsonl").session == session


def test_an_errand_that_fails_is_the_page_s_trouble_and_not_the_game_s(box):
    (box.home.folder / "replaced").touch()
    with pytest.raises(FileExistsError):
        restore(box)
    box.roll(2)
    assert read_game(box.home.game).session.position.squares == (3, 1)


def test_after_a_failure_half_way_no_old_roll_lands_in_the_restored_game(box, home, monkeypatch):
    rename = os.rename

    def fail_at_recordings(source, target):
        if target.name == "recordings":
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", fail_at_recordings)
        with pytest.raises(OSError, match="Input/output"):
            restore(box)
    box.roll(1)
    box.switch_on()
    assert (box.squares, box.state.table.narrator.language) == ([15, 2], "da")


def test_an_errand_that_was_given_up_on_is_never_run(box, monkeypatch):
    monkeypatch.setattr(errands, "PATIENCE", 0)
    done = []
    with pytest.raises(PidiceError):
        on_the_loop(box.inbox.post, done.append)
    box.app.drain()
    assert done == []
