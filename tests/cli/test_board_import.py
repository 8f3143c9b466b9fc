from pathlib import Path

import pytest
from click.testing import CliRunner

from pidice.api import load_board
from pidice.cli import main
from tests.support.paths import SAMPLES

SHEET = "Mormors bræt;;\r\n;;\r\nType;Fra;Til\r\nStige;4;14\r\nSlange;17;7\r\n"


@pytest.fixture
def imported(tmp_path, monkeypatch):
    monkeypatch.setenv("PIDICE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(text, *flags, name="Our board.csv", encoding="utf-8"):
        Path(name).write_bytes(text.encode(encoding))
        return CliRunner().invoke(main, ["board", "import", name, *flags], catch_exceptions=False)

    return run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_saves_the_board_and_shows_what_it_read_and_left_out(imported, encoding):
    shown = imported(SHEET, encoding=encoding).stdout
    assert "Ladders: 4→14\nSnakes: 17→7\nOur board.csv, line 1: Left out “Mormors bræt”." in shown
    board = load_board("our-board")
    assert (board.ladders, board.snakes, board.squares, board.start) == ({4: 14}, {17: 7}, 100, 1)


@pytest.mark.parametrize(
    ("text", "flags", "squares", "columns", "start"),
    [
        ("4 114", ["--squares", "120"], 120, 10, 1),
        ('{"squares": 64, "ladders": {"1": 14}}', [], 64, 8, 0),
        ("Our board, 90 squares\n17 0", [], 90, 10, 0),
        ("Squares: 90\n4 14", ["--squares", "50"], 50, 10, 1),
        ("BOARD_SIZE = 10\nladders = {4: 14}", [], 100, 10, 1),
        ("BOARD_SIZE = 8\nladders = {4: 14}", [], 64, 8, 1),
        ('{"rows": 9, "columns": 10, "ladders": {"4": 14}}', [], 90, 10, 1),
        ('{"width": 6, "height": 5, "ladders": {"4": 14}}', [], 30, 6, 1),
        ("7 rows of 8\n4 14", [], 56, 8, 1),
        ("Our 8x8 board\n4 14", [], 64, 8, 1),
        ("Snakes and ladders 1-100\n4 14", [], 100, 10, 1),
        ("Snakes and ladders 1-120\n4 14", [], 120, 10, 1),
        ("Snakes and ladders 0-100\n4 14", [], 100, 10, 0),
        ("Stigespil, 1-99 år\n4 14", [], 100, 10, 1),
        ("Board 2, for ages 0-99\n4 14", [], 100, 10, 1),
    ],
)
def test_the_size_and_the_start(imported, text, flags, squares, columns, start):
    imported(text, "--id", "ours", *flags)
    board = load_board("ours")
    assert (board.squares, board.columns, board.start) == (squares, columns, start)


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        (SHEET + "Slange;9;31", [], "line 6: “Slange;9;31” is listed as a snake"),
        ("4 14\n17 114", [], "--squares"),
        ("4 14\n100 7", [], "line 2"),
        ("4 14\n9 9", [], "line 2"),
        ("\n".join(f"{n} 2" for n in range(94, 100)), [], "line"),
        ("{4: open('ran', 'w').write('14')}", [], "line 1"),
        ("9 x 10\n4 14", [], "size of the board unclear"),
        ('{"rows": 9, "ladders": {"4": 14}}', [], "size of the board unclear"),
        ("100 squares\nrows: 9\ncolumns: 10\n4 14", [], "size of the board unclear"),
        pytest.param("4 14\n" * 60_000, [], "256 KiB", id="large"),
        ("4 14", ["--id", "../ours"], "cannot be a board's id"),
        ("4 14", ["--id", "Classic-1943"], "--force"),
        ("4 14", ["--id", "Ludo"], "a game called ludo"),  # the board would hide the game
    ],
)
def test_a_refusal_saves_nothing(imported, text, flags, said):
    result = imported(text, *flags)
    assert result.exit_code == 1
    assert said in result.stderr
    assert [path.name for path in Path().rglob("*")] == ["Our board.csv"]


@pytest.mark.parametrize(
    ("snakes", "error"),
    [
        ("head;tail\n17;7", ""),
        ("7 17", "may be two boards"),
        ("4 2", "starts on the same square"),
        ("17 7\n117 7", "snakes.csv, line 2"),
    ],
)
def test_ladders_and_snakes_in_two_files_make_one_board(imported, snakes, error):
    Path("snakes.csv").write_text(snakes)
    result = imported("4,14", "snakes.csv")
    assert error in result.stderr
    assert Path("home/boards/our-board.toml").exists() == (not error)
    if not error:
        assert load_board("our-board").jumps == {4: 14, 17: 7}


def test_a_board_is_replaced_only_when_told_to(imported):
    imported("4 14")
    assert imported("9 31").exit_code == 1
    assert load_board("our-board").ladders == {4: 14}
    assert imported("9 31", "--force").exit_code == 0
    assert load_board("our-board").ladders == {9: 31}
    assert "4 = 14" in Path("home/boards/our-board.toml.bak").read_text()


def test_a_board_file_is_taken_whole(imported):
    text = (SAMPLES / "island.toml").read_text(encoding="utf-8")
    assert imported(text, "--squares", "999", name="isle.toml").exit_code == 1
    assert imported(text, name="isle.toml").exit_code == 0
    assert Path("home/boards/isle.toml").read_text(encoding="utf-8") == text
