"""The digit echo, the end of a row, and the remark that names what a player escaped."""

import pytest

from pidice.dialogue.questions import written
from pidice.engine.beats import pages
from pidice.games.race.rules.board import Board, Place, Rules
from pidice.games.race.rules.moves import new_game, play
from pidice.games.race.speech.commentary import tell_remark
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.games.race.speech.whereabouts import tell_at
from pidice.narration.narrator import Narrator
from pidice.narration.script import captions
from pidice.settings import Player, Settings
from pidice.web.table import page_data


def danish(board):
    return RaceNarrator.on(board, Narrator.of(Settings("da"), (Player("Anna"),)))


def test_only_numbers_whose_digits_can_be_mixed_up_are_echoed():
    narrator = danish(Board(squares=42))
    echoed = [square for square in range(43) if narrator.echo(square)]
    assert echoed == [*range(21, 30), *range(31, 40), 41]


def test_the_echo_opens_with_a_word_and_can_be_joined_from_recorded_digits():
    (echo,) = danish(Board()).echo(24)
    assert [part.id for part in echo.parts] == ["altsaa", "2", "4"]


def test_the_echo_is_spoken_and_never_shown():
    script = tell_at(danish(Board()), 0, 24)
    (page,) = pages(script)
    assert [sentence.spoken for sentence in page.script] == ["Anna står på 24.", "Altså 2 4."]
    assert captions(script) == [page.screen.text] == ["Anna står på 24."]
    assert written(script) == "Anna står på 24"
    assert [page_data._part(part, 3)["caption"] for part in script] == ["Anna står på 24.", ""]


@pytest.mark.parametrize(
    ("columns", "square", "words"),
    [
        (10, 11, "anden række, helt til højre"),
        (10, 12, "anden række, niende felt fra venstre"),
        (9, 9, "første række, yderst til højre"),
        (12, 10, "første række, tiende felt fra venstre"),
    ],
)
def test_the_last_square_of_a_row_needs_no_counting(columns, square, words):
    assert danish(Board(columns=columns)).grid(square).caption == words


@pytest.mark.parametrize(
    ("effect", "words"),
    [("miss", "Der slap du for at stå over!"), ("restart", "Der slap du for at rykke tilbage!")],
)
def test_a_lucky_escape_is_named(effect, words):
    board = Board(rules=Rules(first_player="in-order"), events=(Place(0, 5, effect=effect),))
    _, move = play(new_game(board, 1), (3,))
    assert captions(tell_remark(danish(board), [move], "near_place")) == [words]
