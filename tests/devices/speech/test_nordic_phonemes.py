"""What Piper would give the Danish and Norwegian voices. Their models are not at hand."""

import re

import pytest
from piper.phoneme_ids import DEFAULT_PHONEME_ID_MAP
from piper.phonemize_espeak import EspeakPhonemizer

from pidice.cli.preparing import table_for
from pidice.devices.speech.piper_child import LONGEST_BREATH, breaths
from pidice.devices.speech.voices import VoiceInfo, Voices
from pidice.dialogue.speech.repertoire import repertoire
from pidice.settings import Settings

ORDINALS = {"da": {2: "anden", 4: "fjerde", 8: "ottende"}, "nb": {2: "andre", 4: "fjerde"}}


@pytest.fixture(scope="module")
def phonemes():
    espeak = EspeakPhonemizer()
    return lambda language, text: [p for each in espeak.phonemize(language, text) for p in each]


def bare(phonemes):
    """Without stress, length, stød or punctuation."""
    return re.sub("[ˈˌːʲʔ ,.;:!?]", "", "".join(phonemes))


@pytest.mark.parametrize("language", ORDINALS)
@pytest.mark.parametrize("board", ["snakes-and-ladders", "jungle-book"])
def test_cutting_changes_no_word_gender_or_ordinal(home, phonemes, language, board):
    voice = Voices(home.voices).adopt(VoiceInfo("untried", language, "0"))
    seen = set()
    for sentence in repertoire(table_for(home, Settings(language), board)):
        if sentence.language == language and not seen.issuperset(sentence.parts):
            seen.update(sentence.parts)
            parts = [phonemes(language, voice.recipe(part)["text"]) for part in sentence.parts]
            assert "".join(map(bare, parts)) == bare(phonemes(language, sentence.spoken)), sentence
            for part in parts:
                assert set(part) <= DEFAULT_PHONEME_ID_MAP.keys(), sentence
                assert max(map(len, breaths(part))) <= LONGEST_BREATH
                assert "".join(map(bare, breaths(part))) == bare(part)
    assert len(seen) > 400


@pytest.mark.parametrize("language", ORDINALS)
def test_each_square_is_a_number_of_its_own_wherever_it_stands(phonemes, language):
    closing, inside = ([bare(phonemes(language, f"{n}{e}")) for n in range(101)] for e in ".?")
    assert closing == inside
    assert len(set(closing)) == 101
    for number, word in ORDINALS[language].items():
        assert closing[number] != bare(phonemes(language, word))


def test_danish_says_the_units_first_and_norwegian_the_tens(phonemes):
    for language, first in (("da", 4), ("nb", 60)):
        assert bare(phonemes(language, "64.")).startswith(bare(phonemes(language, f"{first}."))[:3])
