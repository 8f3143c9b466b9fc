"""The guided style tells a move a leg at a time."""

import pytest

from pidice.dialogue.inputs import Button
from tests.support.lines import grid, line, on, text


def test_the_guided_style_waits_for_a_press_between_legs(switch_on):
    players = 'players = [{ name = "Anna", style = "guided" }]\n'
    box = switch_on('language = "en"\nboard = "snakes-and-ladders"\n' + players)
    assert box.roll(3).lines == [
        line("roll.one", name="Anna", roll=3),
        line("move.walk", start=1, end=4),
        line("move.directions", directions=text("part.right", count=3)),
        line("move.lands", at=on(4)),
        line("turn.go_on"),
    ]
    assert (box.lit, box.screen.footer) == (False, text("screen.go_on"))
    box.press()
    assert box.listen().lines == [
        line("move.ladder"),
        line("move.climb", end=14),
        line(
            "move.directions",
            directions=f"{text('part.up', count=1)}, {text('part.right', count=3)}",
        ),
        line("move.lands", at=on(14)),
        line("turn.next", name="Anna"),
    ]
    assert (len(box.session.steps), box.lit) == (1, True)


@pytest.fixture
def between_legs(switch_on):
    players = 'players = [{ name = "Anna", style = "guided" }, "Ben"]\n'
    box = switch_on('language = "en"\nboard = "snakes-and-ladders"\n' + players)
    box.roll(6, 1, 3)
    return box


def test_between_legs_voice_screen_and_pegs_agree_with_the_wood(between_legs):
    box = between_legs
    assert (box.pegs, box.screen.stops[-1].square) == ((4, 1), "4")
    box.screens.clear()
    assert box.menu("menu.where").lines == [
        line("game.is_at", name="Anna", at=on(4)),
        line("game.on_grid", grid=grid(1, 4)),
        line("game.is_at", name="Ben", at=on(1)),
        line("game.on_grid", grid=grid(1, 1)),
        line("game.is_at", name="Anna", at=on(4)),
        line("turn.go_on"),
    ]
    box.menu("ask.leave")
    assert box.pegs == (4, 1)
    assert "14" not in str(box.screens)
    box.press()
    assert box.listen().opens_with(line("move.ladder"), line("move.climb", end=14))
    assert (box.pegs, box.screen.pegs[0]) == ((14, 1), ("Anna", "14"))


def test_a_leg_that_the_menu_cut_off_goes_on_with_its_players_name(between_legs):
    box = between_legs
    box.press()
    box.wait(0.6)
    box.press(1.1, Button.SMALL)
    assert box.pegs == (4, 1)
    said = box.choose("menu.where")
    assert said.has_in_a_row(
        line("game.on_grid", grid=grid(1, 1)),
        line("turn.repeat"),
        line("game.is_at", name="Anna", at=on(4)),
        line("move.ladder"),
        line("move.climb", end=14),
    )
    assert (
        said.lines.count(line("turn.next", name="Ben")),
        said.closes_with(line("turn.next", name="Ben")),
    ) == (1, True)
