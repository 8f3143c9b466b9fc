from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pidice.errors import PidiceError
from pidice.games.race.rules.board import Board, Place, Rules
from pidice.games.race.rules.checks.board_faults import faults
from pidice.games.race.rules.corrections import replayed
from pidice.games.race.rules.moves import Again, new_game, play

IN_ORDER = Rules(first_player="in-order")


def standing_on(square, players=2, ladders=None, snakes=None, start=1, squares=100, **rules):
    rules = replace(IN_ORDER, **rules)
    board = Board(
        squares=squares, start=start, rules=rules, ladders=ladders or {}, snakes=snakes or {}
    )
    game = new_game(board, players)
    return replace(game, position=replace(game.position, squares=(square,) * players))


def played(game, *rolls):
    moves = []
    for roll in rolls:
        game, move = play(game, roll if isinstance(roll, tuple) else (roll,))
        moves.append(move)
    return game, moves


@pytest.mark.parametrize(
    ("game", "roll", "end", "next_up"),
    [
        (standing_on(11), 5, 16, 1),
        (standing_on(99), 5, 96, 1),
        (standing_on(97), 6, 97, 0),
        (standing_on(99, snakes={98: 78}), 3, 78, 1),
        (standing_on(2, ladders={4: 14}), 3, 5, 1),
        (standing_on(10, ladders={4: 14}), 4, 14, 1),
        (standing_on(10, snakes={16: 6}), 6, 6, 0),
        (standing_on(98, snakes={98: 78}), 4, 78, 1),
        (standing_on(98, snakes={98: 78}, finish="stay"), 4, 98, 1),
        (standing_on(98, finish="stay"), 6, 98, 0),
        (standing_on(1, squares=3), 6, 1, 0),
        (standing_on(0, squares=2, start=0), 6, 0, 0),
        (standing_on(1, ladders={4: 14, 14: 30}), 3, 14, 1),
        (standing_on(1, ladders={4: 14, 14: 30}, chain=True), 3, 30, 1),
        (standing_on(1, roll_again="never"), 6, 7, 1),
        (standing_on(1, dice=2, roll_again="doubles"), (3, 3), 7, 0),
        (standing_on(1, dice=2, roll_again="doubles"), (2, 4), 7, 1),
    ],
)
def test_where_a_roll_ends_and_who_is_next(game, roll, end, next_up):
    position = played(game, roll)[0].position
    assert (position.squares[0], position.turn, position.winner) == (end, next_up, None)


@pytest.mark.parametrize(
    ("game", "roll"),
    [
        (standing_on(94), 6),
        (standing_on(98, finish="pass"), 5),
        (standing_on(79, ladders={80: 100}), 1),
    ],
)
def test_a_win_ends_the_game(game, roll):
    game, (move,) = played(game, roll)
    assert (game.position.winner, game.position.squares[0], move.again) == (0, 100, None)
    with pytest.raises(PidiceError, match="already won"):
        play(game, (1,))


def test_those_tied_for_highest_roll_again_and_play_goes_round_from_the_starter():
    game, _ = played(new_game(Board(), 3), 4, 6, 6, 2, 5)
    assert (game.position.turn, game.position.squares) == (2, (1, 1, 1))
    assert [move.player for move in played(game, 1, 1, 1)[1]] == [2, 0, 1]


def test_with_two_dice_the_roll_off_goes_by_the_sum():
    game = new_game(Board(rules=Rules(dice=2, roll_again="doubles")), 2)
    assert played(game, (6, 1), (4, 4))[0].position.turn == 1


def test_one_player_has_no_roll_off_and_a_ladder_on_the_start_does_not_act_at_set_up():
    assert played(new_game(Board(ladders={1: 38}), 1), 2)[0].position.squares == (3,)


@pytest.mark.parametrize("roll", [(), (0,), (7,), (1, 2)])
def test_an_impossible_roll_is_refused(roll):
    with pytest.raises(PidiceError, match="1 to 6"):
        play(standing_on(1), roll)


