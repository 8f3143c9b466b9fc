import json
import re
import tomllib
from dataclasses import replace

import pytest

from pidice.games.race.boards.board_file import (
    board_from_data,
    board_text,
    board_to_data,
    read_board,
)
from pidice.games.race.rules.board import Board, Detour, Place, Rules, Text
from pidice.storage.toml.problems import FaultyFileError
from tests.support.paths import PROJECT
from tests.support.typed_files import BOARD, SAVED_AS, problems_of


def read(text):
    return read_board(text.encode(), "board.toml")


def said(words):
    return Text({"": words})


SCHOOL = Board(
    name=Text({"en": "The way to school", "da": "Vejen til skole", "nb": "Skoleveien"}),
    squares=30,
    start=0,
    columns=6,
    rules=Rules(2, "pass", "doubles", "in-order", chain=True),
    ladders={3: 9},
    snakes={27: 19},
    places=(
        Place(1, 5, said("The bakery"), said("You stop for a bun."), "miss", picture="house"),
        Place(2, 8, effect="detour"),
        Place(3, "woods 2", effect="go_to", amount=4),
        Place(4, "woods 4", effect="extra"),
        Place(5, 15, effect="forward", amount=5),
        Place(6, 22, effect="back", amount=2),
        Place(7, 25, effect="restart"),
        Place(8, 28, said("The gate")),
    ),
    detours=(Detour("woods", 8, 12, 5),),
    numbered=False,
    start_name=said("Hjemme på gården"),
    finish_name=Text({"en": "school", "da": "skolen"}),
    characters=(said("Åse"), Text({"en": "the fox", "da": "ræven", "nb": "reven"})),
    positions={0: (5, 95), "woods 3": (40.5, 60), 30: (95, 5)},
    learning=True,
)


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_sample_is_the_same_board_however_it_is_saved(way):
    assert read_board(SAVED_AS[way](BOARD), "sample") == SCHOOL


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["Å", "Søren", "rØee", "ØrÆ", "ÆØÅ æøå", "Ægir – 5 €"])
def test_the_letters_of_a_very_short_file_are_read_right(encoding, name):
    assert read_board(f'name = "{name}"\n'.encode(encoding), "short").name == said(name)


def test_windows_1252_is_read_right_where_a_part_of_it_could_pass_for_utf_8():
    assert read_board("name = “Å”\r\n".encode("cp1252"), "short").name == said("Å")


@pytest.mark.parametrize("end", ["\x1a", "\r\n\x1a", " # ours\x1a"])
def test_a_file_may_end_with_ctrl_z(end):
    assert read(f'name = "Åse"{end}').name == said("Åse")


def test_every_key_is_optional():
    assert read("") == Board(Text(), 100, 1, 10, Rules(1, "bounce", "six", "roll-off", False))


@pytest.mark.parametrize("board", [Board(), SCHOOL])
def test_a_board_comes_back_exactly_from_json_and_from_its_own_text(board):
    assert board_from_data(json.loads(json.dumps(board_to_data(board), sort_keys=True))) == board
    assert read(board_text(board)) == board
    assert tomllib.loads(board_text(board)) == board_to_data(board)


@pytest.mark.parametrize(
    "words", ["æøå <b> 100% {x} [[y]]", 'a "b", \\ # c', "“curly”, ‘too’", "''' \"\"\"", "🎲 1.5"]
)
def test_text_stays_text(words):
    detour = Detour(words, 5, 9, 2)
    place = Place(1, detour.square(2), said(words), Text({"da": words}))
    board = Board(said(words), places=(place,), detours=(detour,), positions={place.square: (1, 2)})
    assert read(board_text(board)) == board


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("name = “Anna’s “big” board” # ours", said("Anna’s “big” board")),
        ("name = ‘Anna’s board’", said("Anna’s board")),
        ("name = “Board #2”", said("Board #2")),
        ('name = """\nTwo\n  lines"""', said("Two lines")),
        ("name = 1943", said("1943")),
        ('name = "True, 04, [0,5" # it\'s “ours', said("True, 04, [0,5")),
        ('name = { Dansk = "a", no = "b", sv = "c" }', Text({"da": "a", "nb": "b", "sv": "c"})),
    ],
)
def test_a_name_is_read_as_it_was_meant(typed, name):
    assert read(typed).name == name


