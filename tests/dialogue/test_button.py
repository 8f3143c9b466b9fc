import pytest

from pidice.app.inbox import FilesChanged
from pidice.dialogue import game_beats
from pidice.dialogue.inputs import Button, Edge, Tick, Unheard
from pidice.engine.screens import DarkScreen, HoldScreen, MoveScreen
from pidice.narration.script import Sound
from tests.support.lines import line, on, text


def rolls(box):
    return len(box.session.steps) - 2  # after the roll-off


def test_pressing_rattles_and_letting_go_throws(box):
    box.sounds.clear()
    box.edge(True)
    assert (box.sounds, rolls(box)) == ([Sound.RATTLE], 0)
    box.wait(0.2)
    box.let_go()
    assert (box.sounds, rolls(box)) == ([Sound.RATTLE, None], 1)


def test_nothing_gives_a_roll_away_before_the_release_and_a_hold_drops_it(box, home):
    before = (box.screen, home.game.read_bytes(), len(box.sentences))
    box.rolls.append(6)
    box.edge(True)
    box.wait(1)
    assert not box.rolls
    assert (box.screen, home.game.read_bytes(), len(box.sentences)) == before
    box.wait(1)
    box.let_go()
    assert box.roll(2).opens_with(line("roll.one", name="Anna", roll=2))
    assert rolls(box) == 1


def test_a_roll_follows_settings_that_changed_while_it_rattled(game, home):
    box = game(more="[buttons]\nhold_rolls = true")
    box.edge(True)
    box.wait(0.1)
    home.settings.write_text(home.settings.read_text().replace('"en"', '"da"'))
    box.post(FilesChanged())
    box.wait(60, until=lambda: box.state.is_ready)
    box.let_go()
    assert rolls(box) == 1
    assert box.listen().startswith(
        text("roll.one", "da", name="Anna", roll=box.session.steps[-1].roll[0])
    )


