import random
from fractions import Fraction
from statistics import fmean, stdev

import pytest

from pidice.errors import PidiceError
from pidice.games.race.rules.board import Board, Place, Rules
from pidice.games.race.rules.meeting import pegs_interact
from pidice.games.race.rules.moves import Position, RaceState, play
from pidice.games.race.rules.odds import solving
from pidice.games.race.rules.odds.stats import stats
from tests.support.boards import BUNDLED_IDS, bundled, typed
from tests.support.paths import SAMPLES

APART = [id for id in BUNDLED_IDS if not pegs_interact(bundled(id))]
ISLAND = typed((SAMPLES / "island.toml").read_text(encoding="utf-8"))
TWO_DICE = Board(
    squares=30,
    rules=Rules(dice=2, roll_again="doubles"),
    snakes={27: 5},
    places=(Place(1, 9, effect="miss"), Place(2, 13, effect="extra"), Place(3, 26, effect="miss")),
)


@pytest.mark.parametrize(
    ("id", "mean", "first_wins"),
    [
        ("classic-1943", 39.2251223082, 0.507912),
        ("snakes-and-ladders", 43.9924440058, 0.508224),
        ("blank-100", 33.0476190476, 0.526927),
    ],
)
def test_known_means_and_chances(id, mean, first_wins):
    found = stats(bundled(id))
    assert found.mean_rolls == pytest.approx(mean, abs=1e-10)
    assert found.win_chance == pytest.approx([first_wins, 1 - first_wins], abs=5e-7)


def test_the_published_median_mode_and_fewest_of_1943():
    found = stats(bundled("classic-1943"))
    assert (found.median_rolls, found.mode_rolls, found.fewest_rolls) == (32, 22, 7)


def seconds_for(move):
    """Any timer will do that tells moves apart."""
    return 4 + 8 * len(move.legs)


def simulate(board, players, games):
    """Each game's winner, rolls and minutes."""
    chance = random.Random(1943)
    for _ in range(games):
        game = RaceState(board, Position((board.start,) * players, 0, (0,) * players))
        rolls = seconds = 0
        while game.position.winner is None:
            game, move = play(game, tuple(chance.choices(range(1, 7), k=board.rules.dice)))
            rolls += 1
            seconds += seconds_for(move)
        yield game.position.winner, rolls, seconds / 60


def agrees(exact, samples):
    return abs(fmean(samples) - exact) < 3.5 * stdev(samples) / len(samples) ** 0.5


@pytest.mark.parametrize(
    "board", [*map(bundled, APART), ISLAND, TWO_DICE], ids=[*APART, "island", "dice"]
)
def test_the_figures_agree_with_games_played_through_the_rules(board):
    found = stats(board, 3, seconds_for)
    assert agrees(found.mean_rolls, [rolls for _, rolls, _ in simulate(board, 1, 150)])
    winners, _, minutes = zip(*simulate(board, 3, 150), strict=True)
    assert agrees(found.mean_minutes, minutes)
    for seat, chance in enumerate(found.win_chance):
        assert agrees(chance, [winner == seat for winner in winners])


@pytest.mark.parametrize("finish", ["bounce", "stay", "pass"])
def test_the_figures_match_following_every_position_of_a_whole_game(finish):
    """Unlike a simulation this is exact, so it shows how sixes, misses and extras combine."""
    places = Place(1, 7, effect="miss"), Place(2, 8, effect="extra"), Place(3, 2, effect="miss")
    board = Board(squares=9, rules=Rules(finish=finish), places=places)
    positions, wins, seconds = {Position((1, 1), 0, (0, 0)): 1.0}, [0, 0], 0
    while sum(positions.values()) > 1e-9:
        before, positions = positions, {}
        for position, chance in before.items():
            for roll in range(1, 7):
                move = play(RaceState(board, position), (roll,))[1]
                seconds += chance / 6 * seconds_for(move)
                if move.after.winner is None:
                    positions[move.after] = positions.get(move.after, 0) + chance / 6
                else:
                    wins[move.after.winner] += chance / 6
        positions = {position: chance for position, chance in positions.items() if chance > 1e-13}
    found = stats(board, 2, seconds_for)
    assert found.win_chance == pytest.approx(wins, abs=1e-8)
    assert found.mean_minutes == pytest.approx(seconds / 60, rel=1e-7)


def test_a_board_won_by_any_roll():
    found = stats(Board(squares=2, rules=Rules(finish="pass")), 3, lambda move: 12)
    assert (found.median_rolls, found.mode_rolls, found.fewest_rolls) == (1, 1, 1)
    assert found.win_chance == pytest.approx([1, 0, 0])
    assert found.mean_minutes == pytest.approx(12 / 60)


def sixes_in_a_row(sixes):
    last = 6 * sixes + 1
    return Board(squares=last, snakes={s: 1 for s in range(2, last) if s % 6 != 1})


@pytest.mark.parametrize("sixes", [3, 16, 166])
def test_astronomically_long_games_keep_their_digits(sixes):
    found = stats(sixes_in_a_row(sixes), 8)
    assert found.mean_rolls == pytest.approx(float(Fraction(6 ** (sixes + 1) - 6, 5)), rel=1e-12)
    assert found.fewest_rolls == sixes
    assert sum(found.win_chance) == pytest.approx(1)
    assert (found.median_rolls is None) == (sixes > 3)


def test_games_that_outlast_the_horizon_get_the_same_figures(monkeypatch):
    places = Place(1, 9, effect="miss"), Place(2, 12, effect="miss_many", amount=3)
    board = Board(squares=60, snakes=dict.fromkeys(range(7, 60, 3), 1), places=places)
    whole = stats(board, 3, seconds_for)
    monkeypatch.setattr(solving, "HORIZON", 300)
    cut = stats(board, 3, seconds_for)
    assert sum(cut.last_round) < 0.9 < sum(whole.last_round)
    assert cut.win_chance == pytest.approx(whole.win_chance, abs=1e-9)
    assert (cut.mean_rounds, cut.mean_minutes) == pytest.approx(
        (whole.mean_rounds, whole.mean_minutes)
    )


def test_a_game_that_never_ends_is_refused():
    with pytest.raises(PidiceError, match="too many to count"):
        stats(Board(snakes=dict.fromkeys(range(10, 16), 1)))
