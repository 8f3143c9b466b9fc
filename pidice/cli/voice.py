"""`pidice voice`: the commands for the natural voice and the family's own recordings."""

import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

import click

from pidice.cli import recording
from pidice.cli.installing import install_model
from pidice.cli.options import language_option, players_option
from pidice.cli.preparing import parts_for, parts_of_game, render, report_readiness, table_for
from pidice.devices.recordings.audio_files import files_at, files_in_zip
from pidice.devices.recordings.store import Recordings
from pidice.devices.recordings.transfer import INDEX as RECORDINGS_INDEX
from pidice.devices.sound.clips import Clips
from pidice.devices.sound.speaker import Loudspeaker
from pidice.devices.speech import transfer
from pidice.devices.speech.pcm import to_wav
from pidice.devices.speech.voices import INFO_FILE, NaturalVoice, Voices
from pidice.dialogue.inputs import Input, Notice, Told, Unheard
from pidice.dialogue.speech.recording_script import recording_script
from pidice.dialogue.table import Table
from pidice.errors import PidiceError
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.narration.script import Sentence
from pidice.settings import SPEEDS, STYLES, Settings, Style
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
from pidice.storage.toml.language_names import known_language
from pidice.zip_reader import ZipError, ZipReader

_A_SPEED = click.IntRange(SPEEDS[0], SPEEDS[-1])
_board = click.option("--board", help="Default: the one in the settings.")
_A_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group()
def voice() -> None:
    """Install, try and prepare a natural voice, or record your own."""


@voice.command()
@click.argument("language", required=False)
@click.option("--name", help="Another of Piper's voices, such as en_GB-cori-high.")
@click.option(
    "--from",
    "source",
    type=click.Path(path_type=Path),
    help="A recording, a folder or ZIP file of recordings, a saved set, or a Piper .onnx file.",
)
@_board
@players_option
def install(
    language: str | None,
    name: str | None,
    source: Path | None,
    board: str | None,
    players: int | None,
) -> None:
    """Download a Piper voice, or take a voice from files.

    --board and --players name the game for which it reports what is missing.
    """
    home = Home.find()
    language = language and known_language(language)

    def table_in(language: str | None) -> Table:
        return _next_game(home, language, board, players)

    if name and source:
        raise click.UsageError("Give --name or --from, not both.")
    if source is None or source.suffix.lower() == ".onnx":
        install_model(home, language, name, source)
        return
    if not source.exists():
        raise PidiceError(f"There is no file or folder {source}.")
    recordings = Recordings(home.recordings)
    if source.is_dir() or not _is_zip(source):
        recording.take_in_files(recordings, table_in(language), files_at(source), source)
        return
    with _opened_zip(source) as archive:
        names = transfer.by_last_name(archive)
        if RECORDINGS_INDEX in names:
            language = recording.take_in_set(recordings, source)
            recording.report_missing(recordings, language, recording_script(table_in(language)))
        elif INFO_FILE in names:
            natural, count = transfer.take_in_set(Voices(home.voices), archive, source)
            click.echo(f"Took in {count} clips spoken by {natural.info.name}.")
            settings = _settings(home, natural.info.language)
            report_readiness(natural, table_for(home, settings, board, players))
        else:
            recording.take_in_files(recordings, table_in(language), files_in_zip(archive), source)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or (path.is_file() and zipfile.is_zipfile(path))


@contextmanager
def _opened_zip(path: Path) -> Iterator[ZipReader]:
    """With the limits of a natural voice's set, which is the largest kind of ZIP file we take."""
    try:
        with path.open("rb") as file:
            yield ZipReader(file, transfer.SET_LIMITS)
    except ZipError as error:
        raise PidiceError(f"{path} cannot be used. {error}") from error


@voice.command()
@language_option
@_board
@players_option
@click.option("--json", "as_json", is_flag=True, help="Print the lines as JSON.")
def script(language: str | None, board: str | None, players: int | None, as_json: bool) -> None:
    """Print the lines to read, to give the box your own voice."""
    home = Home.find()
    table = _next_game(home, language, board, players)
    recording.print_script(Recordings(home.recordings), table, as_json)


@voice.command("list")
def list_voices() -> None:
    """Show which voice each language has."""
    home = Home.find()
    for language in LANGUAGES:
        natural = Voices(home.voices).find(language)
        hint = f"the built-in voice; for a natural one, run `pidice voice install {language}`"
        click.echo(f"{language}  {_describe(natural) if natural else hint}")
        if recorded := Recordings(home.recordings).ids(language):
            click.echo(f"    and {len(recorded)} recordings of your own, which come first")


