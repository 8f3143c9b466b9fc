"""A name is said as a name, shown as far as it can be, and captioned as it was typed."""

import subprocess
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pidice.engine.screens import PegsScreen, TextScreen
from pidice.games.race.rules.board import Board, Place, Text
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration import names
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.screens import draw
from pidice.settings import Player
from tests.support.boards import BUNDLED_IDS, bundled

SAID = {
    "TOVA": "Tova",
    "BO": "Bo",
    "ÅSE": "Åse",
    "LIV": "Liv",
    "O'NEIL": "O'neil",
    "ANNE-MARIE": "Anne-Marie",
    "McDONALD": "McDonald",
    "HENRIK VIII": "Henrik VIII",
    "R2D2": "R2D2",
    "Milo🐢": "Milo",
    "👩‍🚀 Ida ❤️": "Ida",
    "Anna!!!": "Anna",
    "*Bo*": "Bo",
    "-Bo-": "Bo",
    "Dr. X": "Dr X",
    "Mor & Far": "Mor & Far",
    "Lego™ 2.0": "Lego 2.0",
    "An\N{SOFT HYPHEN}na": "Anna",
    "A\N{COMBINING RING ABOVE}se": "Åse",
    "\N{FULLWIDTH LATIN CAPITAL LETTER B}\N{MATHEMATICAL BOLD SMALL O}": "Bo",
    "Nguyễn": "Nguyen",
    "Λουκάς": "Loukas",
    "ЮЛИЯ": "Iulia",
    "Саша": "Sasha",
    "Li 李": "Li",
    "민수": "민수",
    "राम": "राम",
    "李明": "",
    ":-)": "",
    "🐢": "",
}


def narrator(*players, language="en", **board):
    return RaceNarrator(catalogue(language), players, board=Board(**board))


def phonemes(language, text):
    command = ["espeak-ng", "-q", "--ipa", "-v", language]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.split()


def pixels(screen):
    return draw(screen).tobytes()


def test_what_the_voice_is_given():
    assert {name: names.spoken(name) for name in SAID} == SAID


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_real_voice_says_a_name_and_still_spells_initials(language):
    def winning(*people):
        table = narrator(*map(Player, people), language=language)
        said = (table.say("turn.wins", name=table.name(seat))[0] for seat in range(len(people)))
        return [sentence.spoken for sentence in said]

    heard = phonemes(language, " ".join(winning("ÅSE", "Milo🐢", "*Bo*", "Anna!!!", "Саша", "JJ")))
    plain = winning("NAME")[0].replace("Name", "{}")
    wanted = " ".join(map(plain.format, ("Åse", "Milo", "Bo", "Anna", "Sasha", "JJ")))
    assert heard == phonemes(language, wanted)


def test_the_caption_keeps_the_name_as_typed():
    table = narrator(Player("TOVA"), Player("Milo🐢"))
    said = [table.say("turn.wins", name=table.name(seat))[0] for seat in (0, 1)]
    assert [(s.caption, s.spoken) for s in said] == [
        ("TOVA wins!", "Tova wins!"),
        ("Milo🐢 wins!", "Milo wins!"),
    ]


def test_a_name_that_cannot_be_said_is_led_by_the_peg_or_the_seat():
    table = narrator(Player("🐢", peg="round"), Player("李明"))
    assert [(table.name(seat).caption, table.name(seat).spoken) for seat in (0, 1)] == [
        ("Round peg 🐢", "Round peg"),
        ("Player 2 李明", "Player two"),
    ]


@pytest.mark.parametrize(
    "players",
    [
        [Player(name) for name in ("🐢", "🦊", ":-)", "李明", "王芳", "민수", "지우", "")],
        [Player("Milo🐢"), Player("Milo🦊"), Player("MILO")],
        [Player("🐢", peg="red"), Player("🦊", peg="red"), Player(peg="red")],
    ],
)
def test_players_differ_by_voice_and_by_screen(players):
    table = narrator(*players)
    for one, other in combinations(map(table.name, range(len(players))), 2):
        assert one.spoken != other.spoken
        assert pixels(TextScreen(one.caption)) != pixels(TextScreen(other.caption))


def test_boards_places_and_ends_are_named_in_the_same_way():
    places = Place(1, 5, Text({"": "ZOO 🦁"})), Place(2, 6, Text({"": "🦁"}))
    table = narrator(places=places, start_name=Text({"": "🏠"}), finish_name=Text({"": "MÅL!"}))
    assert [(table.landmark(s).caption, table.landmark(s).spoken) for s in (1, 5, 6, 100)] == [
        ("🏠", "the start"),
        ("place 1, ZOO 🦁", "place 1, Zoo"),
        ("place 2, 🦁", "place 2"),
        ("MÅL!", "Mål"),
    ]
    boards = [table.say("setup.a_board", board=name)[0].spoken for name in ("IDA'S 🎲", "🐢")]
    assert boards == ["Ida's.", "turtle."]


@pytest.mark.parametrize("id", BUNDLED_IDS)
def test_bundled_names_stay_as_they_are_so_prepared_clips_still_fit(id):
    board = bundled(id)
    texts = board.name, board.start_name, board.finish_name, *board.characters
    for text in (*texts, *(place.name for place in board.places)):
        for name in text.versions.values():
            assert names.spoken(name) == name


@given(st.text(max_size=12))
def test_any_name_has_something_to_say_and_nothing_to_obey(name):
    said = narrator(Player(name), Player("Ben")).name(0).spoken
    assert any(map(str.isalnum, said))
    assert said.isprintable()
    assert not set(said) & set("[]<>!?*")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Milo🐢", "Milo"),
        ("Your turn, Player 2 李明.", "Your turn, Player 2."),
        ("\N{FULLWIDTH LATIN CAPITAL LETTER B}o", "Bo"),
        ("🐢.", "Turtle"),
        ("李明", "?"),
    ],
)
def test_the_screen_shows_no_box_for_what_the_font_lacks(typed, shown):
    assert pixels(TextScreen(typed)) == pixels(TextScreen(shown))
    assert pixels(PegsScreen(((typed, "7"),))) == pixels(PegsScreen(((shown, "7"),)))


def test_the_screen_keeps_what_the_font_has():
    drawn = {pixels(TextScreen(f"Bo{more}")) for more in ("", "ễ", "λ", "ш", "♥")}
    assert len(drawn) == 5
