"""Finds a backup's files in a ZIP file, even one that a computer has unpacked and zipped again."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from pidice import __version__
from pidice.files import json_table
from pidice.upkeep.backup import contents
from pidice.upkeep.backup.contents import FORMAT, INDEX, BackupError, over_the_limit, place_of
from pidice.upkeep.words import line
from pidice.zip_reader import LARGEST_DIRECTORY, ZipError, ZipLimits, ZipReader, is_users_file

_REFUSALS = {
    "not_zip": line("restore.not_a_backup"),
    "damaged": line("restore.damaged"),
    "password": line("restore.password"),
    "method": line("restore.method"),
}


@dataclass(frozen=True)
class Member:
    """One file in a backup."""

    name: str  # as the backup's index has it
    name_in_zip: str
    place: Path  # where it belongs within the box's folder
    edited: bool  # whether it was changed or added after the box made the backup


class Backup:
    """An opened backup. The constructor and `chunks` raise BackupError."""

    def __init__(self, file: IO[bytes]) -> None:
        limits = ZipLimits(contents.LARGEST_BACKUP, contents.MOST_FILES + 1)  # with the index
        with _zip_errors_translated():
            self._zip = ZipReader(file, limits)
            self._folder = _folder_of_index(self._zip.files)
            index = json_table(self._zip.read(self._folder + INDEX, LARGEST_DIRECTORY))
        listed = _listed_in(index)
        self.board_ids = _texts(index.get("board_ids"))  # by each board's path on the old box
        self.is_from_later_release = _numbers(str(index.get("pidice"))) > _numbers(__version__)
        files = {name.removeprefix(self._folder): name for name in self._zip.files}
        del files[INDEX]
        self.members = self._match(listed, files)
        taken = {member.name_in_zip for member in self.members}
        self.left_out = [name for name, name_in_zip in files.items() if name_in_zip not in taken]
        self.size = sum(self._zip.files[member.name_in_zip].file_size for member in self.members)
        # The index can name one file in the ZIP many times over.
        if self.size > contents.LARGEST_BACKUP or len(self.members) > contents.MOST_FILES:
            raise over_the_limit("restore.too_large")

    def chunks(self, member: Member) -> Iterator[bytes]:
        with _zip_errors_translated():
            yield from self._zip.chunks(member.name_in_zip)

    def _match(self, listed: dict[str, str], files: dict[str, str]) -> list[Member]:
        """Finds each listed file by its name, or else by its fingerprint.

        The fingerprint is needed because a name can lose its æ, ø and å when it is zipped again.
        """
        fingerprints = {name: contents.fingerprint(self._zip.files[files[name]]) for name in files}
        tidy_names = {name: unicodedata.normalize("NFC", name) for name in listed}
        unlisted = sorted(files.keys() - tidy_names.values())
        by_fingerprint = {fingerprints[name]: name for name in (*files, *unlisted)}
        folders = {folder for place in map(place_of, listed) if place for folder in place.parents}
        members = []
        for name, fingerprint in listed.items():
            place = place_of(name)
            if place is None or place in folders:
                raise BackupError(line("restore.changed", file=INDEX))
            tidy_name = tidy_names[name]
            found = tidy_name if tidy_name in files else by_fingerprint.get(fingerprint)
            if found is None:
                raise BackupError(line("restore.missing", file=name))
            members.append(
                Member(name, files[found], place, edited=fingerprints[found] != fingerprint)
            )
        renamed = {listed[name] for name in listed if tidy_names[name] not in files}
        for name in unlisted:
            place = place_of(name)
            if (
                place
                and is_board(place)
                and place not in folders
                and fingerprints[name] not in renamed
            ):
                members.append(Member(name, files[name], place, edited=True))
        return members


def is_board(place: Path) -> bool:
    return place.parent == Path("boards") and place.suffix.lower() == ".toml"


def _folder_of_index(names: Iterable[str]) -> str:
    """The folder that holds the index, such as "" or "copy/". With no index, says what is wrong."""
    last_names = {name: name.rpartition("/")[2] for name in names}
    folders = sorted(name.removesuffix(INDEX) for name in last_names if last_names[name] == INDEX)
    # The owner may keep an unpacked backup among the box's files, so the outermost index counts.
    if folders and all(folder.startswith(folders[0]) for folder in folders):
        return folders[0]
    if folders:
        raise BackupError(line("restore.several"))
    if {"recordings.json", "voice.json"} & set(last_names.values()):
        raise BackupError(line("restore.a_voice"))
    if any(name.lower().endswith(".zip") for name in last_names):
        raise BackupError(line("restore.zipped_twice"))
    if "settings.toml" in last_names.values():
        raise BackupError(line("restore.missing", file=INDEX))
    raise BackupError(line("restore.not_a_backup"))


def _listed_in(index: dict[str, Any]) -> dict[str, str]:
    """The fingerprint of each file that the index lists, by the file's name."""
    version, listed = index.get("format"), _texts(index.get("files"))
    if type(version) is int and version > FORMAT:
        raise BackupError(line("restore.newer"))
    if version != FORMAT or not listed:
        raise BackupError(line("restore.changed", file=INDEX))
    # The ZIP reader leaves out files such as Thumbs.db, so they do not count as missing.
    return {name: fingerprint for name, fingerprint in listed.items() if is_users_file(name)}


def _texts(table: object) -> dict[str, str]:
    return {key: str(value) for key, value in table.items()} if isinstance(table, dict) else {}


def _numbers(release: str) -> list[int]:
    """The numbers by which releases are ordered, such as [1, 10, 0] for "1.10.0"."""
    return [int(number) for number in re.findall(r"\d{1,9}", release)[:3]]


@contextmanager
def _zip_errors_translated() -> Iterator[None]:
    try:
        yield
    except ZipError as error:
        if error.reason == "too_large":
            raise over_the_limit("restore.too_large") from error
        raise BackupError(_REFUSALS[error.reason]) from error
