"""The pause, and the way back from his rolls."""

import random

import pytest

from pidice.games.race.boards.collection import Boards
from tests.support.lines import line, text

GO_ON = [line("roll.just_one", roll=number) for number in (4, 3, 5)]


def play(box, *rolls):
    """At the pace of people who move pegs."""
    for roll in rolls:
        box.wait(8)
        box.roll(roll)


def toddle(box, seconds, chance, holds=0, gap=1.5):
    end = box.now + seconds
    while box.now < end:
        box.press(3.5 if chance.random() < holds else chance.uniform(0.1, 0.6))
        box.wait(chance.expovariate(1 / gap))


def test_a_paused_game_tells_how_to_go_on_even_after_a_power_cut(box):
    box.roll(3)
    box.menu("menu.pause")
    box.switch_on()
    box.listen()
    box.press()
    assert box.listen().lines == [line("pause.is_paused"), line("pause.how")]
    assert (box.screen.text, box.lit, box.squares) == (text("screen.paused"), False, [14, 1])

    assert line("pause.is_paused") in box.menu(GO_ON[0], line("roll.just_one", roll=1))
    said = box.menu(*GO_ON)
    assert said.opens_with(line("pause.over"), line("game.rolled_one", name="Anna", roll=3))
    box.switch_on()
    assert box.roll(1).opens_with(line("roll.one", name="Ben", roll=1))


@pytest.mark.parametrize(("seed", "gap"), [(0, 1.5), (1, 3), (2, 5.5), (10, 5.5)])
def test_ten_minutes_of_pressing_and_holding_leave_it_paused(box, seed, gap):
    box.roll(3)
    box.menu("menu.pause")
    before = box.session
    toddle(box, 600, random.Random(seed), holds=0.2, gap=gap)
    assert box.session == before


def test_the_pause_is_offered_at_switching_off(box):
    box.roll(3)
    box.menu("menu.off", "menu.off_paused")
    assert box.switched_off
    box.switch_on()
    assert line("pause.is_paused") in box.listen()


def test_the_pause_is_offered_when_nobody_has_rolled_for_a_while(box):
    box.roll(3)
    box.wait(600, lambda: box.heard[-1] == line("pause.offer"))
    assert line("pause.is_paused") in box.menu("ask.yes")


def test_playing_on_turns_the_offer_down(box):
    box.wait(600, lambda: box.heard[-1] == line("pause.offer"))
    box.roll(3)
    assert box.menu().lines == [line("menu.title")]


@pytest.mark.parametrize("board", ["snakes-and-ladders", "my-own-board"])
def test_mashing_after_a_hold_changes_nothing(game, board):
    box = game(board)
    box.roll(3, 4)
    before = box.session
    box.hold()
    while box.state.menu:
        box.wait(0.6)
        box.press()
    assert box.session == before


def test_mashing_teaches_no_square(game, home):
    box = game("my-own-board")
    before = Boards(home).load("my-own-board")
    toddle(box, 240, random.Random(1))
    assert len(box.session.steps) > 15
    assert Boards(home).load("my-own-board") == box.board == before


def test_quick_rolls_are_never_announced(box):
    play(box, 3, 4)
    box.wait(60)
    box.roll(*[1] * 12)
    assert box.menu().lines == [line("menu.title")]
    box.wait(600)
    box.switch_on()
    assert box.menu().lines == [line("menu.title")]
    assert not [caption for caption in box.heard if caption.key.startswith("undo.")]


@pytest.fixture(params=["tracked", "untracked"])
def either_game(request, game):
    if request.param == "tracked":
        return game()
    box = game("jungle-book")
    box.menu("menu.new_game", "new.board", "ask.yes", "The Jungle", "setup.other_sheet")
    box.roll(5, 2)
    return box


@pytest.mark.parametrize(
    "how_far",
    [
        [line("undo.to_break", count=8)],
        [line("undo.count", count=10), "undo.later", "undo.later"],
        [line("undo.count", count=5), *["undo.earlier"] * 3],
    ],
    ids=["by the break", "counting down", "counting up"],
)
@pytest.mark.parametrize("meanwhile", ["awake", "asleep", "restarted"])
def test_going_further_back_reaches_the_roll_before_his_first(either_game, meanwhile, how_far):
    box = either_game
    play(box, 3, 4, 2)
    before = box.session.steps
    if meanwhile == "restarted":
        box.switch_on()
    else:
        box.wait(60 if meanwhile == "awake" else 3600)
    if meanwhile == "asleep":
        box.press()
    box.roll(5, *[1] * 7)
    if meanwhile == "restarted":
        box.switch_on()
    box.menu()
    if line("menu.further") not in box.on_offer:  # untracked play first asks about a place
        box.choose("menu.title")
    asked = box.choose("menu.further", *how_far)
    assert asked.closes_with(line("game.rolled_one", name="Ben", roll=5), line("undo.before_that"))
    assert box.choose("ask.yes").opens_with(line("undo.done"))
    assert box.session.steps == before
