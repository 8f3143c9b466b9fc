"""Any dice, with names and turns."""

import shutil

import pytest

from pidice.engine.dice import Dice, numbered
from pidice.games.dice.in_turns import WhoseTurn
from pidice.saves.game_file import read_game
from tests.support.evening import ANNA_AND_BEN
from tests.support.lines import line
from tests.support.paths import SAMPLES
from tests.support.random_gestures import random_gestures, unprepared

IN_TURNS = ("menu.new_game", "new.die", "dice.in_turns")
ONE, TWO = line("dice.count", count=1), line("dice.count", count=2)


def test_it_asks_before_it_ends_a_game(box):
    box.roll(3)
    before = box.session
    assert line("ask.unchanged") in box.menu(*IN_TURNS, "ask.no")
    assert box.session == before
    box.menu("menu.new_game", "new.die", ONE)
    assert line("new.waiting") in box.menu("menu.new_game", "menu.other_dice", "dice.in_turns")
    box.choose("ask.no")
    assert box.session == before


def test_names_turns_undo_and_the_plug(box):
    box.menu(*IN_TURNS, "ask.yes", "dice.colours", ONE)
    assert box.roll(1) == "Anna rolls Red. Ben's turn."
    assert (box.screen.name, box.screen.words, box.screen.footer) == ("Anna", ("Red",), "Next: Ben")
    box.roll(2)
    assert box.menu("menu.wrong", "menu.undo") == "Undone. Ben's turn."
    box.switch_on()
    assert box.listen() == "Welcome back. Ben's turn."
    box.menu("menu.new_game", "new.same", "ask.yes")
    assert box.roll(3) == "Anna rolls Green. Ben's turn."


def test_the_first_start_asks_who_plays(switch_on):
    box = switch_on('language = "en"')
    box.choose("new.die", "dice.in_turns", TWO, line("setup.players", count=2), "setup.by_number")
    box.rolls.append(3)
    assert box.roll(4) == "Player 1 rolls. 3 and 4. That makes 7. Player 2's turn."
    box.switch_on()
    assert box.listen().closes_with(line("turn.next", name="Player 2"))


def test_a_real_die_with_twelve_sides_waits_for_enter(switch_on):
    settings = ANNA_AND_BEN.replace('"Anna"', '{{ name = "Anna", own_die = true }}')
    box = switch_on(settings.format(board="pig"))
    box.menu(*IN_TURNS, "dice.other_sides", line("roll.just_one", roll=12), ONE)
    assert line("roll.one", name="Anna", roll=12) in box.type(12, gap=2)


@pytest.mark.parametrize(
    ("dice", "digits", "roll"),
    [
        (Dice(2), "35", (3, 5)),
        (Dice(2), "3", None),
        (Dice(faces=numbered(20)), "20", (20,)),
        (Dice(faces=("0", "2", "4"), kind="own"), "2", (2,)),
        (Dice(faces=("0", "2", "4"), kind="own"), "3", None),
        (Dice(faces=("cat", "dog"), kind="own"), "2", (2,)),
    ],
)
def test_typed_digits_mean_the_faces(dice, digits, roll):
    assert dice.typed(digits) == roll


@pytest.mark.parametrize("wishes", [("dice.colours", ONE), (TWO,)])
def test_the_voices_can_say_all_that_random_gestures_lead_to(switch_on, wishes):
    box = switch_on(ANNA_AND_BEN.format(board="dice-in-turns"))
    box.menu(*IN_TURNS, *wishes)
    assert len(list(random_gestures(box, 1, 200))) > 10
    assert unprepared(box) == []


def test_the_saved_sample_opens_whole(home):
    shutil.copy(SAMPLES / "dice-in-turns-format-3.jsonl", home.game)
    found = read_game(home.game)
    assert (found.damaged, found.session.game.dice) == (False, Dice(2))
    assert found.session.position == WhoseTurn(2, 1)
