"""Works out and renders the parts for `pidice voice prepare`, and reports how many are ready."""

import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace

import click

from pidice.app.game_at_start import seat
from pidice.devices.speech.preparer import Preparer
from pidice.devices.speech.voices import NaturalVoice, piper_is_installed
from pidice.dialogue.speech.repertoire import repertoire
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.games.all_games import KINDS
from pidice.games.race.boards import collection
from pidice.games.shelf import load_game, sound_games
from pidice.narration.script import Part, Sentence
from pidice.saves.game_file import read_game
from pidice.settings import MOST_PLAYERS, Player, Settings, Style
from pidice.storage.home import Home

NO_PIPER = (
    "The natural voice needs Piper. On the box, run the installer again with --natural LANGUAGE; "
    'elsewhere, run `pip install ".[natural]"` in the project\'s folder.'
)


def table_for(
    home: Home,
    settings: Settings,
    board: str | None = None,
    count: int | None = None,
    names: tuple[str, ...] = (),
    style: Style | None = None,
    settings_first: bool = False,
) -> Table:
    """The game that the box would play, but for what the options change."""
    saved = (found := read_game(home.game).session) and found.main
    usual = (saved.players if saved else (), settings.players)[:: -1 if settings_first else 1]
    known = tuple(Player(name) for name in names), *usual
    if settings_first and saved and not board and settings.board != saved.game.id:
        board = settings.board
    if len(names) > MOST_PLAYERS:
        raise PidiceError(f"At most {MOST_PLAYERS} can play.")
    players = tuple(replace(each, style=style or each.style) for each in seat(count, *known))
    boards = collection.Boards(home)
    ref = board or settings.board or collection.DEFAULT
    game = saved.game if saved and not board else load_game(boards, ref)
    return Table(
        KINDS, settings, sound_games(boards), Session(game.with_settings(settings), players)
    )


def parts_of_game(natural: NaturalVoice, table: Table) -> dict[str, Part]:
    return parts_for(natural, repertoire(table))


def parts_for(natural: NaturalVoice, sentences: Iterable[Sentence]) -> dict[str, Part]:
    """The parts of these sentences, by the names of their clips."""
    own = (sentence for sentence in sentences if sentence.language == natural.info.language)
    parts = dict.fromkeys(part for sentence in own for part in sentence.parts)
    return {natural.name_of(part): part for part in parts}


def render(natural: NaturalVoice, wanted: dict[str, Part]) -> None:
    """Renders those of the wanted parts whose clips are missing or damaged."""
    missing = [part for name, part in wanted.items() if natural.clips.get(name) is None]
    if not missing:
        return
    if not natural.has_model:
        raise PidiceError(
            "This voice came as a prepared set, with no model. Prepare on the laptop again, "
            f"or run `pidice voice install {natural.info.language}`."
        )
    if not piper_is_installed():
        raise PidiceError(NO_PIPER)
    total = sum(map(natural.clips.size_of, wanted))
    label = f"Preparing {len(missing)} parts"
    bar = click.progressbar(missing, label=label, show_pos=True, file=sys.stderr)
    with closing(Preparer(natural)) as preparer, bar:
        for part in bar:
            if natural.clips.is_filled_by(total):
                break
            total += preparer.prepare(part)


def report_readiness(natural: NaturalVoice, table: Table) -> None:
    sizes = list(map(natural.clips.size_of, parts_of_game(natural, table)))
    ready = sum(map(bool, sizes))
    click.echo(
        f"{ready} of this game's {len(sizes)} parts are ready ({sum(sizes) / 2**20:.0f} MB)."
        + (" Run `pidice voice prepare` for the rest." if ready < len(sizes) else "")
    )
