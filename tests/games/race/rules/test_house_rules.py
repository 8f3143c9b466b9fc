"""House rules, events and first throws, from a typed file to where the pegs stand."""

import random

import pytest

from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import (
    board_from_data,
    board_text,
    board_to_data,
    read_board,
)
from pidice.games.race.boards.collection import BUNDLED
from pidice.games.race.rules.moves import Position, RaceState, new_game, play

GOOSE = read_board((BUNDLED / "goose.toml").read_bytes(), "goose")


def board(rules="", more="", top=""):
    typed = f'{top}\n[rules]\nfirst_player = "in-order"\n{rules}\n{more}'
    return read_board(typed.encode(), "ours")


def after(board, *rolls, players=2):
    game = new_game(board, players)
    for roll in rolls:
        game, _ = play(game, roll if isinstance(roll, tuple) else (roll,))
    return game.position


def test_only_the_right_roll_lets_a_peg_on_and_square_1_acts():
    ours = board("start_on = 6", "[ladders]\n1 = 38\n[snakes]\n40 = 0", "start = 0")
    assert after(ours, 5, 1).squares == (0, 0)
    assert (after(ours, 6).squares, after(ours, 6).turn) == ((38, 0), 0)
    assert after(ours, 6, 2, 1, 3).squares == (0, 0)


@pytest.mark.parametrize(
    ("rule", "square", "turn"),
    [("play on", 19, 0), ("lose the throw", 13, 1), ("back to start", 1, 1)],
)
def test_the_third_six(rule, square, turn):
    position = after(board(f'three_sixes = "{rule}"'), 6, 6, 6)
    assert (position.squares[0], position.turn) == (square, turn)


def test_sixes_are_counted_within_one_turn_and_the_one_that_enters_counts():
    ours = board('three_sixes = "lose the throw"')
    assert after(ours, 6, 6, 1, 6).squares == (14, 7)
    assert after(ours, 6, 6, 1, 6, players=1).squares == (20,)
    assert after(ours, 6, 6, 6, 6, players=1).squares == (19,)
    entering = board('three_sixes = "back to start"\nstart_on = 6', top="start = 0")
    assert after(entering, 6, 6, 6).squares == (0, 0)


@pytest.mark.parametrize(
    ("rule", "squares"),
    [("share", (14, 14)), ("bump", (1, 14)), ("swap", (3, 14)), ("turn back", (14, 3))],
)
def test_pegs_meet_where_the_move_finally_ends(rule, squares):
    ours = board(f'meet = "{rule}"', "[ladders]\n4 = 14")
    assert after(ours, 1, 2, 2, 1).squares == squares


def test_nobody_meets_on_the_start_and_the_square_gone_back_to_does_not_act():
    assert after(board('meet = "turn back"', "[snakes]\n5 = 1"), 2, 4, 2).squares == (1, 1)
    inns = '[events]\n3 = "miss a throw"\n4 = "miss a throw"'
    position = after(board('meet = "turn back"', inns), 2, 2)
    assert (position.squares, position.turn, position.owed) == ((3, 1), 1, (0, 0))
    position = after(board('meet = "swap"', inns), 2, 4, 1, 3)
    assert (position.squares, position.owed) == ((6, 3), (0, 0))


def test_missing_two_throws():
    ours = board(more='[events]\n3 = "Miss 2 throws"')
    assert [after(ours, 2, *[3] * n).turn for n in range(4)] == [1, 1, 1, 0]


def test_a_peg_waits_until_another_takes_its_place_and_there_are_no_draws():
    ours = board('meet = "bump"', '[events]\n3 = "wait to be freed"\n7 = "wait to be freed"')
    assert (after(ours, 2, 1).turn, after(ours, 2, 1).waiting) == (1, ((0, 3),))
    relieved = after(ours, 2, 1, 1)
    assert (relieved.squares, relieved.turn, relieved.waiting) == ((3, 3), 0, ((1, 3),))
    both = after(ours, 2, 6)
    assert (both.turn, both.waiting) == (0, ((1, 7),))
    assert after(ours, 2, 1, players=1).squares == (4,)


@pytest.mark.parametrize(
    ("start", "roll", "end"),
    [
        (0, (6, 3), 26),
        (0, (4, 5), 53),
        (0, (2, 3), 10),
        (0, (1, 5), 12),
        (1, (2, 2), 13),  # by two geese
        (55, (2, 2), 63),
        (60, (3, 4), 52),  # back from 63 to the goose on 59, and on backwards
        (53, (2, 4), 61),
        (56, (1, 1), 0),
        (40, (1, 1), 30),
    ],
)
def test_the_goose(start, roll, end):
    game = RaceState(GOOSE, Position((start,), 0, (0,)))
    assert play(game, roll)[0].position.squares == (end,)


def test_every_new_key_is_written_as_it_was_read():
    ours = board('start_on = 1\nthree_sixes = "Back to start"\nmeet = "swap"', top="start = 0")
    for each in (ours, GOOSE):
        assert read_board(board_text(each).encode(), "copy") == each
        assert board_from_data(board_to_data(each)) == each


@pytest.mark.parametrize(
    ("rules", "more", "cause"),
    [
        ("start_on = 6", "", "start = 0"),
        ("start_on = 7", "", "from 1 to 6"),
        ('dice = 2\nroll_again = "never"\nthree_sixes = "lose the throw"', "", "one die"),
        ('meet = "hit"', "", '"bump"'),
        ("", '[events]\n6 = "go to 101"', "off the board"),
        ("", '[events]\n6 = "go to 6"', "goes nowhere"),
        ("", '[events]\n100 = "miss a throw"', "last square"),
        ("", '[events]\n6 = "miss 0 throws"', "1 to 9 throws"),
        ("", '[events]\n6 = "go to square 12"', '"go to 12"'),
        ("", '[ladders]\n6 = 9\n[events]\n6 = "extra throw"', "Two things"),
        ("", '[first_throws]\n"3+6" = 26', "dice = 1"),
        ("", '[first_throws]\n"7" = 26', "not a throw"),
        ('dice = 2\nroll_again = "never"', '[first_throws]\n"3+6" = 2\n"6+3" = 4', "twice"),
        ("chain = true", '[events]\n6 = "go to 9"\n9 = "go to 6"', "for ever"),
        ("chain = true", '[events]\n6 = "repeat the move"\n9 = "go to 6"', "for ever"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_line(rules, more, cause):
    with pytest.raises(PidiceError, match=cause) as refusal:
        board(rules, more)
    assert all(problem.line for problem in refusal.value.problems)


def test_no_board_that_is_accepted_has_a_move_without_end():
    chance, accepted = random.Random(4), 0
    effects = ["repeat the move"] * 3 + ["back 2", "forward 3", "go to 5", "wait to be freed"]
    for _ in range(150):
        events = {str(n): chance.choice(effects) for n in chance.sample(range(1, 14), 4)}
        rules = {"chain": True, "meet": chance.choice(["bump", "swap", "turn back"])}
        try:
            ours = board_from_data({"squares": 14, "events": events, "rules": rules})
        except PidiceError:
            continue
        accepted += 1
        game = new_game(ours, 3)
        for _ in range(200):
            game = new_game(ours, 3) if game.position.is_over else game
            game, _ = play(game, (chance.randint(1, 6),))
    assert 20 < accepted < 140
