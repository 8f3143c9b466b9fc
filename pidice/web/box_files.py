"""The pages' access to the box. They read and change its files, and then tell it to reload."""

import contextlib
import threading
from collections.abc import Callable
from http import HTTPStatus

from pidice.app.inbox import FilesChanged, Message
from pidice.devices.sound.clips import Clips
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.games.race.boards.collection import BUNDLED, Boards
from pidice.games.race.rules.board import Board
from pidice.games.shelf import READY, canonical, ready_made_ids, title_of
from pidice.narration.words import Value
from pidice.saves.game_file import read_game
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
from pidice.storage.toml.problems import FaultyFileError
from pidice.web.board_worker import BoardWorker
from pidice.web.complaints import about
from pidice.web.messages import Complaint, Data, RefusedError
from pidice.web.uploads import Uploads
from pidice.web.words import words


class BoxFiles:
    def __init__(self, home: Home, post: Callable[[Message], None]) -> None:
        self.home, self.boards, self.post = home, Boards(home), post
        self.clips = Clips(home)
        self.recordings = self.clips.recordings
        self.board_worker = BoardWorker()
        self.uploads = Uploads(home.folder)
        self.writing = threading.Lock()  # held from reading a file to writing it back

    def close(self) -> None:
        self.board_worker.close()
        self.clips.close()
        self.uploads.close()

    def settings(self) -> Settings:
        """The settings that the box uses. If the file is broken, the last ones that worked."""
        for path in (self.home.settings, self.home.good_settings):
            with contextlib.suppress(PidiceError):
                return read_settings(path)
        return Settings()

    def stored_settings(self) -> Settings:
        """The settings in the file, to be changed and written back. Refuses if it is broken."""
        try:
            return read_settings(self.home.settings)
        except FaultyFileError as error:
            faults = (about(problem, self.language) for problem in error.problems)
            raise RefusedError(Complaint(self.text("problem.settings_file")), *faults) from error

    @property
    def language(self) -> str:
        return self.settings().language or "en"

    def text(self, key: str, /, **values: Value) -> str:
        return words(self.language).text(key, **values)

    def refusal(self, key: str, /, field: str = "", **values: Value) -> RefusedError:
        return RefusedError(Complaint(self.text(key, **values), field=field))

    def game(self) -> Session | None:
        with contextlib.suppress(OSError, PidiceError):  # the box reports a damaged game itself
            saved = read_game(self.home.game).session
            return saved.main if saved and saved.main.game.takes_turns else None
        return None

    def shelf(self) -> dict[str, Board | None]:
        """Every board by its id. The value is None for a board that has faults."""
        shelf: dict[str, Board | None] = dict.fromkeys(self.boards.ids())
        for id in shelf:
            with contextlib.suppress(PidiceError):
                shelf[id] = self.boards.load(id)
        return shelf

    def game_titles(self) -> dict[str, str]:
        """By id, everything that can be played: each board without faults, and the other games."""
        language = self.language
        boards = {id: board.name.into(language) for id, board in self.shelf().items() if board}
        return boards | {id: title_of(READY[id], language) for id in ready_made_ids(self.boards)}

    def is_bundled(self, id: str) -> bool:
        return any(path.stem == id for path in BUNDLED.glob("*.toml"))

    def board_in_play(self) -> str | None:
        return self._id_of(game.game.id) if (game := self.game()) else None

    def next_board(self) -> str | None:
        """The id of the board that a new game would be played on."""
        return self._id_of(ref) if (ref := self.settings().board) else self.board_in_play()

    def _id_of(self, ref: str) -> str:
        with contextlib.suppress(PidiceError):
            return canonical(self.boards, ref)
        return ref

    def known(self, id: object) -> str:
        """Checks that `id` is a board's id. `Boards` also takes paths, which no page may give."""
        if not isinstance(id, str) or id not in self.boards.ids():
            complaint = Complaint(self.text("problem.no_board"), field="board")
            raise RefusedError(complaint, status=HTTPStatus.NOT_FOUND)
        return id

    def wants_new_game(self, asked: Data) -> bool:
        """Whether to start a new game. Call it before writing, as it may ask for confirmation."""
        if asked.get("new_game") is not True:
            return False
        if (game := self.game()) and game.is_in_progress:
            self.confirm(asked, "sure", "saving.sure")
        return True

    def confirm(self, asked: Data, answer: str, question: str, name: str = "") -> None:
        """Refuses until the page has put the question and sent `answer` as true."""
        if asked.get(answer) is not True:
            complaint = Complaint(self.text(question, name=name), field=answer)
            raise RefusedError(complaint, status=HTTPStatus.PRECONDITION_REQUIRED)

    def announce(self, new_game: bool = False) -> None:
        """Tells the running box that its files have changed."""
        self.post(FilesChanged(new_game))
