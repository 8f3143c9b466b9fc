"""Whatever the players do, someone who follows the voice has the game that the box has."""

import pytest

from pidice.dialogue.inputs import Button
from pidice.games.race.boards.collection import Boards
from tests.support.lines import GO_ON, ending_on, line, move_of, on, player, square
from tests.support.listened_evening import TABLES, listened_box, play_evening

ELSEWHERE = ("menu.wrong", "correct.elsewhere")


@pytest.mark.parametrize("seed", range(len(TABLES)), ids=map(str, TABLES))
def test_the_wood_matches_the_box_through_random_gestures(home, seed):
    heard = play_evening(home, seed, gestures=70)
    assert heard["checks"] > 2


@pytest.fixture
def after(home):
    """A box that has been listened to through these rolls. The wood is checked at the end."""
    boxes = []

    def after(board, rolls, **how):
        boxes.append(box := listened_box(home, board, **how))
        roll(box, rolls)
        return box

    yield after
    for box in boxes:
        box.close()
        box.check()


def roll(box, rolls, listens=True):
    for dice in rolls.split():
        box.listen()
        box.rolls.extend(map(int, dice.split("+")))
        box.press()
    return box.listen() if listens else None


def hold_during(box, rolls):
    roll(box, rolls, listens=False)
    box.wait(0.6)
    box.press(1.1, Button.SMALL)


