"""A seeded monkey at the buttons."""

import random

import pytest

from pidice.dialogue.inputs import Button, Notice, Trouble
from pidice.dialogue.speech.repertoire import repertoire
from pidice.saves.game_file import read_game
from pidice.screens import draw

STARTS = [
    "",
    'language = "en"\nboard = "my-own-board"\nplayers = 2\n',
    'language = "da"\nboard = "snakes-and-ladders"\nplayers = [{ style = "guided" }, "Bo"]\n',
    'language = "nb"\nboard = "jungle-book"\nplayers = ["Åse", { box = true }, "{0} [[x"]\n',
    'language = "en"\nboard = "classic-1943"\nplayers = [{ style = "brief" }]\n',
    'language = "da"\nboard = "blank-100"\nplayers = [{own_die = true}, {style = "counting"}]\n',
    'language = "nb"\nboard = "goose"\nplayers = [{style = "guided"}, "Bo", {box = true}]\n',
]


def meddle(box, chance):
    """One random act. Returns whether it chose in a menu after waiting for some later option."""
    if box.switched_off:
        box.switch_on()
    menu, act = box.state.menu, chance.random()
    if menu and act < 0.85:  # listen on to some item, or the deeper questions are never reached
        wanted = max(menu.offered, 0) + chance.randrange(min(len(menu.options), 9))
        box.wait(99, lambda: not box.state.menu or box.state.menu.offered >= wanted)
        box.wait(chance.choice([0.2, 0.7, 0.7, 0.7]))
    elif act < 0.55:
        box.wait(chance.choice([0.1, 30]), lambda: box.lit)
    elif act < 0.75:
        box.wait(1)
        box.hold()
        return False
    elif act < 0.92:
        box.wait(chance.choice([0, 0.02, 0.4, 2, 10, 100, 400]))
    elif act < 0.94:
        box.post(Notice(chance.choice([t for t in Trouble if t is not Trouble.BAD_BOARD])))
    elif act < 0.97:
        box.switch_on()
        return False

    button = chance.choice([Button.BIG] * 10 + [Button.SMALL, Button.SWITCH])
    box.edge(True, button)
    seconds = chance.choice([0.005, 1.2, 2, 4, 25] + [0.15] * 25)
    box.wait(min(seconds, 0.04))
    menu = box.state.menu
    chose = bool(menu) and menu.chosen is not None
    chose = chose and any((menu.topic.name != "menu", *menu.topic.answers, menu.chosen))
    box.wait(max(seconds - 0.04, 0))
    box.edge(False, button)
    box.wait(0.05)
    return chose


@pytest.mark.parametrize("seed", range(len(STARTS)))
def test_no_presses_holds_waits_or_restarts_can_break_the_box(switch_on, home, seed):
    chance, box = random.Random(seed), switch_on(STARTS[seed % len(STARTS)], seed=seed)
    for _ in range(120):
        before = box.session
        chose = meddle(box, chance)
        after = box.session
        assert read_game(home.game).session == box.state.table.saved
        if before and before.is_in_progress and not chose:
            rolls = [(move.player, move.roll) for move in before.steps]
            assert [(move.player, move.roll) for move in after.steps[: len(rolls)]] == rolls
            if len(after.steps) == len(rolls):
                assert after.position == before.position
    for screen in set(box.screens[::7]):
        assert draw(screen).size == (128, 64)

    if box.switched_off:
        box.switch_on()
    box.wait(3600)
    assert box.state.is_dark
    box.press()
    if box.session is None:
        assert box.state.menu
        return
    box.listen()
    session, heard = box.state.table.session, len(box.heard)
    rolls = not (box.state.is_stopped or session.throws_own_die or session.must_choose)
    box.press()
    box.wait(10)
    assert not rolls or len(box.state.table.session.steps) > len(session.steps)
    assert box.heard[heard:]


@pytest.mark.parametrize("seed", range(1, len(STARTS)))
def test_whatever_the_box_says_was_in_its_repertoire(switch_on, seed):
    chance, box = random.Random(seed), switch_on(STARTS[seed], seed=seed)
    tables = [box.state.table]
    for _ in range(120):
        meddle(box, chance)
        tables.append(box.state.table)
    unlisted = set(box.sentences)
    shapes = {}
    for table in tables:
        narrator = table.narrator
        shape = (narrator.language, narrator.players, narrator.digit_echo, len(table.shelf))
        shapes[shape, repr(table.session.game)] = table
    for table in shapes.values():
        ready = {part for sentence in repertoire(table) for part in sentence.parts}
        unlisted = {
            s for s in unlisted if not ({*s.parts} <= ready or {*s.phrased().parts} <= ready)
        }
    assert unlisted == set()
