"""A game that needs no file can be chosen or named wherever a board can."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from pidice.cli import main
from pidice.cli.preparing import table_for
from pidice.dialogue.speech.repertoire import repertoire
from pidice.games.race.boards.collection import Boards
from pidice.games.shelf import READY, load_game, title_of
from pidice.settings import Settings
from pidice.storage.settings.settings_file import read_settings
from pidice.upkeep.checks import owners_folder
from pidice.web.box_files import BoxFiles
from pidice.web.setup.board_list import BoardList
from tests.support.backups import members_of, packed, restored
from tests.support.evening import ANNA_AND_BEN
from tests.support.lines import text
from tests.support.waiting import until
from tests.web.serving import served

PIG = ANNA_AND_BEN.format(board="pig")


def pidice(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize("id", READY)
def test_the_pages_offer_it_with_a_picture_and_start_it(home, id):
    with served(home, ANNA_AND_BEN.format(board="goose")) as box:
        for path in ("/", "/settings"):
            html = box.get(path).body.decode()
            assert (f'value="{id}"' in html, title_of(READY[id], "en") in html) == (True, True)
        assert box.get(f"/boards/{id}/picture").body.startswith(b"<svg")
        saved = box.ask("/settings/save", changes={"board": id}, new_game=True)
        until(lambda: box.session.game.id == id)
        assert (saved["form"]["board"], read_settings(home.settings).board) == (id, id)
        assert [peg["name"] for peg in box.news()["pegs"]] == ["Anna", "Ben"]


def test_the_voice_page_has_its_lines_and_tries_one_of_its_turns(home):
    with served(home, PIG) as box:
        pages = box.ask("/voice/lines", language="en")["pages"]
        assert text("pig.nothing") in [line["text"] for page in pages for line in page["lines"]]
        assert box.ask("/voice/turn", language="en")["caption"].startswith(("Anna", "Ben"))


def test_a_board_from_the_editor_never_takes_its_id(home):
    with closing(BoxFiles(home, print)) as box:
        assert BoardList(box).free_id("Pig") == "pig-2"


@pytest.mark.parametrize("typed", ["pig", "Pig"])
def test_the_checks_find_no_fault(game, home, typed):
    game(typed)
    findings = list(owners_folder.check(home, Settings(board=typed)))
    assert {finding.outcome for finding in findings} == {"ok"}


def test_a_backup_brings_it_back_and_takes_no_file_of_that_name(
    switch_on, home, tmp_path, monkeypatch
):
    box = switch_on(PIG)
    box.roll(1, 1)
    box.close()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pig").write_text("squares = 20")
    backup = packed(home)
    assert not [name for name in members_of(backup) if name.startswith("boards/")]
    home.game.unlink()
    home.settings.unlink()
    assert restored(backup, tmp_path).exit_code == 0
    box.switch_on()
    assert (box.session.game.id, len(box.session.steps)) == ("pig", 2)
    assert read_settings(home.settings).board == "pig"


@pytest.mark.parametrize(("settings", "option"), [(PIG, ()), ("", ("--board", "Pig"))])
def test_the_recording_script_has_its_lines(home, settings, option):
    home.settings.write_text(settings)
    assert text("pig.nothing") in pidice("voice", "script", *option).stdout


def test_the_voice_prepares_its_sentences(home):
    table = table_for(home, Settings("en"), board="pig")
    assert text("pig.bank", count=20) in {sentence.caption for sentence in repertoire(table)}


@pytest.mark.parametrize(
    "command", [["show"], ["check"], ["stats"], ["print"], ["new", "ours", "--from"]]
)
def test_the_board_commands_say_that_it_is_no_board(command):
    result = pidice("board", *command, "pig")
    assert (result.exit_code, "pig is a game with no board" in result.stderr) == (1, True)


@pytest.mark.parametrize("id", ["pig", "Pig"])
def test_an_owners_board_that_already_has_its_id_stays_a_board(home, id):
    Boards(home).save(id, b"squares = 20")
    assert load_game(Boards(home), "pig").board.squares == 20
    assert pidice("board", "check", "pig").exit_code == 0
