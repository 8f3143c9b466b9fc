"""The fixed commands, which scripts rely on."""

import json
import random
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from pidice import __version__
from pidice.cli import COMMANDS, main
from pidice.saves.game_file import read_game
from tests.support.evening import ANNA_AND_BEN, ANNA_WINS, Box
from tests.support.lines import BOTH_ON_1, line, seat, text, values_in
from tests.support.sound_card import FakeSoundCards

PIDICE = [sys.executable, "-m", "pidice"]
PLAY = ["play", "--board", "snakes-and-ladders", "--players", "2", "--mute"]


def pidice(*arguments, presses=0):
    return CliRunner().invoke(main, arguments, input="\n" * presses, catch_exceptions=False)


def as_json(*arguments):
    return json.loads(pidice(*arguments, "--json").stdout)


def test_version_and_every_help():
    assert __version__ in pidice("--version").stdout
    for command in COMMANDS:
        assert command in pidice("--help").stdout
        assert pidice(command, "--help").stdout.startswith("Usage:")


def test_replay_prints_what_the_box_would_say_and_saves_nothing(home):
    assert as_json("replay", "blank-100", "--players", "2", "--rolls", "5 3 6") == {
        "squares": [7, 1],
        "turn": 1,
        "winner": None,
        "winners": [],
        "rolls_used": 3,
        "said": [
            *[BOTH_ON_1, text("game.roll_off")],
            *[text("turn.next", name=seat(1)), text("roll.one", name=seat(1), roll=5)],
            *[text("turn.next", name=seat(2)), text("roll.one", name=seat(2), roll=3)],
            *[text("roll.starts", name=seat(1)), text("roll.one", name=seat(1), roll=6)],
            *[text("move.walk", start=1, end=7), text("turn.six", name=seat(1))],
        ],
    }
    assert list(home.folder.iterdir()) == []


def test_replay_ignores_rolls_after_a_win_and_counts_the_winner_from_1():
    result = as_json("replay", "classic-1943", "--players", "1", "--rolls", "4 6 6 2 6 6 4 1 1")
    assert (result["squares"], result["winner"], result["rolls_used"]) == ([100], 1, 7)


def test_replay_takes_a_file_two_dice_and_a_language(tmp_path):
    (tmp_path / "two.toml").write_text('[rules]\ndice = 2\nroll_again = "doubles"\n')
    arguments = ["--players", "1", "--rolls", "3+4", "--language", "da"]
    assert (
        text("move.walk", "da", start=1, end=8)
        in pidice("replay", str(tmp_path / "two.toml"), *arguments).stdout
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "blank-100", "--rolls", "3 7"], "Roll 2 is '7'"),
        (["replay", "blank-100", "--rolls", "3+4"], "one die"),
        (["replay", "blank-100", "--rolls", "²"], "Roll 1"),
        (["replay", "blank-100", "--rolls", "1", "--players", "9"], "--players"),
        (["replay", "blank-100", "--rolls", "1", "--language", "tlh"], "no language 'tlh'"),
        (["replay", "blank-10", "--rolls", "1"], "Did you mean"),
        (["replay", "/no/such.toml", "--rolls", "1"], "/no/such.toml"),
        (["play", "--board", "nonesuch"], "no board called"),
        (["play", "--board", ""], "no board called"),
        (["play", "--players", "0"], "--players"),
        (["status"], "no saved game"),
        (["run"], "GPIO"),
    ],
)
def test_a_mistake_gets_its_cause_on_standard_error(arguments, cause, monkeypatch, tmp_path):
    monkeypatch.setattr("pidice.devices.pi.gpio_chip.DEVICES", tmp_path)
    FakeSoundCards(monkeypatch, record=False)
    result = pidice(*arguments)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("[voice]\nvolum = 3\n", "line 2"), ('board = "nonesuch"\n', "no board called")],
)
def test_play_refuses_bad_settings(home, settings, cause):
    home.settings.write_text(settings)
    result = pidice("play", "--mute")
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_piped_play_is_one_roll_a_line_and_status_replays_to_the_same_game():
    captions = pidice(*PLAY, presses=6).stdout.splitlines()
    status = as_json("status")
    replayed = as_json("replay", "snakes-and-ladders", "--players", "2", "--rolls", status["rolls"])
    assert status["rolls_used"] == 6
    assert (replayed["squares"], replayed["said"]) == (status["squares"], captions)


def test_play_resumes_unless_a_flag_differs_or_the_game_is_over(home):
    pidice(*PLAY, presses=3)
    assert pidice(*PLAY, presses=1).stdout.startswith(text("game.welcome_back"))
    pidice("play", "--mute", presses=1)
    assert (as_json("status")["rolls_used"], home.archive.exists()) == (5, False)

    assert pidice("play", "--players", "1", "--mute", presses=9000).stdout.count("wins!") == 1
    assert as_json("status")["winner"] == 1
    pidice("play", "--mute", presses=1)
    assert (as_json("status")["rolls_used"], len(list(home.archive.iterdir()))) == (1, 2)


