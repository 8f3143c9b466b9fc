"""The house rule that a wait ends after three missed throws.

`python -m tests.games.race.rules.test_longest_wait` measures how long a player sits out.
"""

import random
from dataclasses import replace
from itertools import groupby

import pytest

from pidice.games.race.boards.board_file import board_text, read_board
from pidice.games.race.rules.board import Board, Place, Rules
from pidice.games.race.rules.corrections import put_peg, replayed
from pidice.games.race.rules.moves import new_game, play
from pidice.games.race.rules.odds.stats import stats
from pidice.games.race.speech.explain import explain_rules
from pidice.printing.event_key import house_rules_in_words
from tests.support.boards import bundled
from tests.support.lines import text

RULES = Rules(first_player="in-order", roll_again="never", wait="three throws")
WELL = Board(rules=RULES, events=(Place(0, 2, effect="wait"),))


def with_wait(board, wait):
    return replace(board, rules=replace(board.rules, wait=wait))


def played(board, rolls, players=2):
    game, moves = new_game(board, players), []
    for roll in rolls:
        game, move = play(game, (roll,))
        moves.append(move)
    return game, moves


def longest_sit_outs(wait, games=60):
    """For each game of Goose for two, the most rolls in a row that one player had to listen to."""
    die, longest = random.Random(1), []
    for _ in range(games):
        game, rollers = new_game(with_wait(bundled("goose"), wait), 2), []
        while not game.position.is_over:
            game, move = play(game, (die.randint(1, 6), die.randint(1, 6)))
            rollers += [] if move.roll_off else [move.player]
        longest.append(max(len(list(run)) for _, run in groupby(rollers)))
    return longest


def test_a_peg_misses_three_throws_and_then_rolls():
    game, moves = played(WELL, [1, 3, 3, 3, 3, 4])
    assert [move.player for move in moves] == [0, 1, 1, 1, 1, 0]
    assert [move.skipped for move in moves[1:5]] == [(0,), (0,), (0,), ()]
    assert (moves[4].freed, moves[4].waited_out, moves[4].after.sat_out) == ((0,), (0,), ())
    assert game.position.squares == (6, 13)


@pytest.mark.parametrize("wait", ["", "until freed"])
def test_without_the_rule_nothing_is_counted(wait):
    game, _ = played(with_wait(WELL, wait), [1, *[3] * 9])
    assert (game.position.waits(0), game.position.sat_out) == (True, ())


def test_another_players_extra_rolls_are_no_missed_throws():
    game, _ = played(replace(WELL, rules=replace(RULES, roll_again="six")), [1, 6, 6, 6, 6, 3])
    assert game.position.sat_out == (0,)


def test_a_peg_that_takes_the_place_begins_its_own_count():
    game, moves = played(WELL, [1, 3, 1, 3, 3], players=3)
    assert (moves[2].freed, moves[2].waited_out, game.position.sat_out) == ((0,), (), (2,))


def test_a_wait_can_run_out_while_the_other_player_misses_throws():
    board = replace(WELL, events=(*WELL.events, Place(0, 4, effect="miss_many", amount=5)))
    game, moves = played(board, [1, 3])
    assert (moves[1].skipped, moves[1].waited_out) == ((0, 1) * 3, (0,))
    assert (game.position.turn, game.position.owed) == (0, (0, -2))


def test_a_peg_that_is_put_elsewhere_leaves_its_count_behind():
    game, _ = played(WELL, [1, 3, 3])
    assert put_peg(game, 0, 9, 1).after.sat_out == ()


def test_a_late_lesson_replays_a_wait_under_the_rule_that_held():
    _, moves = played(WELL, [1, 3, 3, 3, 3, 4])
    assert replayed(new_game(with_wait(WELL, "until freed"), 2), moves, 0, {0: ()}) == moves


def test_a_late_lesson_that_loops_under_the_earlier_finish_uses_the_present_one():
    board = Board(squares=10, rules=replace(RULES, chain=True))
    _, moves = played(board, [6, 1], players=1)
    loops_if_it_bounces = Place(0, 8, effect="forward", amount=4)
    now = replace(board, rules=replace(board.rules, finish="pass"), events=(loops_if_it_bounces,))
    assert replayed(new_game(now, 1), moves, 1, {1: ()})[-1].after.winner == 0


def test_nobody_sits_out_for_long_in_goose_for_two():
    assert max(longest_sit_outs("three throws")) <= 5
    assert max(longest_sit_outs("until freed")) > 10


@pytest.mark.parametrize("wait", ["", "until freed", "three throws"])
def test_the_board_file_keeps_the_answer_or_its_absence(wait):
    content = board_text(with_wait(WELL, wait))
    assert read_board(content.encode(), "").rules.wait == wait
    assert ("\nwait =" in content) == bool(wait)


def test_the_rule_is_explained_and_printed_only_where_it_matters():
    rule = text("explain.longest_wait")
    assert rule in house_rules_in_words(WELL, "en")
    for board in (bundled("goose"), replace(WELL, events=())):
        assert rule not in [sentence.caption for sentence in explain_rules(board, "en")]


def test_the_exact_odds_agree_with_played_games():
    board, die, games, wins = replace(WELL, squares=12), random.Random(1), 1500, 0
    board = replace(board, events=tuple(Place(0, at, effect="wait") for at in (3, 6, 9)))
    rolls = 0
    for _ in range(games):
        game = new_game(board, 2)
        while not game.position.is_over:
            game, rolls = play(game, (die.randint(1, 6),))[0], rolls + 1
        wins += game.position.winner == 0
    odds = stats(board, 2, timer=lambda move: 60)
    assert odds.win_chance[0] == pytest.approx(wins / games, abs=0.04)
    assert odds.mean_minutes == pytest.approx(rolls / games, rel=0.05)


if __name__ == "__main__":
    for wait in ("until freed", "three throws"):
        longest = longest_sit_outs(wait)
        print(f"{wait}: at most {max(longest)}; ten or more in {sum(n >= 10 for n in longest)}")
