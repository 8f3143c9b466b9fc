"""Ludo's turns, through the commands."""

import json
import shutil

import pytest
from click.testing import CliRunner

from pidice.cli import main
from pidice.games.ludo.rules import Ludo, Turns
from pidice.saves.game_file import read_game
from pidice.settings import LudoRules
from tests.support.paths import SAMPLES


def pidice(*arguments, typed=""):
    return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)


def replay(rolls, game="ludo", players=3):
    arguments = ("replay", game, "--players", str(players), "--rolls", rolls, "--json")
    return json.loads(pidice(*arguments).stdout)


@pytest.mark.parametrize(
    ("game", "rolls", "turn"),
    [
        ("ludo", "", 1),
        ("ludo", "1 2", 1),
        ("ludo", "1 2 3", 2),
        ("ludo", "1 2 6", 1),
        ("ludo", "6 6 6 6", 1),
        ("ludo", "6 1", 2),
        ("ludo", "6 1  1 1 1  1 1 1  1", 2),
        ("ludo", "6 1  none-out=1  1 1 1  1 1 1  1 1", 1),
        ("ludo", "6 1  1 1 1  1 1 1  1 none-out-before=1 1", 1),
        ("ludo", "6 1  1 1 1  1 1 1  1 none-out-before=1 1 1", 2),
        ("ludo", "peg-out=1 4", 2),
        ("ludo", "4 peg-out=1", 2),
        ("ludo", "6 home=1", 2),
        ("ludo", "6 1 home=1  1 1 1  1 1 1", 2),
        ("ludo-danish", "6 6 6", 2),
        ("ludo-danish", "3", 1),
        ("ludo-danish", "3 6", 2),
        ("ludo-danish", "3 5", 2),
    ],
)
def test_whose_turn_it_is(game, rolls, turn):
    assert replay(rolls, game)["turn"] == turn


@pytest.mark.parametrize(
    ("rule", "rolls", "turn"),
    [
        ("three_tries", "1", 2),
        ("three_tries", "6", 1),
        ("extra_roll", "6", 2),
        ("extra_roll", "1", 1),
    ],
)
def test_each_house_rule_can_be_switched_off_alone(home, rule, rolls, turn):
    home.settings.write_text(f"[ludo]\n{rule} = false\n")
    assert replay(rolls)["turn"] == turn


def test_the_first_one_home_wins_and_the_others_play_on_until_one_is_left():
    assert replay("6 1")["winners"] == []
    assert [replay("home=2")[key] for key in ("winners", "turn")] == [[2], 1]
    assert [replay("home=2 home=3")[key] for key in ("winners", "turn")] == [[2], None]
    assert replay("home=1", players=1)["turn"] is None


def test_a_globe_is_told_with_what_it_allows():
    assert replay("3 3 5", "ludo-danish")["said"][-10:] == [
        *("Player 1 rolls a globe!", "Bring a peg out.", "Roll again, Player 1."),
        "Player 1 rolls a globe!",
        *("Bring a peg out, or move to the next globe.", "Roll again, Player 1."),
        *("Player 1 rolls a star.", "Move to the next star.", "Player 2's turn."),
        "Three tries.",
    ]


@pytest.mark.parametrize("wrong", ["7", "bank", "home=4", "none-out=1", "none-out-before=1"])
def test_what_cannot_happen_is_named(wrong):
    result = pidice("replay", "ludo", "--players", "3", "--rolls", f"1 {wrong}")
    assert result.exit_code != 0
    assert repr(wrong) in result.stderr


def test_a_pipe_rolls_and_takes_reports():
    play = ("play", "--board", "ludo", "--players", "2", "--mute")
    assert "'hom=2'" in pidice(*play, typed="\nhom=2\n").stderr
    assert "Player 2 wins!" in pidice(*play, typed="\nHome=2\n").stdout
    status = json.loads(pidice("status", "--json").stdout)
    assert (status["winners"], status["turn"], status["rolls_used"]) == ([2], None, 3)
    assert replay(status["rolls"], players=2)["winners"] == [2]


def test_the_saved_sample_opens_whole(home):
    shutil.copy(SAMPLES / "ludo-format-3.jsonl", home.game)
    found = read_game(home.game)
    assert not found.damaged
    assert found.session.game == Ludo("ludo-danish", LudoRules(extra_roll=False))
    assert found.session.position == Turns((False, True, True), failed_tries=1, home=(1,))
    assert json.loads(pidice("status", "--json").stdout)["places"] == [2]
