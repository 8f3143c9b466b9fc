"""Pig: its rules through the commands, and then at the table."""

import json
import shutil

import pytest
from click.testing import CliRunner

from pidice.cli import main
from pidice.dialogue.inputs import Key
from pidice.engine.screens import ChoiceScreen
from pidice.games.pig.rules import Points
from pidice.saves.game_file import read_game
from tests.support.evening import ENTER
from tests.support.lines import line
from tests.support.paths import SAMPLES
from tests.support.random_gestures import random_gestures, unprepared

BOX, REAL_DIE = "{ box = true }", '{ name = "Anna", own_die = true }'


def pidice(*arguments, typed=""):
    return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)


@pytest.fixture
def pig(switch_on):
    def pig(players='"Anna", "Ben"', language="en", **how):
        settings = f'language = "{language}"\nboard = "pig"\nplayers = [{players}]\n'
        box = switch_on(settings, **how)
        box.listen()
        return box

    return pig


def roll_on(box, *rolls):
    """She waits for "One more roll" before each."""
    box.rolls.extend(rolls)
    return [box.choose("turn.roll_again") for _ in rolls][-1]


@pytest.mark.parametrize(
    ("rolls", "scores", "turn", "winners"),
    [
        ("4 5", [0, 0], 1, []),
        ("4 5 bank 6 1", [9, 0], 1, []),
        ("4, 5, BANK", [9, 0], 2, []),
        ("1", [0, 0], 2, []),
        ("6 " * 16 + "3", [0, 0], 1, []),
        ("6 " * 16 + "4", [100, 0], None, [1]),
        ("1 " + "6 " * 16 + "bank 2 bank 6 6", [2, 102], None, [2]),
    ],
)
def test_replay(rolls, scores, turn, winners):
    result = json.loads(pidice("replay", "pig", "--rolls", rolls, "--json").stdout)
    assert (result["scores"], result["turn"], result["winners"]) == (scores, turn, winners)


@pytest.mark.parametrize("rolls", ["bank", "4 1 bank", "4 bank bank", "4 hold", "4 7"])
def test_an_illegal_choice_is_named(rolls):
    result = pidice("replay", "pig", "--rolls", rolls)
    assert result.exit_code != 0
    assert repr(rolls.split()[-1]) in result.stderr


def test_a_pipe_rolls_banks_and_does_not_roll_for_a_misspelt_choice(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda sides: 3)
    play = ("play", "--board", "pig", "--players", "2", "--mute")
    assert "Player 1 has 8." in pidice(*play, typed="\n\nbank\n\n").stdout
    assert "'bnak'" in pidice(*play, typed="bnak\n").stderr
    status = json.loads(pidice("status", "--json").stdout)
    assert (status["scores"], status["turn"], status["rolls"]) == ([8, 0], 2, "4 4 bank 4")


def test_the_big_button_alone_and_the_screen_shows_the_stake(pig):
    box = pig()
    box.roll(4)
    assert roll_on(box, 5).opens_with(line("roll.one", roll=5), line("pig.so_far", count=9))
    assert box.screen == ChoiceScreen("Anna rolled 5\n9 at stake, 0 banked", "One more roll", 1, 2)
    assert box.choose(line("pig.bank", count=9)) == "Anna banks 9. Anna has 9. Ben's turn."
    box.roll(6)
    assert roll_on(box, 1) == "Ben rolls 1. That loses 6. Anna's turn."


@pytest.mark.parametrize("with_pad", [False, True])
def test_stepping_stops_the_clock(pig, with_pad):
    box = pig()
    box.roll(4)
    box.keys(Key.NEXT) if with_pad else box.tap()
    box.wait(60)
    box.keys(ENTER) if with_pad else box.press()
    assert box.listen().opens_with(line("pig.banks", count=4))


def test_silence_never_chooses(pig):
    box = pig()
    box.roll(4)
    box.wait(3600)
    box.press()
    assert line("pig.at_stake", name="Anna", count=4) in box.listen()
    assert box.position == Points((0, 0), 0, 4)