def test_a_detour_may_be_named_in_any_letters_with_no_quotes():
    board = read("[detours.Kolde Grotter på øen]\nfrom = 2\nto = 9\nsquares = 3")
    assert board.detours == (Detour("Kolde Grotter på øen", 2, 9, 3),)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("colums = 10", 1, "Did you mean columns?"),
        ("square = 120\n[ladders]\n4 = 110", 1, "Did you mean squares?"),
        ("\n[snake]\n17 = 7", 2, "Did you mean snakes?"),
        ('[rules]\ndice = 2\nroll-again = "never"', 3, "Did you mean roll_again?"),
        ("dice = 2", 1, "under [rules]"),
        ("dise = 2", 1, "Did you mean dice, which belongs under [rules]?"),
        ("[ladders]\n4 = 14\nsquares = 50", 3, "top of the file"),
        ("[rules]\ndice = 2", 2, 'write roll_again = "doubles"'),
        ('[rules]\ndice = 2\nroll_again = "dobles"', 3, 'Did you mean "doubles"?'),
        ("[rules]\ndice = true", 2, "whole number, not true"),
        ('[rules]\nchain = "maybe"', 2, "true or false"),
        ('squares = "many"\n[ladders]\n4 = 110', 1, "whole number"),
        ("squares = 99.5", 1, "whole number"),
        ('squares = "1,000"', 1, "whole number"),
        ("squares = 1001", 1, "2 to 1000"),
        ("squares = 50\nSquares = 60", 2, "given twice"),
        ("[ladders]\n4 = 14\n04 = 20", 3, "Two ladders start on square 4"),
        ("[ladders]\n4 = 14\n\n4 = 20", 4, "Two ladders start on square 4"),
        ("[ladders]\n4 = 14\n[Snakes]\n04 = 2", 4, "Two things are on square 4"),
        ("[ladders]\n4 = 14\n[ladders]\n9 = 31", 3, "[ladders] is given twice. Gather"),
        ("\nladders = { 4 = 14, 20 = 9 }", 2, "If it is a snake, move it to [snakes]"),
        ("ladders = [4, 14]", 1, "must be a table"),
        ("[ladders]\nfour = 14", 2, "not a number"),
        ('name = """\n[snakes]\n7 = 17\n"""\n[snakes]\n7 = 17', 6, "goes up"),
        ("\n[places.3]\nname = 'Pond'", 2, "Place 3 has no square"),
        ("[places.3]\nsquare = 4\neffect = 'forwards 2'", 3, 'Did you mean "forward 2"?'),
        ("[places.3]\nsquare = 4\neffect = 'forward {}'", 3, "must be"),
        ("[detours.a]\nfrom = 4\nsquares = 2", 1, "has no to"),
        ("[positions]\n1 = [5, 101]", 2, "from 0 to 100"),
        ("[positions]\n1 = [nan, 1]", 2, "from 0 to 100"),
        ("[positions]\n1 = [5]", 2, "two numbers"),
        ('name = { danks = "x" }', 1, "not a language"),
        ('name = { no = "x", nb = "y" }', 1, "twice"),
        ('name = "\\u001b[2J"', 1, "control character"),
        ('characters = [\n"Kaa",\n"Kaa"]', 3, "listed twice"),
        ('characters = [ # "Bo",\n{ en = "a, b" }, """c,\nd""",\n"c, d"]', 4, "listed twice"),
        ('[positions]\n"1" = [1, 2]\n1 = [3, 4]', 3, "two positions"),
        ('name = """Our\nboard\nsquares = 9', 1, "quotes do not pair up"),
        ('characters = [\n{ en = "a" },\nsquares = 9', 1, "end them with ]"),
        ("format = 2\nportals = 3", 1, "Update pidice"),
        ("format = 0", 1, "must be 1"),
        ("\nname = Our board", 2, 'Text needs quotes round it: "Our board"'),
        ('\nname = "Our board', 2, "quotes do not pair up"),
        ('name = "C:\\users"', 1, "backslash"),
        ("[ladders]\n1. 4-14", 2, "a key, then =, then its value"),
        ("[ladders]\n4 = 14, 9 = 31", 2, "a line of their own"),
        ("[ladders]\n4 = 14 31", 2, "Write one number"),
        ("[ladders]\n4 =", 2, "value is missing"),
        ("\n[ladders\n4 = 14", 2, "closed with ]"),
        ("plain = [1, 2\n[rules]", 1, "end them with ]"),
    ],
)
def test_a_mistake_is_told_once_with_its_line_and_its_cure(text, line, words):
    [(found_line, message)] = problems_of(read, text)
    assert found_line == line
    assert words in message


