"""Games are offered by the names on their boxes, at the first start and under New game."""

from dataclasses import replace

import pytest

from pidice.dialogue.inputs import Key
from pidice.games.race.boards.collection import Boards
from pidice.storage.settings.settings_file import read_settings
from tests.support.evening import ENTER
from tests.support.lines import line, text

TWO_PLAYERS = (line("setup.players", count=2), "setup.by_number")
MY_OWN = ("language.offer", "setup.snakes_and_ladders", "My own board", *TWO_PLAYERS)


def names(box):
    return [caption.removesuffix(".") for caption in box.on_offer]


def test_the_first_start_offers_each_game_once_and_just_a_die(switch_on):
    box = switch_on()
    box.choose("language.offer")
    assert box.on_offer[0] == line("setup.snakes_and_ladders")
    assert box.on_offer[-2:] == [line("new.die"), line("ask.back")]
    for word in ("Snakes", "Jungle", "Goose", "Pig"):
        assert sum(word in name for name in names(box)) == 1


def test_a_new_game_offers_the_same_again_and_then_the_games(box):
    box.menu("menu.new_game")
    assert box.on_offer[:2] == [line("new.same"), line("setup.snakes_and_ladders")]


def test_the_familys_layouts_come_first_and_the_blank_and_second_1943_are_left_out(game, home):
    Boards(home).save("zoo", b'name = "Zoo"\n[ladders]\n2 = 9\n')
    box = game()
    said = box.menu("menu.new_game", "setup.snakes_and_ladders", "ask.yes")
    assert said.lines == [line("setup.whose_layout")]
    *own, bundled, _ = names(box)
    assert sorted(own) == ["My own board", "Zoo"]
    assert bundled == Boards(home).load("snakes-and-ladders").name.into("en")


@pytest.mark.parametrize("board", ["blank-100", "classic-1943"])
def test_a_board_that_is_left_out_can_still_be_played_again(game, board):
    box = game(board)
    box.menu("menu.new_game", "new.same", "ask.yes")
    assert (box.session.game.id, box.session.steps) == (board, ())


def test_just_a_die_needs_no_players_and_a_game_can_follow_it(switch_on, home):
    box = switch_on()
    box.choose(text("language.offer", "da"), "new.die", line("dice.count", count=1))
    assert box.roll(4) == "4."
    box.switch_on()
    assert (box.roll(2), read_settings(home.settings).language) == ("2.", "da")
    said = box.menu("menu.new_game", "setup.snakes_and_ladders", "Mit eget", *TWO_PLAYERS)
    assert line("game.pegs", count=2) in said


def test_a_board_of_their_own_can_be_given_to_the_box_in_three_ways(switch_on):
    box = switch_on()
    assert box.choose(*MY_OWN).lines == [line("setup.must_learn"), line("setup.what_now")]
    assert box.on_offer[:3] == [
        line(f"setup.{key}") for key in ("as_you_play", "by_phone", "by_pad")
    ]


def test_the_box_can_learn_the_board_as_they_play(switch_on):
    box = switch_on()
    assert line("game.pegs") in box.choose(*MY_OWN, "setup.as_you_play")
    assert line("turn.unknown") in box.roll(5, 2, 3)


def test_a_grown_up_can_tap_the_board_in_on_a_phone(switch_on):
    box = switch_on()
    opened = []
    box.app.devices = replace(box.app.devices, open_phone=opened.append)
    box.choose(*MY_OWN, "setup.by_phone")
    assert (len(opened), box.session.game.id) == (1, "my-own-board")


def test_a_grown_up_can_type_the_board_in_and_then_the_game_begins(switch_on, home):
    box = switch_on()
    assert line("teach.how_to_type") in box.choose(*MY_OWN, "setup.by_pad")
    box.type(17)
    box.type(4)
    box.keys(Key.NEXT, ENTER, Key.NEXT, Key.NEXT, ENTER, gap=5)  # "That is all", and "Yes"
    assert line("game.pegs") in box.listen()
    board = Boards(home).load("my-own-board")
    assert (board.jumps, board.learning) == ({17: 4}, False)
