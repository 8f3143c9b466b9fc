"""What a voice must be able to say, and how long a turn then takes."""

import subprocess
from statistics import median

import pytest

from pidice.dialogue.speech.recording_script import recording_script
from pidice.dialogue.speech.repertoire import repertoire
from pidice.narration.catalogue import LANGUAGES
from tests.games.yatzy.games import new_table
from tests.games.yatzy.timed_turns import timed_turn

in_every_language = pytest.mark.parametrize("language", LANGUAGES)


def phonemes(lines, language):
    command = ["espeak-ng", "-q", "--ipa", "-v", language]
    said = subprocess.run(
        command, input="\n".join(lines), text=True, capture_output=True, check=True
    )
    return [
        "".join(filter(str.isalpha, line)).replace("ˈ", "") for line in said.stdout.splitlines()
    ]


@in_every_language
def test_every_total_is_shown_whole_and_said_from_at_most_104_recordings(language):
    table = new_table("Anna", language=language)
    script = recording_script(table)
    numbers = {int(line.id) for line in script if line.group == "numbers"}
    assert numbers == {*range(101), 200, 300}
    for total in range(375):
        (said,) = table.narrator.say("yatzy.has", name="Anna", points=table.narrator.number(total))
        assert said.caption.endswith(f" {total}.")
        assert {part.id for part in said.parts} <= {line.id for line in script if line.play}
        assert sum(int(part.words) for part in said.parts if part.is_number) == total


@pytest.mark.parametrize("language", ["da", "nb"])
def test_hundreds_in_parts_sound_like_the_whole_number(language):
    totals, number = (205, 221, 299, 317, 374), new_table("Anna", language=language).narrator.number
    in_parts = phonemes([f"{number(total).spoken}!" for total in totals], language)
    assert len(in_parts) == len(totals)
    assert in_parts == phonemes([f"{total}!" for total in totals], language)


def test_the_family_records_nothing_of_other_games_in_order_to_play():
    needed = {line.text for line in recording_script(new_table("Anna", "Ben")) if line.play}
    assert {"three threes", "full house"} <= {text.lower().rstrip(".,") for text in needed}
    assert not [text for text in needed if any(w in text for w in ("ladder", "peg", "bank"))]


@in_every_language
def test_all_that_a_game_says_was_prepared_and_is_in_the_family_s_script(yatzy, language):
    box = yatzy('"Anna", { box = true }', language)
    table, box.sentences = box.state.table, set()
    while not box.session.is_over:
        timed_turn(box, has_pad=False)
    heard = {part for sentence in box.sentences for part in sentence.parts}
    assert {part.id for part in heard} <= {line.id for line in recording_script(table) if line.play}
    box.menu("menu.where")
    box.menu("menu.wrong", "menu.undo")
    box.menu("menu.where")
    prepared = {part.spoken for sentence in repertoire(table) for part in sentence.parts}
    assert not {part.spoken for sentence in box.sentences for part in sentence.parts} - prepared


@pytest.mark.parametrize(("has_pad", "limit"), [(True, 20), (False, 30)], ids=["pad", "buttons"])
def test_a_median_turn_in_danish_is_short(yatzy, spoken_seconds, has_pad, limit):
    """tests/bench/yatzy_turns.py times more turns, in every language."""
    box = yatzy(language="da", seconds=spoken_seconds)
    taken, _ = zip(*(timed_turn(box, has_pad) for _ in range(30)), strict=True)
    assert box.session.is_over
    assert median(taken) <= limit
