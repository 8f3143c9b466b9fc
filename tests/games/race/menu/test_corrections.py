"""Telling the box how the wooden board differs from its own."""

import pytest

from pidice.app.owners_files import OwnersFiles
from pidice.games.race.boards.collection import Boards
from pidice.games.race.rules.edits import Cleared
from pidice.narration.script import Sound
from tests.support.lines import counted, ending_on, grid, line, move_of, on, player, square, text


def rolls(box):
    return [(move.player, *move.roll) for move in box.session.steps[2:]]


def test_a_ladder_noticed_a_turn_late_keeps_the_rolls_made_since(box, home):
    box.roll(4, 2, 5)  # Anna to 5, Ben to 3, Anna to 10
    before = rolls(box)
    said = box.menu("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(25), "ask.yes")
    assert said.lines == [line("game.put", name="Anna", at=on(30)), line("turn.next", name="Ben")]
    assert (box.squares, rolls(box)) == ([30, 3], before)
    assert Boards(home).load("snakes-and-ladders").ladders[5] == 25
    assert Boards(home).is_own("snakes-and-ladders")

    box.roll(1)
    box.menu("menu.wrong", "menu.undo")
    assert line("undo.back", name="Anna", end=25) in box.menu("menu.wrong", "menu.undo")
    box.menu("menu.new_game", "new.same", "ask.yes")
    assert box.board.ladders[5] == 25


def test_nothing_starts_here_brings_back_every_peg_that_took_it(box, home):
    box.roll(3, 3)
    said = box.menu("menu.wrong", "correct.nothing", move_of("Ben", 4), "ask.yes")
    assert said.lines == [
        line("game.put", name="Anna", at=on(4)),
        line("game.put", name="Ben", at=on(4)),
        line("turn.next", name="Anna"),
    ]
    assert 4 not in Boards(home).load("snakes-and-ladders").ladders


def test_a_peg_that_is_elsewhere_moves_without_changing_the_board_or_the_turn(box, home):
    box.roll(4, 2)
    said = box.menu("menu.wrong", "correct.elsewhere", player("Anna"), *square(12), "ask.yes")
    assert said.lines == [line("game.put", name="Anna", at=on(12)), line("turn.next", name="Anna")]
    assert not Boards(home).is_own("snakes-and-ladders")
    box.switch_on()
    assert box.roll(1).opens_with(
        line("roll.one", name="Anna", roll=1), line("move.walk", start=12, end=13)
    )


def test_a_peg_can_be_elsewhere_before_it_has_moved(box):
    box.roll(4)
    box.menu("menu.wrong", "correct.elsewhere", player("Ben"), *square(55), "ask.yes")
    box.switch_on()
    assert (box.squares, box.position.turn) == ([5, 55], 1)


def test_a_correction_can_win_the_game_and_another_can_take_the_win_back(box):
    box.roll(4, 2)
    said = box.menu("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(100), "ask.yes")
    assert line("move.climb", end=100) in said
    assert line("turn.wins", name="Anna") in said
    box.menu("menu.wrong", "correct.nothing", move_of("Anna", 5), "ask.yes")
    assert (box.squares[0], box.session.is_over) == (5, False)


def test_an_earlier_lesson_does_not_move_a_peg_when_another_move_is_mended(box):
    box.roll(4, 2)
    box.menu(
        "menu.grown_ups",
        "settings.board",
        "teach.teach",
        *counted(3, 45),
    )
    box.choose("teach.done")
    box.menu("menu.wrong", "correct.elsewhere", player("Anna"), *square(7), "ask.yes")
    assert box.squares == [7, 3]


def test_a_square_that_nobody_reports_is_asked_about_again(game):
    box = game("my-own-board")
    assert line("turn.unknown", button=text("part.button")) in box.roll(4)
    box.roll(2, 1)
    box.sounds.clear()
    box.roll(2)
    assert (box.squares, Sound.QUERY in box.sounds) == ([6, 5], True)


def test_a_ladder_found_after_the_next_roll_goes_to_the_right_move(game, home):
    box = game("my-own-board")
    box.roll(3, 2)
    assert box.menu("menu.wrong", "correct.jump").lines == [line("correct.whose_move")]
    assert box.choose(move_of("Anna", 4)).lines == [line("teach.where_to")]
    assert box.choose(*ending_on(14)).lines == [
        line("correct.is_ladder", first_square=4, last_square=14)
    ]
    assert box.choose("ask.yes").opens_with(
        line("game.is_at", name="Anna", at=on(4)),
        line("move.ladder"),
        line("move.leads", grid=grid(2, 7)),
        line("move.climb", end=14),
    )
    board = Boards(home).load("my-own-board")
    assert (board.jumps, box.squares) == ({4: 14}, [14, 3])


def test_a_correction_that_wins_says_that_later_rolls_do_not_count(box):
    box.roll(4, 2)
    said = box.menu("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(100), "ask.yes")
    assert said.has_in_a_row(line("correct.rolls_dropped"), line("turn.wins", name="Anna"))


def test_the_lesson_for_the_last_move_comes_first_and_can_be_left(game):
    box = game("my-own-board")
    box.roll(4)
    before = box.session
    box.menu("menu.wrong")
    assert box.on_offer[0] == line("correct.jump_at", at=on(5))
    box.choose("correct.jump_at", "ask.leave")
    assert (box.heard[-1], box.session) == (line("turn.next", name="Ben"), before)


@pytest.mark.parametrize(
    ("board", "refusal"),
    [
        ("[snakes]\n5 = 1\n6 = 1\n7 = 1\n8 = 1\n9 = 1\n", line("refuse.dead_end")),
        ("[rules]\nchain = true\n[ladders]\n2 = 10\n", line("refuse.loop")),
        ('[places.1]\nsquare = 10\nname = "the well"\n', line("refuse.taken")),
    ],
)
def test_what_a_typed_file_may_not_hold_is_refused_aloud(game, home, board, refusal):
    path = Boards(home).save("ours", board.encode())
    box = game("ours")
    box.menu("menu.grown_ups", "settings.board", "teach.teach", "teach.elsewhere")
    assert refusal in box.choose(
        "correct.snake", *square(10), line("ask.number", square=2), "ask.yes"
    )
    assert path.read_text() == board
    assert 10 not in box.board.snakes


def test_reading_a_board_back_lets_a_press_put_it_right(box, home):
    box.menu("menu.grown_ups", "settings.board", "teach.check")
    box.choose(line("teach.snake", head=47, tail=26), "correct.nothing")
    box.choose(line("teach.snake", head=49), "teach.ends_elsewhere", *square(12), "ask.yes")
    box.wait(600, lambda: box.lit)
    assert line("teach.read_all") in box.heard
    snakes = Boards(home).load("snakes-and-ladders").snakes
    assert (47 in snakes, snakes[49], len(snakes)) == (False, 12, 9)


def test_a_bundled_layout_can_be_forgotten_and_learnt_afresh(box, home):
    said = box.menu("menu.grown_ups", "settings.board", "teach.afresh", "ask.yes")
    board = Boards(home).load("snakes-and-ladders")
    assert (board.jumps, board.learning, board.name.into("da")) == ({}, True, "Mit eget bræt 2")
    assert line("newer.renamed", board="My own board 2") in said
    assert box.board == board


def test_the_empty_board_is_not_called_empty_once_it_has_a_ladder(game, home):
    Boards(home).amend("classic-1943", [Cleared()])
    box = game("blank-100")
    box.roll(4)
    box.menu("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(25), "ask.yes")
    assert Boards(home).load("blank-100").name.into("en") == "My own board 3"
    assert Boards(home).load(str(Boards(home).create("new"))).jumps == {}


@pytest.mark.parametrize(
    "wishes",
    [
        ("menu.grown_ups", "settings.board", "teach.teach", *counted(5, 25)),
        ("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(25), "ask.yes"),
    ],
    ids=["teaching", "correcting"],
)
def test_a_power_cut_after_every_answer_loses_none(box, home, wishes):
    box.roll(4)
    opening = 3 if wishes[0] == "menu.grown_ups" else 2
    box.menu(*wishes[:opening])
    for wish in wishes[opening:]:
        box.switch_on()
        box.choose(wish)
    box.switch_on()
    assert box.board.ladders[5] == 25
    assert Boards(home).load("snakes-and-ladders").ladders[5] == 25


def test_start_up_files_a_correction_that_a_power_cut_kept_from_the_board(box, home, monkeypatch):
    box.roll(4)
    with monkeypatch.context() as cut:
        cut.setattr(OwnersFiles, "save_lessons", lambda files, race: None)
        box.menu("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(25), "ask.yes")
    assert 5 not in Boards(home).load("snakes-and-ladders").ladders
    box.switch_on()
    assert Boards(home).load("snakes-and-ladders").ladders[5] == 25
    assert box.session.game.unsaved_lessons == ()


def test_on_an_unnumbered_track_a_peg_moves_by_so_many_forward_or_back(game):
    box = game("jungle-book")
    box.roll(1)
    box.menu(
        "menu.wrong",
        "correct.elsewhere",
        player("Anna"),
        "ask.forward",
        line("ask.steps", count=3),
        "ask.yes",
    )
    assert box.squares[0] == box.board.start + 4


def test_a_half_learnt_board_never_promises_that_the_way_ahead_is_clear(game):
    box = game("my-own-board")
    box.roll(4)
    box.menu("menu.wrong", "correct.jump_at", *ending_on(25), "ask.yes")
    box.roll(6)
    assert line("game.nothing_ahead") not in box.menu("menu.where")


def test_a_slip_in_teaching_is_put_right_when_it_is_read_back(game):
    box = game("my-own-board")
    box.menu("menu.grown_ups", "settings.board", "teach.teach", *counted(4, 14), *counted(8, 31))
    box.choose(line("teach.ladder", foot=8, top=31), "correct.nothing", *counted(9, 32))
    box.choose(line("teach.ladder", foot=9), "teach.ends_elsewhere", *square(31), "ask.yes")
    assert box.board.jumps == {4: 14, 9: 31}


def test_no_at_a_read_back_costs_only_the_last_answer_and_silence_says_what_it_cost(box):
    box.roll(4)
    box.menu("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(26), "ask.no")
    box.choose(line("ask.number", square=25))
    box.wait(30)
    assert line("ask.unchanged") in box.heard[-2:]
    assert box.squares == [5, 1]


def test_after_three_explanations_an_unknown_square_is_only_a_sound(game):
    box = game("my-own-board")
    explained = [line("turn.unknown") in box.roll(roll) for roll in (1, 2, 3, 4, 5, 5)]
    assert explained == [True] * 3 + [False] * 3
    assert box.sounds.count(Sound.QUERY) == 6
    box.press(2)
    assert line("turn.unknown") in box.listen()


def test_each_peg_gets_one_order_after_a_late_lesson_and_hears_if_it_must_wait(game, home):
    Boards(home).save("ours", b'[events]\n27 = "wait to be freed"\n')
    box = game("ours")
    box.roll(4, 4, 2, 1)  # both to 5, then Anna to 7 and Ben to 6
    said = box.menu("menu.wrong", "correct.jump", move_of("Anna", 5), *ending_on(25), "ask.yes")
    assert said.lines == [
        line("game.put", name="Anna", at=on(27)),
        line("game.put", name="Ben", at=on(26)),
        line("turn.waiting", name="Anna"),
        line("turn.next", name="Ben"),
    ]
    assert box.squares == [27, 26]
