"""Something else happens while a peg is being moved, or a square felt."""

import pytest

from pidice.app.inbox import FilesChanged
from pidice.games.race.boards.collection import Boards
from tests.support.lines import line


@pytest.fixture
def between_legs(switch_on, home):
    Boards(home).save("ours", b"[ladders]\n4 = 100\n")
    players = 'players = [{ name = "Anna", style = "guided" }, "Ben"]\n'
    box = switch_on('language = "en"\nboard = "ours"\n' + players)
    box.roll(6, 1, 3)
    return box


def test_a_move_goes_on_in_a_language_chosen_between_its_legs(between_legs, home):
    box = between_legs
    box.sentences.clear()
    home.settings.write_text(home.settings.read_text().replace('"en"', '"da"'))
    box.post(FilesChanged())
    box.listen()
    assert box.pegs == (4, 1)
    box.press()
    box.listen()
    assert {"move.climb", "turn.wins"} <= {sentence.key for sentence in box.sentences}
    assert {sentence.language for sentence in box.sentences} == {"da"}


def test_the_menu_gives_away_no_win_that_is_still_to_be_told(between_legs):
    between_legs.menu("menu.new_game")
    assert line("menu.play_on") not in between_legs.on_offer
    between_legs.choose("ask.back", "menu.grown_ups")
    assert line("menu.scores") not in between_legs.on_offer
