import re
from pathlib import Path

import pytest

import pidice
from pidice.narration.catalogue import LANGUAGES
from pidice.upkeep.checks.findings import BoxPart
from pidice.upkeep.checks.trial import ANSWERS, SCREEN_FIXES
from pidice.upkeep.words import words

ENGLISH = words("en")


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_same_keys_and_placeholders(language):
    def shape(catalogue):
        return {key: catalogue.placeholders(key) for key in catalogue.entries}

    assert shape(words(language)) == shape(ENGLISH)


def test_the_code_and_the_catalogue_have_the_same_keys():
    code = "".join(file.read_text() for file in Path(pidice.__file__).parent.rglob("*.py"))
    calls = re.findall(r"\b(?:line|over_the_limit)\(\s*(.*)", code)
    used = {key for call in calls for key in re.findall(r'"([a-z]+\.[a-z_]+)"', call)}
    used |= {f"part.{part.name}" for part in BoxPart}
    used |= {f"trial.{key}" for part, answers in ANSWERS.items() for key in (part.name, *answers)}
    used |= {f"trial.{answer}_fixed" for answer in SCREEN_FIXES}
    assert used == set(ENGLISH.entries)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_owner_is_never_sent_to_a_terminal(language):
    assert not re.search(r"sudo|`|systemctl|doctor", " ".join(words(language).entries.values()))
