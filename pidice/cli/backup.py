"""`pidice backup` puts the owner's files in one ZIP file."""

import os
from contextlib import suppress
from pathlib import Path

import click

from pidice.errors import PidiceError
from pidice.files import sync_folder
from pidice.storage.home import Home
from pidice.storage.lock import locked
from pidice.storage.replacing import finish_restore, restore_is_unfinished
from pidice.upkeep.backup.contents import summary
from pidice.upkeep.backup.packing import backup_of
from pidice.upkeep.words import line


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Write over FILE if it is there.")
def backup(file: Path, force: bool) -> None:
    """Put the settings, boards, games and recordings in one ZIP file.

    It works while the box runs. `pidice restore` takes the file back in.
    """
    home = Home.find()
    if file.exists() and not (force and file.is_file()):  # it may be the only backup
        advice = ", or add --force" if file.is_file() else ""
        raise PidiceError(f"There is already a file at {file}. Choose another name{advice}.")
    if restore_is_unfinished(home):
        with locked(home.folder, line("restore.broken_off").told("en")):
            finish_restore(home)
    chunks = backup_of(home)
    draft = file.with_name(f".pidice-backup.{os.getpid()}.part")
    try:
        with draft.open("wb") as written:
            written.writelines(chunks)
            written.flush()
            os.fsync(written.fileno())
        draft.replace(file)
        sync_folder(file.parent)
    except OSError as error:
        raise PidiceError(f"Cannot write {file}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    click.echo(f"Wrote {file}. " + " ".join(each.told("en") for each in summary(home)))
