"""Remarks, the recap, playing on, and the scores."""

import random
from collections import Counter

import pytest

from pidice.dialogue.speech.transcript import transcript
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.boards.collection import Boards
from pidice.games.race.race import Race
from pidice.narration.catalogue import catalogue
from pidice.narration.script import Sentence
from pidice.saves import game_file
from pidice.settings import Player, Settings, Voice
from tests.support.evening import ANNA_WINS
from tests.support.lines import ending_on, line, move_of, player, square, text

TWO = (Player("Anna"), Player("Ben"))
SHORT = b'squares = 7\nrules = { finish = "pass", roll_again = "never", first_player = "in-order" }'


def games(board, count, players=TWO, voice=None):
    chance, settings = random.Random(2), Settings("en", players=players, voice=voice or Voice())
    for _ in range(count):
        table = Table(KINDS, settings, {}, Session(Race("", board), players))
        yield transcript(table, " ".join(chance.choices("123456", k=2000)))


def keys(script, table):
    return [s.key for s in script if isinstance(s, Sentence) and s.key.startswith(table)]


def remarks(said):
    return [each.key.split(".")[1][:-2] for each in said.lines if each.key.startswith("remark.")]


@pytest.mark.parametrize("ref", ["snakes-and-ladders", "jungle-book"])
def test_about_one_turn_in_five_has_a_remark_and_none_has_two(home, ref):
    per_turn, heard = Counter(), set()
    for game, (session, (_, *told)) in enumerate(games(Boards(home).load(ref), 30)):
        turn = 0
        for move, script in zip(session.steps, told, strict=True):
            per_turn[game, turn] += len(keys(script, "remark."))
            heard.update(keys(script, "remark."))
            turn += not move.again
        assert len(keys(told[-1], "recap.")) == 3
    share = per_turn.total() / len(per_turn)
    assert 0.15 < share < 0.25
    assert max(per_turn.values()) == 1
    if ref == "snakes-and-ladders":
        written = {key for key in catalogue("en").entries if key.startswith("remark.")}
        assert heard == {key for key in written if "near_place" not in key}


def test_remarks_change_no_other_word_and_can_be_left_out(home):
    board = Boards(home).load("snakes-and-ladders")
    ((_, full),), ((_, without),) = games(board, 1), games(board, 1, voice=Voice(remarks=False))
    kept = [tuple(s for s in script if not keys([s], "remark.")) for script in full]
    assert full != kept == without
    ((_, brief),) = games(board, 1, (Player(style="brief"),) * 2)
    assert not any(keys(script, "remark.") for script in brief)


def test_each_remark_follows_what_it_is_about(game, home):
    Boards(home).save("ours", b"[ladders]\n2 = 50\n5 = 20\n23 = 60\n[snakes]\n52 = 49\n")
    box = game("ours")
    said = [remarks(box.roll(roll)) for roll in (1, 4, 2, 1, 3, 2, 2)]
    assert said == [["longest_ladder"], [], [], [], ["same_snake"], ["comeback"], []]


def test_a_remark_is_on_the_screen_with_its_move_and_a_press_cuts_it_off(box):
    box.roll(3, 1)
    box.rolls.append(1)  # to 15, beside the snake on 16
    box.press()
    box.wait(60, lambda: box.lit)
    assert box.screen.note == text("screen.near_snake")
    assert box.screen.stops[-1].square == "15"
    box.rolls.append(1)
    box.press()
    box.listen()
    assert len(box.session.steps) == 6
    assert not any(caption.key.startswith("remark.near") for caption in box.heard)


@pytest.fixture
def short_game(switch_on, home):
    def short_game(players):
        Boards(home).save("ours", SHORT)
        return switch_on(f'language = "en"\nboard = "ours"\nplayers = {players}\n')

    return short_game


