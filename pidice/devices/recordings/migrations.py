"""Keeps a family's recordings playing after a line has been reworded.

A recording is stored under an id that is made from its words, so new words have a new id. The
files are never renamed: the old id is looked up whenever the new one has no recording.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pidice.narration.script import Part, Sentence


def may_be_left_out(sentence: Sentence, part: Part) -> bool:
    """The released digit echo had no opening words, so a voice that lacks them says the digits."""
    return sentence.key == "move.echo" and not part.is_number


def former_ids(language: str) -> Mapping[str, str]:
    """The id that each reworded line had in the release, by the id that it has today."""
    return _former_ids().get(language, {})


@cache
def _former_ids() -> dict[str, dict[str, str]]:
    with Path(__file__).with_name("reworded.toml").open("rb") as file:
        return {
            language: {Part(new, new).id: Part(old, old).id for new, old in lines.items()}
            for language, lines in tomllib.load(file).items()
        }
