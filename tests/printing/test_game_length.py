from contextlib import closing
from dataclasses import replace

import pytest

from pidice.games.race.rules.board import Board, Place, Rules, Text
from pidice.games.race.rules.moves import Position, RaceState, play
from pidice.narration.catalogue import LANGUAGES
from pidice.printing.game_length import move_timer, playable, timed_stats
from tests.support.timed_games import Stopwatch


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_stated_length_is_near_that_of_a_game_spoken_by_the_voice(language, tmp_path):
    """If the voice's speed has changed, correct `time_to_say` in the catalogue."""
    with closing(Stopwatch(tmp_path)) as watch:
        assert abs(watch.error("jungle-book", 2, language, games=1)) < 0.12


def test_a_story_adds_its_time_as_often_as_it_is_heard():
    def seconds(story):
        place = Place(1, 2, Text({"": "the pond"}), Text({"": story}))
        board = Board(squares=3, rules=Rules(finish="pass"), places=(place,))
        return 60 * timed_stats(board, 1, "en").mean_minutes

    # One game in six lands there, and nine words take about three seconds.
    story = "The frogs jump up and splash all the children."
    assert 6 * (seconds(story) - seconds("")) == pytest.approx(3, abs=0.5)


def test_a_game_of_more_than_a_day_has_no_length():
    assert playable(Board(snakes={s: 1 for s in range(7, 100) if s % 6}), 2, "en") is None
    assert playable(Board(snakes=dict.fromkeys(range(10, 16), 1)), 2, "en") is None


@pytest.mark.parametrize("meet", ["bump", "swap", "turn back"])
def test_meetings_take_time_to_tell_at_a_full_table(meet):
    sharing, meeting = (Board(squares=20, rules=Rules(meet=each)) for each in ("share", meet))
    game = RaceState(meeting, Position((2, 3, 4, 5, 6, 7, 8, 9), 0, (0,) * 8))
    met = play(game, (6,))[1]
    shared = play(replace(game, board=sharing), (6,))[1]
    assert move_timer(meeting, "en")(met) > move_timer(sharing, "en")(shared)
