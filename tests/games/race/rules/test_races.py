"""Race games that are only data, played through the real rules."""

import pytest

from pidice.games.race.rules.landing import travel
from pidice.games.race.rules.moves import Again, Position, RaceState, new_game, play
from pidice.games.race.rules.track import WALK
from pidice.narration.catalogue import LANGUAGES
from tests.support.boards import bundled, typed
from tests.support.paths import SAMPLES

JUNGLE = bundled("jungle-book")
ISLAND = typed((SAMPLES / "island.toml").read_text(encoding="utf-8"))


def moves(game, *rolls):
    made = []
    for roll in rolls:
        game, move = play(game, (roll,))
        made.append(move)
    return made


def standing(*squares, board=JUNGLE):
    return RaceState(board, Position(squares, 0, (0,) * len(squares)))


@pytest.mark.parametrize(
    ("place", "before", "end", "next_player", "throws_to_miss"),
    [
        (1, 3, 4, 1, 1),
        (2, 7, 8, 1, 1),
        (3, 11, 12 + 5, 1, 0),
        (4, 15, 1, 1, 0),
        (5, 20, 21 + 2, 1, 0),
        (6, 23, 24 - 2, 1, 0),
        (7, 27, 28, 1, 1),
        (8, 31, 32, 1, 1),
        (9, 35, 36, 0, 0),
        (10, 39, 40, 1, 1),
        (11, 44, 45 + 3, 1, 0),
        (12, 49, 50, 1, 0),
        (13, "lairs 1", "lairs 5", 1, 1),
        (14, "lairs 4", "lairs 5", 1, 1),
        (15, 59, 60, 1, 0),
        (16, "spring 2", "spring 3", 1, 1),
    ],
)
def test_each_place_does_what_the_game_says(place, before, end, next_player, throws_to_miss):
    (move,) = moves(standing(before, 1), 1)
    assert move.legs[0].end == JUNGLE.place_numbered[place].square
    assert move.after == Position((end, 1), next_player, (-throws_to_miss, 0))


@pytest.mark.parametrize(("fork", "detour"), [(50, "lairs"), (60, "spring")])
def test_stopping_on_a_fork_takes_the_detour_and_passing_it_does_not(fork, detour):
    assert moves(standing(fork - 1), 1, 1)[-1].after.squares == (f"{detour} 1",)
    assert moves(standing(fork - 1), 2)[-1].after.squares == (fork + 1,)


def test_a_detour_rejoins_further_on():
    assert travel(JUNGLE, "lairs 6", 3)[-1].end == 56
    assert travel(JUNGLE, "spring 5", 1)[-1].end == 64


def test_the_cold_lairs_lead_to_the_treasure_chamber_and_a_missed_throw():
    carried, other, next_round = moves(standing(50, 1), 2, 1, 1)
    assert [leg.how for leg in carried.legs] == [WALK, "go_to", "miss"]
    assert other.skipped == (0,)
    assert (next_round.player, next_round.after.turn) == (1, 0)


def test_when_everyone_misses_a_throw_all_are_passed_over_in_order():
    last = moves(standing(1, 1, 1), 3, 3, 3)[-1]
    assert last.skipped == (0, 1, 2)
    assert last.after == Position((4, 4, 4), 0, (0, 0, 0))


def test_a_six_gives_no_extra_throw_and_passing_council_rock_wins():
    six, win = moves(standing(1, 67), 6, 5)
    assert six.again is None
    assert win.after.winner == 1


def test_every_place_can_be_landed_on_by_a_roll():
    reached, landed = [JUNGLE.start], set()
    for square in reached:
        for legs in (travel(JUNGLE, square, roll) for roll in range(1, 7)):
            landed.add(legs[0].end)
            if legs[-1].end not in (*reached, JUNGLE.squares):
                reached.append(legs[-1].end)
    assert [place.number for place in JUNGLE.places if place.square in landed] == [*range(1, 17)]


def test_every_place_has_a_name_and_a_story_in_every_language():
    for place in JUNGLE.places:
        assert set(place.name.versions) == set(place.story.versions) == set(LANGUAGES)


def test_moving_back_inside_a_detour_retraces_it():
    def with_effect(effect):
        return typed(
            "[detours.side]\nfrom = 10\nto = 20\nsquares = 6\n"
            f'[places.1]\nsquare = "side 4"\neffect = "{effect}"'
        )

    assert travel(with_effect("back 2"), 10, 4)[-1].end == "side 2"
    assert travel(with_effect("back 4"), 10, 4)[-1].end == 10
    assert travel(with_effect("back 6"), 10, 4)[-1].end == 8


def test_a_third_game_plays_to_the_end_with_no_code_of_its_own():
    made = moves(new_game(ISLAND, 1), 3, 3, 1, 6, 2, 4, 6, 1, 5, 5, 6, 4)
    squares = [move.after.squares[0] for move in made]
    assert squares == [4, 3, 4, "swamp 6", 20, "swamp 6", 14, 15, 20, 25, 25, 29]
    assert made[7].again is Again.EXTRA
    assert moves(RaceState(ISLAND, made[-1].after), 1)[0].after.winner == 0
