"""The editor's list of boards: their names and ids, deleting one and getting it back."""

import contextlib
import time
from dataclasses import replace
from itertools import count

from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import read_board
from pidice.games.race.boards.collection import BLANK, BOARD_WRITER, DEFAULT, MY_OWN, id_from
from pidice.games.race.boards.deleted import Deleted, delete_board, deleted_boards, restore_board
from pidice.games.shelf import READY
from pidice.storage.settings.settings_file import update_settings
from pidice.storage.toml.text_files import read_file
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Data, take

_SECONDS_TO_LEAVE = 10.0  # how long the box may take to leave a board


class BoardList:
    def __init__(self, box: BoxFiles) -> None:
        self._box = box

    def boards(self, asked: Data) -> Data:
        box, language, boards = self._box, self._box.language, []
        for id, board in box.shelf().items():
            name = board.name.into(language) if board else box.text("editor.faulty", name=id)
            own = box.boards.is_own(id)
            name = box.text("editor.new") if id == BLANK and not own else name
            boards.append({"id": id, "name": name, "own": own})
        deleted = [{"number": d.number, "name": self._name(d)} for d in deleted_boards(box.home)]
        chosen, playing = box.next_board() or MY_OWN, box.board_in_play()
        return {"boards": boards, "deleted": deleted, "chosen": chosen, "playing": playing}

    def delete(self, asked: Data) -> Data:
        box = self._box
        id = box.known(asked.get("board"))
        if not box.boards.is_own(id):
            raise box.refusal("problem.not_own", field="board")
        name, comes_back = self.name_of(id), id == MY_OWN or box.is_bundled(id)
        box.confirm(asked, "delete", "editor.reset_sure" if comes_back else "editor.sure", name)
        with box.writing:
            if not comes_back:
                self._leave(id, asked)
            with BOARD_WRITER:
                delete_board(box.home, id)
        box.announce()
        return {"said": box.text("editor.deleted", name=name)}

    def restore(self, asked: Data) -> Data:
        box, number = self._box, take(asked, "number", int)
        with box.writing:
            deleted = next((d for d in deleted_boards(box.home) if d.number == number), None)
            if deleted is None:
                raise box.refusal("problem.no_board")
            id = self.free_id(deleted.id) if box.boards.is_own(deleted.id) else deleted.id
            if self.is_taken(name := self._name(deleted), id, box.language):
                raise box.refusal("problem.in_the_way", name=name)
            restore_board(box.home, deleted, id)
        box.announce()
        return {"said": box.text("editor.is_back", name=name), "board": id}

    def name_of(self, id: str) -> str:
        return self._box.game_titles().get(id, id)

    def is_taken(self, name: str, but_for: str | None, language: str) -> bool:
        """Whether another board has this name. The box's menu offers boards by name alone."""
        others = (board for id, board in self._box.shelf().items() if board and id != but_for)
        return any(board.name.into(language).casefold() == name.casefold() for board in others)

    def own_with_text(self, text: str) -> str | None:
        """The id of the owner's board whose file holds exactly this text, if there is one."""
        boards = self._box.boards
        readable = (id for id, board in self._box.shelf().items() if board and boards.is_own(id))
        return next((id for id in readable if boards.content(id) == text.encode()), None)

    def free_id(self, name: str) -> str:
        stem, taken = id_from(name), {id.casefold() for id in (*self._box.boards.ids(), *READY)}
        ids = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(id for id in ids if id not in taken)

    def _leave(self, id: str, asked: Data) -> None:
        """Moves the box to another board first, or it would report the deleted one as missing."""
        box, playing = self._box, self._box.board_in_play()
        if playing == id and (game := box.game()) and game.is_in_progress:
            box.confirm(asked, "sure", "editor.ends_game", self.name_of(id))
        if box.next_board() == id:
            playable = [key for key in box.game_titles() if key != id]
            other = next(key for key in (playing, DEFAULT, MY_OWN, *playable) if key in playable)
            old = box.stored_settings()
            update_settings(box.home.settings, old, replace(old, board=other))
        if playing == id:
            box.announce(new_game=True)
            until = time.monotonic() + _SECONDS_TO_LEAVE
            while box.board_in_play() == id and time.monotonic() < until:
                time.sleep(0.05)

    def _name(self, deleted: Deleted) -> str:
        with contextlib.suppress(PidiceError):
            board = read_board(read_file(deleted.path), deleted.id)
            return board.name.into(self._box.language) or deleted.id
        return deleted.id
