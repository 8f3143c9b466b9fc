"""A board in the editor: the text of a file, and a form that changes some of what it says."""

import contextlib
from collections import Counter
from dataclasses import asdict, dataclass, replace
from typing import Any

from pidice.advice.phrase import phrase
from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import (
    board_from_data,
    board_text,
    board_to_data,
    read_board,
)
from pidice.games.race.rules.board import MOST_SQUARES, Board, Text
from pidice.games.race.rules.checks.board_faults import BoardFault, Flaw, faults
from pidice.games.race.rules.edits import HOUSE_RULES
from pidice.games.race.rules.grid import CORNERS, NUMBERINGS
from pidice.storage.toml.editing import edited, rewritten
from pidice.storage.toml.problems import FaultyFileError
from pidice.storage.toml.typed_file import TypedFile
from pidice.web.messages import Data, take
from pidice.web.setup.rows import events_in, number, retyped, rows_of, throws_in

GRID = {"corner": CORNERS, "numbering": NUMBERINGS}
RULES = {
    "dice": ("1", "2"),
    "finish": ("bounce", "stay", "pass"),
    "roll_again": ("six", "doubles", "never"),
    "first_player": ("roll-off", "in-order"),
}
HOUSE = {key: tuple(map(str, values)) for key, values in HOUSE_RULES.items() if key not in RULES}
HOUSE["wait"] = ("", *HOUSE["wait"])  # a board on which nobody has chosen stays that way
SOURCE = "The board"


class ClashError(Exception):
    """The file was changed elsewhere, in something that the form changes too."""


def name_in(request: Data) -> str:
    return " ".join(take(take(request, "form", dict), "name", str).split())


def form_of(board: Board, language: str) -> dict[str, Any]:
    """A board as the page's controls hold it, where every value is text or a tick."""
    rules = asdict(board.rules)
    return {
        "name": board.name.into(language),
        "language": language,
        **{key: str(getattr(board, key)) for key in ("squares", "columns", "start", *GRID)},
        **{key: str(rules[key]) for key in (*RULES, *HOUSE) if key != "start"},
        "chain": board.rules.chain,
        "learning": board.learning,
        "jumps": {str(start): end for start, end in board.jumps.items()},
        **rows_of(board, language),
    }


@dataclass(frozen=True)
class Draft:
    text: str
    base: Board  # what the text says
    board: Board  # the same with the form's changes, which may have faults
    repeated_throws: tuple[tuple[int, ...], ...] = ()  # first throws that the form has twice

    @classmethod
    def of(cls, request: Data) -> "Draft":
        text, form = take(request, "text", str), take(request, "form", dict)
        base = read_board(text.encode(), SOURCE)
        name, squares = name_in(request), number(form.get("squares"))
        names = retyped(base.name, name, take(form, "language", str))
        if request.get("drop_translations"):
            names = retyped(Text(), name, "")
        jumps = {number(start): number(end) for start, end in take(form, "jumps", dict).items()}
        if len(jumps) > MOST_SQUARES:
            raise PidiceError(f"A board has at most {MOST_SQUARES} snakes and ladders.")
        keys = (RULES.keys() | HOUSE.keys()) - {"start"}
        rules: dict[str, Any] = {key: _choice(form, key) for key in keys}
        rules |= {key: int(rules[key]) for key in ("dice", "start_on")}
        rules["chain"] = take(form, "chain", bool)
        throws = throws_in(form, base)
        repeated_throws = tuple(roll for roll, n in Counter(r for r, _ in throws).items() if n > 1)
        grid: dict[str, Any] = {key: _choice(form, key) for key in GRID}
        board = replace(
            base,
            name=names,
            squares=squares,
            columns=number(form.get("columns")),
            **grid,
            start=number(form.get("start")),
            rules=replace(base.rules, **rules),
            ladders={start: end for start, end in sorted(jumps.items()) if end >= start},
            snakes={start: end for start, end in sorted(jumps.items()) if end < start},
            events=events_in(form, base),
            first_throws=dict(throws),
            learning=take(form, "learning", bool),
        )
        return cls(text, base, board, repeated_throws)

    def faults(self) -> list[BoardFault]:
        twice = ("+".join(map(str, roll)) for roll in self.repeated_throws)
        return faults(self.board) + [
            BoardFault(
                Flaw.TAKEN, None, ("first_throws", roll), phrase("house.throw_twice", name=roll)
            )
            for roll in twice
        ]

    def written(self, onto: str | None = None) -> str:
        """The file's text with the form's changes. `onto` is a newer text to make them in."""
        try:
            file = TypedFile((self.text if onto is None else onto).encode(), SOURCE)
            now = self.base if onto is None else file.read(board_from_data)
            wanted = self.board if onto is None else self._on_top_of(now)
        except FaultyFileError as error:
            raise ClashError from error
        after = board_to_data(wanted)
        with contextlib.suppress(Exception):  # tomlkit cannot edit every layout that TOML allows
            headings: Data = {"events": {}, "first_throws": {}}  # keeps new tables off one line
            content = edited(file, {**headings, **board_to_data(now)}, {**headings, **after})
            if faults(wanted) or read_board(content, SOURCE) == board_from_data(after):
                return content.decode()
        return rewritten(file, board_text(wanted)).decode()

    def _on_top_of(self, now: Board) -> Board:
        return board_from_data(_changed(*map(board_to_data, (now, self.base, self.board))))


def _changed(data: Data, before: Data, after: Data) -> dict[str, Any]:
    """Makes in `data` the changes that lead from `before` to `after`."""
    changed = dict(data)
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if all(isinstance(table, dict) for table in (old, new, data.get(key))):
            changed[key] = _changed(data[key], before[key], after[key])
        elif old != new:
            if data.get(key) not in (old, new):
                raise ClashError
            changed[key] = new
    return {key: value for key, value in changed.items() if value is not None}


def _choice(form: Data, key: str) -> str:
    choices = {**GRID, **RULES, **HOUSE}[key]
    if (value := take(form, key, str)) not in choices:
        raise PidiceError(f"{key} must be one of {', '.join(choices)}.")
    return value
