"""The lines that a family records are enough for play, and few."""

import random
from dataclasses import replace

import pytest

from pidice.dialogue.speech.recording_script import recording_script
from pidice.dialogue.speech.transcript import transcript
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.boards.collection import Boards
from pidice.games.race.race import Race
from pidice.narration.catalogue import LANGUAGES
from pidice.narration.script import Sentence
from pidice.settings import Player, Settings
from tests.support.lines import text

TWO = (Player("Anna"), Player("Ben"))
MIXED = (Player(style="guided"), Player(peg="red", style="brief"), Player(box=True))


def table_for(board, language, players):
    return Table(KINDS, Settings(language, players=players), {}, Session(Race("", board), players))


def script_for(board, language, players):
    return recording_script(table_for(board, language, players))


@pytest.mark.parametrize(
    ("ref", "language", "players", "dice"),
    [
        ("snakes-and-ladders", "da", TWO, 1),
        ("snakes-and-ladders", "nb", MIXED, 2),
        ("classic-1943", "en", MIXED, 1),
        ("blank-100", "en", TWO[:1], 1),
        ("jungle-book", "nb", MIXED, 1),
    ],
)
def test_whole_games_need_no_line_but_those_of_play(home, ref, language, players, dice):
    board, chance = Boards(home).load(ref), random.Random(1)
    if dice == 2:
        board = replace(board, rules=replace(board.rules, dice=2, roll_again="doubles"))
    recorded = {line.id for line in script_for(board, language, players) if line.play}
    for _ in range(2):
        rolls = " ".join("+".join(chance.choices("123456", k=dice)) for _ in range(1000))
        session, turns = transcript(table_for(board, language, players), rolls)
        said = {each for turn in turns for each in turn if isinstance(each, Sentence)}
        said = {sentence for sentence in said if not sentence.is_aside}  # those are left out
        assert session.is_over
        assert {part.id for sentence in said for part in sentence.parts} <= recorded


@pytest.mark.parametrize("language", LANGUAGES)
def test_at_most_170_lines_cover_eight_players_with_numbers_first_and_names_last(home, language):
    players = (*TWO, *[Player()] * 6)
    script = script_for(Boards(home).load("snakes-and-ladders"), language, players)
    play = [line for line in script if line.play]
    assert len(play) <= 170
    assert script[: len(play)] == play
    numbers = [line.text for line in play if line.group == "numbers"]
    assert numbers[-100:] == [str(number) for number in range(1, 101)]
    assert [line.text for line in play[: len(numbers)]] == numbers
    assert {"Anna", "Ben"} <= {line.text for line in play if line.group == play[-1].group}
    assert len({line.id for line in script}) == len(script)
    assert all(any(map(str.isalnum, line.text)) for line in script)


def test_a_board_that_is_learning_has_the_lines_for_any_snake_or_ladder(home):
    blank, full = (
        {line.id for line in script_for(Boards(home).load(ref), "da", TWO) if line.play}
        for ref in ("blank-100", "snakes-and-ladders")
    )
    assert full <= blank


def test_the_other_styles_are_among_the_optional_lines(home):
    board = Boards(home).load("snakes-and-ladders")
    styled = (replace(TWO[0], style="brief"), replace(TWO[1], style="guided"))
    needed = {line.id for line in script_for(board, "en", styled) if line.play}
    assert needed <= {line.id for line in script_for(board, "en", TWO)}


def test_a_peg_that_is_turned_back_has_its_line_recorded(home):
    board = Boards(home).load("snakes-and-ladders")
    turning_back = replace(board, rules=replace(board.rules, meet="turn back"))
    go_to = text("move.brief", end=7).removesuffix(" 7.")
    recorded = [
        any(line.play and line.text.startswith(go_to) for line in script_for(each, "en", TWO))
        for each in (board, turning_back)
    ]
    assert recorded == [False, True]
