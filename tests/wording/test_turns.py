"""Each kind of turn, in each language."""

import re
from dataclasses import replace

import pytest

from pidice.dialogue import game_beats
from pidice.dialogue.table import Table
from pidice.engine.actions import Corrected
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Board, Detour, Place, Rules, Text
from pidice.games.race.rules.moves import Move
from pidice.games.race.rules.track import PUT, Leg
from pidice.narration.script import Sentence
from pidice.settings import Player, Settings, Voice

BOARD = Board(rules=Rules(first_player="in-order"), ladders={28: 84}, snakes={87: 24, 98: 78})


def told(start, roll, ben=1, language="en", board=BOARD, style="normal", echo=None, name="Anna"):
    """Captions, with sounds in brackets."""
    session = Session(Race("", board), (Player(name, style=style), Player("Ben")))
    position = replace(session.position, squares=(start, ben))
    session = session.after(Corrected(0, (Move(1, (), position, (Leg(PUT, ben, ben),)),)))
    session = session.after(session.playing(roll if isinstance(roll, tuple) else (roll,)))
    table = Table(KINDS, Settings(language, voice=Voice(digit_echo=echo)), {}, session)
    parts = [part for beat in game_beats.played(table) for part in beat.script]
    return " ".join(part.caption if isinstance(part, Sentence) else f"({part})" for part in parts)


TURNS = {
    "plain": (
        (11, 5),
        "Anna rolls 5. Move from 11 to 16. Ben's turn.",
        "Anna slår 5. Ryk fra 11 til 16. Din tur, Ben.",
        "Anna fikk 5. Flytt fra 11 til nummer 16. Din tur, Ben.",
    ),
    "ladder": (
        (25, 3),
        "to 28. (ladder) A ladder! It leads to row 9, 4th from the left. Climb to 84. Ben's",
        "En stige! Den ender i niende række, fjerde felt fra venstre. Kravl op til 84. Altså 8 4.",
        "En stige! Den ender på niende rad, fjerde felt fra venstre. Klatre opp til nummer 84. Din",
    ),
    "snake": (
        (85, 2),
        "to 87. (snake) A snake! It leads to row 3, 4th from the left. Slide down to 24.",
        "(snake) En slange! Den ender i tredje række, fjerde felt fra venstre. Glid ned til 24.",
        "En slange! Den ender på tredje rad, fjerde felt fra venstre. Skli ned til nummer 24.",
    ),
    "bounce": (
        (99, 5),
        "Anna rolls 5. 1 step to 100. (bump) Then 4 back to 96.",
        "1 felt frem til 100. (bump) Så 4 tilbage til 96.",
        "1 felt fram til 100. (bump) Så 4 tilbake til nummer 96.",
    ),
    "bounce to a snake": (
        (99, 3),
        "(bump) Then 2 back to 98. (snake) A snake!",
        "tilbage til 98. Altså 9 8. (snake) En slange!",
        "tilbake til nummer 98. (snake) En slange!",
    ),
    "bounce to the same square": (
        (97, 6),
        "3 steps to 100. (bump) Then 3 back. You stay on 97. Roll again,",
        "3 felter frem til 100. (bump) Så 3 tilbage. Du bliver stående på 97.",
        "3 felt fram til 100. (bump) Så 3 tilbake. Du blir stående på nummer 97.",
    ),
    "six": (
        (1, 6),
        "to 7. Roll again, Anna.",
        "til 7. Du må slå igen, Anna.",
        "til nummer 7. Du får kaste igjen, Anna.",
    ),
    "shared square": (
        (1, 4, 5),
        "5. Ben is there too.",
        "Ben står der også.",
        "Ben står der også.",
    ),
    "near the end": (
        (1, 1, 97),
        "Ben's turn. You need exactly 3.",
        "Din tur, Ben. Du skal slå præcis 3.",
        "Din tur, Ben. Du trenger akkurat 3.",
    ),
    "win": (
        (97, 3),
        "to 100. (fanfare) Anna wins! That took 1 roll.",
        "Ryk fra 97 til 100. (fanfare) Anna vinder! Det tog 1 slag.",
        "(fanfare) Anna vinner! Det tok 1 kast.",
    ),
}


@pytest.mark.parametrize("case", TURNS)
def test_a_turn_in_each_language(case):
    move, *words = TURNS[case]
    for language, expected in zip(("en", "da", "nb"), words, strict=True):
        assert expected in told(*move, language=language)


def test_the_digit_echo_is_a_setting_in_every_language():
    assert "to 26. That is 2 6. Ben" in told(21, 5, echo=True)
    assert "til 26. Din tur" in told(21, 5, language="da", echo=False)