@pytest.mark.parametrize("players", [0, 9])
def test_a_game_takes_one_to_eight_players(players):
    with pytest.raises(PidiceError, match="1 to 8"):
        new_game(Board(), players)


@st.composite
def games_and_rolls(draw):
    squares, dice = draw(st.integers(2, 60)), draw(st.integers(1, 2))
    rules = Rules(
        dice,
        draw(st.sampled_from(["bounce", "stay", "pass"])),
        draw(st.sampled_from(["never", "six" if dice == 1 else "doubles"])),
        draw(st.sampled_from(["roll-off", "in-order"])),
        draw(st.booleans()),
    )
    jumps = draw(st.dictionaries(st.integers(1, squares - 1), st.integers(1, squares), max_size=8))
    acts = st.sampled_from(["miss", "extra", "forward", "back", "restart"])
    places = draw(st.dictionaries(st.integers(1, squares - 1), acts, max_size=4))
    board = Board(
        squares=squares,
        start=draw(st.integers(0, 1)),
        rules=rules,
        ladders={foot: top for foot, top in jumps.items() if top > foot},
        snakes={head: tail for head, tail in jumps.items() if tail < head},
        places=tuple(
            Place(square, square, effect=act, amount=2 if act in ("forward", "back") else 0)
            for square, act in places.items()
            if square not in jumps
        ),
    )
    assume(not faults(board))
    game = new_game(board, draw(st.integers(1, 8)), draw(st.booleans()))
    return game, draw(st.lists(st.tuples(*[st.integers(1, 6)] * dice), min_size=20, max_size=80))


def until_won(game, rolls):
    for roll in rolls:
        if game.position.winner is None:
            before, (game, move) = game.position, play(game, roll)
            yield before, move


@given(games_and_rolls())
def test_any_roll_moves_only_the_rollers_peg_along_joined_legs(game_and_rolls):
    board = game_and_rolls[0].board
    for before, move in until_won(*game_and_rolls):
        after, path = move.after, [before.squares[move.player]]
        for leg in move.legs:
            assert leg.start == path[-1]
            assert board.start <= leg.end <= board.squares
            path.append(leg.end)
        assert after.squares == tuple(
            path[-1] if seat == before.turn else square
            for seat, square in enumerate(before.squares)
        )
        assert (after.winner is not None) == (path[-1] == board.squares)
        assert bool(move.legs) != bool(before.contenders)
        if move.again and not move.skipped:
            assert after.turn == move.player
        if move.again is Again.SIX:
            assert move.roll == (6,)


@given(games_and_rolls())
def test_every_missed_throw_is_passed_exactly_once(game_and_rolls):
    moves = [move for _, move in until_won(*game_and_rolls)]
    for seat, owed in enumerate(moves[-1].after.owed):
        earned = sum(leg.how == "miss" for m in moves if m.player == seat for leg in m.legs)
        assert earned == sum(move.skipped.count(seat) for move in moves) - owed


@given(games_and_rolls(), st.data())
def test_working_moves_out_afresh_on_the_same_board_changes_nothing(game_and_rolls, data):
    moves = [move for _, move in until_won(*game_and_rolls)]
    first = data.draw(st.integers(0, len(moves) - 1))
    assert replayed(game_and_rolls[0], moves, first, {first: ()}) == moves[first:]


def test_a_missed_throw_found_late_is_still_missed_and_one_wrongly_missed_is_given_back():
    plain = new_game(Board(rules=IN_ORDER), 3)
    boggy = replace(plain, board=replace(plain.board, places=(Place(1, 2, effect="miss"),)))

    late = replayed(boggy, played(plain, 1, 2, 2, 2)[1], 0, {0: ()})
    assert [move.player for move in late] == [0, 1, 2, 0]
    assert late[-1].after.owed == (-1, 0, 0)

    wrongly = replayed(plain, played(boggy, 1, 2, 2, 2)[1], 0, {0: ()})
    assert [move.player for move in wrongly] == [0, 1, 2, 1]
    assert wrongly[-1].after.owed == (1, 0, 0)
