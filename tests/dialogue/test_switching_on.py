"""The first start, and coming back to a game."""

import pytest

from pidice.engine.screens import (
    ChoiceScreen,
)
from pidice.games.race.boards.collection import Boards
from pidice.narration.catalogue import LANGUAGES
from pidice.storage.settings.settings_file import read_settings
from tests.support.evening import ANNA_AND_BEN
from tests.support.lines import line, on, text


def test_the_first_start_speaks_each_language_in_itself_and_can_explain_the_game(switch_on, home):
    box = switch_on()
    box.wait(0.1)
    assert box.screen == ChoiceScreen(
        " · ".join(text("screen.language", language) for language in LANGUAGES),
        text("language.offer").removesuffix("."),
        1,
        3,
    )
    box.choose(
        text("language.offer", "nb"),
        "Jungel",
        line("setup.players", count=3),
        "setup.by_character",
    )
    said = box.choose("Mowgli", "Baloo", text("part.box", "nb"), "setup.own_track", "setup.explain")
    assert (
        said.lines.index(line("explain.detours"))
        < said.lines.index(line("setup.button"))
        < said.lines.index(line("game.pegs"))
    )
    settings = read_settings(home.settings)
    assert (settings.language, settings.board, len(settings.players)) == ("nb", "jungle-book", 3)


def test_a_first_start_left_alone_sleeps_and_goes_on_from_the_same_question(switch_on):
    box = switch_on()
    box.choose(line("language.offer"), "setup.snakes_and_ladders", "My own")
    box.wait(3600)
    assert box.state.is_dark
    box.press()
    assert box.listen().lines == [line("setup.how_many")]
    box.switch_on()
    assert box.listen().lines == [line("setup.how_many")]


def test_a_returning_player_goes_straight_to_the_game(box):
    box.roll(3, 4)
    box.menu("menu.new_game")
    box.switch_on()
    assert box.listen().lines == [
        line("game.welcome_back"),
        line("game.rolled_one", name="Ben", roll=4),
        line("game.is_at", name="Anna", at=on(14)),
        line("game.is_at", name="Ben", at=on(5)),
        line("turn.next", name="Anna"),
    ]


def test_remembered_answers_are_dropped_when_the_settings_answer_a_question(switch_on, home):
    box = switch_on()
    box.choose(text("language.offer", "da"), "setup.snakes_and_ladders", "Mit eget")
    home.settings.write_text('language = "da"\n')
    box.switch_on()
    assert box.listen().endswith(text("setup.board", "da"))


def test_a_restart_in_the_roll_off_says_not_to_move(switch_on):
    box = switch_on(ANNA_AND_BEN.format(board="snakes-and-ladders"))
    box.roll(5)
    box.switch_on()
    assert box.listen().closes_with(line("game.roll_off"), line("turn.next", name="Ben"))
    said = box.menu("menu.where")
    for key in ("game.ladder_ahead", "game.ladder_near", "game.nothing_ahead"):
        assert line(key) not in said


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ("[ladders]\n4 = 24\n", line("newer.changed")),
        ("4 = = 24", line("trouble.bad_board", subject="ours")),
    ],
)
def test_a_board_edited_during_a_game_is_told_of_at_the_next_start(game, home, edit, said):
    path = Boards(home).save("ours", b"[ladders]\n4 = 14\n")
    box = game("ours")
    path.write_text(edit)
    box.switch_on()
    assert said in box.listen()
    assert line("move.climb", end=14) in box.roll(3)