def test_every_fault_is_listed_in_the_order_of_the_file():
    wall = "".join(f"{head} = 2\n" for head in range(51, 57))
    text = (
        "colums = 10\n[rules]\nchain = true\n"
        "[ladders]\n4 = 14\n4 = 15\n9 = 120\n30 = 40\n"
        f"[snakes]\n7 = 17\n40 = 30\n{wall}"
    )
    with pytest.raises(FaultyFileError) as caught:
        read(text)
    expected = ["1: .*columns", "6: Two", "7: .*off the", "8: .*loop", "10: .*up", "12: .*dead end"]
    for told, pattern in zip(str(caught.value).splitlines(), expected, strict=True):
        assert re.match(f"board.toml, line {pattern}", told)


def test_a_saved_board_may_have_a_dead_end_but_not_a_broken_layout():
    board = Board(snakes=dict.fromkeys(range(51, 57), 2))
    assert board_from_data(board_to_data(board), playable=False) == board
    assert "dead end" in problems_of(board_from_data, board_to_data(board))[0][1]
    with pytest.raises(FaultyFileError, match="off the board"):
        board_from_data(board_to_data(replace(board, squares=53)), playable=False)


@pytest.mark.parametrize("data", [None, [], "text", 7])
def test_data_that_is_no_table_is_no_board(data):
    assert "must be a table" in problems_of(board_from_data, data)[0][1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"#" * (256 * 1024 + 1), "256 KiB"),
        (b"a = " + b"[" * 100_000, "nested"),
        (b"a = " + b"{a = " * 50_000, "nested"),
        (b"a = " + b"[[]," * 50_000, "nested"),
        (b"a." * 100_000 + b"a = 1", "nested"),
        (b"plain = [" + b"1," * 100_000 + b"]", "20000 values"),
        (b"[a]\n" * 60_000, "20000 values"),
        (b"squares = " + b"9" * 100_000, "Write one number"),
        (b"{\\rtf1\\ansi squares = 100}", "plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "plain text"),
        (bytes(512), "plain text"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_cannot_be_a_board_is_refused_alone(content, words):
    [(_, message)] = problems_of(read_board, content, "board.toml")
    assert words in message


def test_a_file_of_exactly_the_limit_is_read():
    assert read("squares = 50\n".ljust(256 * 1024, "#")).squares == 50


def test_the_examples_in_the_reference_are_sound_boards():
    page = (PROJECT / "docs/board-format.md").read_text(encoding="utf-8")
    boards = [read(example) for example in re.findall(r"```toml\n(.*?)```", page, re.DOTALL)]
    assert any(board.jumps for board in boards)
    assert any(board.detours for board in boards)


def test_a_file_that_lists_plain_squares_opens_as_the_same_board():
    rest = b"learning = true\n[ladders]\n4 = 14\n"
    assert read_board(b"plain = [2, 3, 4]\n" + rest, "ours") == read_board(rest, "ours")
