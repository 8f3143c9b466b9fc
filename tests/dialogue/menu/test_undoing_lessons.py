"""An undo straight after a lesson takes the lesson back, and putting back reverses an undo."""

import pytest

from pidice.games.race.boards.collection import Boards
from tests.support.evening import ANNA_WINS
from tests.support.lines import counted, line, move_of, square

BOARD = b"""
[ladders]
9 = 31

[places.1]
square = 3
name = "the bog"
effect = "miss a throw"
"""
LESSONS = {
    "late": (
        "menu.different",
        "correct.jump",
        move_of("Anna", 5),
        "correct.ladder",
        *square(25),
        "ask.yes",
    ),
    "all at once": (
        "menu.settings",
        "settings.board",
        "teach.teach",
        *counted(6, 26),
        "teach.done",
    ),
    "house rule": ("menu.settings", "settings.house", "house.meet", "house.swap"),
    "nothing on a place": ("menu.different", "correct.nothing", move_of("Ben", 3), "ask.yes"),
}


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_taken_back_and_put_back_in_the_game_and_the_file(game, home, lesson, restarts):
    Boards(home).save("ours", BOARD)
    box = game("ours")

    def everything():
        if restarts:
            box.switch_on()
        return box.session.game, box.session.steps, Boards(home).load("ours")

    box.roll(4, 2, 1)
    before = everything()
    box.menu(*LESSONS[lesson])
    taught = everything()
    assert taught[-1] != before[-1]

    assert box.menu("menu.undo").lines == [line("undo.lesson")]
    assert box.choose("ask.yes").opens_with(line("undo.done"))
    assert everything() == before
    assert box.menu("menu.redo", "ask.yes").opens_with(line("undo.redone"))
    assert everything() == taught
    box.menu("menu.undo", "ask.yes")
    assert everything() == before


def test_putting_back_a_win_does_not_bring_back_scores_that_were_cleared(box):
    box.roll(*ANNA_WINS)
    box.menu("menu.scores", "score.clear", "ask.yes")
    won = box.session.game
    box.menu("menu.undo", "ask.yes")
    box.menu("menu.redo", "ask.yes")
    assert (box.session.game, box.session.scores) == (won, ())
