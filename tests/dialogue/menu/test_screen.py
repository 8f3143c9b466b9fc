"""Putting the screen right by ear, since it may be unreadable."""

from pidice.settings import Display
from pidice.storage.settings.settings_file import read_settings
from tests.support.lines import line


def test_the_screen_turns_at_once_and_the_box_asks_whether_it_is_right_now(box, home):
    box.menu("menu.grown_ups", "settings.screen", "settings.upside_down")
    assert box.state.table.settings.display == Display(upside_down=True)
    assert read_settings(home.settings).display == Display(upside_down=True)
    box.choose("settings.upside_down", "settings.screen_fine")
    assert not box.state.menu
    assert read_settings(home.settings).display == Display()


def test_noise_tries_each_controller_and_comes_back_to_the_boxs_own_guess(box, home):
    box.menu("menu.grown_ups", "settings.screen")
    tried = []
    for _ in range(3):
        box.choose("settings.noise")
        tried.append(read_settings(home.settings).display.controller)
    assert tried == ["sh1106", "ssd1306", "auto"]


def test_the_first_answer_changes_nothing(box, home):
    before = home.settings.read_text()
    box.menu("menu.grown_ups", "settings.screen", "settings.screen_fine")
    asked = box.heard.index(line("settings.screen_fault"))
    assert box.heard[asked - 2 : asked + 2] == [
        line("settings.language"),
        line("settings.screen"),
        line("settings.screen_fault"),
        line("settings.screen_fine"),
    ]
    assert home.settings.read_text() == before
