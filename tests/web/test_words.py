import re
from pathlib import Path

import pytest

import pidice.web
from pidice.games.race.rules.checks.board_faults import Flaw
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import Timings
from pidice.web.setup.rows import CHOICES
from pidice.web.setup.settings_page import TIMINGS
from pidice.web.words import words

ENGLISH = words("en")
FOLDER = Path(pidice.web.__file__).parent


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_same_keys_and_placeholders(language):
    def shape(catalogue):
        return {key: catalogue.placeholders(key) for key in catalogue.entries}

    assert shape(words(language)) == shape(ENGLISH)


def test_every_kind_of_fault_has_words():
    assert {f"effect.{effect}" for effect in CHOICES} <= set(ENGLISH.entries)
    assert {f"fault.{flaw}" for flaw in Flaw} <= set(ENGLISH.entries)


def test_every_timing_is_on_the_page_with_its_default_in_range():
    defaults = vars(Timings())
    assert set(TIMINGS) == set(defaults)
    assert all(least <= defaults[key] <= most for key, (least, most) in TIMINGS.items())


def test_no_script_holds_a_sentence():
    for script in FOLDER.glob("static/*.js"):
        code = re.sub(r"//.*", "", script.read_text())
        assert not re.findall(r"""["'`][A-Z][a-z]+ [a-z]+""", code), script.name


def test_nothing_is_loaded_from_outside():
    for file in (*FOLDER.glob("static/*.[jc]s*"), *FOLDER.glob("pages/*")):
        assert not re.search(r"https?:|[\"'(]//", file.read_text()), file.name
