"""Yatzy on the box: its buttons, its number pad, real dice and the screen."""

import pytest

from pidice.dialogue.inputs import Key, Tapped
from pidice.engine.screens import ChoiceScreen, Hand, HandScreen
from pidice.narration.script import Sound, seconds_to_say
from pidice.screens import draw
from tests.games.yatzy.games import BEST_TURNS, played, throw
from tests.support.evening import ENTER
from tests.support.lines import line

UNDO = ("menu.wrong", "menu.undo")
REAL_DICE = '{ name = "Anna", own_die = true }, "Ben"'


@pytest.fixture
def box(yatzy):
    box = yatzy()
    assert throw(box, 3, 3, 5, 1, 3).startswith("Anna rolls three threes, a five and a one.")
    return box


def test_keeps_come_first_and_the_press_that_chooses_one_rolls_the_other_dice(box):
    assert box.on_offer == ["Keep three threes.", "Write it down.", "Choose them myself."]
    box.rolls.extend([3, 6])
    box.sounds.clear()
    assert box.choose("Keep three threes.").startswith("Four threes and a six.")
    assert box.sounds == [Sound.RATTLE, None]
    assert box.position.dice == (3, 3, 3, 3, 6)


def test_after_the_third_throw_only_rows_are_offered(box):
    box.rolls.extend([3, 6, 2])
    box.choose("Keep three threes.", "Keep four threes.")
    assert box.on_offer[:3] == ["14 for chance.", "12 for threes.", "12 for four of a kind."]
    assert box.on_offer[-1] == "Strike out sixes."
    assert box.choose("12 for threes.") == "Anna gets 12 for threes. Ben's turn."


def test_she_can_choose_any_dice_with_the_big_button_alone(box):
    box.choose("Choose them myself.", "Keep a three.", "Keep no fives.", "Keep a one.")
    assert box.position.kept == (1, 3)


def test_she_can_go_back_from_the_rows_to_the_keeps(box):
    box.choose("Write it down.", "ask.back", "Keep three threes.")
    assert box.position.kept == (3, 3, 3)


@pytest.mark.parametrize(("typed", "kept"), [(333, (3, 3, 3)), (531, (1, 3, 5)), (0, ())])
def test_typed_dice_are_kept(box, typed, kept):
    box.type(typed)
    assert (box.position.kept, box.position.throws_left) == (kept, 1)


def test_a_keep_can_be_typed_before_the_list_begins(yatzy):
    box = yatzy()
    box.rolls.extend([3, 3, 5, 1, 3])
    box.press()
    box.wait(9, lambda: not box.state.locked)
    assert not box.state.menu
    box.type(333, gap=0.3)
    assert (box.position.kept, box.position.throws_left) == ((3, 3, 3), 1)


@pytest.mark.parametrize("too_early", [1, 2, 3])
def test_a_keep_that_is_begun_while_the_dice_are_told_keeps_nothing(yatzy, too_early):
    box, keys = yatzy(), (5, 3, 3, ENTER)
    box.rolls.extend([3, 3, 5, 1, 3])
    box.press()
    box.wait(seconds_to_say(box.state.locked[0].script) - 0.9)
    box.keys(*keys[:too_early], gap=0.2)
    assert box.state.locked
    assert box.wait(1, lambda: not box.state.locked)
    box.keys(*keys[too_early:], gap=0.4)
    box.wait(5)
    assert (len(box.session.steps), box.heard[-1]) == (1, "Keep three threes.")
    box.type(533)
    assert box.position.kept == (3, 3, 5)


def test_a_real_throw_with_too_few_dice_is_said_not_to_fit(yatzy):
    assert line("pad.unfit") in yatzy(REAL_DICE).type(335)


def test_she_is_told_how_to_enter_real_dice_however_long_the_turn_before_hers_was(yatzy):
    box = yatzy('{ box = true }, { name = "Anna", own_die = true }')
    said = throw(box, 3, 3, 5, 1, 3, 1, 2, 1, 2)
    assert len(box.session.steps) > 4
    assert said.closes_with(line("turn.next", name="Anna"), line("turn.own_dice"))


@pytest.mark.parametrize("typed", [3333, 4, 30])
def test_dice_that_she_lacks_are_refused(box, typed):
    assert line("pad.unfit") in box.type(typed)
    assert len(box.session.steps) == 1


def test_typing_all_five_leads_to_the_rows(box):
    box.type(13335)
    assert box.on_offer[0] == "15 for chance."
    assert len(box.session.steps) == 1


def test_a_choice_outlasts_silence_and_the_plug(box):
    box.wait(7200)
    box.switch_on()
    assert "The dice show three threes, a five and a one. Two throws are left." in box.listen()
    assert box.on_offer[0] == "Keep three threes."
    assert len(box.session.steps) == 1


@pytest.mark.parametrize("wishes", [["Keep three threes."], ["Write it down.", "9 for threes."]])
def test_an_undo_of_a_choice_keeps_its_throw(box, wishes):
    box.choose(*wishes)
    assert "The dice show three threes, a five and a one." in box.menu(*UNDO)
    assert (box.position.dice, box.position.throws_left) == ((3, 3, 5, 1, 3), 2)
    assert not any(box.position.sheets[0])


