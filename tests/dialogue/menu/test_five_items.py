"""The hold always opens the same five items, and one late press in them does no harm."""

import pytest

from pidice.app.inbox import FilesChanged
from pidice.games.race.boards.collection import Boards
from tests.support.evening import ANNA_WINS
from tests.support.lines import MENU, ending_on, line


def after_a_roll(game):
    box = game()
    box.roll(4, 2)
    return box


def after_a_roll_on_a_learning_board(game):
    box = game("my-own-board")
    assert line("turn.unknown") in box.roll(4, 2)
    return box


def after_a_lesson(game):
    box = after_a_roll_on_a_learning_board(game)
    box.menu("menu.wrong", "correct.jump_at", *ending_on(22), "ask.yes")
    return box


def after_an_undo(game):
    box = after_a_roll(game)
    box.menu("menu.wrong", "menu.undo")
    return box


def on_the_original_sheet(game):
    box = game("jungle-book")
    box.menu("menu.new_game", "The Jungle", "ask.yes", "setup.other_sheet")
    assert line("turn.claim") in box.roll(5, 2, 4)
    return box


def after_a_win(game):
    box = game()
    assert line("turn.wins") in box.roll(*ANNA_WINS)
    return box


def after_undoing_a_win(game):
    box = after_a_win(game)
    box.menu("menu.wrong", "menu.undo")
    return box


def with_just_a_die(game):
    box = after_a_roll(game)
    box.menu("menu.new_game", "new.die", line("dice.count", count=1))
    box.roll(3)
    return box


def with_a_newer_board(game):
    box = after_a_roll(game)
    Boards(box.home).save("snakes-and-ladders", b"[ladders]\n5 = 100\n")
    box.post(FilesChanged())
    assert line("newer.changed") in box.listen()
    return box


def after_the_offer_of_a_pause(game):
    box = after_a_roll(game)
    assert box.wait(600, lambda: box.heard[-1] == line("pause.offer"))
    return box


MOMENTS = [
    after_a_roll,
    after_a_roll_on_a_learning_board,
    after_a_lesson,
    after_an_undo,
    on_the_original_sheet,
    after_a_win,
    after_undoing_a_win,
    with_just_a_die,
    with_a_newer_board,
    after_the_offer_of_a_pause,
]


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_hold_opens_the_same_five_items(game, moment):
    box = moment(game)
    assert box.menu().lines == [line("menu.title")]
    box.heard.clear()
    box.wait(60)
    assert box.heard[:6] == [*MENU, line("ask.leave")]


def press_too_late_for(box, option):
    """`option` counts on through the list's rounds. The press lands on the one after it."""
    assert box.wait(600, lambda: box.state.menu.offered > option)
    box.wait(1, lambda: box.state.menu.grace_until is None)
    box.wait(0.1)
    box.press()


@pytest.mark.parametrize(
    ("moment", "path"),
    [
        *((moment, ["menu.wrong"]) for moment in MOMENTS if moment is not with_just_a_die),
        *((moment, []) for moment in (after_a_roll, after_a_win)),
        *((moment, ["menu.new_game"]) for moment in (after_a_roll, with_just_a_die)),
        (after_a_roll, ["menu.stop"]),
        (after_undoing_a_win, ["menu.wrong", "menu.further"]),
    ],
)
def test_no_late_press_changes_the_game_not_even_one_into_the_second_round(game, moment, path):
    box = moment(game)
    before = box.session.game, box.session.steps
    box.menu(*path)
    for option in range(len(box.on_offer)):
        if option:
            box.menu(*path)
        press_too_late_for(box, option)
        box.wait(3600, lambda: not box.state.menu)
        assert (box.session.game, box.session.steps) == before, box.heard[-12:]
        assert not box.switched_off


@pytest.mark.parametrize(
    ("moment", "first"),
    [
        (after_a_roll_on_a_learning_board, "correct.jump_at"),
        (on_the_original_sheet, "correct.reached"),
    ],
)
def test_a_press_too_late_for_the_item_before_undo_is_asked_about(game, moment, first):
    box = moment(game)
    before = box.session
    box.menu("menu.wrong")
    assert box.on_offer[0] == line(first)
    press_too_late_for(box, 0)
    assert box.listen().closes_with(line("menu.undo"), line("ask.sure"))
    box.choose("ask.no")
    assert (box.on_offer[0], box.session) == (line(first), before)

    box.choose("menu.undo", "ask.yes")
    assert box.session.steps == before.steps[:-1]


@pytest.mark.parametrize(
    ("moment", "path"),
    [
        (after_a_roll, ["menu.new_game", "new.same"]),
        (after_a_roll, ["menu.stop", "menu.off"]),
        (after_a_roll, ["menu.wrong", "menu.further", line("undo.count", count=2)]),
        (with_a_newer_board, ["menu.wrong", "menu.newer_board"]),
        (on_the_original_sheet, ["menu.wrong", "correct.reached", "correct.finish"]),
    ],
    ids=["ending the game", "switching off", "going back", "a newer board", "the finish"],
)
def test_a_press_too_late_for_no_is_not_a_yes(game, moment, path):
    box = moment(game)
    before = box.session
    box.menu(*path)
    press_too_late_for(box, box.on_offer.index(line("ask.no")))
    box.wait(3600, lambda: not box.state.menu)
    box.listen()
    assert (box.session, box.switched_off) == (before, False)


def test_a_second_late_press_on_do_you_mean_that_is_a_no(game):
    box = after_a_roll_on_a_learning_board(game)
    before = box.session
    box.menu("menu.wrong", "menu.undo")
    press_too_late_for(box, 0)
    box.wait(600, lambda: not box.state.menu)
    assert box.session == before
