"""Usage: voices.py LANGUAGE...

Installs each language's pinned voice in PIDICE_HOME, and prepares its speech for every game.
"""

import hashlib
import os
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from pidice.cli.preparing import parts_of_game, render, table_for
from pidice.devices.speech.install import USUAL, Model, install, look_up
from pidice.devices.speech.voices import NaturalVoice, Voices
from pidice.errors import PidiceError
from pidice.games.race.boards.collection import BUNDLED, Boards
from pidice.games.shelf import game_ids
from pidice.narration.script import Part
from pidice.settings import Settings
from pidice.storage.home import Home

PINS = tomllib.loads(Path(__file__).with_name("voices.toml").read_text("utf-8"))


def pinned_model(language: str) -> Model:
    """Downloads a language's voice, and refuses it if it is not the one in voices.toml."""
    if language not in USUAL:
        raise PidiceError(f"There is no voice for {language}. Choose among {', '.join(USUAL)}.")
    name = USUAL[language]
    weights, config = look_up(name, os.environ.get("VOICE_REVISION") or PINS["revision"])
    model = Model(name, weights.download(), config.download())
    for file, checksum in PINS["voices"][name].get("sha256", {}).items():
        if hashlib.sha256(getattr(model, file)).hexdigest() != checksum:
            raise PidiceError(f"The SHA-256 of {name}'s {file} is not {checksum}.")
    return model


def parts_of_every_game(home: Home, voice: NaturalVoice) -> dict[str, Part]:
    settings = Settings(language=voice.info.language)
    parts: dict[str, Part] = {}
    # The menu leaves out some bundled boards, which the settings can still name.
    for game in (*game_ids(Boards(home)), *sorted(path.stem for path in BUNDLED.glob("*.toml"))):
        parts |= parts_of_game(voice, table_for(home, settings, game))
    return parts


def prepare(home: Home, voice: NaturalVoice) -> None:
    wanted = parts_of_every_game(home, voice)
    render(voice, wanted)
    # Rendering stops without complaint when the store of clips is full.
    if missing := [part.text for name, part in wanted.items() if not voice.clips.size_of(name)]:
        raise PidiceError(f"{voice.info.name} lacks {len(missing)} parts, such as {missing[0]!r}.")
    print(f"{voice.info.name} has all {len(wanted)} parts.")


def main(languages: Sequence[str]) -> None:
    home = Home.find()
    # Preparing is slow, so it waits until every voice is known to be there.
    voices = [install(Voices(home.voices), pinned_model(code), code) for code in languages]
    for voice in voices:
        prepare(home, voice)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except PidiceError as error:
        sys.exit(f"Error: {error}")
