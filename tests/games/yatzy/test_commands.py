"""Yatzy in `replay`, `play`, `status` and `voice script`, and in a saved game."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pidice.cli import main
from tests.games.yatzy.games import BEST_TURNS

SAMPLE = Path(__file__).parents[2] / "samples" / "game-format-3-yatzy.jsonl"
A_TURN = "3+3+5+1+3 keep=3+3+3 3+6 score=threes"


def pidice(*arguments, typed=""):
    return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)


def replay(rolls, players=2):
    return pidice("replay", "yatzy", "--players", str(players), "--rolls", rolls, "--json")


def keys(result):
    data = json.loads(result.stdout)
    return [data[key] for key in ("turn", "winners", "scores", "sheets")]


@pytest.mark.parametrize(
    "rolls",
    [
        A_TURN,
        "3+3+5+1+3, KEEP=5 + 3+3, 3+3, Score=Threes",
        "1+2+1+2+4 keep= 3+3+3+3+6 keep=6+3+3+3+3 score=threes",
    ],
)
def test_replay_gives_the_turn_the_scores_and_the_sheets(rolls):
    assert keys(replay(rolls)) == [2, [], [12, 0], [{"threes": 12}, {}]]


def test_a_forced_choice_is_listed_like_any_other():
    rolls = " ".join(BEST_TURNS[:-1]) + " 2+2+2+2+1 keep=2+2+2+2 1 keep=2+2+2+2 2"
    assert keys(replay(rolls, 1))[:3] == [1, [], [324]]
    assert keys(replay(f"{rolls} score=yatzy", 1))[:3] == [None, [1], [374]]


def test_a_tie_has_several_winners():
    rolls = " ".join(f"{turn} {turn}" for turn in BEST_TURNS)
    assert keys(replay(rolls))[:3] == [None, [1, 2], [374, 374]]


@pytest.mark.parametrize(
    "rolls",
    [
        "score=threes",
        "3+3+5+1",
        "3+3+5+1+3 keep=4",
        "3+3+5+1+3 keep=3+3+3+3",
        "3+3+5+1+3 score=sevens",
        "3+3+5+1+3 1+1+1+1+1",
        "3+3+5+1+3 keep=3+3+3 3+3+3+3+6",
        "3+3+5+1+3 keep=3+3+3 1+1 keep=3+3+3 1+1 keep=1+1",
        "3+3+5+1+3 score=three-of-a-kind 3+3+5+1+3 score=three-of-a-kind",
    ],
)
def test_what_is_illegal_is_named(rolls):
    result = replay(rolls, 1)
    assert result.exit_code
    assert repr(rolls.split()[-1]) in result.output


def test_a_piped_game_is_saved_and_its_rolls_replay_to_the_same_sheets():
    pidice("play", "--board", "yatzy", "--players", "2", "--mute", typed="\n" * 200)
    status = pidice("status", "--json")
    turn, winners, _, sheets = keys(status)
    assert (turn, bool(winners), [len(sheet) for sheet in sheets]) == (None, True, [15, 15])
    assert keys(replay(json.loads(status.stdout)["rolls"])) == keys(status)


def test_real_dice_and_choices_can_be_piped(home):
    players = '[{ name = "Anna", own_die = true }]'
    home.settings.write_text(f'language = "en"\nboard = "yatzy"\nplayers = {players}')
    pidice("play", "--mute", typed=A_TURN.replace(" ", "\n"))
    assert json.loads(pidice("status", "--json").stdout)["rolls"] == A_TURN


def test_the_family_s_script_can_be_asked_for():
    assert "full house" in pidice("voice", "script", "--board", "yatzy").stdout


def test_a_saved_game_of_format_3_opens_in_the_middle_of_a_turn(home, yatzy):
    shutil.copy(SAMPLE, home.game)
    status = pidice("status", "--json")
    assert keys(status) == [1, [], [12, 24], [{"threes": 12}, {"sixes": 24}]]
    box = yatzy('"Anna", { box = true }')
    assert (box.position.kept, box.position.thrown) == ((2, 2), (2, 5, 5))
    assert "Anna gets 16 for full house." in box.choose("Write it down.", "16 for full house.")