def test_the_last_row_is_written_without_asking(yatzy):
    box = yatzy('"Anna"')
    for turn in BEST_TURNS[:-1]:
        dice, row = turn.split()
        throw(box, *map(int, dice.split("+")))
        box.post(Tapped(row, box.session.changes, is_final=True))
        box.listen()
    throw(box, 2, 2, 2, 2, 1)
    box.rolls.extend([1, 2])
    said = box.choose("Keep four twos.", "Keep four twos.")
    assert "Five twos. Yatzy! Anna gets 50 for Yatzy. Every row is filled. Anna has 374." in said
    box.menu(*UNDO)
    assert (box.position.dice, box.position.throws_left) == ((2, 2, 2, 2, 1), 1)
    assert "Anna strikes out Yatzy." in box.choose("Write it down.")


def test_her_best_game_alone_is_kept_for_the_next(yatzy):
    def play(turns):
        for dice, row in map(str.split, turns):
            throw(box, *map(int, dice.split("+")))
            box.post(Tapped(row, box.session.changes, is_final=True))
            said = box.listen()
        return said

    box = yatzy('"Anna"')
    assert "Anna has 374. That is your best game!" in play(BEST_TURNS)
    box.menu("menu.new_game", "new.same")
    box.switch_on()
    box.listen()
    assert "Anna has 370. Your best is 374." in play(["1+2+3+4+5 score=ones", *BEST_TURNS[1:]])
    assert [score.most_points for score in box.session.scores] == [{"yatzy": 374}]


def test_where_are_we_gives_the_totals_her_free_rows_and_the_way_to_the_bonus(yatzy):
    box = yatzy('"Anna"')
    throw(box, 3, 3, 5, 1, 3)
    box.choose("Write it down.", "9 for threes.")
    said = box.menu("menu.where")
    assert said.startswith("Anna has 9. Anna still needs ones, twos, fours, fives, sixes, one pair")
    assert "full house, chance and Yatzy. The bonus takes 54 more." in said


def test_the_box_plays_its_whole_turn_at_one_press_and_says_what_it_keeps(yatzy):
    box = yatzy('{ box = true }, "Ben"')
    assert throw(box, 6, 6, 1, 2, 6, 6, 3, 2) == (
        "The box rolls three sixes, a two and a one. The box keeps three sixes. "
        "Now four sixes and a three. The box keeps four sixes. Now four sixes and a two. "
        "The box gets 24 for sixes. Ben's turn."
    )
    box.menu(*UNDO)
    assert not box.session.steps


@pytest.mark.parametrize("ending", [(), (ENTER,)], ids=["alone", "with Enter"])
def test_real_dice_are_typed_throw_by_throw(yatzy, ending):
    box = yatzy(REAL_DICE)
    box.keys(3, 3, 5, 1, 3, *ending, gap=0.4)
    box.wait(2)
    assert "Anna keeps three threes. Throw two dice." in box.choose("Keep three threes.")
    box.keys(3, 6, *ending, gap=0.4)
    box.wait(2)
    assert box.position.dice == (3, 3, 3, 3, 6)
    box.menu(*UNDO)  # a slip of the finger costs only the throw
    assert box.position.dice == (3, 3, 3)


def test_only_the_final_five_real_dice_can_be_pressed_in(yatzy):
    box = yatzy(REAL_DICE)
    for dots in (2, 1, 2, 1, 2):
        for _ in range(dots):
            box.press()
            box.wait(0.5)
        box.wait(1)
        box.wait(30, lambda: box.heard[-1] in (line("turn.next_die"), line("turn.check")))
    assert "Anna gets 8 for full house." in box.choose("Write it down.", "8 for full house.")


def test_the_screen_marks_the_dice_that_an_option_would_keep(box):
    hand = Hand((3, 3, 5, 1, 3), frozenset({0, 1, 4}))
    assert box.screen == ChoiceScreen("Anna: throw 1", "Keep three threes", 1, 3, hand)
    box.rolls.extend([3, 6])
    box.choose("Keep three threes.", listens=False)
    assert box.screen == HandScreen("Anna: throw 2", Hand((3, 3, 3, 3, 6), frozenset({0, 1, 2})))


def test_every_way_of_keeping_looks_different():
    dice = played("1+2+3+4+6")[0].position.dice
    hands = [Hand(dice, frozenset(n for n in range(5) if marks >> n & 1)) for marks in range(32)]
    screens = [HandScreen("Anna", hand) for hand in hands]
    screens += [ChoiceScreen("Anna", "Keep", 1, 3, hand) for hand in hands]
    assert len({draw(screen).tobytes() for screen in screens}) == 64


def test_the_big_button_keeps_the_dice_that_are_marked_on_the_page(box):
    box.post(Tapped("keep=1+5", box.session.changes, is_final=False))
    box.wait(20)
    assert box.heard[-1] == "Keep a five and a one."
    box.press()
    assert box.position.kept == (1, 5)


def test_a_tap_that_is_late_or_illegal_or_comes_in_the_menu_does_nothing(box):
    changes = box.session.changes
    box.post(Tapped("score=threes", changes - 1, is_final=True))
    box.post(Tapped("keep=6", changes, is_final=True))
    box.keys(Key.MENU)
    box.post(Tapped("score=threes", changes, is_final=True))
    assert box.session.changes == changes
