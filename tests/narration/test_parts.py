"""Where sentences are cut, and what the parts are called."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pidice.games.race.rules.board import Board
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.narration.script import Part
from pidice.narration.words import Words
from pidice.settings import Player

ENGLISH = RaceNarrator(catalogue("en"), (Player("Anna"), Player()), board=Board())


def texts(sentence):
    return [part.text for part in sentence.parts]


def test_a_sentence_is_cut_round_its_values_or_into_phrases():
    (move,) = ENGLISH.say("move.walk", start=11, end=16)
    before, start, between, end = texts(move)
    assert (start, end, " ".join(texts(move))) == ("11", "16.", move.caption)
    assert [part.closes for part in move.parts] == [False, False, False, True]
    assert texts(move.phrased()) == [f"{before} 11", f"{between} 16."]


def test_a_name_is_one_part_and_keeps_its_ending():
    assert texts(ENGLISH.say("turn.next", name=ENGLISH.name(0))[0]) == ["Anna's turn."]
    first = ENGLISH.say("roll.one", name=ENGLISH.name(1), roll=3)[0].phrased().parts[0]
    assert (first.text, first.spoken) == ("Player 2", "Player two")


def test_fixed_words_run_on_until_a_value_or_the_next_item_of_a_list():
    assert len(ENGLISH.say("move.lands", at=ENGLISH.at(16))[0].parts) == 2
    assert len(ENGLISH.say("turn.play_again")[0].parts) == 1
    ways = [ENGLISH.words("part.right", count=2), ENGLISH.words("part.up", count=1)]
    *_, right, up = ENGLISH.say("move.directions", directions=Words.listed(ways))[0].parts
    assert (up.text, right.pause > 0) == (f"{ways[1].caption}.", True)


def test_an_address_is_shown_as_it_is_and_said_sign_by_sign():
    (address,) = ENGLISH.say("phone.address", address=ENGLISH.address("10.7:8"))
    dot, colon = ENGLISH.text("phone.dot"), ENGLISH.text("phone.colon")
    assert address.caption == "10.7:8"
    assert [part.words for part in address.parts] == ["1", "0", dot, "7", colon, "8"]


@pytest.mark.parametrize(
    ("spoken", "id"),
    [
        ("16.", "16"),
        ("Move from", "move-from"),
        ("Så ét felt tilbage.", "saa-eet-felt-tilbage"),
        ("Zoë,", "zo-c79eed14"),
    ],
)
def test_an_id_never_changes(spoken, id):
    """A family's recordings are stored under it."""
    assert Part(spoken, spoken).id == id


@given(
    st.text(max_size=60) | st.text("\x1d\x1e\x1f~ ,.'a1/", max_size=8), st.sampled_from(LANGUAGES)
)
def test_no_name_or_story_can_move_a_cut_or_name_another_file(typed, language):
    say = catalogue(language).say
    (story,), (roll,) = say("move.own", text=typed), say("roll.one", name=typed, roll=3)
    assert len(story.parts) <= 1
    assert len(roll.parts) <= 3
    assert roll.parts[-1].text == "3."
    (told,) = say("move.own", text=Words.story(typed))
    assert told.caption == story.caption
    for part in told.parts + roll.parts:
        assert re.fullmatch("[a-z0-9][a-z0-9-]{0,60}", part.id)


def test_a_story_is_cut_at_its_full_stops_and_comes_to_rest():
    (story,) = ENGLISH.say("move.own", text=Words.story("Oh no! It costs 2.50. Swim"))
    assert texts(story) == ["Oh no!", "It costs 2.50.", "Swim"]
    assert all(part.closes and part.pause for part in story.parts)
