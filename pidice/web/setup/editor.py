"""The board editor's requests. The draft itself stays in the page until it is saved."""

import base64
import binascii
import contextlib
import hashlib
import re
import unicodedata
from dataclasses import replace
from http import HTTPStatus

from pidice.errors import PidiceError
from pidice.storage.boards.board_file import board_to_data, read_board
from pidice.storage.boards.collection import BLANK, BOARD_WRITER, MY_OWN, id_from
from pidice.storage.boards.importing.reader import read_list
from pidice.storage.settings.settings_file import update_settings
from pidice.storage.toml.problems import FaultyFileError, Problem
from pidice.storage.toml.text_files import decode
from pidice.web.box_files import BoxFiles
from pidice.web.complaints import about
from pidice.web.messages import Complaint, Data, File, RefusedError, take
from pidice.web.setup.board_list import Shelf
from pidice.web.setup.draft import HOUSE, name_in
from pidice.web.setup.seats import seated


class Editor:
    def __init__(self, box: BoxFiles) -> None:
        self._box, self._shelf = box, Shelf(box)

    def thumbnail(self, id: str) -> File:
        board = self._box.boards.load(self._box.known(id))
        return File(self._ask("picture", board_to_data(board))["svg"].encode(), "image/svg+xml")

    def open(self, asked: Data) -> Data:
        """A board on the box, an uploaded file, or text that was typed."""
        if "board" in asked:
            id = self._box.known(asked["board"])
            text = self._text_of(id)
            return {**self._opened(text), "board": id, "version": _version(text)}
        if "file" not in asked:
            return self._opened(take(asked, "text", str))
        try:
            text = decode(base64.b64decode(take(asked, "file", str)), "The file")
        except (binascii.Error, ValueError) as error:
            raise PidiceError("file must be in base64.") from error
        if not re.sub(r"#.*", "", text).strip():
            raise self._box.refusal("problem.empty_file")
        return self._opened(text)

    def pairs(self, asked: Data) -> Data:
        text = take(asked, "text", str)

        def told(problem: Problem) -> str:
            line = problem.line if "\n" in text.strip() else None
            return about(replace(problem, line=line), self._box.language).text

        try:
            found = read_list(text.encode(), "")
        except FaultyFileError as error:
            raise RefusedError(Complaint(told(error.problems[0]), field="pairs")) from error
        return {"jumps": found.jumps, "left_out": [told(remark) for remark in found.notes()]}

    def review(self, draft: Data) -> Data:
        return self._ask("review", draft)

    def length(self, draft: Data) -> Data:
        return self._ask("length", draft)

    def text(self, draft: Data) -> Data:
        """With any faults left in, since some can be mended only there."""
        return self._opened(self._ask("text", draft)["text"])

    def export(self, draft: Data) -> Data:
        return {"text": self._finished(draft)["text"], "stem": id_from(name_in(draft))}

    def print(self, draft: Data) -> File:
        self._finished(draft)
        return File(
            self._box.board_worker.make("print", self._box.language, draft), "application/pdf"
        )

    def save(self, draft: Data) -> Data:
        """The owner's board is saved in place. Any other, or a copy, becomes a new board."""
        box = self._box
        id = box.known(draft["board"]) if draft.get("board") and not draft.get("copy") else None
        if id and not (id == MY_OWN or box.boards.is_own(id) or self._only_house_rules(id, draft)):
            id = None
        with box.writing:
            while True:
                now = self._text_of(id) if id else None
                finished = self._finished({**draft, **self._meanwhile(now, draft)})
                self._check_name(finished["name"], id, draft)
                new_game = box.wants_new_game(draft)
                with BOARD_WRITER:  # the box may have learnt a snake while that was made
                    if not id or self._text_of(id) == now:
                        id = id or self._shelf.free_id(finished["name"])
                        box.boards.save(id, finished["text"].encode())
                        break
            if new_game:
                old = box.stored_settings()
                new = replace(old, board=id, players=seated(old, box.game()).players)
                update_settings(box.home.settings, old, new)
        said = box.text("saving.started") if new_game else self._consequence(id, finished["text"])
        box.announce(new_game)
        return {"said": said, "board": id}

    def _only_house_rules(self, id: str, draft: Data) -> bool:
        """For those a bundled board becomes the owner's under its own name, as in the menu."""
        opened, form = self._opened(self._text_of(id)), take(draft, "form", dict)
        changed = {key for key, value in opened["form"].items() if form.get(key) != value}
        is_same_text = draft.get("text") == opened["text"]
        return id != BLANK and is_same_text and bool(changed) and changed <= set(HOUSE)

    def _consequence(self, id: str, text: str) -> str:
        box, game = self._box, self._box.game()
        if game and game.is_in_progress:
            playing, name = box.board_in_play(), game.game.board.name.into(box.language)
            if playing != id:
                return box.text("saving.other_board", name=name)
            saved = replace(read_board(text.encode(), id), name=game.game.board.name)
            return box.text("saving.saved" if saved == game.game.board else "saving.older_board")
        if (following := box.next_board()) and following != id:
            return box.text("saving.other_board", name=self._shelf.name_of(following))
        return box.text("saving.saved")

    def _ask(self, job: str, order: Data) -> Data:
        return self._box.board_worker.ask(job, self._box.language, order)

    def _text_of(self, id: str) -> str:
        return decode(self._box.boards.content(id), id)

    def _opened(self, text: str) -> Data:
        return {**self._ask("open", {"text": text}), "text": text}

    def _finished(self, draft: Data) -> Data:
        finished = self._ask("finish", draft)
        if finished.get("clashes"):
            raise self._stale()
        if finished["faults"]:
            raise RefusedError(*(Complaint(**fault) for fault in finished["faults"]))
        return finished

    def _meanwhile(self, now: str | None, draft: Data) -> Data:
        """What the box has learnt since the board was opened, for `Draft` to keep."""
        opened = str(draft.get("version")).split()
        if now is None or _version(now).split()[:1] == opened[:1]:
            return {"onto": None, "plain": []}
        if _version(take(draft, "text", str)).split()[:1] == opened[:1]:
            return {"onto": now, "plain": []}  # the form's changes go on top of the newer file
        if _version(now).split()[1:] == opened[1:]:  # retyped text can take plain squares alone
            return {"onto": None, "plain": sorted(read_board(now.encode(), "").plain)}
        raise self._stale()

    def _stale(self) -> RefusedError:
        return RefusedError(Complaint(self._box.text("problem.stale")), status=HTTPStatus.CONFLICT)

    def _check_name(self, name: str, id: str | None, draft: Data) -> None:
        box, before = self._box, None
        if id:
            with contextlib.suppress(PidiceError):  # a broken file has no name to lose
                before = read_board(box.boards.content(id), id).name.into(box.language)
        if name == before or (id and not name and not before):
            return
        if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
            raise box.refusal("problem.no_name", field="name")
        if self._shelf.is_taken(name, but_for=id):
            raise box.refusal("problem.name_taken", field="name", name=name)
        if id and before and box.boards.is_own(id):  # a new name often means a new board
            box.confirm(draft, "rename", "editor.rename", before)


def _version(text: str) -> str:
    """Of the whole text, and of all but `plain`, which the box rewrites on most early turns."""
    rest = "".join(re.sub(r"(?m)^plain = \[[\d,\s]*\]", "", text).split())
    return " ".join(hashlib.sha256(part.encode()).hexdigest() for part in (text, rest))
