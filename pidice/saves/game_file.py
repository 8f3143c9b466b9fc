"""The saved game on disk: one checksummed line for each action, only ever appended to."""

import contextlib
import json
import zlib
from bisect import bisect_left
from dataclasses import dataclass, replace
from pathlib import Path

from pidice.engine.actions import Action, Revision, TakenUp
from pidice.engine.game import AnyGame
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.files import append_durably, make_folder, read_stored, write_durably
from pidice.games.shelf import kind_of
from pidice.saves import game_codec, migrations
from pidice.saves.game_codec import Entry
from pidice.saves.soundness import can_follow, is_sound_header
from pidice.storage.home import Home

ARCHIVED_GAMES = 100
LARGEST_GAME = 64 * 2**20
_BLOCK = 4096  # bytes that a card loses together
_PREFIX = len(b'["00000000",')
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, PidiceError)
_JSON = json.JSONEncoder(separators=(",", ":"))


class NewerFormatError(PidiceError):
    pass


@dataclass(frozen=True)
class SavedGame:
    session: Session | None = None
    lines: tuple[bytes, ...] = ()  # all that could be read, in today's format
    damaged: bool = False
    is_current: bool = True  # the file holds exactly those lines


def read_game(path: Path) -> SavedGame:
    """Takes no lock and changes nothing. Every step holds its position, so a gap costs little."""
    if not path.exists():
        return SavedGame()
    content = read_stored(path, LARGEST_GAME)
    entries = [_entry(line.rstrip(b" ")) for line in content.splitlines() if line]
    headers = [entry for entry in entries if entry and entry.get("kind") == "game"]
    header, session = next(((h, found) for h in headers if (found := _header(h))), ({}, None))
    if session is None:
        return SavedGame(damaged=True)
    damaged = None in entries or len(headers) != 2 or not content.endswith(b"\n")
    is_old = header["format"] < game_codec.FORMAT
    reader = _Reader(session, is_old)
    later = [entry for entry in entries if entry and entry.get("kind") != "game"]
    for entry in migrations.later_entries(header, later) if is_old else later:
        try:
            reader.read(entry)
        except _UNREADABLE:
            damaged = True
    return SavedGame(
        reader.session, tuple(reader.lines), damaged, b"".join(reader.lines) == content
    )


class _Reader:
    """Builds up a session from its entries, of which some may have been lost."""

    def __init__(self, session: Session, is_old: bool) -> None:
        self.session, self.lines, self._is_old = session, _header_lines(session), is_old
        self._numbers: list[int] = []  # those that the main session's steps have in the file

    def read(self, entry: Entry) -> None:
        if self._is_old:
            for action in migrations.read_actions(entry, self.session):
                self._take(action)
            return
        action = game_codec.read_action(entry)
        if isinstance(action, Revision):
            if self.session.kept and entry["of"] == kind_of(self.session.kept.game).name:
                self._take(TakenUp())  # its own line is lost
            if entry["of"] != kind_of(self.session.game).name:
                raise ValueError("the line that set the game aside is lost")
        if isinstance(action, Revision) and self.session.game.takes_turns:
            keep = bisect_left(self._numbers, action.keep)
            self._take(replace(action, keep=keep))
            self._numbers[keep:] = range(action.keep, action.keep + len(action.steps))
        else:
            self._take(action)

    def _take(self, action: Action) -> None:
        if not can_follow(self.session, action):
            raise ValueError("pidice did not write this")
        self.lines.append(_line(game_codec.action_entry(action, kind_of(self.session.game))))
        self.session = self.session.after(action)


class GameFile:
    """Writes the saved game. A write that fails raises OSError, and the next one catches up."""

    def __init__(self, home: Home) -> None:
        self._home, self._path = home, home.game
        self._lines: list[bytes] = []
        self._written = False  # the file holds exactly these lines
        self._keep_in: Path | None = None  # where the file must be copied before it is replaced
        self.archived_as: Path | None = None  # the game that `begin` has just replaced

    def open(self) -> SavedGame:
        self._keep_in = self._home.damaged  # a copy is kept unless the file turns out to be sound
        found = read_game(self._path)
        self._lines = list(found.lines)
        if not found.damaged:
            self._written, self._keep_in = found.is_current, None
        return found

    def begin(self, session: Session) -> None:
        self.archived_as = None
        played = len(self._lines) > 2
        self._keep_in = self._keep_in or (self._home.archive if played else None)
        self._lines = _header_lines(session)
        self._written = False
        self.catch_up()

    def append(self, action: Action, playing: AnyGame) -> None:
        line = _line(game_codec.action_entry(action, kind_of(playing)))
        self._lines.append(line)
        if self._written:
            self._written = False
            with contextlib.suppress(FileNotFoundError):  # deleted under us, so write it anew
                append_durably(self._path, line)
                self._written = True
        self.catch_up()

    def catch_up(self) -> None:
        if self._written:
            return
        if self._keep_in and self._path.is_file():
            self._copy_into(self._keep_in)
        self._keep_in = None
        if self._lines:
            write_durably(self._path, b"".join(self._lines))
        else:
            self._path.unlink(missing_ok=True)  # nothing could be rescued, and the copy is safe
        self._written = True

    def _copy_into(self, folder: Path) -> None:
        # Numbered, not dated: the box has no clock battery.
        kept = sorted(folder.glob("game-" + "[0-9]" * 6 + ".jsonl"))
        number = int(kept[-1].stem.removeprefix("game-")) + 1 if kept else 1
        copy = folder / f"game-{number:06}.jsonl"
        if self._path.stat().st_size > LARGEST_GAME:
            make_folder(folder)
            self._path.rename(copy)
        else:
            write_durably(copy, self._path.read_bytes())
        if folder == self._home.archive:
            self.archived_as = copy
            for oldest in kept[: max(len(kept) + 1 - ARCHIVED_GAMES, 0)]:
                oldest.unlink()


def _header_lines(session: Session) -> list[bytes]:
    """No later line repeats the header, so it is written twice, in blocks of its own each time."""
    line = _line(game_codec.header_entry(session))
    return [_padded(line), line]


def _padded(line: bytes) -> bytes:
    """A line break stands on each side of the block's edge, so each line outlasts the other."""
    whole_blocks = -(-len(line) // _BLOCK) * _BLOCK
    return line[:-1].ljust(whole_blocks - 1) + b"\n\n"


def _line(entry: Entry) -> bytes:
    text = _JSON.encode(entry).encode()
    return b'["%08x",%s]\n' % (zlib.crc32(text), text)


def _entry(line: bytes) -> Entry | None:
    text = line[_PREFIX:-1]
    with contextlib.suppress(*_UNREADABLE):
        if line == b'["%08x",%s]' % (zlib.crc32(text), text):
            return dict(json.loads(text))
    return None


def _header(entry: Entry) -> Session | None:
    written = entry.get("format")
    if isinstance(written, int) and written > game_codec.FORMAT:
        raise NewerFormatError(
            f"The saved game has format {written}, and this pidice reads up to "
            f"{game_codec.FORMAT}. Upgrade pidice to open it."
        )
    with contextlib.suppress(*_UNREADABLE):
        reader = migrations if entry["format"] < game_codec.FORMAT else game_codec
        session: Session = reader.read_header(entry)
        return session if is_sound_header(session) else None
    return None
