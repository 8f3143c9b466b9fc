"""The pause, and the way back from his rolls."""

import random

import pytest

from pidice.dialogue.inputs import Button
from pidice.games.race.boards.collection import Boards
from tests.support.lines import GO_ON, line, text


def play(box, *rolls):
    """At the pace of people who move pegs."""
    for roll in rolls:
        box.wait(8)
        box.roll(roll)


def toddle(box, seconds, chance, holds=0, taps=0, gap=1.5):
    end = box.now + seconds
    while box.now < end:
        button = Button.SMALL if chance.random() < taps else Button.BIG
        box.press(3.5 if chance.random() < holds else chance.uniform(0.1, 0.6), button)
        box.wait(chance.expovariate(1 / gap))


def test_a_paused_game_tells_how_to_go_on_even_after_a_power_cut(box):
    box.roll(3)
    box.menu("menu.stop", "menu.pause")
    box.switch_on()
    box.listen()
    box.press()
    assert box.listen().lines == [line("pause.is_paused"), line("pause.how")]
    assert (box.screen.text, box.lit, box.squares) == (text("screen.paused"), False, [14, 1])

    assert box.menu().lines == [line("pause.wait_for", count=4)]
    said = box.choose(GO_ON)
    assert said.opens_with(line("pause.over"), line("game.rolled_one", name="Anna", roll=3))
    box.switch_on()
    assert box.roll(1).opens_with(line("roll.one", name="Ben", roll=1))


@pytest.fixture
def paused(box):
    box.roll(3)
    box.menu("menu.stop", "menu.pause")
    return box


WHAT_TO_DO = [line("pause.missed", count=4), line("pause.is_paused"), line("pause.how")]


def test_after_a_wrong_number_the_box_says_what_to_do_and_one_step_is_still_enough(paused):
    assert paused.menu(line("roll.just_one", roll=5)).lines == WHAT_TO_DO
    assert paused.menu(GO_ON).opens_with(line("pause.over"))


def test_after_no_press_at_all_the_box_says_what_to_do(paused):
    paused.menu()
    paused.wait(30)
    assert paused.heard[-3:] == WHAT_TO_DO


def test_after_her_brother_has_been_at_it_she_goes_on_by_doing_as_she_is_told(paused):
    for _ in range(6):
        paused.press()
        paused.listen()
    said, asked = paused.menu(), 0
    while said.closes_with(line("pause.wait_for")):
        said = paused.choose(line("roll.just_one", roll=said.lines[-1].values["count"]))
        asked += 1
    assert (asked, said.opens_with(line("pause.over"))) == (3, True)


def test_once_he_has_been_gone_for_a_minute_it_is_one_step_again(paused):
    toddle(paused, 60, random.Random(1))
    paused.wait(70)
    assert paused.menu(GO_ON).opens_with(line("pause.over"))


PACES = (1.5, 3, 5.5)  # a toddler's mean seconds between two presses


@pytest.mark.parametrize("taps", [0, 0.3])
@pytest.mark.parametrize("gap", PACES)
def test_toddlers_who_have_pressed_a_few_times_do_not_get_through(paused, gap, taps):
    before = paused.session
    for seed in range(6):
        for _ in range(3):
            paused.press()
            paused.wait(2)
        toddle(paused, 150, random.Random(seed), holds=0.2, taps=taps, gap=gap)
        assert paused.session == before, seed
        paused.wait(70)  # the box forgets him, so that the next one starts afresh


def test_at_most_one_toddler_in_twenty_hits_the_one_step_by_luck(paused):
    """One who holds within his first three presses is asked for one number, just as she is."""
    lucky = 0
    for seed in range(60):
        toddle(paused, 25, random.Random(seed), holds=0.2, taps=0.3, gap=PACES[seed % 3])
        paused.wait(70)
        paused.wait(600, lambda: not paused.state.menu)
        if not paused.session.paused:
            lucky += 1
            paused.menu("menu.stop", "menu.pause")
    assert lucky <= 3


def test_the_pause_is_offered_at_switching_off(box):
    box.roll(3)
    box.menu("menu.stop", "menu.off", "menu.off_paused")
    assert box.switched_off
    box.switch_on()
    assert line("pause.is_paused") in box.listen()


def test_the_pause_is_offered_when_nobody_has_rolled_for_a_while(box):
    box.roll(3)
    box.wait(600, lambda: box.heard[-1] == line("pause.offer"))
    assert line("pause.is_paused") in box.menu("menu.stop", "menu.pause")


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
    box.menu("menu.new_game", "The Jungle", "ask.yes", "setup.other_sheet")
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
    asked = box.menu("menu.wrong", "menu.further", *how_far)
    assert asked.closes_with(line("game.rolled_one", name="Ben", roll=5), line("undo.before_that"))
    assert box.choose("ask.yes").opens_with(line("undo.done"))
    assert box.session.steps == before
