"""Checks the odds of each house rule and event against games played through the rules."""

import random
from dataclasses import replace

import pytest

from pidice.errors import PidiceError
from pidice.games.race.rules.board import Board, Place, Rules
from pidice.games.race.rules.odds import simulation
from pidice.games.race.rules.odds.chain import lone_chain
from pidice.games.race.rules.odds.pair import race_of_two
from pidice.games.race.rules.odds.race import Effort
from pidice.games.race.rules.odds.stats import stats
from tests.games.race.rules.odds.test_stats import agrees, seconds_for, simulate, sixes_in_a_row


def small(*events, **rules):
    places = tuple(Place(0, square, effect=effect, amount=n) for square, effect, n in events)
    return Board(squares=8, start=0, rules=Rules(**rules), events=places)


# Most rolls lead back to the start, so that third sixes decide the game.
SIXES = Board(squares=20, start=0, snakes=dict.fromkeys((1, 2, 3, 4, 5), 0))
APART = {
    "start on": small(start_on=6),
    "lose the throw": replace(SIXES, rules=Rules(three_sixes="lose the throw")),
    "back to start": replace(SIXES, rules=Rules(three_sixes="back to start")),
    "miss many": small((3, "miss_many", 4), (6, "miss_many", 2), (5, "miss", 0)),
    "repeat": small((2, "repeat", 0), (7, "repeat", 0), finish="pass", chain=True),
    "go to": small((5, "go_square", 1), (6, "go_square", 2)),
    "first throws": replace(
        small(dice=2, roll_again="doubles"), squares=20, first_throws={(3, 4): 20, (2, 5): 1}
    ),
}
TOGETHER = {
    "bump": small(meet="bump"),
    "swap": small((4, "miss_many", 2), meet="swap"),
    "turn back": small((6, "miss", 0), meet="turn back", three_sixes="back to start"),
    "wait": small((3, "wait", 0), (6, "wait", 0)),
}


def effort(rolls, seed=1):
    return Effort(rolls, random.Random(seed).random)


@pytest.mark.parametrize("rule", APART | TOGETHER)
def test_the_exact_figures_agree_with_games_played(rule):
    board, players = (APART[rule], 3) if rule in APART else (TOGETHER[rule], 2)
    found = stats(board, players, seconds_for)
    assert found.simulated_games == 0
    assert agrees(found.mean_rolls, [rolls for _, rolls, _ in simulate(board, 1, 200)])
    winners, _, minutes = zip(*simulate(board, players, 300), strict=True)
    assert agrees(found.mean_minutes, minutes)
    for seat, chance in enumerate(found.win_chance):
        assert agrees(chance, [winner == seat for winner in winners])


@pytest.mark.parametrize("rule", APART)
def test_following_both_pegs_gives_the_same_as_following_one(rule):
    """Both are exact, so this finds what is too small for a simulation to show."""
    board = APART[rule]
    one = stats(board, 2, seconds_for)
    both = race_of_two(board, lone_chain(board, seconds_for), seconds_for, Effort())
    assert both.win_chance == pytest.approx(one.win_chance, abs=1e-10)
    assert both.mean_rounds == pytest.approx(one.mean_rounds, rel=1e-10)
    assert both.mean_minutes == pytest.approx(one.mean_minutes, rel=1e-10)
    listed = both.last_round[:-1]  # the list may stop partway through a round
    assert listed == pytest.approx(one.last_round[: len(listed)], abs=1e-5, rel=0.01)
    assert sum(one.last_round[len(both.last_round) :]) < 1e-4  # where the list may stop


def test_a_first_throw_is_told_apart_from_others_with_its_total():
    board = replace(small(dice=2, roll_again="never"), squares=30, first_throws={(3, 4): 30})
    assert stats(board, 1).last_round[0] == pytest.approx(2 / 36)


def test_a_simulation_states_its_own_error():
    board, misses = TOGETHER["wait"], []
    exact = stats(board, 2, seconds_for)
    for seed in range(30):
        found = simulation.simulate(board, 2, seconds_for, effort(400, seed))
        misses += [
            (found.win_chance[0] - exact.win_chance[0]) / found.win_chance_error,
            (found.mean_rounds - exact.mean_rounds) / found.mean_rounds_error,
            (found.mean_minutes - exact.mean_minutes) / found.mean_minutes_error,
        ]
    # Each error is two standard errors.
    for figure in range(3):
        assert 0.35 < (sum(miss**2 for miss in misses[figure::3]) / 30) ** 0.5 < 0.7


@pytest.mark.parametrize(
    ("board", "players"),
    [
        (TOGETHER["bump"], 3),
        (Board(rules=Rules(meet="swap")), 2),
        (replace(small(*((n, "miss_many", 9) for n in range(1, 130))), squares=130), 2),
    ],
    ids=["players", "squares", "missed throws"],
)
def test_what_would_cost_too_much_is_simulated_but_one_peg_stays_exact(board, players):
    found = stats(board, players, effort=effort(500))
    assert found.simulated_games >= 10
    assert [sum(found.win_chance), sum(found.last_round)] == pytest.approx([1, 1])
    assert found.mean_rolls == stats(replace(board, events=()), 1).mean_rolls


def test_a_nearly_endless_game_is_counted_for_two_and_given_up_for_three(monkeypatch):
    board = replace(sixes_in_a_row(12), rules=Rules(meet="bump", roll_again="never"))
    found = stats(board, 2)
    assert found.win_chance == pytest.approx([0.5, 0.5])
    assert found.mean_rounds > found.mean_rolls / 2 > 1e9
    monkeypatch.setattr(simulation, "_OVERTIME", 1000)
    with pytest.raises(PidiceError, match="too many to count"):
        stats(board, 3, effort=effort(500))
