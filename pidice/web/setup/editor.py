"""The board editor's requests. The draft itself stays in the page until it is saved."""

import contextlib
import hashlib
import unicodedata
from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path

from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import board_to_data, read_board
from pidice.games.race.boards.collection import BLANK, BOARD_WRITER, MY_OWN, id_from
from pidice.games.race.race import Race
from pidice.games.race.rules.edits import HOUSE_RULES
from pidice.games.shelf import ready_made_ids, title_of
from pidice.storage.settings.settings_file import update_settings
from pidice.storage.toml.text_files import decode
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Complaint, Data, File, RefusedError, take
from pidice.web.setup.board_list import BoardList
from pidice.web.setup.draft import name_in
from pidice.web.setup.imports import read_typed_pairs, read_uploads
from pidice.web.setup.seats import seated

_DIE = Path(__file__).parents[1] / "static" / "die.svg"  # stands for a game that has no board


@dataclass(frozen=True)
class _LastSave:
    """What the latest save did, in case its reply was lost and the page sends it again."""

    attempt: tuple[object, object]  # the page's name for the draft, and whether it was a copy
    board: str
    version: object


class Editor:
    def __init__(self, box: BoxFiles) -> None:
        self._box, self._boards = box, BoardList(box)
        self._last_save: _LastSave | None = None

    def thumbnail(self, id: str) -> File:
        if id in ready_made_ids(self._box.boards):
            return File(_DIE.read_bytes(), "image/svg+xml")
        board = self._box.boards.load(self._box.known(id))
        return File(self._ask("picture", board_to_data(board))["svg"].encode(), "image/svg+xml")

    def open(self, asked: Data) -> Data:
        """Opens a board on the box, uploaded files, or text that was typed."""
        if "board" in asked:
            id = self._box.known(asked["board"])
            text = self._text_of(id)
            return {**self._opened(text), "board": id, "version": _version(text)}
        if "files" in asked:
            text, changes, notes = read_uploads(self._box, take(asked, "files", list))
            opened = self._opened(text)
            form = {"form": {**opened["form"], **changes}} if changes else {}
            return {**opened, **form, "left_out": notes}
        return self._opened(take(asked, "text", str))

    def pairs(self, asked: Data) -> Data:
        return read_typed_pairs(self._box, take(asked, "text", str))

    def review(self, draft: Data) -> Data:
        return self._ask("review", draft)

    def length(self, draft: Data) -> Data:
        return self._ask("length", draft)

    def text(self, draft: Data) -> Data:
        """The draft as a file's text. Its faults are left in, as some can be fixed only there."""
        return self._opened(self._ask("text", draft)["text"])

    def export(self, draft: Data) -> Data:
        return {"text": self._finished(draft)["text"], "stem": id_from(name_in(draft))}

    def print(self, draft: Data) -> File:
        self._finished(draft)
        return File(
            self._box.board_worker.make("print", self._box.language, draft), "application/pdf"
        )

    def save(self, draft: Data) -> Data:
        """Saves the owner's board in place. Any other board, or a copy, becomes a new board."""
        box = self._box
        with box.writing:
            attempt = (draft.get("attempt"), draft.get("copy"))
            if (last := self._last_save) and attempt[0] and attempt == last.attempt:
                draft = {**draft, "board": last.board, "version": last.version, "copy": False}
            id = self._board_to_replace(draft)
            while True:
                now = self._text_of(id) if id else None
                newer = self._newer_text(now, draft)
                text, name = self._checked(id, {**draft, "onto": newer})
                new_game = box.wants_new_game(draft)
                with BOARD_WRITER:  # the box may have learnt a snake while the text was made
                    if not id or self._text_of(id) == now:
                        id = id or self._boards.own_with_text(text) or self._boards.free_id(name)
                        box.boards.save(id, text.encode())
                        break
            self._last_save = _LastSave(attempt, id, draft["version"] if newer else _version(text))
            if new_game:
                old = box.stored_settings()
                new = replace(old, board=id, players=seated(old, box.game()).players)
                update_settings(box.home.settings, old, new)
        said = box.text("saving.started") if new_game else self._consequence(id, text)
        box.announce(new_game)
        return {"said": said, "board": id, "merged": newer is not None}

    def _board_to_replace(self, draft: Data) -> str | None:
        """The id that the draft is saved under, or None if it becomes a new board."""
        if draft.get("copy") or not draft.get("board"):
            return None
        id = self._box.known(draft["board"])
        is_own = id == MY_OWN or self._box.boards.is_own(id)
        return id if is_own or self._only_house_rules(id, draft) else None

    def _checked(self, id: str | None, draft: Data) -> tuple[str, str]:
        """The text to save and the board's name. Refuses with all the form's mistakes at once."""
        box, finished = self._box, self._ask("finish", draft)
        if finished.get("clashes"):
            raise self._stale()
        names = finished.get("names", {}).items()
        if not id and any(self._boards.is_taken(name, None, code) for code, name in names):
            # A copy must not be called the same as its original in the other languages.
            first, finished = finished, self._ask("finish", {**draft, "drop_translations": True})
            for text in (first["text"], finished["text"]):
                if not draft.get("copy") and self._boards.own_with_text(text):
                    return text, name_in(draft)  # this very board has been saved already
        name, old_name = finished.get("names", {}).get(box.language, name_in(draft)), self._name(id)
        complaints = [Complaint(**fault) for fault in finished["faults"]]
        is_renamed = not id or name != old_name
        if is_renamed and not any(complaint.field == "name" for complaint in complaints):
            complaints += self._name_complaints(name, id)
        if complaints:
            raise RefusedError(*complaints)
        if id and is_renamed and old_name and box.boards.is_own(id):
            box.confirm(draft, "rename", "editor.rename", old_name)  # a new board may be meant
        return finished["text"], name

    def _only_house_rules(self, id: str, draft: Data) -> bool:
        """Whether only house rules changed. A bundled board then keeps its name, as in the menu."""
        opened, form = self._opened(self._text_of(id)), take(draft, "form", dict)
        changed = {key for key, value in opened["form"].items() if form.get(key) != value}
        is_same_text = draft.get("text") == opened["text"]
        return id != BLANK and is_same_text and bool(changed) and changed <= HOUSE_RULES.keys()

    def _consequence(self, id: str, text: str) -> str:
        """Tells the owner whether the box now plays the board as it was saved."""
        box, game = self._box, self._box.game()
        if game and game.is_in_progress:
            race = game.game
            if box.board_in_play() != id or not isinstance(race, Race):
                return box.text("saving.other_board", name=title_of(race, box.language))
            saved = replace(read_board(text.encode(), id), name=race.board.name)
            return box.text("saving.saved" if saved == race.board else "saving.older_board")
        if (following := box.next_board()) and following != id:
            return box.text("saving.other_board", name=self._boards.name_of(following))
        return box.text("saving.saved")

    def _ask(self, job: str, order: Data) -> Data:
        return self._box.board_worker.ask(job, self._box.language, order)

    def _text_of(self, id: str) -> str:
        return decode(self._box.boards.content(id), id)

    def _opened(self, text: str) -> Data:
        return {**self._ask("open", {"text": text}), "text": text}

    def _finished(self, draft: Data) -> Data:
        finished = self._ask("finish", {**draft, "onto": None})
        if finished["faults"]:
            raise RefusedError(*(Complaint(**fault) for fault in finished["faults"]))
        return finished

    def _newer_text(self, now: str | None, draft: Data) -> str | None:
        """The file's text if it has changed since it was opened. The form is applied to that."""
        if now is None or _version(now) == draft.get("version"):
            return None
        if _version(take(draft, "text", str)) == draft.get("version"):
            return now
        # The text itself was edited, and two texts cannot be merged.
        if self._finished(draft)["text"] != now:
            raise self._stale()
        return None

    def _stale(self) -> RefusedError:
        return RefusedError(Complaint(self._box.text("problem.stale")), status=HTTPStatus.CONFLICT)

    def _name(self, id: str | None) -> str:
        """The name in the board's file, or "" if it has none."""
        if id:
            with contextlib.suppress(PidiceError):  # a broken file has no name to lose
                return read_board(self._box.boards.content(id), id).name.into(self._box.language)
        return ""

    def _name_complaints(self, name: str, id: str | None) -> list[Complaint]:
        if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
            return [Complaint(self._box.text("problem.no_name"), field="name")]
        if self._boards.is_taken(name, id, self._box.language):
            return [Complaint(self._box.text("problem.name_taken", name=name), field="name")]
        return []


def _version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
