"""The family's own voice on the command line: prints the lines to read, and takes in files."""

import json
import shlex
from collections.abc import Container
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import click

from pidice.devices.recordings import transfer
from pidice.devices.recordings.audio_files import AudioFile
from pidice.devices.recordings.store import VALID_NAME, Recordings
from pidice.dialogue.speech.recording_script import ScriptLine, recording_script
from pidice.dialogue.table import Table
from pidice.errors import PidiceError
from pidice.narration.catalogue import LANGUAGES

_INSTRUCTIONS = """Record each line as a file, named as on the left, such as 16.m4a or 16.wav.
Then run `pidice voice install {language} --from FOLDER`. The Voice page of `pidice web` is easier.
Say a piece of a sentence as you would inside the sentence."""
_HEADINGS = {
    "numbers": "Numbers: say each as if it ended a sentence",
    "play": "Play",
    "names": "Names",
    "more": "Optional, for smoother sentences: the numbers again, as if more were to come",
    "menu": "Optional: the menu",
}


def print_script(recordings: Recordings, table: Table, as_json: bool) -> None:
    lines, recorded = recording_script(table), recordings.recorded_lines(table.narrator.language)
    if as_json:
        parts = [
            {"id": line.id, "text": line.text, "play": line.play, "recorded": line.id in recorded}
            for line in lines
        ]
        click.echo(json.dumps({"parts": parts}))
        return
    narrator = table.narrator
    names = ", ".join(narrator.name(seat).caption for seat in range(len(narrator.players)))
    click.echo(f"{table.session.game.id}, for {names}\n")
    click.echo(_INSTRUCTIONS.format(language=table.narrator.language))
    for group, grouped in groupby(lines, lambda line: line.group):
        click.echo(f"\n{_HEADINGS[group]}")
        _print_lines(list(grouped), recorded)


def take_in_files(
    recordings: Recordings, table: Table, files: list[AudioFile], source: Path
) -> None:
    """Stores every usable file, and names all the others. `source` is where they came from."""
    from pidice.devices.recordings.intake import take_in

    language, script = table.narrator.language, recording_script(table)
    known, ids = {line.id: line.text for line in script}, {file.line_id for file in files}
    audio_ids = {file.line_id for file in files if file.has_audio_ending}
    _check_language(table, audio_ids - known.keys(), audio_ids & known.keys())
    # A line that this game lacks may be another board's, or a guest's name.
    lines = {id: id for id in ids if VALID_NAME.fullmatch(id)} | known
    intake = take_in(recordings, language, files, lines)
    if intake.kept:
        click.echo(f"Took in {len(intake.kept)} recordings for {language}.")
        _report_replaced(intake.replaced_folder, language)
        if others := [id for id in intake.kept if id not in known]:
            click.echo(f"These are kept, but are not in this game's script: {', '.join(others)}.")
        report_missing(recordings, language, script)

    refusals = [f"{file.name} {fault.value}." for file, fault in intake.refused.items()]
    if not intake.kept:
        raise PidiceError("\n".join([f"No recording was taken from {source}.", *refusals]))
    not_taken = known.keys() - intake.kept
    if any(file.has_audio_ending or file.line_id in not_taken for file in intake.refused):
        raise PidiceError("\n".join(refusals))
    for refusal in refusals:  # notes or pictures beside the recordings are no reason to fail
        click.echo(refusal)


def _report_replaced(folder: Path | None, language: str) -> None:
    if folder:
        click.echo(
            f"The recordings that they replace are kept in {folder}. To use those again, run "
            f"`pidice voice install {language} --from {shlex.quote(str(folder))}`."
        )


def _check_language(table: Table, unknown_ids: set[str], known_ids: set[str]) -> None:
    """Refuses files that are named after another language's lines.

    Numbers have the same ids in every language, so Danish ones could replace the English.
    """
    phrases = [id for id in known_ids if not id[0].isdigit()]
    others = [language for language in LANGUAGES if language != table.narrator.language]
    for other in others if unknown_ids else ():
        script = recording_script(replace(table, settings=replace(table.settings, language=other)))
        if sum(line.id in unknown_ids for line in script) > len(phrases):
            raise PidiceError(
                f"These are lines for {other}, not {table.narrator.language}, so nothing was "
                f"changed. Run `pidice voice install {other} --from ...`."
            )


def take_in_set(recordings: Recordings, path: Path) -> str:
    """Stores a set of recordings that the Voice page saved, and returns its language."""
    language, ids, replaced_folder = transfer.take_in_set(recordings, path)
    click.echo(f"Took in {len(ids)} recordings.")
    _report_replaced(replaced_folder, language)
    return language


def report_missing(recordings: Recordings, language: str, script: list[ScriptLine]) -> None:
    recorded = recordings.recorded_lines(language)
    missing = [line for line in script if line.id not in recorded]
    if for_play := [line for line in missing if line.play]:
        click.echo(f"{len(for_play)} lines of play are missing:")
        _print_lines(for_play)
    else:
        click.echo("Every line of play is recorded.")
    if optional := len(missing) - len(for_play):
        click.echo(f"{optional} optional lines are left: `pidice voice script` lists them.")


def _print_lines(lines: list[ScriptLine], recorded: Container[str] = ()) -> None:
    width = max(len(line.id) for line in lines)
    for line in lines:
        click.echo(f"  {line.id:{width}}  {line.text}" + "  (recorded)" * (line.id in recorded))
