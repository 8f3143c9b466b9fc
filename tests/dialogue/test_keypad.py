"""The number pad."""

import random

import pytest

from pidice.dialogue.inputs import Button, Key, Unplugged
from pidice.games.race.boards.collection import Boards
from tests.support.evening import ENTER
from tests.support.lines import line, on

EVERY_KEY = [*range(10), *Key, ENTER]
OWN_DICE = 'language = "en"\nboard = "{}"\nplayers = [{{ name = "Anna", own_die = true }}]\n'


def enter(box):
    box.keys(ENTER)
    return box.listen()


@pytest.fixture
def sheet(game):
    box = game("jungle-book")
    box.menu("menu.new_game", "The Jungle", "ask.yes", "setup.other_sheet")
    box.roll(5, 2, 1)
    return box


def test_enter_is_the_big_button_and_the_other_keys_work_the_menu(box):
    box.rolls.append(3)
    assert enter(box).opens_with(line("roll.one", name="Anna", roll=3))
    box.keys(Key.REPEAT)
    assert box.listen().opens_with(line("turn.repeat"), line("roll.one", name="Anna"))
    box.keys(Key.MENU, Key.NEXT, Key.NEXT, Key.PREVIOUS, gap=2)
    box.wait(30)
    assert box.heard[-1] == line("menu.wrong")
    box.keys(ENTER, Key.BACK)
    box.wait(30)
    assert box.heard[-2:] == [line("menu.title"), line("menu.where")]
    box.keys(Key.MENU)
    assert box.listen().opens_with(line("ask.closed"))


def test_each_digit_is_said_and_shown_and_a_number_after_a_move_teaches_a_ladder(game, home):
    box = game("my-own-board")
    box.roll(2)
    box.keys(2, 2)
    box.wait(1)
    assert (box.heard[-2:], box.screen.text) == ([line("roll.just_one", roll=2)] * 2, "22")
    box.keys(ENTER)
    box.wait(6)
    assert (box.heard[-2], box.squares) == ("A ladder from 3 to 22?", [3, 1])
    assert line("move.climb", end=22) in enter(box)
    assert Boards(home).load("my-own-board").jumps == {3: 22}


def test_the_number_can_mean_that_the_peg_is_only_elsewhere(box):
    box.roll(2)
    box.type(22)
    box.keys(Key.NEXT)
    enter(box)
    assert (box.squares, 3 in box.board.jumps) == ([22, 1], False)


def test_the_square_that_was_landed_on_means_that_no_ladder_starts_there(box):
    box.roll(3)
    assert box.type(4).opens_with(line("correct.is_plain", at=on(4)))
    enter(box)
    assert (box.squares, 4 in box.board.jumps) == ([4, 1], False)


def test_from_an_event_the_number_only_moves_the_peg(switch_on):
    box = switch_on('language = "en"\nboard = "goose"\nplayers = ["Anna"]\n')
    box.rolls.extend([2, 4])
    box.listen()
    box.press()
    box.listen()
    assert box.type(13).opens_with(line("game.is_at", at=on(13)), line("ask.right"))
    enter(box)
    assert (box.squares, box.board.jumps) == ([13], {})


@pytest.mark.parametrize(
    ("number", "why"),
    [
        (101, "no_such_square"),
        (0, "no_such_square"),
        (1234567, "no_such_square"),
        (3, "already_there"),
    ],
)
def test_a_number_that_makes_no_sense_is_refused_aloud(box, number, why):
    box.roll(2)
    before = box.session
    assert box.type(number).has_in_a_row(line(f"refuse.{why}"), line("ask.unchanged"))
    assert box.session == before


@pytest.mark.parametrize(
    ("path", "why"), [((), "pad.unfit"), (("menu.stop",), "pad.no_number")], ids=["6 of 5", "none"]
)
def test_a_number_that_answers_nothing_is_refused_and_the_question_stays(box, path, why):
    box.roll(3)
    box.menu(*path)
    question = box.state.menu.question.options
    box.type(6)
    assert (line(why) in box.heard, box.state.menu.question.options) == (True, question)


def test_digits_without_enter_are_dropped_and_the_next_press_rolls(box):
    box.roll(2)
    box.keys(2)
    box.wait(15)
    assert box.heard[-2:] == [line("pad.dropped"), line("turn.next", name="Ben")]
    assert box.roll(1).opens_with(line("roll.one", name="Ben"))


