"""The boards that this box has: the bundled ones, and the owner's, which come first."""

import os
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from pathlib import Path

from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import (
    board_from_data,
    board_text,
    board_to_data,
    read_board,
)
from pidice.games.race.rules.board import Board, Text
from pidice.games.race.rules.checks.board_faults import faults
from pidice.games.race.rules.edits import Edit, amended
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.storage.home import Home
from pidice.storage.toml.editing import edited
from pidice.storage.toml.problems import FaultyFileError, Problem, either, quoted
from pidice.storage.toml.text_files import is_missing, read_file, write_file
from pidice.storage.toml.typed_file import TypedFile
from pidice.storage.toml.typed_values import fold

MY_OWN = "my-own-board"
BLANK = "blank-100"
DEFAULT = "snakes-and-ladders"

_PACKAGE = Path(__file__).resolve().parents[3]
BUNDLED = _PACKAGE / "boards" if (_PACKAGE / "boards").is_dir() else _PACKAGE.parent / "boards"

# The box and its pages are threads of one process. Each holds this from its last look at a
# board's file until it has written it.
BOARD_WRITER = threading.RLock()

_NEW_ID = re.compile(r"\w[\w-]{0,59}")


class Boards:
    """A `ref` is a board's id, which is its file's name without .toml, or a file's path."""

    def __init__(self, home: Home) -> None:
        self._folder = home.boards

    def ids(self) -> list[str]:
        """My own board, then the others in alphabetical order."""
        return sorted(self._files(), key=lambda id: (id != MY_OWN, id.casefold()))

    def own_ids(self) -> list[str]:
        return list(_files_in(self._folder))

    def is_own(self, id: str) -> bool:
        return id in _files_in(self._folder)

    def canonical(self, ref: str) -> str:
        """The id, or an absolute path: either means the same from any working directory."""
        files = self._files()
        if ref in files:
            return ref
        path = Path.home() / ref[2:] if ref.startswith("~/") else Path(ref).absolute()
        if ref and os.path.lexists(path):
            real = os.path.realpath(path)
            same = [id for id, file in files.items() if os.path.realpath(file) == real]
            return same[0] if same else real if os.path.lexists(real) else str(path)
        for id in files:
            if fold(ref).removesuffix(".toml") == fold(id):
                return id
        if os.sep in ref or ref.lower().endswith(".toml"):
            raise PidiceError(f"There is no board file at {quoted(ref, 400)}.")
        near = get_close_matches(ref[:60].casefold(), files)
        near = near or [id for id in files if ref and ref.casefold() in id]
        advice = f"Did you mean {either(near)}?" if near else f"Choose {either(self.ids())}."
        raise PidiceError(f"There is no board called {quoted(ref)}. {advice}")

    def path(self, ref: str) -> Path:
        """My own board has no file there until it is first amended."""
        found = self.canonical(ref)
        return self._files().get(found) or Path(found)

    def content(self, ref: str) -> bytes:
        path = self.path(ref)
        if path == self._folder / f"{MY_OWN}.toml" and is_missing(path):
            return board_text(replace(_blank(), name=_my_own_name(), learning=True)).encode()
        return read_file(path)

    def load(self, ref: str) -> Board:
        """A board with no name is called after its file, so that the box can say it."""
        path = self.path(ref)
        board = read_board(self.content(ref), str(path))
        return board if board.name.versions else replace(board, name=_name_from(path.stem))

    def create(self, id: str, source_ref: str = BLANK, name: str | None = None) -> Path:
        """Write a commented copy of a board into the owner's boards."""
        path = self._own_path(id)
        if not is_missing(path):
            raise PidiceError(f"There is already a board at {path}. Choose another id.")
        source = _blank() if source_ref == BLANK else self.load(source_ref)
        board = replace(source, name=Text({"": name}) if name else _name_from(id))
        return self.save(id, board_text(board_from_data(board_to_data(board))).encode())

    def save(self, id: str, content: bytes) -> Path:
        """Check a file and keep it as it is. One that it replaces stays beside it, as .bak."""
        path = self._own_path(id)
        read_board(content, path.name)
        if not is_missing(path) and (before := read_file(path)) != content:
            write_file(path.with_name(f"{path.name}.bak"), before)
        write_file(path, content)
        return path

    def amend(self, ref: str, edits: Sequence[Edit]) -> Board:
        """Change the owner's file in place. A bundled board becomes the owner's first."""
        path = self.path(ref)
        if path.parent == BUNDLED:
            ref, path = path.stem, self._own_path(path.stem)
        file = TypedFile(self.content(ref), str(path))
        before = file.read(board_from_data)
        after = self._truly_named(ref, amended(before, edits))
        if found := faults(after):
            raise FaultyFileError(str(path), [Problem(f.path, f.phrase) for f in found])
        if after != before:
            content = edited(file, board_to_data(before), board_to_data(after))
            if read_board(content, str(path)) != after:
                raise PidiceError(f"Cannot change {path} as it is laid out. Edit it by hand.")
            with BOARD_WRITER:
                if self.content(ref) != file.content:  # the owner has saved it just now
                    return self.amend(ref, edits)
                write_file(path, content)
        return self.load(ref)

    def _truly_named(self, id: str, board: Board) -> Board:
        """A copy that has nothing left of a bundled board's layout cannot keep its name."""
        if not (path := _files_in(BUNDLED).get(id)):
            return board
        bundled = read_board(read_file(path), str(path))
        alike = board.jumps == bundled.jumps or board.jumps.items() & bundled.jumps.items()
        if alike or bundled.place_on or board.name != bundled.name:
            return board
        taken: list[str] = []
        for other in _files_in(self._folder):
            with suppress(PidiceError):
                taken += self.load(other).name.versions.values()
        names = (
            {code: f"{name} {n}" for code, name in _my_own_name().versions.items()}
            for n in count(2)
        )
        return replace(
            board, name=Text(next(n for n in names if set(taken).isdisjoint(n.values())))
        )

    def _files(self) -> dict[str, Path]:
        my_own = {MY_OWN: self._folder / f"{MY_OWN}.toml"}
        return {**_files_in(BUNDLED), **my_own, **_files_in(self._folder)}

    def _own_path(self, id: str) -> Path:
        if existing := _files_in(self._folder).get(id):
            return existing
        if not _NEW_ID.fullmatch(id):
            raise PidiceError(
                f"{quoted(id)} cannot be a board's id. "
                "Use up to 60 letters, digits and hyphens, such as our-board."
            )
        return self._folder / f"{id}.toml"


def id_from(name: str) -> str:
    """Letters and digits only, so that no name can choose a path."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[:40].strip("-") or "board"


def _my_own_name() -> Text:
    return Text({code: catalogue(code).text("part.my_own_board") for code in LANGUAGES})


def _blank() -> Board:
    """The bundled one: the owner's copy of it may have been taught a layout."""
    return read_board(read_file(BUNDLED / f"{BLANK}.toml"), BLANK)


def _files_in(folder: Path) -> dict[str, Path]:
    """Ids are looked up here and never joined to a folder, so none can lead out of it."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:  # the bundled boards still play when the owner's folder is missing or broken
        return {}
    return {
        path.stem: path
        for path in paths
        if path.suffix.lower() == ".toml" and path.name.isprintable() and path.name[0] != "."
    }


def _name_from(id: str) -> Text:
    words = " ".join(re.findall(r"[^\W_]+", id))[:60].strip()
    return Text({"": words} if words else {})
