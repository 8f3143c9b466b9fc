"""A press for each dot of a real die."""

import pytest

from pidice.app.inbox import FilesChanged
from pidice.dialogue.inputs import Notice, Trouble
from pidice.games.race.boards.collection import Boards
from pidice.narration.script import Sound
from pidice.storage.settings.settings_file import read_settings
from tests.support.lines import line, player


@pytest.fixture
def box(box):
    box.menu("menu.grown_ups", "settings.own_die", player("Anna"), "settings.real_die")
    box.sounds.clear()
    return box


def count(box, dots, gap=0.8):
    """What is said from the first press until the box has settled."""
    start = len(box.heard)
    for _ in range(dots):
        box.press()
        box.wait(gap)
    box.wait(20)
    return box.heard[start:]


def rolls(box):
    return [move.roll for move in box.session.steps if not move.roll_off]


def test_each_dot_is_said_back_and_then_the_move_is_told_as_usual(box):
    assert count(box, 2, gap=2) == [
        line("roll.just_one", roll=1),
        line("roll.just_one", roll=2),
        line("roll.total", total=2),
        line("turn.check"),
        line("roll.one", name="Anna", roll=2),
        line("move.walk", start=1, end=3),
        line("turn.next", name="Ben"),
    ]
    assert Sound.RATTLE not in box.sounds
    assert box.roll(5).opens_with(line("roll.one", name="Ben", roll=5))


@pytest.mark.parametrize("gap", [0.15, 2.5])
def test_the_pace_does_not_matter(box, gap):
    count(box, 5, gap)
    assert rolls(box) == [(5,)]


def test_a_hold_or_a_seventh_press_starts_the_count_again(box):
    for _ in range(3):
        box.press()
        box.wait(0.8)
    assert box.screen.dice == (3,)
    box.press(2)
    assert box.listen().lines == [line("turn.recount")]
    assert line("turn.recount") in count(box, 7)
    assert rolls(box) == []
    count(box, 1)
    assert rolls(box) == [(1,)]


def test_the_menu_drops_a_count_that_is_under_way(box):
    box.press()
    box.wait(0.8)
    box.hold()
    box.choose("ask.leave")
    box.wait(60)
    assert rolls(box) == []


def test_the_choice_outlasts_a_power_cut_and_the_game(box, home):
    box.switch_on()
    assert line("turn.own_die") in box.listen()
    assert [each.own_die for each in read_settings(home.settings).players] == [True, False]
    box.menu("menu.new_game", "new.same", "ask.yes")
    assert [each.own_die for each in box.session.players] == [True, False]


def test_the_second_of_two_dice_is_waited_for(switch_on, home):
    Boards(home).save("ours", b'rules = { dice = 2, roll_again = "never" }')
    box = switch_on('language = "en"\nboard = "ours"\nplayers = [{ own_die = true }]\n')
    box.listen()
    assert count(box, 3)[-1] == line("turn.other_die")
    count(box, 4)
    assert rolls(box) == [(3, 4)]
    count(box, 2)
    box.wait(600)
    assert (rolls(box), box.state.is_dark) == ([(3, 4)], True)


def test_a_fault_is_told_after_the_count_and_a_new_game_ends_it(box):
    box.press()
    box.post(Notice(Trouble.NO_DISPLAY))
    box.wait(0.8)
    assert line("trouble.no_display") in count(box, 1)
    assert rolls(box) == [(2,)]

    box.roll(1)
    box.press()
    box.post(FilesChanged(new_game=True))
    box.wait(60)
    assert box.session.steps == ()


def test_a_count_begun_while_the_box_was_talking_is_asked_for_again(box):
    count(box, 2)
    box.listen()
    box.rolls.append(1)
    box.press()
    box.wait(1.5)
    assert count(box, 6)[-1] == line("turn.recount")
    count(box, 6)
    assert rolls(box) == [(2,), (1,), (6,)]


def test_a_bouncing_contact_is_one_dot_and_costs_no_other(box):
    for gap in (0.3, 0.02, 0.3, 0.3, 20):
        box.edge(True)
        box.wait(0.1)
        box.edge(False)
        box.wait(gap)
    assert rolls(box) == [(4,)]


@pytest.mark.parametrize("gap", [0.06, 0.09])
def test_five_quick_taps_are_five_dots(box, gap):
    for _ in range(5):
        box.edge(True)
        box.wait(0.08)
        box.edge(False)
        box.wait(gap)
    box.wait(20)
    assert rolls(box) == [(5,)]


@pytest.mark.parametrize("dice", [1, 2])
def test_after_a_hesitation_she_can_say_no_before_anything_moves(switch_on, home, dice):
    Boards(home).save("ours", b'rules = { dice = %d, roll_again = "never" }' % dice)
    box = switch_on('language = "en"\nboard = "ours"\nplayers = [{ own_die = true }]\n')
    box.listen()
    for gap in (0.5, 0.5, 2.5, 0.5, 0.5):
        box.press()
        box.wait(9, lambda: not box.is_speaking)
        box.wait(gap)
    if dice == 2:  # with one die, her fourth press has already said no
        assert box.wait(20, lambda: box.heard[-1] == line("turn.check"))
        box.wait(1)
        box.press()
    box.wait(20)
    assert (line("turn.recount") in box.heard, rolls(box)) == (True, [])
    for _ in range(dice):
        count(box, 5)
    assert rolls(box) == [(5,) * dice]
