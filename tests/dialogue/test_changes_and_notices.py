"""Files change and notices arrive while a game is on."""

import pytest

from pidice.app.inbox import FilesChanged
from pidice.dialogue.inputs import Notice, PhoneOpened, Trouble
from pidice.engine.screens import (
    PhoneScreen,
)
from pidice.settings import Player
from pidice.storage.settings.settings_file import read_settings
from tests.support.evening import ANNA_AND_BEN, ANNA_WINS
from tests.support.lines import line, player, text


def test_changed_files_never_silently_alter_a_game_in_progress(box, home):
    box.roll(*ANNA_WINS[:-1])
    before = box.session
    home.settings.write_text('language = "en"\nboard = "blank-100"\nplayers = ["Cleo"]\n')
    box.post(FilesChanged())
    assert line("game.changes_wait") in box.listen()
    assert box.session == before

    box.roll(ANNA_WINS[-1])
    box.menu("menu.new_game", "new.changed", "ask.yes")
    assert (box.session.game.id, box.session.players) == ("blank-100", (Player("Cleo"),))


def test_changed_files_apply_at_once_when_nobody_has_rolled(switch_on, home):
    box = switch_on(ANNA_AND_BEN.format(board="blank-100"))
    home.settings.write_text(ANNA_AND_BEN.format(board="classic-1943"))
    box.post(FilesChanged())
    assert line("game.pegs", start_at=text("part.beside"), count=2) in box.listen()


def test_the_phones_address_and_code_are_spoken_and_shown_until_the_next_roll(box):
    box.post(PhoneOpened("10.0.0.7:8080", "402913", "http://10.0.0.7:8080/#402913"))
    assert box.listen().closes_with(
        line("phone.address", address="10.0.0.7:8080"), line("phone.code", code="402913")
    )
    assert text("phone.code", code="4, 0, 2, 9, 1, 3") in {
        sentence.spoken for sentence in box.sentences
    }
    assert isinstance(box.screen, PhoneScreen)
    box.roll(1)
    assert not isinstance(box.screen, PhoneScreen)


def test_a_notice_waits_for_the_move_and_a_flapping_fault_is_told_once_a_minute(box):
    box.rolls.append(1)
    box.press()
    box.post(Notice(Trouble.NO_DISPLAY))
    assert box.listen().lines == [
        line("roll.one", name="Anna", roll=1),
        line("move.walk", start=1, end=2),
        line("trouble.no_display"),
        line("turn.next", name="Ben"),
    ]
    box.heard.clear()
    for trouble in [Trouble.DISPLAY_BACK, Trouble.NO_DISPLAY] * 3:
        box.post(Notice(trouble))
        box.wait(5)
    assert box.heard == [line("trouble.display_back"), line("turn.next", name="Ben")]
    box.wait(60)
    assert box.heard[2] == line("trouble.no_display")


@pytest.mark.parametrize(("first", "second"), [("Anna", "Cleo"), ("Annie", "Ben")])
def test_a_style_applies_at_once_even_if_a_player_is_renamed(box, home, first, second):
    players = f'players = [{{ name = "{first}", style = "brief" }}, "{second}"]'
    home.settings.write_text(f'language = "en"\nboard = "snakes-and-ladders"\n{players}\n')
    box.post(FilesChanged())
    assert box.roll(1).lines == [
        line("roll.one", name="Anna", roll=1),
        line("move.brief", end=2),
        line("turn.next", name="Ben"),
    ]
    box.menu("menu.grown_ups", "settings.style", player("Anna"), "settings.guided")
    box.menu("ask.leave")
    assert box.session.players[0] == Player("Anna", style="guided")
    assert read_settings(home.settings).players[0] == Player(first, style="guided")


def test_a_change_by_button_keeps_what_was_typed_while_the_menu_was_open(box, home):
    box.menu("menu.grown_ups", "settings.style", player("Anna"))
    home.settings.write_text(home.settings.read_text().replace('"Ben"', '"Bo", "Cleo"'))
    box.choose("settings.brief")
    players = (Player("Anna", style="brief"), Player("Bo"), Player("Cleo"))
    assert read_settings(home.settings).players == players

    box.menu(
        "menu.new_game",
        "new.players",
        "ask.yes",
        line("setup.players", count=2),
        "setup.by_shape",
        text("peg.round"),
    )
    home.settings.write_text(home.settings.read_text().replace('"Cleo"', '"Dora"'))
    box.choose(text("peg.square"))
    assert read_settings(home.settings).others == (*players[:2], Player("Dora"))