def test_one_press_plays_the_whole_turn_of_the_box_which_banks_at_20(pig):
    box = pig(f'"Anna", {BOX}')
    box.roll(1)
    box.rolls.extend((6, 6, 5, 2))
    said = box.roll(2)
    assert line("pig.so_far", count=19) in said
    assert said.endswith("21 at stake. The box banks 21. The box has 21. Anna's turn.")
    box.menu("menu.wrong", "menu.undo")
    assert box.position == Points((0, 0), 1)


def test_a_real_die_is_pressed_in_or_typed_straight_into_the_choice(pig):
    box = pig(f'{REAL_DIE}, "Ben"')
    box.keys(4)
    box.wait(12)
    assert box.state.menu
    box.keys(5)
    box.wait(2)
    assert box.position.at_stake == 9
    assert box.choose("turn.roll_again").lines == [line("turn.own_die")]
    for _ in range(2):
        box.press()
        box.wait(1)
    box.wait(15)
    assert box.position.at_stake == 11


def test_an_undo_of_banking_keeps_the_rolls(pig):
    box = pig()
    box.roll(4)
    box.choose("pig.bank")
    said = box.menu("menu.wrong", "menu.undo")
    assert line("pig.banked", name="Anna") in box.heard
    assert line("pig.at_stake", name="Anna", count=4) in said
    assert box.position == Points((0, 0), 0, 4)


def test_the_menu_a_pause_and_the_plug_all_come_back_to_the_choice(pig):
    box = pig()
    box.roll(4)
    assert line("pig.at_stake", count=4) in box.menu("menu.where")
    assert line("pig.rules") in box.menu("menu.grown_ups", "settings.how_to_play")
    box.menu("menu.stop", "menu.pause")
    box.switch_on()
    assert line("pause.is_paused") in box.listen()
    box.menu(line("roll.just_one", roll=4))
    assert box.choose("pig.bank").opens_with(line("pig.banks", name="Anna", count=4))


def test_a_game_alone_is_her_record(pig):
    box = pig('"Anna"')
    box.roll(6)
    said = roll_on(box, *[6] * 16)
    assert said.has_in_a_row(line("score.rolls", count=17), line("pig.new_best"))
    assert box.screen.note == "102 points"
    box.menu("menu.grown_ups", "menu.scores")
    assert "Alone, the best for Anna is 17 rolls." in box.heard
    assert unprepared(box) == []


@pytest.mark.parametrize("language", ["en", "da", "nb"])
def test_a_listener_who_adds_up_for_herself_agrees_to_the_end(pig, language):
    box, banked, stake = pig(language=language), {"Anna": 0, "Ben": 0}, 0
    while max(banked.values()) < 100:
        if stake:
            said = box.choose("pig.bank" if stake > 14 else "turn.roll_again")
        else:
            box.press()
            said = box.listen()
        name, roll = said.lines[0].values["name"].caption, said.lines[0].values.get("roll", 0)
        stake = 0 if roll == 1 else stake + roll
        if not roll or banked[name] + stake >= 100:
            banked[name], stake = banked[name] + stake, 0
            assert line("pig.has", name=name, count=banked[name]) in said
    assert line("turn.wins", name=name) in said
    assert [(score.player.name, score.wins) for score in box.session.scores] == [(name, 1)]
    assert unprepared(box) == []


@pytest.mark.parametrize(
    ("seed", "language", "players"),
    [(1, "en", '"Anna", "Ben"'), (2, "da", f'"Anna", {BOX}'), (3, "nb", f'{REAL_DIE}, "Ben"')],
)
def test_the_voices_can_say_all_that_random_gestures_lead_to(pig, seed, language, players):
    box = pig(players, language, seed=seed)
    assert len(list(random_gestures(box, seed, 250))) > 20
    assert {caption.key for caption in box.heard} >= {"pig.banks", "pig.lost", "undo.done"}
    assert unprepared(box) == []


def test_the_saved_sample_opens_whole(home):
    shutil.copy(SAMPLES / "pig-format-3.jsonl", home.game)
    found = read_game(home.game)
    assert (found.damaged, found.session.position) == (False, Points((9, 0), 0, 3))