def test_brief_gives_the_roll_the_destination_and_the_next_player():
    assert told(11, 5, ben=16, style="brief") == "Anna rolls 5. Go to 16. Ben's turn."


def test_brief_says_why_the_sum_does_not_add_up():
    assert "3. (ladder) A ladder! Go to 84." in told(25, 3, style="brief")
    assert "5. (bump) Too many, so you bounce back. Go to 96." in told(99, 5, style="brief")
    assert "bounce back. You stay on 98." in told(
        98, 4, style="brief", board=Board(rules=BOARD.rules)
    )


@pytest.mark.parametrize("language", ["en", "da", "nb"])
@pytest.mark.parametrize("style", ["brief", "normal", "guided"])
@pytest.mark.parametrize(
    ("start", "roll", "end"), [(8, 5, 13), (25, 3, 84), (99, 3, 78), (5, 6, 11), (99, 5, 96)]
)
def test_the_last_number_of_a_move_is_its_destination(language, style, start, roll, end):
    said = told(start, roll, language=language, style=style, echo=False)
    assert re.findall(r"\d+", said)[-1] == str(end)


def test_a_place_that_is_its_squares_number_is_called_by_its_name_alone():
    places = (Place(5, 5, Text({"": "a goose"})), Place(1, 6, Text({"": "the pond"})))
    board = replace(BOARD, places=places)
    assert "to 5. A goose! Ben" in told(1, 4, board=board)
    assert "to 6. You have reached place 1, the pond. Ben" in told(1, 5, board=board)


@pytest.mark.parametrize(
    ("start", "roll", "way"),
    [
        (8, 5, "Go 2 to the right, up a row, 2 to the left."),
        (20, 1, "Go up a row."),
        (99, 5, "Then 4 back to 96. Go 4 to the right."),
        (97, 6, "Then 3 back. Go 3 to the right. You land on 97."),
        (85, 2, "Go down 6 rows, 3 to the left."),
    ],
)
def test_guided_gives_directions_across_the_grid(start, roll, way):
    assert way in told(start, roll, style="guided")


@pytest.mark.parametrize(
    ("rules", "start", "roll", "words"),
    [
        ({"finish": "stay"}, 97, 5, "That is too many. You stay on 97."),
        ({"finish": "pass"}, 97, 5, "Move from 97 to 100. (fanfare)"),
        (
            {"dice": 2, "roll_again": "doubles"},
            1,
            (4, 4),
            "4 and 4. That makes 8. Move from 1 to 9. Doubles",
        ),
    ],
)
def test_the_other_rules_are_told(rules, start, roll, words):
    assert words in told(start, roll, board=replace(BOARD, rules=replace(BOARD.rules, **rules)))


def test_a_peg_beside_the_board_is_never_said_to_be_on_square_0():
    assert "Move onto the board, to 3." in told(0, 3, ben=0, board=replace(BOARD, start=0))


TRAIL = Board(
    squares=30,
    start=0,
    numbered=False,
    rules=Rules(finish="pass", roll_again="never", first_player="in-order", chain=True),
    places=(
        Place(1, 4, Text({"": "the oak"}), Text({"": "Acorns!"}), "forward", 2),
        Place(2, 12, Text({"": "the gate"}), effect="detour"),
        Place(3, "bog 4", Text({"": "the bog"}), effect="miss"),
    ),
    detours=(Detour("bog", 12, 16, 6),),
)


@pytest.mark.parametrize(
    ("start", "roll", "words"),
    [
        (0, 1, "Move 1 step. You land 1 past the start."),
        (
            0,
            4,
            "at place 1, the oak. Acorns! Go forward 2 steps. You land 2 past place 1, the oak.",
        ),
        (9, 3, "You land at place 2, the gate. Take the detour from here."),
        (9, 4, "Keep to the main track. You land 1 past place 2, the gate."),
        (
            12,
            1,
            "Follow the detour. Move 1 step. You land 1 along the detour from place 2, the gate.",
        ),
        (12, 4, "You land at place 3, the bog. Miss a throw. Ben's turn."),
        (25, 3, "You land 2 before the finish."),
    ],
)
def test_an_unnumbered_track_is_told_by_steps_and_landmarks(start, roll, words):
    assert words in told(start, roll, ben=20, board=TRAIL)


@pytest.mark.parametrize("name", ["Søren Å", "<b>", "100%s", "{name} {0} {", "[[h@l'oU]]", "[a|b]"])
def test_a_name_stays_text(name):
    assert told(11, 5, name=name).startswith(f"{name} rolls 5.")


def test_a_numbered_trail_has_no_rows():
    trail = replace(BOARD, positions={1: (5, 5), 100: (95, 95)})
    assert "A ladder! You land on 84. Ben's turn." in told(25, 3, board=trail)
