"""Chooses, fetches and installs the Piper voice for `pidice voice install`."""

import sys
from pathlib import Path

import click

from pidice.cli.preparing import NO_PIPER
from pidice.devices.speech.install import USUAL, Model, install, is_intact, look_up
from pidice.devices.speech.voices import Voices, piper_is_installed
from pidice.errors import PidiceError
from pidice.narration.catalogue import LANGUAGES
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
from pidice.storage.toml.language_names import language_code


def install_model(home: Home, language: str | None, name: str | None, file: Path | None) -> None:
    voices = Voices(home.voices)
    if not piper_is_installed():
        raise PidiceError(NO_PIPER)
    if file:
        model = Model.read(file)
    else:
        name = name or _usual(language or read_settings(home.settings).language or "en")
        if any(old.info.name == name and is_intact(old) for old in voices.all()):
            click.echo(f"{name} is already installed.")
            return
        model = _download(name)
    speaks = language_code(model.language)
    if speaks is None or language not in (None, speaks):
        wanted = language or " or ".join(LANGUAGES)
        raise PidiceError(f"{model.name} speaks {model.language}, not {wanted}.")
    install(voices, model, speaks)
    click.echo(
        f"Installed {model.name}. The box prepares its speech in the pauses of play; "
        "`pidice voice prepare` does it all now."
    )


def _usual(language: str) -> str:
    if language not in USUAL:
        raise PidiceError(f"No voice has been picked for {language}. Give one with --name.")
    return USUAL[language]


def _download(name: str) -> Model:
    weights, config = look_up(name)
    label = f"Downloading {name} ({weights.size / 2**20:.0f} MB)"
    with click.progressbar(length=weights.size, label=label, file=sys.stderr) as bar:
        return Model(name, weights.download(bar.update), config.download())
