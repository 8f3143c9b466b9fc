import re
import subprocess
from functools import cache

import pytest

from pidice import catalogues
from pidice.dialogue.inputs import Trouble
from pidice.dialogue.speech.repertoire import repertoire
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.race import Race
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.settings import Player, Settings
from tests.support.boards import bundled

ENGLISH = catalogue("en")
NEUTER_ONE = {"da": "ét felt", "nb": "ett felt"}


def phonemes(language, lines):
    """One line of espeak-ng's phonemes for each sentence, without the marks of stress."""
    text = "".join(f"{line}\n\n" for line in lines)
    command = ["espeak-ng", "-q", "--ipa", "-v", language]
    said = subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout
    return " ".join(re.sub("[ˈˌ]", "", said).split())


@cache
def sentences(language, board):
    players = (Player(style="guided"), Player())
    session = Session(Race(board, bundled(board)), players)
    return list(repertoire(Table(KINDS, Settings(language), {}, session)))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_catalogue_has_the_same_keys_and_placeholders(language):
    other = catalogue(language)
    assert other.entries.keys() == ENGLISH.entries.keys()
    for key in ENGLISH.entries:
        assert other.placeholders(key) == ENGLISH.placeholders(key), key


def test_a_copied_game_cannot_replace_the_sentences_of_its_original(tmp_path, monkeypatch):
    for game in ("pig", "hog"):
        folder = tmp_path / "shelf" / game / "catalogues"
        folder.mkdir(parents=True)
        (folder / "en.toml").write_text('[pig]\nbank = "Bank it."\n')
    monkeypatch.setattr(catalogues, "_PACKAGE", tmp_path)
    with pytest.raises(ValueError, match=r"another catalogue has too: \['pig.bank'\]"):
        catalogues.read_catalogues("en", "shelf")


def test_every_trouble_has_its_sentence():
    keys = {key for key in ENGLISH.entries if key.startswith("trouble.")}
    assert keys == {f"trouble.{trouble}" for trouble in Trouble}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("board", ["snakes-and-ladders", "jungle-book"])
def test_no_markup_reaches_the_eye_or_the_ear(language, board):
    for sentence in sentences(language, board):
        assert not re.search(r"[][{}|]", sentence.caption + sentence.spoken), sentence


@pytest.mark.parametrize("language", NEUTER_ONE)
@pytest.mark.parametrize("board", ["snakes-and-ladders", "jungle-book"])
def test_one_square_has_the_right_gender(language, board):
    ones = [s.spoken for s in sentences(language, board) if re.search(r"\b1 felt", s.caption)]
    right, wrong = phonemes(language, [NEUTER_ONE[language]]), phonemes(language, ["1 felt"])
    said = phonemes(language, ones)
    assert right != wrong
    assert said.count(right) >= len(ones) > 5
    assert f" {wrong}" not in f" {said}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_number_before_a_full_stop_is_never_read_as_an_ordinal(language):
    said = [s.spoken for s in sentences(language, "snakes-and-ladders")]
    assert not [text for text in said if re.search(r"\d\. ", text)]
    ending = [text for text in said if re.search(r"\d\.$", text)][::7]
    assert len(ending) > 100
    assert phonemes(language, ending) == phonemes(language, [f"{text[:-1]}!" for text in ending])


def test_a_numbered_players_turn_keeps_its_s():
    (sentence,) = ENGLISH.say("turn.next", name=ENGLISH.words("part.player", count=2))
    assert (sentence.caption, "tuːz" in phonemes("en", [sentence.spoken])) == (
        "Player 2's turn.",
        True,
    )


def test_a_name_cannot_smuggle_phonemes_to_the_voice():
    (sentence,) = ENGLISH.say("turn.wins", name="[[h@l'oU]]")
    assert "[[" not in sentence.spoken