def test_everyone_can_play_on_to_the_finish(short_game):
    box = short_game('["A", "B", "C"]')
    assert box.roll(1, 6).closes_with(line("turn.play_on"))
    assert box.menu("menu.new_game", "menu.play_on", "ask.yes").lines == [
        line("turn.next", name="C")
    ]
    assert box.roll(1, 1).closes_with(line("turn.next", name="C"))
    box.switch_on()
    said = box.roll(6)
    assert said.closes_with(line("turn.place", name="C", count=2), line("turn.next", name="A"))
    assert box.roll(6).closes_with(line("turn.place", name="A"), line("turn.play_again"))
    position = box.position
    assert (position.winner, position.places, box.lit) == (1, (1, 2, 0), False)

    box.menu("menu.wrong", "menu.further", line("undo.count", count=4), "ask.yes")
    assert (box.position.places, box.lit) == ((1,), True)
    box.menu("menu.wrong", "menu.undo")
    assert box.position.places == ()


def test_a_correction_from_before_the_win_keeps_the_race_for_second_place(box):
    box.roll(*ANNA_WINS)
    box.menu("menu.new_game", "menu.play_on", "ask.yes")
    box.roll(2)  # Ben from 3 to 5
    ladder = ("correct.jump", move_of("Ben", 3), *ending_on(33), "ask.yes")
    box.menu("menu.wrong", *ladder)
    assert (box.squares, box.position.places, box.lit) == ([100, 35], (0,), True)
    box.menu("menu.wrong", "correct.elsewhere", player("Anna"), *square(99), "ask.yes")
    assert (box.squares, box.position.winner) == ([99, 35], None)


def test_alone_she_hears_her_rolls_and_her_best(short_game):
    box = short_game('["Anna"]')
    assert box.roll(2, 2, 2).has_in_a_row(line("score.rolls", count=3), line("score.new_best"))
    box.menu("menu.new_game", "new.same")
    said = box.roll(2, 2, 1, 1)
    assert said.has_in_a_row(line("score.rolls", count=4), line("score.best", count=3))
    box.menu("menu.new_game", "new.same")
    assert line("score.new_best") in box.roll(3, 3)
    assert box.menu("menu.grown_ups", "menu.scores").opens_with(
        line("score.alone", someone="Anna", count=2)
    )


def test_the_tally_outlasts_the_archive_follows_an_undo_and_can_be_cleared(short_game, monkeypatch):
    monkeypatch.setattr(game_file, "ARCHIVED_GAMES", 3)
    box = short_game('["Anna", "Ben"]')
    for _ in range(5):
        box.roll(1, 6)
        box.menu("menu.new_game", "new.same")
    box.switch_on()
    box.roll(6)
    tally = (
        line("score.wins", someone="Ben", count=5),
        line("score.wins", someone="Anna", count=1),
    )
    assert box.menu("menu.grown_ups", "menu.scores").opens_with(*tally)
    box.choose("score.keep")
    box.menu("menu.wrong", "menu.undo")
    assert box.menu("menu.grown_ups", "menu.scores").opens_with(tally[0], line("score.what"))
    box.choose("score.keep")

    box.roll(6)
    box.menu("menu.grown_ups", "menu.scores", "score.clear", "ask.yes")
    box.switch_on()
    box.menu("menu.new_game", "new.same")
    box.roll(6)
    assert box.menu("menu.grown_ups", "menu.scores").opens_with(tally[1], line("score.what"))


def test_a_place_gained_by_a_late_correction_is_announced(short_game):
    box = short_game('["A", "B", "C"]')
    box.roll(6)
    box.menu("menu.new_game")
    assert box.on_offer[:2] == [line("new.same"), line("menu.play_on")]
    box.choose("menu.play_on", "ask.yes")
    box.roll(1, 1)
    home = line("ask.number", square=7)
    said = box.menu("menu.wrong", "correct.elsewhere", player("B"), home, "ask.yes")
    assert said.closes_with(line("turn.place", name="B", count=2), line("turn.next", name="C"))