def test_piped_lines_give_the_first_answer_to_each_set_up_question(home):
    said = pidice("play", "--mute", presses=9)
    assert any(
        values_in(each, "roll.one", name=text("peg.round")) for each in said.stdout.splitlines()
    )
    assert (said.stderr, as_json("status")["rolls_used"]) == ("", 1)
    assert 'board = "my-own-board"' in home.settings.read_text()


def test_a_guided_player_is_still_one_roll_a_line(home):
    home.settings.write_text('players = [{ style = "guided" }]\n')
    (home.folder / "steep.toml").write_text(
        "[ladders]\n" + "".join(f"{n} = 50\n" for n in range(2, 8))
    )
    said = pidice("play", "--board", str(home.folder / "steep.toml"), "--mute", presses=2).stdout
    assert (
        text("move.climb", end=50) in said,
        as_json("status")["rolls_used"],
    ) == (True, 2)


def test_status_works_and_a_second_box_is_refused_while_one_runs():
    with subprocess.Popen([*PIDICE, *PLAY], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as box:
        box.stdin.write(b"\n")
        box.stdin.flush()
        while b" rolls " not in box.stdout.readline():
            assert box.poll() is None
        assert text("turn.next", name=seat(2)) in pidice("status").stdout
        second = pidice(*PLAY)
        assert (second.exit_code, "already playing" in second.stderr) == (1, True)


def test_with_no_speaker_play_says_what_is_missing_and_plays_on(monkeypatch):
    FakeSoundCards(monkeypatch, names=())
    result = pidice(*PLAY[:-1], presses=3)
    assert (result.exit_code, result.stdout.count(" rolls ")) == (0, 3)
    assert "No sound card" in result.stderr


def test_killing_the_process_at_random_moments_loses_no_told_roll(home, tmp_path):
    endless = tmp_path / "endless.toml"
    endless.write_text("squares = 1000\n[snakes]\n" + "".join(f"{n}0 = 1\n" for n in range(1, 99)))
    (tmp_path / "presses").write_text("\n" * 100_000)
    chance, rolls = random.Random(1), []
    for _ in range(4):
        command = [*PIDICE, "play", "--board", str(endless), "--players", "2", "--mute"]
        with (
            (tmp_path / "presses").open() as presses,
            subprocess.Popen(command, stdin=presses, stdout=subprocess.PIPE, text=True) as box,
        ):
            assert any(values_in(said, "turn.next") for said in box.stdout)  # the greeting's end
            time.sleep(chance.uniform(0, 0.08))
            box.kill()
            heard = (values_in(said, "roll.one") for said in box.stdout)
            told = [int(found["roll"]) for found in heard if found]
        saved = [move.roll[0] for move in read_game(home.game).session.steps]
        assert saved[: len(rolls) + len(told)] == rolls + told
        assert len(saved) - len(rolls + told) in (0, 1)
        rolls = saved
    assert rolls


def test_piped_lines_roll_even_if_a_lesson_was_broken_off(home):
    home.settings.write_text(ANNA_AND_BEN.format(board="snakes-and-ladders"))
    box = Box(home)
    box.menu("menu.grown_ups", "settings.board", "teach.teach", line("ask.number", square=2))
    box.close()
    pidice(*PLAY, presses=4)
    assert as_json("status")["rolls_used"] == 4


def test_the_language_flag_answers_the_first_question_for_good():
    pidice("play", "--language", "da", "--mute", presses=9)
    assert pidice("play", "--mute").stdout.startswith(text("game.welcome_back", "da"))


def test_a_piped_line_is_the_throw_of_a_real_die_and_lifts_a_pause(home):
    home.settings.write_text(
        'language = "en"\nboard = "snakes-and-ladders"\nplayers = [{ own_die = true }]\n'
    )
    assert CliRunner().invoke(main, ["play", "--mute"], input="3\n 6 \n").exit_code == 0
    box = Box(home)
    box.menu("menu.stop", "menu.pause")
    box.close()
    refused = CliRunner().invoke(main, ["play", "--mute"], input="2\n\n7\n1\n")
    assert (refused.exit_code, "write 1 to 6" in refused.stderr) == (1, True)
    status = as_json("status")
    assert (status["rolls"][:5], status["rolls_used"]) == ("3 6 2", 4)


def test_status_lists_the_places_and_keeps_the_winner(game):
    box = game()
    assert as_json("status")["places"] == []
    box.roll(*ANNA_WINS)
    box.menu("menu.new_game", "menu.play_on", "ask.yes")
    box.roll(1, 6, 6, 2, 6, 6, 4)
    status = as_json("status")
    assert (status["winner"], status["places"], status["squares"]) == (1, [1, 2], [100, 100])


def test_play_says_where_it_has_archived_the_game(home):
    pidice(*PLAY, presses=3)
    said = pidice("play", "--players", "3", "--mute", presses=1)
    (archived,) = home.archive.iterdir()
    assert str(archived) in said.stderr
    assert pidice("play", "--players", "3", "--mute", presses=1).stderr == ""
