"""Ludo as it is played: by button, by pad and with a real die."""

import pytest

from pidice.dialogue.inputs import Key
from pidice.engine.screens import Picture
from pidice.screens import draw
from tests.support.evening import ENTER
from tests.support.lines import line

WRONG = "menu.wrong"


@pytest.fixture
def ludo(switch_on):
    def ludo(board="ludo", players='"Anna", "Ben", "Cleo"', language="en"):
        box = switch_on(f'language = "{language}"\nboard = "{board}"\nplayers = [{players}]\n')
        box.listen()
        return box

    return ludo


def with_everyone_out(box):
    box.roll(6, 1, 6, 2, 6, 3)
    return box


def test_three_tries_are_counted_aloud_and_on_the_screen(ludo):
    box = ludo()
    assert box.roll(4) == "Anna rolls 4. No peg comes out. Try again, Anna."
    assert box.screen.footer == "Try 2: Anna"
    assert box.roll(4).closes_with(line("ludo.last_try", name="Anna"))
    assert box.roll(4).closes_with(line("turn.next", name="Ben"), line("ludo.three_tries"))


def test_the_globe_and_the_star_are_drawn(ludo):
    box, pictures = ludo("ludo-danish"), set()
    for roll, face in ((3, Picture.GLOBE), (5, Picture.STAR), (6, 6)):
        box.roll(roll)
        assert box.screen.dice == (face,)
        pictures.add(draw(box.screen).crop((0, 0, 48, 48)).tobytes())
    assert len(pictures) == 3


def test_she_has_no_peg_out_again(ludo):
    box = with_everyone_out(ludo())
    said = box.menu(WRONG, line("ludo.none_out", name="Anna"))
    assert said == "Anna has no peg out. Anna's turn. Three tries."


def test_told_a_roll_late_that_roll_is_her_first_try(ludo):
    box = with_everyone_out(ludo())
    box.roll(1, 1, 1)
    cleo = line("ludo.none_out", name="Cleo")
    box.type(0)
    box.keys(Key.NEXT, Key.NEXT)
    box.listen()
    box.wait(2)
    assert box.heard[-1] == cleo
    box.keys(ENTER)
    box.listen()
    box.keys(Key.NEXT, ENTER)
    assert box.listen().lines == [cleo, line("ludo.try_again", name="Cleo")]


def test_a_report_does_not_swallow_the_roll_that_the_menu_cut_off(ludo):
    box = with_everyone_out(ludo())
    box.rolls.append(6)
    box.press()
    box.keys(Key.MENU, 2, ENTER, gap=0.4)
    box.listen()
    box.keys(ENTER)
    said = box.listen()
    assert said.has_in_a_row(line("ludo_6.out_or_move"), line("ludo.none_out", name="Anna"))


def test_a_winner_is_read_back_and_silence_says_no(ludo):
    box = with_everyone_out(ludo())
    box.menu(WRONG, "ludo.someone_home", line("ludo.home", name="Cleo"))
    box.wait(60)
    assert line("ludo.ask_winner", name="Cleo") in box.heard
    assert box.session.ranking == ()


def test_places_scores_and_an_undo_of_the_win(ludo):
    box = with_everyone_out(ludo())
    said = box.menu(WRONG, "ludo.someone_home", line("ludo.home", name="Cleo"), "ask.yes")
    assert said.has_in_a_row(line("turn.wins", name="Cleo"), line("ludo.play_on"))
    assert [(score.player.name, score.wins) for score in box.session.scores] == [("Cleo", 1)]
    assert box.roll(1, 1).closes_with(line("turn.next", name="Anna"))
    box.menu(WRONG, "menu.further", line("undo.count", count=3), "ask.yes")
    assert (box.session.ranking, box.session.scores) == ((), ())


def test_the_plug_keeps_the_tries(ludo):
    box = ludo("ludo-danish")
    box.roll(1, 5)
    box.switch_on()
    said = box.listen()
    assert line("ludo_star.rolled", name="Anna") in said
    assert said.closes_with(line("ludo.last_try", name="Anna"))


def test_house_rules_hold_at_once_and_after_another_game(ludo):
    box = ludo()
    box.roll(6)
    box.menu("menu.grown_ups", "ludo.house_rules", "ludo.about_tries", "ludo.with_one_try")
    assert box.roll(1, 1).closes_with(line("turn.next", name="Cleo"))
    box.menu("menu.new_game", "Pig", "ask.yes")
    box.switch_on()
    box.menu("menu.new_game", "ludo_name.both", "Ludo with star")
    assert box.roll(1).closes_with(line("turn.next", name="Ben"))
    assert box.roll(3).closes_with(line("ludo.roll_again", name="Ben"))


def test_a_real_danish_die_is_pressed_in_or_typed(ludo):
    box = ludo("ludo-danish", '{ name = "Anna", own_die = true }, "Ben"')
    assert box.heard[-1] == line("turn.own_faces")
    for _ in range(3):
        box.press()
        box.wait(1.2)
    assert (box.heard[-3:], box.screen.dice) == (["1.", "2.", "Globe."], (Picture.GLOBE,))
    box.wait(20)
    assert line("ludo_globe.rolls", name="Anna") in box.heard
    box.keys(5)
    box.wait(10)
    assert line("ludo_star.move") in box.heard


def test_another_number_gets_the_two_that_mean_something(ludo):
    assert line("ludo.how_to_type") in ludo().type(7)
