"""The board's file changes under a running game."""

import pytest

from pidice.app.inbox import FilesChanged
from pidice.games.race.boards.collection import Boards
from pidice.saves.game_file import read_game
from tests.support.lines import line, on

OFFER = line("newer.changed")
USE_IT = ("menu.wrong", "menu.newer_board")
TEACH = ("menu.grown_ups", "settings.board")
LEARNING = "learning = true\n[ladders]\n9 = 31\n"


def ladder_to_24(foot):
    start = (line("ask.a_row", row=1), line("ask.number", square=foot))
    end = (line("ask.a_row", row=3), line("ask.number", square=24))
    return ("teach.teach", "teach.elsewhere", "correct.ladder", *start, *end, "ask.yes")


@pytest.fixture
def path(home):
    return Boards(home).save("ours", LEARNING.encode())


@pytest.mark.parametrize("typed", ["4 = 14", '[places.1]\nsquare = 4\neffect = "back 2"'])
def test_rolling_on_never_removes_what_the_owner_has_typed_since(game, home, path, typed):
    box = game("ours")
    path.write_text(LEARNING + typed)
    written = Boards(home).load("ours")
    box.roll(3, 2, 1, 1)
    filed = Boards(home).load("ours")
    assert (filed.jumps, filed.places) == (written.jumps, written.places)
    assert box.heard.count(OFFER) == 1


def test_the_newer_board_is_offered_and_a_peg_on_a_changed_square_follows_it(game, home, path):
    box = game("ours")
    path.write_text(LEARNING + "4 = 14")
    assert OFFER in box.roll(3)
    assert box.menu(*USE_IT).closes_with(line("newer.use"))
    assert line("game.put", name="Anna", at=on(14)) in box.choose("ask.yes")
    assert read_game(home.game).session == box.session
    assert line("move.climb", end=14) in box.roll(3)
    box.menu("menu.wrong")
    assert line("menu.newer_board") not in box.on_offer


def test_a_board_that_is_turned_down_stays_in_the_menu(game, path):
    box = game("ours")
    path.write_text(LEARNING + "4 = 14")
    box.post(FilesChanged())
    assert OFFER in box.listen()
    assert box.menu(*USE_IT, "ask.no").lines == [line("ask.unchanged"), line("turn.next")]
    assert 4 not in box.board.jumps
    box.menu(*USE_IT, "ask.yes")
    assert (box.board.jumps[4], box.squares) == (14, [1, 1])


def test_opening_the_menu_finds_a_newer_board(game, path):
    box = game("ours")
    path.write_text(LEARNING + "4 = 14")
    assert box.menu().has_in_a_row(OFFER, line("newer.choose"))
    assert box.choose(*USE_IT).closes_with(line("newer.use"))


def test_a_board_with_another_track_needs_a_new_game(game, path):
    box = game("ours")
    box.roll(3)
    path.write_text("squares = 50")
    assert line("newer.needs_new_game") in box.menu(*USE_IT, "ask.yes")
    assert line("game.pegs", count=2) in box.choose("ask.yes")
    assert box.board.squares == 50


def test_a_new_name_is_taken_over_without_a_question(game, path):
    box = game("ours")
    path.write_text('name = "Oak"\n' + LEARNING)
    assert line("newer.renamed", board="Oak") in box.roll(3)
    assert OFFER not in box.heard


@pytest.mark.parametrize(
    ("wishes", "jumps"),
    [
        (ladder_to_24(4), {4: 14, 9: 31}),
        (ladder_to_24(5), {4: 14, 5: 24, 9: 31}),
        (("teach.afresh", "ask.yes"), {4: 14}),
    ],
)
def test_a_lesson_replaces_only_what_the_box_had_seen(game, home, path, wishes, jumps):
    box = game("ours")
    box.menu(*TEACH)
    path.write_text(LEARNING + "4 = 14")
    assert OFFER in box.choose(*wishes)
    assert Boards(home).load("ours").jumps == jumps


def test_a_lesson_that_the_file_turns_down_is_told_of_again(game, path):
    box = game("ours")
    path.write_text(LEARNING + "4 = 14")
    assert OFFER in box.menu()
    assert OFFER in box.choose(*TEACH, *ladder_to_24(4))


def test_a_lesson_that_would_spoil_the_newer_file_is_left_out_of_it(game, path):
    box = game("ours")
    box.menu(*TEACH)
    path.write_text("squares = 20")
    assert OFFER in box.choose(*ladder_to_24(5))
    assert path.read_text() == "squares = 20"


def test_a_new_game_from_a_page_is_announced_as_one(box):
    box.post(FilesChanged(new_game=True))
    assert box.listen().lines[:3] == [
        line("menu.new_game"),
        line("setup.a_board", board="Snakes and Ladders, the 1943 layout"),
        line("game.pegs", count=2),
    ]


def test_a_box_that_a_page_has_woken_stays_awake(box):
    box.wait(400)
    box.post(FilesChanged(new_game=True))
    box.listen()
    assert box.lit
