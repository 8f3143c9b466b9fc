import json
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from pidice.cli import main, waiting
from pidice.printing import game_length
from tests.support.lines import text
from tests.support.paths import SAMPLES

ISLAND = str(SAMPLES / "island.toml")


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setenv("PIDICE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, ["board", *words], catch_exceptions=False)


def test_copying_a_board_as_the_guide_says(board, tmp_path):
    assert board("new", "our-board", "--name", "Vores bræt <{}> 5%").exit_code == 0
    path = tmp_path / "home/boards/our-board.toml"
    typed = path.read_text(encoding="utf-8").replace("\n[ladders]", "\n[ladders]\n4 = 14")
    path.write_text(typed.replace("\n[snakes]", "\n[snakes]\n17 = 7"), encoding="utf-8")
    assert "no faults: 100 squares, 1 ladder, 1 snake" in board("check", "our-board").stdout
    shown = board("show", "our-board").stdout
    assert shown.startswith("Vores bræt <{}> 5%\n")
    assert "|     |     |     | ↑14 |" in shown
    assert f"{text('print.snakes')}: 17→7" in shown
    assert "yours    Vores bræt <{}> 5%" in board("list").stdout


def test_new_copies_another_board_and_never_overwrites(board):
    board("new", "ours", "--from", "jungle-book")
    assert "16 places, 2 detours" in board("check", "ours").stdout
    again = board("new", "ours")
    assert again.exit_code == 1
    assert "already" in again.stderr


def test_check_lists_every_fault_with_its_line(board):
    Path("bad.toml").write_text("[ladders]\n4 = 140\n[snakes]\n7 = 17\n")
    result = board("check", "bad.toml")
    assert result.exit_code == 1
    assert "line 2" in result.stderr
    assert "line 4" in result.stderr


def test_check_notes_what_would_spoil_a_drawing(board):
    Path("odd.toml").write_text(
        'squares = 9\n[places.1]\nsquare = 3\npicture = "tigre"\n'
        "[positions]\n1 = [5, 5]\n2 = [5, 5]\n"
    )
    result = board("check", "odd.toml")
    assert result.exit_code == 0
    assert "squares 1 and 2 lie on top of each other" in result.stderr
    assert "no picture called tigre" in result.stderr


def test_list_carries_on_past_a_broken_board(board, tmp_path):
    board("new", "broken")
    (tmp_path / "home/boards/broken.toml").write_text("squares = ")
    listed = board("list").stdout
    assert "has faults; run: pidice board check broken" in listed
    assert "The Jungle Book" in listed


def test_show_speaks_the_boxs_language_unless_told_otherwise(board, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/settings.toml").write_text('language = "nb"')
    assert "dhak-treet" in board("show", "jungle-book").stdout
    assert "dhak-træet" in board("show", "jungle-book", "--language", "da").stdout
    assert "Choose en, da, nb" in board("show", "jungle-book", "--language", "xx").stderr


def test_stats_as_json(board):
    found = json.loads(board("stats", "classic-1943", "--json").stdout)
    assert found["mean_rolls"] == pytest.approx(39.2251223082)
    assert found["fewest_rolls"] == 7
    assert found["win_chance"] == pytest.approx([0.507912, 0.492088], abs=1e-6)


def test_stats_plots_the_length_of_a_game(board):
    report = board("stats", "jungle-book", "--players", "4").stdout
    assert "about 10 minutes" in report
    tallest = max(report.splitlines(), key=lambda line: line.count("█"))
    assert tallest.split()[:2] == ["18", "10"]


def test_stats_is_exact_for_two_geese(board):
    found = json.loads(board("stats", "goose", "--json").stdout)
    assert found["win_chance"] == pytest.approx([0.507495, 0.492505], abs=5e-7)
    assert (found["simulated_games"], found["win_chance_error"]) == (0, 0)


def test_stats_shows_the_progress_and_the_error_of_a_simulation(board, monkeypatch):
    monkeypatch.setattr(game_length, "timed_stats", partial(game_length.timed_stats, rolls=500))
    monkeypatch.setattr(waiting, "INTERVAL", 0)
    Path("ours.toml").write_text('squares = 20\n[rules]\nmeet = "bump"')
    result = board("stats", "ours.toml", "--players", "3", "--json")
    assert re.search(r"Playing simulated rolls: 2\d\d of 500", result.stderr)
    found, report = json.loads(result.stdout), board("stats", "ours.toml", "--players", "3").stdout
    assert f"seat 3  {found['win_chance'][2]:.1%} ± {found['win_chance_error']:.1%}" in report
    assert f"{found['simulated_games']} games were simulated" in report
    assert f"± {found['mean_minutes_error']:.1f} minutes" in report


def test_stats_says_when_a_game_is_too_long_to_play(board):
    snakes = "\n".join(f"{square} = 1" for square in range(7, 100) if square % 6)
    Path("long.toml").write_text(f"[snakes]\n{snakes}")
    report = board("stats", "long.toml").stdout
    assert "years" in report
    assert "too long to play" in report
    assert json.loads(board("stats", "long.toml", "--json").stdout)["median_rolls"] is None


def test_a_third_game_can_be_shown_measured_and_printed(board):
    place = text("part.place", number=2, title="the crocodile")
    assert f"{place} [swamp 3]: {text('effect.back', amount=4)}" in board("show", ISLAND).stdout
    assert "seat 2" in board("stats", ISLAND).stdout
    printed = board("print", ISLAND, "--paper", "A4", "--language", "da", "-o", "out")
    assert "on 2 A4 sheets" in printed.stdout
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "island-da-a4.pdf",
        "island-da-rules.pdf",
    ]


def test_checking_a_board_loads_nothing_heavy(board):
    code = (
        "import sys; from pidice.cli import main;"
        "main(['board', 'check', 'jungle-book'], standalone_mode=False);"
        "sys.exit(', '.join({'numpy', 'fpdf', 'PIL'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
