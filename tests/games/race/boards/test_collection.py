import os
import re
from dataclasses import replace

import pytest

from pidice.errors import PidiceError
from pidice.games.race.boards.collection import BUNDLED, MY_OWN, Boards
from pidice.games.race.rules.board import Board, Rules, Text
from pidice.games.race.rules.edits import Cleared, Jump, Learned, Plain, amended
from pidice.storage.home import Home
from tests.support.typed_files import BOARD, SAVED_AS

LADDERS_1943 = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES_1943 = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture
def boards(home):
    return Boards(home)


def test_the_hundred_square_boards_have_their_layouts_and_rules(boards):
    def unnamed(id):
        return replace(boards.load(id), name=Text())

    assert unnamed("blank-100") == Board()
    assert unnamed("classic-1943") == Board(
        start=0,
        rules=Rules(finish="stay", roll_again="never"),
        ladders=LADDERS_1943,
        snakes=SNAKES_1943,
    )
    from_4_up = {foot: top for foot, top in LADDERS_1943.items() if foot != 1}
    assert unnamed("snakes-and-ladders") == Board(ladders=from_4_up, snakes=SNAKES_1943)


def test_every_board_has_a_name_of_its_own_in_each_language(boards):
    for language in ("en", "da", "nb"):
        names = {boards.load(id).name.versions[language] for id in boards.ids()}
        assert len(names) == len(boards.ids()) >= 4
        assert "1943" in boards.load("snakes-and-ladders").name.versions[language]


def test_my_own_board_is_first_and_blank_and_learning_with_nothing_written(boards, home):
    assert boards.ids()[0] == MY_OWN
    name = Text({"en": "My own board", "da": "Mit eget bræt", "nb": "Mitt eget brett"})
    assert boards.load(MY_OWN) == Board(name, learning=True)
    assert not home.folder.exists()


def test_the_owners_copy_shadows_a_bundled_board(boards):
    boards.save("blank-100", b"squares = 30")
    assert boards.load("blank-100").squares == 30
    assert boards.load(str(BUNDLED / "blank-100.toml")).squares == 100
    assert boards.load(MY_OWN).squares == 100
    assert boards.ids().count("blank-100") == 1


def test_a_file_dropped_into_the_folder_is_a_board_called_after_it(boards, home):
    home.boards.mkdir(parents=True)
    for name in ("Vores bræt.TOML", "._Vores bræt.toml", "notes.txt"):
        (home.boards / name).write_text("squares = 30")
    assert [id for id in boards.ids() if boards.is_own(id)] == ["Vores bræt"]
    assert boards.load("vores BRÆT").name.into("da") == "Vores bræt"


