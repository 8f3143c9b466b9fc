"""All of the owner's files, for a box that must play on. Failures become notices."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pidice.dialogue.inputs import FileRead, Notice, Reloaded, Trouble
from pidice.dialogue.machine import start
from pidice.dialogue.menu.topics import is_lasting
from pidice.dialogue.next_game import last_session
from pidice.dialogue.table import Table
from pidice.engine.actions import Action
from pidice.engine.game import AnyGame
from pidice.engine.session import Session
from pidice.engine.topic import Topic
from pidice.errors import PidiceError
from pidice.files import make_folder
from pidice.games.race.boards.collection import BOARD_WRITER, Boards
from pidice.games.race.race import Race
from pidice.games.race.rules.edits import changed_squares
from pidice.games.shelf import game_ids, load_game
from pidice.saves.answers import read_answers, write_answers
from pidice.saves.game_file import GameFile
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.storage.lock import lock_folder
from pidice.storage.replacing import finish_restore, replace_with
from pidice.storage.settings.settings_in_use import SettingsStore


class OwnersFiles:
    def __init__(self, home: Home, notify: Callable[[Notice], None]) -> None:
        """Raises PidiceError if another box has the game."""
        self.home, self.boards = home, Boards(home)
        self._notify = notify
        self.start_afresh()
        self._lock: int | None = None
        with contextlib.suppress(OSError):  # then the first save fails too, and says so
            make_folder(home.folder)
            self._lock = lock_folder(home.folder)
            finish_restore(home)

    def start_afresh(self) -> None:
        """Forgets the settings and the game, which must then be read again."""
        self._game, self._settings = GameFile(self.home), SettingsStore(self.home)
        self._saving = True
        self._complaints: dict[str, str] = {}  # by file, so that each fault is told once

    def replace_with(self, new: Path) -> Path | None:
        """Replaces the owner's files with those in `new`. Returns where the old ones are kept."""
        if not self._saving:
            self._game.catch_up()  # so that unsaved rolls are kept with the old files
        with BOARD_WRITER:
            return replace_with(self.home, new)

    def close(self) -> None:
        if not self._saving:
            self._write(self._game.catch_up)
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def settings(self, strict: bool) -> Settings:
        """With `strict`, a broken file is an error. Otherwise the last good settings are used."""
        try:
            return self._settings.load()
        except PidiceError as error:
            if strict:
                raise
            self._complain("", Notice(Trouble.BAD_SETTINGS, str(error)))
            return self._settings.fall_back()

    def saved_game(self) -> Session | None:
        try:
            found = self._game.open()
        except (OSError, PidiceError) as error:
            self._notify(Notice(Trouble.LOST_SAVE, f"{self.home.game}: {error}"))
            return None
        if found.damaged:
            trouble = Trouble.DAMAGED_SAVE if found.session else Trouble.LOST_SAVE
            detail = f"{self.home.game} was damaged. It is kept as it was in {self.home.damaged}."
            self._notify(Notice(trouble, detail))
            self._write(self._game.catch_up)
        return found.session

    def shelf(self, *wanted: str | None) -> dict[str, AnyGame]:
        """Every game, and any board file that is wanted besides."""
        return self.only(*game_ids(self.boards), *wanted)

    def only(self, *refs: str | None) -> dict[str, AnyGame]:
        """The games that load. A board that is broken or missing is told of."""
        shelf = {}
        for ref in dict.fromkeys(filter(None, refs)):
            try:
                shelf[ref] = load_game(self.boards, ref)
                self._complaints.pop(ref, None)
            except PidiceError as error:
                self._complain(ref, _bad_board(ref, error))
        return shelf

    def reload(
        self, table: Table, announce: bool = False, new_game: bool = False, every_board: bool = True
    ) -> Reloaded:
        settings = table.settings
        try:
            settings = self._settings.reload(settings)
            self._complaints.pop("", None)
        except PidiceError as error:
            self._complain("", Notice(Trouble.BAD_SETTINGS, str(error)))
        wanted = settings.board, last.game.id if (last := last_session(table)) else None
        if every_board:
            shelf = self.shelf(*wanted)
        else:
            fresh = self.only(*wanted)
            broken = set(wanted) - fresh.keys()
            shelf = {ref: game for ref, game in table.shelf.items() if ref not in broken} | fresh
        return Reloaded(settings, shelf, announce, new_game)

    def begin(self, session: Session) -> None:
        self._write(lambda: self._game.begin(session))

    @property
    def archived_as(self) -> Path | None:
        """Where the game that `begin` replaced has gone, if anyone had played in it."""
        return self._game.archived_as

    def save(self, action: Action, playing: AnyGame) -> None:
        self._write(lambda: self._game.append(action, playing))

    def save_settings(self, old: Settings, new: Settings) -> None:
        try:
            self._settings.save(old, new)
        except (OSError, PidiceError) as error:
            self._notify(Notice(Trouble.UNSAVED_SETTINGS, str(error)))

    def save_lessons(self, race: Race) -> FileRead | None:
        """Saves any lessons in the race's board file, and gives that file as it then is."""
        lessons = race.unsaved_lessons if self._saving else ()
        try:
            board = self.boards.amend(race.id, lessons) if lessons else self.boards.load(race.id)
        except (OSError, PidiceError) as error:
            self._complain(race.id, _bad_board(race.id, error))
            return None
        if not (lessons and race.before_lessons):
            return FileRead(Race(race.id, board))
        taught = changed_squares(race.before_lessons, race.board)
        turned_down = bool(taught & changed_squares(race.board, board))
        return FileRead(Race(race.id, board), replace(race, before_lessons=None), turned_down)

    def remember(self, topic: Topic | None, table: Table) -> None:
        with contextlib.suppress(OSError):  # a lost answer is only asked for again
            write_answers(self.home.answers, topic, table)

    def remembered(self, table: Table) -> Topic | None:
        topic = read_answers(self.home.answers, table)
        if topic is None or not is_lasting(table, topic.name):
            return None
        try:
            start(table, 0, topic)  # only the questions know what fits, and asking changes nothing
        except Exception:
            return None
        return topic

    def _write(self, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            if self._saving:
                detail = f"Cannot save the game in {self.home.folder}: {error.strerror or error}."
                self._notify(Notice(Trouble.NOT_SAVING, detail))
            self._saving = False
        else:
            if not self._saving:
                self._notify(Notice(Trouble.SAVING_AGAIN))
            self._saving = True

    def _complain(self, file: str, notice: Notice) -> None:
        if self._complaints.get(file) != notice.detail:
            self._complaints[file] = notice.detail
            self._notify(notice)


def _bad_board(ref: str, error: Exception) -> Notice:
    name = ref.rpartition("/")[2].removesuffix(".toml").replace("-", " ")
    return Notice(Trouble.BAD_BOARD, str(error), name)
