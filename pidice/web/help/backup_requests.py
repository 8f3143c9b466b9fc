"""The Help page's requests to back up, to restore, and to get back what a restore replaced."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pidice.advice.phrase import Phrase
from pidice.app.errands import go_on_with, on_the_loop
from pidice.errors import PidiceError
from pidice.storage.home import Home
from pidice.storage.replacing import replaced_sets, restore_is_unfinished
from pidice.upkeep.backup.contents import LARGEST_BACKUP, BackupError, over_the_limit, summary
from pidice.upkeep.backup.packing import backup_of
from pidice.upkeep.backup.reading import Backup
from pidice.upkeep.backup.unpacking import check_room, unpacked
from pidice.upkeep.words import line
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Complaint, Data, File, RefusedError, take

log = logging.getLogger(__name__)

_RESTORING = threading.Lock()  # one for the whole process, which may serve a laptop and a phone


class BackupRequests:
    def __init__(self, box: BoxFiles) -> None:
        self._box = box
        self.upload = box.uploads.of_kind("backup", most=LARGEST_BACKUP)

    def backup(self, _: Data) -> File:
        with self._one_at_a_time():
            return File(_until_it_fails(backup_of(self._box.home)), "application/zip")

    def offer(self, asked: Data) -> Data:
        """Refuses what it can before the file is sent, and asks whether the owner is sure."""
        size = take(asked, "size", int)
        with self._one_at_a_time():
            if size > LARGEST_BACKUP:
                raise over_the_limit("restore.too_large")
            if take(asked, "begins", str) != "PK":
                raise BackupError(line("restore.not_a_backup"))
            check_room(self._box.home, 2 * size)
        self._box.confirm(asked, "sure", "backup.sure", take(asked, "name", str))
        return {}

    def restore(self, asked: Data) -> Data:
        with self._one_at_a_time():
            path = self.upload.whole(asked)
            try:
                with (
                    path.open("rb") as file,
                    unpacked(Backup(file), self._box.home) as (new, notes),
                ):
                    return self._restore_from(new, "backup.restored", notes)
            finally:
                self.upload.drop()

    def replaced(self, _: Data) -> Data:
        sets = replaced_sets(self._box.home)
        return {"sets": [[path.name, self._translated(summary(Home(path)))] for path in sets]}

    def undo(self, asked: Data) -> Data:
        with self._one_at_a_time():
            sets = {path.name: path for path in replaced_sets(self._box.home)}
            if (path := sets.get(take(asked, "set", str))) is None:
                raise self._box.refusal("backup.gone")
            self._box.confirm(asked, "sure", "backup.undo_sure")
            return self._restore_from(path, "backup.undone")

    def _restore_from(self, new: Path, key: str, notes: Iterable[Phrase] = ()) -> Data:
        box = self._box
        with box.writing:
            kept = on_the_loop(box.post, partial(go_on_with, new))
        said = [box.text(key), self._translated([*summary(box.home), *notes])]
        if kept:
            said.append(box.text("backup.kept", number=kept.name))
        return {"said": "\n".join(said), "language": box.language}

    def _translated(self, lines: Iterable[Phrase]) -> str:
        language = self._box.language
        return "\n".join(each.told(language) for each in lines)

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """Lets one request at a time work, and translates any refusal into the owner's language."""
        language = self._box.language  # a restore that fails half-way may leave no settings
        try:
            with _RESTORING:
                yield
        except BackupError as error:
            raise _refusal(error.lines, language) from error
        except OSError as error:
            if restore_is_unfinished(self._box.home):
                raise _refusal([line("restore.broken_off")], language) from error
            raise PidiceError(f"Cannot restore: {error.strerror}.") from error


def _refusal(lines: Iterable[Phrase], language: str) -> RefusedError:
    return RefusedError(*(Complaint(each.told(language)) for each in lines))


def _until_it_fails(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Ends the download early on a fault. The page does not save a ZIP file that lacks its end."""
    try:
        yield from chunks
    except BackupError as error:
        log.warning("%s", error)