def test_a_reference_means_the_same_from_any_folder(boards, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wood.toml").write_text("")
    assert boards.canonical("wood.toml") == str(tmp_path.resolve() / "wood.toml")
    assert boards.canonical("Classic-1943") == "classic-1943"
    assert boards.canonical(str(BUNDLED / "classic-1943.toml")) == "classic-1943"


@pytest.mark.parametrize(
    ("ref", "words"),
    [
        ("snakes-and-laders", "Did you mean snakes-and-ladders"),
        ("snakes", "Did you mean snakes-and-ladders"),
        ("ludo", "Choose my-own-board, blank-100"),
        ("", "no board called"),
        ("a\0b", "no board called"),
        ("x" * 5000, "no board called"),
        ("missing/wood.toml", "no board file at"),
        ("folder", "is a folder"),
        ("pipe", "is a pipe"),
        ("huge", "256 KiB"),
        ("link", "Cannot read"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_not_a_board_is_refused_with_the_cause(boards, tmp_path, monkeypatch, ref, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("nowhere")
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(2**33)
    with pytest.raises(PidiceError, match=words):
        boards.load(ref)


def test_a_new_board_is_a_commented_copy_under_its_own_name(boards):
    path = boards.create("træ", "classic-1943", 'Mormors "bræt"')
    name = Text({"": 'Mormors "bræt"'})
    assert boards.load("træ") == replace(boards.load("classic-1943"), name=name)
    assert "# the last square" in path.read_text(encoding="utf-8")
    with pytest.raises(PidiceError, match="already"):
        boards.create("træ")
    assert boards.load("træ").name == name


@pytest.mark.parametrize("id", ["../settings", "a/b", "", ".", "..", ".hidden", "a\n", "x" * 61])
def test_an_id_cannot_choose_a_path(boards, tmp_path, id):
    for attempt in (lambda: boards.save(id, b""), lambda: boards.create(id)):
        with pytest.raises(PidiceError, match="cannot be a board's id"):
            attempt()
    assert list(tmp_path.iterdir()) == []


def test_an_upload_is_checked_and_the_file_it_replaces_is_kept(boards, home):
    path = boards.save("wood", b"squares = 30")
    with pytest.raises(PidiceError, match="line 1"):
        boards.save("wood", b"squares = 0")
    boards.save("wood", b"squares = 40")
    assert path.read_bytes() == b"squares = 40"
    assert (home.boards / "wood.toml.bak").read_bytes() == b"squares = 30"


def test_a_folder_that_cannot_be_written_is_named(boards, home):
    home.folder.write_text("a file where the folder should be")
    with pytest.raises(PidiceError, match=r"Cannot write .*my-own-board\.toml"):
        boards.amend(MY_OWN, [Jump(4, 14)])


def test_my_own_board_learns_and_then_stops_asking(boards):
    boards.amend(MY_OWN, [Plain(3), Jump(4, 14)])
    board = boards.amend(MY_OWN, [Plain(2), Jump(17, 7)])
    assert (board.jumps, board.learning) == ({4: 14, 17: 7}, True)
    assert boards.amend(MY_OWN, [Learned()]) == replace(board, learning=False)


@pytest.mark.parametrize("ref", ["classic-1943", str(BUNDLED / "classic-1943.toml")])
def test_a_bundled_board_is_amended_in_a_copy(boards, home, ref):
    bundled = (BUNDLED / "classic-1943.toml").read_bytes()
    boards.amend(ref, [Plain(47), Jump(48, 26)])
    assert boards.path("classic-1943") == home.boards / "classic-1943.toml"
    assert boards.load("classic-1943").snakes.keys() ^ SNAKES_1943.keys() == {47, 48}
    assert (BUNDLED / "classic-1943.toml").read_bytes() == bundled


def test_a_place_on_any_bundled_board_can_lose_its_effect(boards):
    places = [(id, boards.load(id).places[0]) for id in boards.ids() if boards.load(id).places]
    assert places
    for id, place in places:
        assert boards.amend(id, [Plain(place.square)]).places[0] == replace(
            place, effect="nothing", amount=0
        )


def test_amending_changes_only_its_own_lines(boards):
    path = boards.save("wood", b"# Ours\r\n[Ladders]\r\n04 = 14 # short\r\n9 = 31  # long\r\n")
    boards.amend("wood", [Jump(4, 15), Plain(9)])
    assert path.read_bytes() == b"# Ours\r\n[Ladders]\r\n04 = 15 # short\r\n# 9 = 31  # long\r\n"


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_board_is_amended_however_it_was_saved(boards, way):
    path = boards.save("school", SAVED_AS[way](BOARD))
    before, edits = boards.load("school"), [Jump(3, 1), Jump(27, 29), Plain("woods 2"), Plain(4)]
    assert boards.amend("school", edits) == amended(before, edits)
    assert boards.load("school").place_on["woods 2"].effect == "nothing"
    for comment in re.findall("#.*", BOARD):
        assert comment in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        "ladders = { 4 = 14, 9 = 31 } # inline\nsnakes = {}",
        "ladders.4 = 14 # dotted\nname = 'x'\nladders.9 = 31\n[rules]",
        "places = { 1 = { square = 6, effect = 'back 2' } }",
        "[places.1]\nsquare = 6\neffect = 'back 2'\n[ladders]\n4 = 14\n[places.2]\nsquare = 7",
        "learning = true\nplain = [\n  8, # asked twice\n  '2',\n]",
    ],
)
@pytest.mark.parametrize(
    "edits", [[Jump(4, 2), Jump(20, 30), Plain(6), Plain(9)], [Cleared(), Plain(3)]]
)
def test_any_shape_of_toml_can_be_amended(boards, text, edits):
    path = boards.save("wood", text.encode())
    expected = amended(boards.load("wood"), edits)
    assert boards.amend("wood", edits) == expected
    assert all(comment in path.read_text() for comment in re.findall("#.*", text))


def test_amending_twice_writes_once(boards):
    edits = [Cleared(), Jump(4, 14), Plain(5)]
    boards.amend("snakes-and-ladders", edits)
    written = boards.path("snakes-and-ladders").stat().st_ino
    boards.amend("snakes-and-ladders", edits)
    assert boards.path("snakes-and-ladders").stat().st_ino == written


def test_an_edit_that_spoils_the_board_is_refused(boards, home):
    with pytest.raises(PidiceError, match="dead end"):
        boards.amend(MY_OWN, [Jump(head, 2) for head in range(51, 57)])
    assert not home.boards.exists()


def test_a_broken_file_is_left_alone(boards):
    path = boards.create("wood")
    path.write_text("[ladders]\n4 = 140")
    with pytest.raises(PidiceError, match="line 2"):
        boards.amend("wood", [Plain(4)])
    assert path.read_text() == "[ladders]\n4 = 140"


def test_a_file_elsewhere_is_amended_where_it_lies_even_through_a_link(boards, home, tmp_path):
    (target := tmp_path / "wood.toml").write_text("")
    boards.amend(str(target), [Jump(4, 14)])
    home.boards.mkdir(parents=True)
    (home.boards / "linked.toml").symlink_to(target)
    boards.amend("linked", [Jump(9, 31)])
    assert target.read_text().split() == ["[ladders]", "4", "=", "14", "9", "=", "31"]