def test_a_fault_while_the_die_rattles_ends_the_rattle(box, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(game_beats, "played", None)
        box.press()
    assert box.sounds[-2:] == [Sound.RATTLE, None]
    assert line("trouble.slip") in box.listen()
    assert rolls(box) == 0
    caplog.clear()


def test_a_roll_that_always_fails_does_not_bar_the_menu(box, monkeypatch, caplog):
    monkeypatch.setattr(game_beats, "played", None)
    box.hold()
    assert box.state.menu
    caplog.clear()


def test_contact_bounce_at_both_ends_gives_one_roll_on_release(box):
    for down in (True, False, True, False, True):
        box.edge(down)
        box.wait(0.003)
    box.wait(0.3)
    assert rolls(box) == 0
    for down in (False, True, False, True, False):
        box.edge(down)
        box.wait(0.003)
    box.wait(30)
    assert rolls(box) == 1
    assert Sound.TICK not in box.sounds


@pytest.mark.parametrize(("seconds", "rolled"), [(0.015, 0), (0.029, 0), (0.031, 1)])
@pytest.mark.parametrize("button", [Button.BIG, Button.SWITCH])
def test_a_closure_rolls_only_if_it_outlasts_the_bounce(box, button, seconds, rolled):
    box.sounds.clear()
    box.press(seconds, button)
    assert (rolls(box), box.sounds) == (rolled, [Sound.RATTLE, None])


@pytest.mark.parametrize("button", Button)
@pytest.mark.parametrize("doing", ["telling", "waiting", "menu", "asleep"])
def test_pulses_on_a_wire_change_nothing_that_is_said_or_shown(game, home, button, doing):
    def evening(pulses):
        home.game.unlink(missing_ok=True)
        box = game()
        box.rolls.append(3)
        box.press()
        box.wait({"telling": 1, "waiting": 20, "menu": 20, "asleep": 400}[doing])
        if doing == "menu":
            box.hold()
        for _ in range(40):
            box.edge(pulses, button)
            box.wait(0.015)
            box.edge(False, button)
            box.wait(4)
        box.close()
        return box.heard, box.screens, box.session

    assert evening(pulses=True) == evening(pulses=False)


@pytest.mark.parametrize(
    ("button", "before", "after"),
    [(Button.BIG, 1, 2.2), (Button.BIG, 2, 1.2), (Button.SWITCH, 1, 2.2), (Button.SMALL, 0.6, 0.6)],
)
def test_a_worn_switch_that_opens_for_a_moment_is_still_held(box, button, before, after):
    for down, seconds in ((True, before), (False, 0.015), (True, after)):
        box.edge(down, button)
        box.wait(seconds)
    box.let_go(button)
    assert (box.listen().lines, rolls(box)) == ([line("menu.title")], 0)


def test_a_pulse_on_another_wire_does_not_spoil_a_press(box):
    box.edge(True)
    box.wait(0.1)
    box.press(0.015, Button.SWITCH)
    box.let_go()
    assert rolls(box) == 1


def test_edges_that_waited_behind_a_slow_disk_count_by_their_own_times(box):
    for down, seconds in ((True, 0.015), (False, 5), (True, 0.1), (False, 5)):
        box.inbox.post(Edge(Button.BIG, down))
        box.now += seconds
    box.post(Tick())
    assert rolls(box) == 1


def test_mashing_gives_one_roll_however_long_it_lasts(box):
    for _ in range(150):
        box.press(0.1)
        box.wait(0.2)
    assert rolls(box) == 1


def test_a_press_during_the_move_ticks_and_is_not_queued(box):
    box.press()
    box.wait(1)
    assert not box.lit
    box.press()
    assert box.sounds[-1] is Sound.TICK
    assert line("move.walk", start=1) in box.listen()
    assert (rolls(box), box.lit) == (1, True)


def test_a_press_that_began_too_early_does_not_roll_when_it_ends_in_time(box):
    box.rolls.append(1)
    box.press()
    box.wait(60, lambda: box.heard[-1] == line("roll.one", name="Anna", roll=1))
    box.wait(box.state.speech.begun + 3 - box.now)
    box.edge(True)
    assert box.wait(1.4, lambda: box.state.is_ready)
    box.let_go()
    assert rolls(box) == 1


def test_a_press_cuts_off_whose_turn_it_is_and_rolls(box):
    box.rolls.append(1)
    box.press()
    box.wait(60, lambda: box.lit)
    assert box.heard[-1] == line("move.walk", start=1, end=2)
    box.press()
    assert box.listen().opens_with(line("roll.one", name="Ben"))


def test_an_extra_roll_is_told_before_a_press_can_roll(box):
    box.rolls.append(6)
    box.press()
    box.wait(60, lambda: box.lit)
    assert box.heard[-1] == line("turn.six", name="Anna")


@pytest.mark.parametrize(("answers", "at_most"), [(True, 6), (False, 30)])
def test_with_no_sound_a_timer_stands_in(box, answers, at_most):
    box.say = lambda ticket, script: answers and box.inbox.post(Unheard(ticket))
    box.rolls.append(1)
    box.press()
    assert not box.wait(2, lambda: box.lit)
    assert box.wait(at_most, lambda: box.lit)


def test_holding_shows_a_filling_bar_and_letting_go_repeats(box):
    said = box.roll(3)
    box.screens.clear()
    box.press(2.5)
    filled = [screen.filled for screen in box.screens if isinstance(screen, HoldScreen)]
    assert len(filled) > 4
    assert filled == sorted(filled)
    assert Sound.RISING in box.sounds
    assert (box.listen().lines, rolls(box)) == ([line("turn.repeat"), *said.lines], 1)
    assert isinstance(box.screen, MoveScreen)


def test_a_repeat_of_a_move_that_was_not_yet_told_is_locked_too(box):
    box.rolls.append(3)
    box.press()
    box.wait(0.6)
    box.press(1.6)
    box.wait(60, lambda: box.lit)
    assert box.heard[-1] == line("move.climb", end=14)


def test_a_move_cut_off_by_the_menu_is_told_when_it_closes(box):
    box.rolls.append(3)
    box.press()
    box.wait(0.6)
    box.hold()
    box.wait(600, lambda: box.lit)
    assert box.heard[-1] == line("move.climb", end=14)


def test_the_small_button_repeats_on_a_tap_and_opens_the_menu_on_a_hold(box):
    said = box.roll(2)
    box.press(0.2, Button.SMALL)
    assert box.listen().lines == [line("turn.repeat"), *said.lines]
    box.press(1.1, Button.SMALL)
    assert box.listen().lines == [line("menu.title")]
    assert rolls(box) == 1


def test_the_assistive_switch_does_all_that_the_big_button_does(box):
    box.press(0.2, Button.SWITCH)
    box.listen()
    box.press(3.1, Button.SWITCH)
    assert (box.listen().lines, rolls(box)) == ([line("menu.title")], 1)


def test_a_setting_makes_any_hold_a_roll(game):
    box = game("my-own-board", "[buttons]\nhold_rolls = true\n")
    box.press(8)
    assert line("turn.unknown", button=text("part.small_button")) in box.listen()
    assert rolls(box) == 1


def test_the_times_are_settings(game):
    box = game(more="[timings]\nhold_to_repeat = 4\nhold_for_menu = 8\n")
    box.press(3.5)
    assert rolls(box) == 1


def test_a_stuck_button_is_reported_and_changes_nothing(box):
    before = box.session
    box.press(200)
    assert box.heard.count(line("trouble.stuck_big")) == 1
    assert box.session == before
    assert box.roll(1).opens_with(line("roll.one", name="Anna", roll=1))


def test_a_stuck_switch_leaves_the_big_button_working(box):
    box.edge(True, Button.SWITCH)
    box.wait(120)
    assert line("trouble.stuck_switch") in box.heard
    assert box.roll(1).opens_with(line("roll.one", name="Anna", roll=1))


def test_a_release_with_no_press_does_nothing(box):
    box.let_go()
    assert rolls(box) == 0


def test_the_box_reminds_twice_then_sleeps_and_the_waking_press_does_not_roll(box):
    box.roll(3)
    box.heard.clear()
    box.wait(85)
    assert box.heard == []
    box.wait(3600)
    assert box.heard == [*[line("turn.next", name="Ben")] * 2, line("pause.offer")]
    assert (box.screen, box.lit) == (DarkScreen(), False)

    box.press()
    assert box.listen().closes_with(
        line("game.rolled_one", name="Anna", roll=3),
        line("game.is_at", name="Anna", at=on(14)),
        line("game.is_at", name="Ben", at=on(1)),
        line("turn.next", name="Ben"),
    )
    assert (rolls(box), box.lit) == (1, True)