@voice.command("try")
@click.argument("text", required=False)
@language_option
@click.option("--speed", type=_A_SPEED, help="Default: the one in the settings.")
@click.option("--built-in", is_flag=True, help="Use espeak-ng even if there is a better voice.")
@click.option("--save", type=_A_FILE, help="Write a WAV file and play nothing.")
def try_voice(
    text: str | None, language: str | None, speed: int | None, built_in: bool, save: Path | None
) -> None:
    """Say a move, or your own TEXT."""
    home = Home.find()
    settings = _settings(home, language, speed)
    manner = replace(settings.voice, natural=not built_in)
    words = catalogue(settings.language or "en")
    move = words.say("move.walk", start=11, end=16)[0]
    sentence = Sentence(text, text, words.language) if text else move
    with closing(Clips(home, family=not built_in)) as clips:
        natural = clips.voices.find(words.language) if manner.natural else None
        if natural and natural.can_render:
            render(natural, parts_for(natural, [sentence.phrased()]))
        source, samples = clips.speak(sentence, manner)
        called = {"family": "Your own voice", "natural": natural and natural.info.name}
        click.echo(f"{called.get(source, 'espeak-ng')}: {sentence.caption}")
        if save:
            save.write_bytes(to_wav(samples))
        else:
            _say(sentence, replace(settings, voice=manner), clips)


@voice.command()
@click.option("--board", help="Default: the saved game's, or the one in the settings.")
@players_option
@click.option("--name", "names", multiple=True, help="A player's name. Give it once for each.")
@click.option("--style", type=click.Choice(STYLES), help="For every player.")
@language_option
@click.option("--export", type=_A_FILE, help="Also write the set to a .zip file, for the box.")
def prepare(
    board: str | None,
    players: int | None,
    names: tuple[str, ...],
    style: Style | None,
    language: str | None,
    export: Path | None,
) -> None:
    """Render every part that a game can need. Run it again to carry on after a stop."""
    home = Home.find()
    settings = _settings(home, language)
    language = settings.language or "en"
    natural = Voices(home.voices).find(language)
    if natural is None:
        raise PidiceError(f"There is no natural voice yet. Run `pidice voice install {language}`.")
    if export and not export.parent.is_dir():
        raise PidiceError(f"There is no folder {export.parent} for the set.")
    table = table_for(home, settings, board, players, names, style)
    wanted = parts_of_game(natural, table)
    render(natural, wanted)
    report_readiness(natural, table)
    if export:
        transfer.export_set(natural, wanted, export)
        click.echo(f"Copy {export} to the box, and there run `pidice voice install --from FILE`.")


@voice.command()
@click.argument("language")
@click.option("--recordings", is_flag=True, help="Delete your own recordings instead. It asks.")
def remove(language: str, recordings: bool) -> None:
    """Delete a language's natural voice and its prepared speech."""
    home, code = Home.find(), known_language(language)
    own = Recordings(home.recordings)
    count = len(own.ids(code))
    kept = f" Your {count} recordings are kept: --recordings deletes them." if count else ""
    if recordings:
        has_replaced = bool(own.last_replaced(code))
        if not (count or has_replaced):
            raise PidiceError(f"There are no recordings for {code}.")
        also = " and all that were replaced or removed," if has_replaced else ""
        click.confirm(f"Delete your {count} recordings for {code},{also} for good?", abort=True)
        own.delete_for_good(code)
        click.echo(f"Deleted {count} recordings.")
    elif Voices(home.voices).remove(code):
        click.echo(f"Removed. The built-in voice speaks {code} in its place.{kept}")
    else:
        raise PidiceError(f"No natural voice is installed for {code}.{kept}")


def _next_game(home: Home, language: str | None, board: str | None, count: int | None) -> Table:
    """A new game with the board and players in the settings, whatever game is saved."""
    return table_for(home, _settings(home, language), board, count, settings_first=True)


def _settings(home: Home, language: str | None, speed: int | None = None) -> Settings:
    settings = read_settings(home.settings)
    return replace(
        settings,
        language=language or settings.language,
        voice=replace(settings.voice, speed=speed or settings.voice.speed),
    )


def _describe(natural: NaturalVoice) -> str:
    sizes = [path.stat().st_size for path in natural.clips.folder.glob("*.wav")]
    line = f"{natural.info.name}, {len(sizes)} clips ready ({sum(sizes) / 2**20:.0f} MB)"
    if not natural.can_render:
        line += (
            f"; no more can be made here without {'Piper' if natural.has_model else 'its model'}"
        )
    return line


def _say(sentence: Sentence, settings: Settings, clips: Clips) -> None:
    inputs: SimpleQueue[Input] = SimpleQueue()
    cause = "The sound card stopped."
    with closing(Loudspeaker(inputs.put, settings.voice, settings.sound, clips)) as speaker:
        speaker.say(1, (sentence,))
        while not isinstance(answer := inputs.get(), Told):
            if isinstance(answer, Notice):
                cause = answer.detail or cause
            elif isinstance(answer, Unheard):
                raise PidiceError(cause)
