"""An undo straight after a lesson takes the lesson back, and putting back reverses an undo."""

import pytest

from pidice.games.race.boards.collection import Boards
from tests.support.evening import ANNA_WINS
from tests.support.lines import counted, ending_on, line, move_of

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
        "menu.wrong",
        "correct.jump",
        move_of("Anna", 5),
        *ending_on(25),
        "ask.yes",
    ),
    "all at once": (
        "menu.grown_ups",
        "settings.board",
        "teach.teach",
        *counted(6, 26),
        "teach.done",
    ),
    "house rule": ("menu.grown_ups", "settings.house", "house.meet", "house.swap"),
    "nothing on a place": ("menu.wrong", "correct.nothing", move_of("Ben", 3), "ask.yes"),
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

    assert box.menu("menu.wrong", "menu.undo_lesson").opens_with(line("undo.done"))
    assert everything() == before
    assert box.menu("menu.wrong", "menu.redo", "ask.yes").opens_with(line("undo.redone"))
    assert everything() == taught
    box.menu("menu.wrong", "menu.undo_lesson")
    assert everything() == before


def test_putting_back_a_win_does_not_bring_back_scores_that_were_cleared(box):
    box.roll(*ANNA_WINS)
    box.menu("menu.grown_ups", "menu.scores", "score.clear", "ask.yes")
    won = box.session.game
    box.menu("menu.wrong", "menu.undo")
    box.menu("menu.wrong", "menu.redo", "ask.yes")
    assert (box.session.game, box.session.scores) == (won, ())
