"""With two buttons, no list needs a clock."""

import pytest

from pidice.dialogue.inputs import Button
from tests.support.lines import line

FIVE = ["menu.where", "menu.wrong", "menu.stop", "menu.new_game", "menu.grown_ups"]


def stepped(box, step):
    step()
    box.wait(20)
    return box.heard[-1]


def test_a_tap_steps_and_stops_the_clock_and_the_big_button_chooses(box):
    box.roll(3)
    box.menu()
    assert [stepped(box, box.tap).key for _ in range(6)] == [*FIVE[1:], "ask.leave", FIVE[0]]
    box.tap()
    box.wait(200)
    box.press()
    box.wait(200)
    assert box.heard[-2:] == [line("game.rolled_one", name="Anna"), line("menu.undo")]
    box.press()
    assert box.listen().opens_with(line("undo.done"))


def test_the_next_menu_has_its_clock_again(box):
    box.menu()
    box.tap()
    box.hold()
    box.menu()
    box.wait(60)
    assert box.state.menu is None


def test_a_list_that_waits_closes_before_the_box_sleeps_and_changes_nothing(box):
    box.roll(3)
    before = box.session
    box.menu("menu.wrong")
    box.tap()
    box.wait(700)
    assert (box.state.is_dark, box.session) == (True, before)


def test_a_tap_just_after_the_list_has_moved_on_skips_nothing(box):
    box.menu()
    box.wait(9, lambda: box.state.menu.offered == 1)
    assert stepped(box, box.tap) == line("menu.wrong")


def test_quick_taps_each_count(box):
    box.menu()
    for _ in range(3):
        box.tap()
        box.wait(0.15)
    box.wait(5)
    assert box.heard[-1] == line("menu.new_game")


@pytest.mark.parametrize(("steps", "said"), [("true", "menu.wrong"), ("false", "turn.next")])
def test_the_assistive_switch_can_be_the_one_that_steps(game, steps, said):
    box = game("blank-100", f"[buttons]\nswitch_steps = {steps}\n")
    box.menu()
    assert stepped(box, lambda: box.press(button=Button.SWITCH)) == line(said)


def test_with_the_clock_off_the_big_button_alone_still_does_everything(game):
    box = game(more="[buttons]\nlists_wait = true\n")
    box.roll(3)
    box.menu()
    box.wait(60)
    assert box.heard[-1] == line("menu.where")
    assert stepped(box, lambda: box.press(2)) == line("menu.wrong")
    stepped(box, box.press)
    stepped(box, box.press)
    assert box.squares == [1, 1]


@pytest.mark.parametrize(
    "path",
    [
        ("menu.new_game", "new.same"),
        ("menu.stop", "menu.off"),
        ("menu.wrong", "correct.nothing", "correct.landed"),
    ],
    ids=["ending the game", "switching off", "a lesson"],
)
@pytest.mark.parametrize("how", ["late for No", "mashing"])
def test_neither_a_late_press_nor_mashing_says_yes(box, path, how):
    box.roll(3)
    before = box.session
    box.hold()
    box.choose(*path, listens=False)
    if how == "mashing":
        for _ in range(12):
            box.wait(0.7)
            box.press() if box.state.menu else None
    else:
        box.wait(60, lambda: box.heard[-1] == line("ask.no"))
        box.wait(2.2)
        box.press()
    box.wait(90)
    assert (box.session, box.switched_off) == (before, False)


def test_a_late_press_for_the_last_of_a_games_choices_does_not_make_the_first(switch_on):
    box = switch_on('language = "en"\nboard = "pig"\nplayers = ["Anna", "Ben"]\n')
    box.roll(5)
    box.wait(60, lambda: box.heard[-1] == line("pig.bank"))
    box.wait(3.5)
    box.press()
    assert box.position.banked == (5, 0)
