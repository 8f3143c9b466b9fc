"""Untracked play: the players say which places they reach."""

import json

import pytest

from tests.support.lines import line, place, player, text

REACHED = ("menu.wrong", "correct.reached")
ANNA_REACHED = ("menu.wrong", "menu.claim", player("Anna"))


def landmark(box, number):
    title = box.board.place_numbered[number].name.into("en")
    return text("part.place", number=number, title=title)


def at(box, number):
    """The wishes that report a place for the move that has just been made."""
    return *REACHED, *place(box.board, number)


@pytest.fixture
def untracked(box):
    box.menu("menu.new_game", "The Jungle", "ask.yes", "setup.other_sheet")
    box.roll(5, 2)
    return box


def test_the_box_tells_a_places_story_and_remembers_the_missed_throw(untracked):
    box = untracked
    assert box.roll(4).opens_with(
        line("roll.one", name="Anna", roll=4),
        line("move.steps", count=4),
        line("turn.claim", button=text("part.button")),
    )
    story = box.board.place_numbered[2].story.into("en")
    assert f"{story} {text('move.miss')} {text('turn.next', name='Ben')}" in box.menu(*at(box, 2))
    assert box.screen.note == "2 The Grey Brothers' rock\n" + text("effect.miss")
    box.switch_on()
    assert box.roll(3).closes_with(line("turn.skipped", name="Anna"), line("turn.next", name="Ben"))


def test_one_place_can_lead_to_another(untracked):
    box = untracked
    box.roll(4)
    assert line("move.go_to", landmark=landmark(box, 14)) in box.menu(*at(box, 13))
    assert box.position.owed == (-1, 0)

    box.roll(2)
    assert line("move.forward", count=5) in box.menu(*at(box, 3))
    assert line("turn.extra", name="Ben") in box.menu(*at(box, 9))


def test_an_extra_throw_claimed_late_is_still_given(untracked):
    box = untracked
    box.roll(4, 2)
    box.menu(*ANNA_REACHED, *place(box.board, 9))
    assert box.roll(1).closes_with(line("turn.extra", name="Anna"))
    assert box.roll(1).closes_with(line("turn.next", name="Ben"))


def test_reaching_the_finish_is_read_back_and_then_wins(untracked):
    untracked.roll(4)
    assert untracked.menu(*REACHED, "correct.finish").closes_with(line("ask.right"))
    assert line("turn.wins", name="Anna") in untracked.choose("ask.yes")


def test_a_wrong_place_can_be_taken_back(untracked):
    box = untracked
    box.roll(4)
    box.menu(*at(box, 1))
    box.menu(*REACHED, "correct.no_place")
    assert (box.position.owed, len(box.session.steps)) == ((0, 0), 3)


def test_a_win_reported_by_mistake_can_be_taken_back(untracked):
    box = untracked
    box.roll(4)
    box.menu(*REACHED, "correct.finish", "ask.yes")
    box.menu(*REACHED, "correct.no_place")
    assert (box.session.is_over, len(box.session.steps)) == (False, 3)


def test_a_finish_that_the_first_release_had_yet_to_confirm_is_read_back_again(untracked, home):
    box = untracked
    box.roll(4)
    stored = {"format": 1, "asked_of": 3, "topic": "place", "about": 0, "answers": [16]}
    home.answers.write_text(json.dumps(stored))
    box.switch_on()
    assert line("turn.wins") not in box.listen()
    assert line("turn.wins", name="Anna") in box.choose("ask.yes")


def test_a_finish_reported_late_is_read_back_and_then_announced(untracked):
    box = untracked
    box.roll(4, 2)
    assert line("ask.right") in box.menu(*ANNA_REACHED, "correct.finish")
    assert line("turn.wins", name="Anna") in box.choose("ask.yes")