def test_a_typed_square_skips_the_rows_and_enter_says_yes_even_after_a_power_cut(box):
    box.roll(2)
    box.menu("menu.wrong", "correct.elsewhere", line("ask.player", name="Ben"))
    box.type(55)
    box.switch_on()
    assert box.listen().closes_with(line("game.is_at", name="Ben", at=on(55)), line("ask.right"))
    box.keys(Key.BACK)
    box.type(54)
    enter(box)
    assert box.squares == [3, 54]


def test_a_whole_board_is_typed_at_the_first_start_and_a_slip_is_taken_back(switch_on, home):
    box = switch_on('language = "en"\nplayers = ["Anna"]\n')
    box.choose("setup.snakes_and_ladders", "My own", "setup.by_pad")
    box.type(17)
    assert line("teach.snake", head=17, tail=4) in box.type(4)
    box.type(9)
    assert line("teach.ladder", foot=9, top=13) in box.type(13)
    box.keys(Key.NEXT, Key.NEXT)
    enter(box)
    box.type(9)
    box.type(31)
    box.keys(Key.NEXT)
    enter(box)
    box.keys(Key.PREVIOUS)
    assert line("game.pegs") in enter(box)
    board = Boards(home).load("my-own-board")
    assert (board.jumps, board.learning) == ({9: 31, 17: 4}, False)


def test_her_own_die_is_one_digit_and_a_square_then_begins_with_a_zero(switch_on):
    box = switch_on(OWN_DICE.format("blank-100"))
    box.listen()
    box.keys(2)
    box.wait(15)
    assert box.type("022") == "A ladder from 3 to 22?"
    assert [step.roll for step in box.session.steps] == [(2,)]


def test_a_place_is_its_number_and_enter(sheet):
    assert line("game.is_at", name="Anna") in sheet.type(6)
    assert sheet.session.steps[-1].claimed == (sheet.board.place_numbered[6].square,)
    assert line("refuse.no_such_place") in sheet.type(17)


def test_a_place_that_is_reported_late_still_gives_its_extra_throw(sheet):
    number = next(place.number for place in sheet.board.places if place.effect == "extra")
    sheet.roll(1)
    sheet.menu("menu.wrong", "menu.claim", line("ask.player", name="Anna"))
    assert line("game.extra_due", name="Anna") in sheet.type(number)
    assert line("turn.extra", name="Anna") in sheet.roll(1)


def mash(box, chance, gap):
    box.keys(chance.randrange(10), gap=0)
    for _ in range(chance.randint(2, 40)):
        box.keys(chance.choice(EVERY_KEY), gap=chance.uniform(0, gap))
    box.wait(400, lambda: not (box.state.menu or box.state.typing.digits or box.state.speech.beats))


@pytest.mark.parametrize("gap", [0.05, 0.4])
@pytest.mark.parametrize("table", ["learning", "sheet", "own dice"])
def test_mashing_changes_nothing(request, game, switch_on, table, gap):
    if table == "own dice":
        box = switch_on(OWN_DICE.format("goose"))
    else:
        box = request.getfixturevalue("sheet") if table == "sheet" else game("my-own-board")
        box.roll(1)
    box.listen()
    before, chance = box.session, random.Random(1)
    for _ in range(40):
        mash(box, chance, gap)
        box.wait(2)
        box.keys(Key.REPEAT)  # which also wakes it
        box.listen()
        assert box.session == before


def test_a_key_that_is_held_or_a_cable_that_is_pulled_changes_nothing(box):
    box.roll(3)
    before = box.session
    box.edge(True, Button.PAD)
    box.wait(0.3)
    box.post(Unplugged(Button.PAD))
    box.wait(30)
    assert (box.sounds[-1], box.lit) == (None, True)
    box.edge(True, Button.PAD)
    box.wait(120)
    box.let_go(Button.PAD)
    assert (line("trouble.stuck_pad") in box.heard, box.session) == (True, before)


def test_the_pause_locks_the_pad(box):
    box.roll(2)
    box.menu("menu.stop", "menu.pause")
    before, chance = box.session, random.Random(1)
    assert line("pause.is_paused") in box.type(22)
    box.keys(*chance.choices(EVERY_KEY, k=600), gap=1)
    assert box.session == before
