"""The boot test is too slow for CI, so what it expects of the box is checked here without QEMU."""

from contextlib import closing

import pytest

from pidice.narration.script import captions
from tests.boot import box as guest
from tests.boot import menu, pi_steps, steps
from tests.support.evening import Box


@pytest.fixture
def box(home):
    home.boards.mkdir(parents=True)
    (home.boards / "ours.toml").write_text(guest.BOARD)
    home.settings.write_text(guest.SETTINGS_FILE)
    with closing(Box(home)) as box:
        yield box


def test_each_step_can_be_resumed_by_its_name():
    for life in (steps.STEPS, pi_steps.STEPS):
        assert len({step.__name__ for step in life}) == len(life)


def test_a_roll_is_shown_and_told_as_the_boot_test_expects(box):
    rolls = [3, 6, 1, 4]
    for count, roll in enumerate(rolls, 1):
        assert box.roll(roll) == " ".join(captions(guest.script_after(rolls[:count])))
        assert box.screen == guest.screen_after(rolls[:count])


@pytest.mark.parametrize("keys", [menu.SET_UP_FROM_A_PHONE, menu.SWITCH_OFF])
def test_the_menu_shows_the_screens_that_the_boot_test_waits_for(box, home, keys):
    box.roll(3, 4)
    box.hold()
    for screen in menu.screens_to_press_at(home.game, keys):
        assert box.wait(120, lambda screen=screen: box.screen == screen)
        box.wait(1)
        box.press()
    assert not box.state.menu
