"""The house rules for the finish, the extra roll and the longest wait, chosen by button."""

import pytest

from pidice.dialogue.game_in_file import on_offer
from pidice.games.race.boards.collection import Boards
from pidice.saves.game_file import read_game
from tests.support.boards import bundled
from tests.support.lines import line, text
from tests.support.listened_evening import listened_box

HOUSE = ("menu.grown_ups", "settings.house")
CHOOSE_GOOSE = ("menu.new_game", "The Game of the Goose")


def roll_two(box, rolls):
    for dice in rolls.split():
        box.listen()
        box.rolls.extend(map(int, dice))
        box.press()
    return box.listen()


@pytest.fixture
def with_players(switch_on):
    return lambda n: switch_on(f'language = "en"\nboard = "snakes-and-ladders"\nplayers = {n}')


@pytest.mark.parametrize(("answer", "wait"), [("yes", "three throws"), ("no", "until freed")])
def test_two_players_are_asked_once_and_either_answer_is_kept(with_players, home, answer, wait):
    box = with_players(2)
    assert line("setup.end_waits") in box.menu(*CHOOSE_GOOSE)
    box.choose(f"ask.{answer}")
    assert box.board.rules.wait == Boards(home).load("goose").rules.wait == wait
    assert on_offer(box.state.table) is None
    box.menu("menu.new_game", "The Jungle Book", "setup.own_track")
    box.switch_on()
    assert line("game.pegs") in box.menu(*CHOOSE_GOOSE)
    assert (box.board.rules.wait, bundled("goose").rules.wait) == (wait, "")


def test_silence_is_no_answer(with_players, home):
    box = with_players(2)
    box.menu(*CHOOSE_GOOSE)
    box.wait(120)
    assert not Boards(home).is_own("goose")


@pytest.mark.parametrize("players", [1, 3])
def test_other_numbers_of_players_are_not_asked(with_players, players):
    assert line("game.pegs") in with_players(players).menu(*CHOOSE_GOOSE)


def test_the_end_of_a_wait_is_told_and_outlasts_a_power_cut_and_an_undo(home):
    box = listened_box(home, "goose")
    box.menu(*HOUSE, "house.wait", "house.three_throws")
    said = roll_two(box, "66 11 36 11 14")
    assert said.has_in_a_row(line("move.wait"), line("move.longest_wait"))
    roll_two(box, "11 12")
    box.switch_on()
    assert line("turn.waiting", name="Anna") in roll_two(box, "12")
    ending = line("turn.waited_out", name="Anna"), line("turn.next", name="Anna")
    assert roll_two(box, "12").has_in_a_row(*ending)
    assert text("screen.freed", name="Anna") in box.screen.note
    box.check()
    assert read_game(home.game).session == box.session
    assert line("turn.waiting", name="Anna") in box.menu("menu.wrong", "menu.undo")
    box.check()
    assert roll_two(box, "12").has_in_a_row(*ending)
    box.close()


@pytest.mark.parametrize(("finish", "end"), [("bounce", 9), ("stay", 7), ("pass", 10)])
def test_the_finish_holds_from_the_next_roll(switch_on, home, finish, end):
    Boards(home).save("ours", b"squares = 10")
    box = switch_on('language = "en"\nboard = "ours"\nplayers = 1')
    box.roll(6)
    box.menu(*HOUSE, "house.finish", f"house.{finish}")
    box.roll(4)
    assert (box.squares, Boards(home).load("ours").rules.finish) == ([end], finish)


def test_a_finish_that_could_strand_a_peg_is_refused(switch_on):
    box = switch_on('language = "en"\nboard = "goose"\nplayers = 2')
    said = box.menu(*HOUSE, "house.finish", "house.stay")
    assert said.opens_with(line("refuse.dead_end"), line("ask.unchanged"))
    assert box.board == bundled("goose")


def test_only_an_extra_roll_that_fits_the_dice_is_offered(switch_on):
    box = switch_on('language = "en"\nboard = "goose"\nplayers = 2')
    box.menu(*HOUSE, "house.roll_again")
    assert box.on_offer[:2] == [line("house.never"), line("house.doubles")]
    assert line("house.six") not in box.on_offer
    box.choose("house.doubles")
    assert line("turn.doubles") in roll_two(box, "66 11 22")


def test_without_the_extra_roll_there_is_no_rule_for_three_sixes(box, home):
    box.menu(*HOUSE, "house.three_sixes", "house.back_to_start")
    box.roll(6, 6)
    assert line("house.no_three_sixes") in box.menu(*HOUSE, "house.roll_again", "house.never")
    said = box.roll(6)  # she keeps the roll that she had earned
    assert said.has_in_a_row(line("move.walk", start=13, end=19), line("turn.next", name="Ben"))
    rules = Boards(home).load("snakes-and-ladders").rules
    assert (rules.roll_again, rules.three_sixes) == ("never", "play on")
    box.menu(*HOUSE)
    assert line("house.three_sixes") not in box.on_offer
    assert line("house.wait") not in box.on_offer
