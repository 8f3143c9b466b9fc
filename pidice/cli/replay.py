"""`pidice replay`: what the box would say for given rolls."""

import json
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click

from pidice.app.game_at_start import seat
from pidice.cli.options import language_option, players_option
from pidice.cli.status import summary
from pidice.dialogue.speech.transcript import transcript
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.boards.collection import Boards
from pidice.games.shelf import load_game
from pidice.narration.script import Script, Sentence, captions
from pidice.settings import Voice
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings

_BETWEEN_TURNS = 1.0  # seconds


@click.command()
@click.argument("board")
@players_option
@click.option("--rolls", required=True, help='Such as "3 5 6", roll-off first. Two dice: "3+4".')
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option(
    "--audio",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write what the box would play to this WAV file.",
)
def replay(
    board: str,
    players: int | None,
    rolls: str,
    language: str | None,
    as_json: bool,
    audio: Path | None,
) -> None:
    """Play given rolls on BOARD and print what the box would say.

    BOARD is a game's or a board's id, or a board file's path.
    Nothing is saved, and no device is needed.
    """
    home = Home.find()
    settings, game = read_settings(home.settings), load_game(Boards(home), board)
    settings = replace(
        settings, language=language or settings.language, players=seat(players, settings.players)
    )
    game = game.with_settings(settings)
    session, turns = transcript(Table(KINDS, settings, {}, Session(game, settings.players)), rolls)
    heard = {"voices": _write_audio(home, settings.voice, turns, audio)} if audio else {}
    if as_json:
        said = [caption for turn in turns for caption in captions(turn)]
        click.echo(json.dumps({**summary(session), "said": said, **heard}))
    else:
        click.echo("\n".join(" ".join(captions(turn)) for turn in turns))


def _write_audio(home: Home, voice: Voice, turns: list[Script], path: Path) -> Mapping[str, int]:
    """Returns how many sentences each voice said."""
    import wave

    from pidice.devices.sound.clips import Clips, Source, pause_after
    from pidice.devices.speech.pcm import RATE, WIDTH, silence

    counts = dict.fromkeys(get_args(Source), 0)
    with closing(Clips(home)) as clips, path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((1, WIDTH, RATE, 0, "NONE", ""))
        for turn in turns:
            for said in turn:
                if isinstance(said, Sentence):
                    source, samples = clips.speak(said, voice)
                    counts[source] += bool(samples)  # a remark may be left out
                else:
                    samples = clips.samples(said, voice)
                wav.writeframes(samples + silence(pause_after(said, voice)))
            wav.writeframes(silence(_BETWEEN_TURNS))
    return counts
