"""`pidice restore` replaces the owner's files with those in a backup."""

from contextlib import ExitStack
from pathlib import Path

import click

from pidice.advice.phrase import Phrase
from pidice.errors import PidiceError
from pidice.files import make_folder
from pidice.storage.home import Home
from pidice.storage.lock import locked
from pidice.storage.replacing import finish_restore, replace_with, replaced_sets
from pidice.upkeep.backup.contents import LARGEST_BACKUP, MOST_FILES, summary
from pidice.upkeep.backup.reading import Backup
from pidice.upkeep.backup.unpacking import unpacked
from pidice.upkeep.words import line

_HELP = f"""Put a backup in place of the settings, boards, games and recordings.

FILE is checked first, and may hold {LARGEST_BACKUP // 2**20} MB in {MOST_FILES} files. What it
replaces is kept in a folder under replaced/. Give that folder as FILE to get it back.
This box keeps its own settings for the pins, the screen and the sound card.
"""
_IN_USE = (
    "The box is running. Restore from its page, under Help. Or stop it first (on the box: "
    "sudo systemctl stop pidice), and start it again afterwards."
)


@click.command(help=_HELP)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def restore(file: Path) -> None:
    home = Home.find()
    make_folder(home.folder)
    with ExitStack() as stack:
        stack.enter_context(locked(home.folder, _IN_USE))
        finish_restore(home)
        notes: list[Phrase] = []
        if file.is_file():
            backup = Backup(stack.enter_context(file.open("rb")))
            new, notes = stack.enter_context(unpacked(backup, home))
        else:
            new = _replaced_set(home, file)
        kept = replace_with(home, new)
    click.echo("Restored. " + " ".join(each.told("en") for each in summary(home)))
    for note in notes:
        click.echo(note.told("en"))
    if kept:
        click.echo(f"What it replaced is kept in {kept}.")
        click.echo("To get that back, restore that folder, or open Help on the box's page.")


def _replaced_set(home: Home, folder: Path) -> Path:
    for kept in replaced_sets(home):
        if kept.samefile(folder):
            return kept
    raise PidiceError(line("restore.not_a_backup").told("en"))