def on_goose(number):
    return line("ask.row_span", row_last=-(-number // 9) * 9), line("ask.number", square=number)


def test_undo_during_a_finishing_roll_gives_only_the_way_back(after):
    box = after("goose", "6+6 1+1 4+5 1+2 5+5")
    box.menu("menu.new_game", "menu.play_on", "ask.yes")
    roll(box, "5+5 6+6 6+6 6+6 3+3")
    hold_during(box, "4+4")
    said = box.choose("menu.wrong", "menu.undo")
    assert said.opens_with(line("undo.done"), line("undo.back", name="Ben", end=55))
    assert line("move.walk") not in said
    assert line("turn.place") not in said


def test_a_correction_during_a_winning_roll_leaves_the_move_and_the_win_to_be_told(after):
    box = after("goose", "6+6 1+1 4+5 1+2")
    hold_during(box, "5+5")
    said = box.choose(*ELSEWHERE, player("Ben"), *on_goose(4), "ask.yes")
    assert line("move.walk", start=53, end=63) in said
    assert line("turn.wins", name="Anna") in said
    assert box.squares == [63, 4]


def test_a_peg_that_is_put_on_an_empty_square_meets_nobody(after):
    box = after("goose", "1+4 3+6 6+1 3+6 1+6")
    box.menu(*ELSEWHERE, player("Anna"), *on_goose(7), "ask.yes")
    assert box.squares[0] == 7


def test_a_peg_that_is_elsewhere_moves_no_other(after):
    box = after("goose", "6+6 1+1 3+6 1+2 4+1 5+5 5+6 2+2 1+1")
    ben = box.squares[1]
    box.menu(*ELSEWHERE, player("Anna"), *on_goose(13), "ask.yes")
    assert box.squares == [13, ben]


def test_a_square_acts_on_a_peg_that_is_put_there_and_undo_takes_only_that_back(after):
    box = after("goose", "6+6 1+1 1+2 2+2")
    said = box.menu(*ELSEWHERE, player("Anna"), *on_goose(31), "ask.yes")
    assert said.closes_with(line("move.wait"), line("turn.next", name="Ben"))
    box.menu("menu.wrong", "menu.undo")
    assert (box.squares, box.position.turn) == ([3, 4], 0)


@pytest.mark.parametrize("board", ["snakes-and-ladders", "jungle-book"])
@pytest.mark.parametrize("paused", [False, True])
def test_an_old_move_is_told_as_past(after, board, paused):
    box = after(board, "1 6 2")
    if paused:
        box.menu("menu.stop", "menu.pause")
        said = box.menu(GO_ON)
    else:
        box.switch_on()
        said = box.listen()
    assert said.lines[1:3] == [
        line("game.rolled_one", name="Ben", roll=2),
        line("game.is_at", name="Anna"),
    ]
    assert not [caption for caption in said.lines if caption.key.startswith(("roll.", "move."))]


def test_a_move_that_is_told_again_says_so(after):
    box = after("jungle-book", "1 6 2")
    box.press(2)
    assert box.listen().opens_with(line("turn.repeat"), line("roll.one", name="Ben"))
    hold_during(box, "3")
    assert box.choose("ask.leave").has_in_a_row(line("turn.repeat"), line("roll.one", name="Anna"))


def test_a_late_lesson_replays_under_the_rules_that_held(after):
    box = after("snakes-and-ladders", "6 1 6 6 6 1 1")
    box.menu("menu.grown_ups", "settings.house", "house.three_sixes", "house.back_to_start")
    assert box.squares == [20, 2]
    lesson = ("correct.jump", move_of("Anna", 7), *ending_on(8), "ask.yes")
    said = box.menu("menu.wrong", *lesson)
    assert said.lines == [line("game.put", name="Anna", at=on(42)), line("turn.next", name="Anna")]
    assert line("move.third_six") in roll(box, "6 6 6")


def test_passing_a_peg_in_the_well_gets_no_cheer(after):
    box = after("goose", "6+6 1+1 6+3 5+1 1+4 4+6 3+2")
    assert box.position.waiting
    assert not [caption for caption in box.heard[-12:] if caption.key.startswith("remark.")]


@pytest.mark.parametrize(("put_on", "then"), [(100, ""), (99, "1")])
def test_a_game_alone_with_a_peg_that_was_put_elsewhere_is_no_record(after, put_on, then):
    box = after("blank-100", "2", players='"Anna"')
    box.menu(*ELSEWHERE, *square(put_on), "ask.yes")
    roll(box, then)
    assert (box.session.is_over, box.session.scores) == (True, ())
    assert line("score.new_best") not in box.heard


def test_a_miss_that_an_extra_throw_makes_up_for_is_called_off(after, home):
    Boards(home).save("ours", b'events = { 5 = "extra throw", 7 = "miss a throw" }')
    box = after("ours", "6 1 2 1")
    assert line("game.extra_due", name="Anna") in box.menu(
        *ELSEWHERE, player("Anna"), *square(5), "ask.yes"
    )
    said = roll(box, "2")
    assert said.has_in_a_row(line("move.miss"), line("game.extra_used"), line("game.no_miss"))


def test_an_opening_that_where_are_we_cut_off_still_ends_with_whose_turn_it_is(after):
    box = after("snakes-and-ladders", "1", players='"Anna"')
    box.hold()
    box.choose("menu.new_game", "new.same", "ask.yes", listens=False)
    box.wait(0.6)
    box.press(1.1, Button.SMALL)
    said = box.choose("menu.where")
    assert said.lines[-1].key == "turn.next"


def test_leaving_a_question_that_outlived_a_power_cut_still_tells_where_the_pegs_are(after):
    box = after("snakes-and-ladders", "6 1 1")
    hold_during(box, "2")
    box.choose(*ELSEWHERE, player("Anna"), listens=False)
    box.switch_on()
    box.wait(1)
    box.press(1.1, Button.SMALL)
    assert line("game.is_at", name="Ben", at=on(3)) in box.listen()


def test_a_guided_move_that_the_menu_broke_off_still_costs_its_throw(after, home):
    Boards(home).save("ours", b'events = { 5 = "miss a throw" }\n[rules]\nmeet = "swap"')
    box = after("ours", "1 6 4 4", players='{ name = "Anna", style = "guided" }, "Ben"')
    box.hold()
    said = box.choose("ask.leave")
    assert said.has_in_a_row(line("game.must_miss", name="Anna"), line("turn.go_on"))
    box.press()
    box.listen()
