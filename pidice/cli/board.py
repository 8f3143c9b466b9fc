"""`pidice board`: make, look at, check, measure and print boards."""

import json
import os
from pathlib import Path

import click

from pidice.cli.board_reports import (
    contents,
    count,
    note,
    odds_report,
    warn_if_crowded,
    warn_of_unknown_pictures,
)
from pidice.cli.options import language_option_or
from pidice.cli.waiting import ProgressLines
from pidice.errors import PidiceError
from pidice.files import write_durably
from pidice.games.race.boards.board_file import board_warnings
from pidice.games.race.boards.collection import BLANK, Boards
from pidice.games.race.rules.board import MOST_SQUARES
from pidice.games.race.speech.explain import explain_rules
from pidice.settings import MOST_PLAYERS
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings


def _language_in_settings() -> str:
    try:
        return read_settings(Home.find().settings).language or "en"
    except PidiceError as error:
        click.echo(f"Using English, as the settings cannot be read.\n{error}", err=True)
        return "en"


def _limit_numpy_to_one_thread() -> None:
    """The odds' matrices gain nothing from threads, and on a busy machine they lose a lot."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _refuse_other_games(context: click.Context, parameter: click.Parameter, ref: str) -> str:
    from pidice.games.shelf import is_ready_made

    if is_ready_made(Boards(Home.find()), ref):
        raise PidiceError(
            f"{ref} is a game with no board. To play it: pidice play --board {ref.lower()}"
        )
    return ref


board_argument = click.argument("ref", metavar="BOARD", callback=_refuse_other_games)
language_option = language_option_or(_language_in_settings)


@click.group()
def board() -> None:
    """Make, check, measure and print boards.

    BOARD is an id from `pidice board list`, or a file's path.
    """


@board.command()
@click.argument("id")
@click.option(
    "--from",
    "source",
    metavar="BOARD",
    default=BLANK,
    callback=_refuse_other_games,
    help="Copy this board.",
)
@click.option("--name", help="What the box calls it. Made from the id if left out.")
def new(id: str, source: str, name: str | None) -> None:
    """Write a commented board file, blank or copied, for you to fill in."""
    path = Boards(Home.find()).create(id, source, name)
    click.echo(f"Wrote {path}\nEdit it, then run: pidice board check {id}")


@board.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--id", help="The new board's id. Made from the first file's name if left out.")
@click.option(
    "--squares",
    type=click.IntRange(2, MOST_SQUARES),
    metavar="N",
    help="The last square. If left out, what the file says, or else 100.",
)
@click.option("--force", is_flag=True, help="Replace a board that has this id.")
def import_board(files: tuple[Path, ...], id: str | None, squares: int | None, force: bool) -> None:
    """Save a list, a CSV file, JSON or a dictionary as one of your boards.

    Give two files if the ladders are in one and the snakes in the other.
    """
    from pidice.cli.board_import import import_files

    import_files(files, id, squares, force)


@board.command("list")
@language_option
def list_boards(language: str) -> None:
    """List the bundled boards and your own."""
    boards = Boards(Home.find())
    ids = boards.ids()
    for id in ids:
        try:
            found = boards.load(id)
            about = f"{found.name.into(language)}: {contents(found)}"
        except PidiceError:
            about = f"has faults; run: pidice board check {id}"
        owner = "yours" if boards.is_own(id) else "bundled"
        click.echo(f"{id:<{max(map(len, ids))}}  {owner:<7}  {about}")


@board.command()
@board_argument
@language_option
def show(ref: str, language: str) -> None:
    """Draw a board in the terminal, with its rules."""
    from pidice.printing.text_art import board_lines

    found = Boards(Home.find()).load(ref)
    warn_if_crowded(found)
    click.echo(found.name.into(language) + "\n")
    click.echo("\n".join(board_lines(found, language)).rstrip() + "\n")
    for sentence in explain_rules(found, language):
        click.echo(sentence.caption)


@board.command()
@board_argument
def check(ref: str) -> None:
    """List every fault and warning, with its line and how to fix it."""
    boards = Boards(Home.find())
    found, source = boards.load(ref), str(boards.path(ref))
    warnings = board_warnings(boards.content(ref), source)
    for warning in warnings:
        click.echo(f"Warning: {warning.report(source)}")
    has_warnings = any([warnings, warn_if_crowded(found), warn_of_unknown_pictures(found)])
    verdict = "can be played, but see above" if has_warnings else "has no faults"
    click.echo(f"{found.name.into('en')} {verdict}: {contents(found)}.")


@board.command()
@board_argument
@click.option("--players", type=click.IntRange(1, MOST_PLAYERS), default=2, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="For scripts.")
@language_option
def stats(ref: str, players: int, as_json: bool, language: str) -> None:
    """Work out the odds, and how long a game takes."""
    found = Boards(Home.find()).load(ref)
    _limit_numpy_to_one_thread()
    from pidice.printing.game_length import timed_stats

    figures = timed_stats(found, players, language, progress=ProgressLines("Playing"))
    if as_json:
        click.echo(json.dumps({k: v for k, v in vars(figures).items() if k != "last_round"}))
    else:
        click.echo(found.name.into("en"))
        click.echo("\n".join(odds_report(figures)))


@board.command("print")
@board_argument
@click.option(
    "--paper",
    type=click.Choice(["a3", "a4"], case_sensitive=False),
    default="a3",
    show_default=True,
    help="A board that is larger than the paper is tiled.",
)
@click.option("--tactile", is_flag=True, help="Raised lines and braille, for swell paper.")
@language_option
@click.option(
    "--output",
    "-o",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder for the PDFs; this one if left out.",
)
def print_board(ref: str, paper: str, tactile: bool, language: str, folder: Path) -> None:
    """Write two PDFs: the board, and its rules on A4, with any pieces to cut out."""
    boards = Boards(Home.find())
    found, stem = boards.load(ref), boards.path(ref).stem + ("-tactile" if tactile else "")
    warn_if_crowded(found)
    warn_of_unknown_pictures(found)
    _limit_numpy_to_one_thread()
    from pidice.printing.colour.colour_board import draw_board
    from pidice.printing.paper.rules_sheet import rules_pdf
    from pidice.printing.paper.sheets import board_pdf, tile
    from pidice.printing.tactile.tactile_board import draw_tactile

    if len(found.track) > 300:
        note("a board this large takes a while to draw.")
    progress = ProgressLines()
    drawing = draw_tactile(found, progress) if tactile else draw_board(found, language)
    path = folder / f"{stem}-{language}-{paper}.pdf"
    write_durably(path, board_pdf(drawing, paper, found.name.into(language), language, progress))
    sheets = count(tile(drawing, paper).sheets, f"{paper.upper()} sheet")
    click.echo(f"Wrote {path}: the board, on {sheets}. Print it at 100%.")
    path = folder / f"{stem}-{language}-rules.pdf"
    write_durably(path, rules_pdf(found, language, tactile, progress))
    pieces = " and pieces to cut out" if found.characters else ""
    click.echo(f"Wrote {path}: the rules{pieces}, on A4.")
