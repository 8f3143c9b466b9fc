"""A family's folder, and their backup as it comes back from a computer."""

import io
import shutil
import zipfile

from click.testing import CliRunner

from pidice.cli import main
from pidice.storage.home import Home
from pidice.upkeep.backup.packing import backup_of
from tests.support.paths import PROJECT

SAMPLE = PROJECT / "tests/samples/backup-1.zip"
BOARD = "boards/blåbær-øen.toml"


def files_of(folder):
    """All but what a restore keeps for itself."""
    found = {str(p.relative_to(folder)): p for p in folder.rglob("*") if p.is_file()}
    return {name: p.read_bytes() for name, p in found.items() if not name.startswith("replaced/")}


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def sample_files():
    """As they stand in the box's folder."""
    files = members_of(SAMPLE.read_bytes())
    del files["pidice-backup.json"]
    files[".last-good-settings.toml"] = files.pop("last-good-settings.toml")
    return files


def family(folder):
    for name, content in sample_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return Home(folder)


def packed(home):
    return b"".join(backup_of(home))


def restored(content, folder):
    """The result of `pidice restore` on a file with this content."""
    (folder / "given.zip").write_bytes(content)
    return CliRunner().invoke(main, ["restore", str(folder / "given.zip")], catch_exceptions=False)


class _Unmarked(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode(self.encoding, "replace"), 0  # newer Pythons preset the mark


def zipped(members, encoding="utf-8", method=zipfile.ZIP_DEFLATED):
    """With no mark that says how the names are encoded, as a Mac and Windows both write them."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            info = _Unmarked(name)
            info.encoding = encoding
            archive.writestr(info, content, method)
    return file.getvalue()


def copy_of(home, folder):
    shutil.copytree(home.folder, folder)
    return Home(folder)
