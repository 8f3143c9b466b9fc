"""A board as plain data in the structure of its file, and back."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import asdict, fields, replace
from typing import Any, get_args

from pidice.advice.phrase import Phrase, phrase
from pidice.games.race.boards.effect_words import effect_advice, read_effect
from pidice.games.race.rules.board import (
    MOST_SQUARES,
    Board,
    Detour,
    Finish,
    Meet,
    Place,
    RollAgain,
    Rules,
    Square,
    Text,
    ThreeSixes,
    Wait,
)
from pidice.games.race.rules.checks.board_faults import Flaw, doubts, faults
from pidice.games.race.rules.effects import EFFECTS
from pidice.games.race.rules.grid import CORNERS, NUMBERINGS
from pidice.settings import LONGEST_NAME
from pidice.storage.toml.language_names import NAMES, language_code
from pidice.storage.toml.problems import KeyPath, Problem, quoted
from pidice.storage.toml.typed_values import Entry, as_number, fold

FORMAT = 1
LONGEST_TITLE = 200
LONGEST_STORY = 1000
MOST_CHARACTERS = 50

_TABLES = ("rules", "ladders", "snakes", "places", "events", "first_throws", "detours", "positions")
_IGNORED = ("plain",)  # format 1 may list squares that have no snake or ladder
_TOP = ("format", *(field.name for field in fields(Board)), *_IGNORED)
_RULES = tuple(field.name for field in fields(Rules))
_OPTIONAL_RULES = ("start_on", "wait")  # left out of a file until they are set
_PLACE = ("square", "name", "story", "effect", "picture")
_DETOUR = ("from", "to", "squares")
_HOMES = {
    **dict.fromkeys(_PLACE, phrase("home.under_such", heading="places.1")),
    **dict.fromkeys(_DETOUR, phrase("home.under_such", heading="detours.woods")),
    **dict.fromkeys(_TOP, phrase("home.top")),
    **{table: phrase("home.heading", heading=table) for table in _TABLES},
    **dict.fromkeys(_RULES, phrase("home.under", heading="rules")),
}


def board_to_data(board: Board) -> dict[str, Any]:
    """The board as its file has it. Optional keys are left out when they are empty."""
    extras = {
        "start_name": _text_data(board.start_name),
        "finish_name": _text_data(board.finish_name),
        "characters": [_text_data(character) for character in board.characters],
        "learning": board.learning,
    }
    tables = {
        "places": {str(place.number): _place_data(place) for place in board.places},
        "events": {str(event.square): _event_data(event) for event in board.events},
        "first_throws": {"+".join(map(str, roll)): to for roll, to in board.first_throws.items()},
        "detours": {
            detour.name: {"from": detour.fork, "to": detour.rejoin, "squares": detour.length}
            for detour in board.detours
        },
        "positions": {str(square): list(spot) for square, spot in board.positions.items()},
    }
    return {
        "format": FORMAT,
        "name": _text_data(board.name),
        "squares": board.squares,
        "start": board.start,
        "columns": board.columns,
        **({} if board.corner == Board.corner else {"corner": board.corner}),
        **({} if board.numbering == Board.numbering else {"numbering": board.numbering}),
        **({} if board.numbered else {"numbered": False}),
        **_filled(extras),
        "rules": {k: v for k, v in asdict(board.rules).items() if v or k not in _OPTIONAL_RULES},
        "ladders": {str(foot): top for foot, top in sorted(board.ladders.items())},
        "snakes": {str(head): tail for head, tail in sorted(board.snakes.items())},
        **_filled(tables),
    }


def _place_data(place: Place) -> dict[str, Any]:
    words = {"name": _text_data(place.name), "story": _text_data(place.story)}
    return {
        "square": place.square,
        **_filled(words),
        "effect": EFFECTS[place.effect].typed.format(place.amount),
        **_filled({"picture": place.picture}),
    }


def _event_data(event: Place) -> str | dict[str, Any]:
    data = {key: value for key, value in _place_data(event).items() if key != "square"}
    return data if len(data) > 1 else str(data["effect"])


def _text_data(text: Text) -> str | dict[str, str]:
    return dict(text.versions) if any(text.versions) else text.into("")


def _filled(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value}


def board_from_data(data: object, *, playable: bool = True) -> Board:
    """Reads and checks a board. With `playable` false, loops and dead ends are allowed."""
    root = Entry("" if data is None else data)  # None would read as an empty file
    root.require_format(FORMAT, "The board")
    top, usual = root.table(_TOP, _HOMES), Board()
    detours = _detours(top["detours"])
    names = {fold(detour.name): detour.name for detour in detours}
    board = Board(
        name=_text(top["name"], LONGEST_TITLE),
        # An unreadable size must not put every ladder off the board as well.
        squares=top["squares"].whole(usual.squares if top["squares"].raw is None else MOST_SQUARES),
        start=top["start"].whole(usual.start),
        columns=top["columns"].whole(usual.columns),
        corner=top["corner"].word(usual.corner, CORNERS),
        numbering=top["numbering"].word(usual.numbering, NUMBERINGS),
        rules=_rules(top["rules"]),
        ladders=_jumps(top["ladders"], "ladder"),
        snakes=_jumps(top["snakes"], "snake"),
        detours=detours,
        numbered=top["numbered"].flag(usual.numbered),
        start_name=_text(top["start_name"], LONGEST_TITLE),
        finish_name=_text(top["finish_name"], LONGEST_TITLE),
        characters=_characters(top["characters"]),
        positions=_positions(top["positions"], names),
        learning=top["learning"].flag(usual.learning),
    )
    numbered = _numbered(top["places"], "place.twice", phrase("place.example"))
    board = replace(
        board,
        places=_places(numbered, names, board),
        events=_events(top["events"], names, board, numbered),
        first_throws=_first_throws(top["first_throws"]),
    )
    signed = dict(_signed_jumps(top, board))
    for fault in faults(board, playable=playable):
        # The path as it was typed, so that a fault under a misspelt heading has its line.
        path = (*top[fault.path[0]].path, *fault.path[1:])
        # Advice that took +12 for square 12 would turn the jump round, or into another.
        misread = fault.kind in (Flaw.OFF_BOARD, Flaw.WRONG_WAY) and signed.get(fault.path)
        root.problems.append(Problem(path, misread or fault.phrase))
    root.finish("The board")
    return board


def warnings_from_data(data: object) -> list[Problem]:
    """Things that the board is allowed to have, but that its owner probably did not mean."""
    board, top = board_from_data(data), Entry(data).table(_TOP, _HOMES)
    return [Problem(*found) for found in (*_signed_jumps(top, board), *doubts(board))]


def _signed_jumps(top: Mapping[str, Entry], board: Board) -> Iterator[tuple[KeyPath, Phrase]]:
    """Each ladder or snake whose end is written like a number of steps: +12 or -3."""
    for table, jumps in (("ladders", board.ladders), ("snakes", board.snakes)):
        typed = Entry(top[table].raw).pairs()
        for start, steps in jumps.items():
            if steps < 0 or str(typed[str(start)].raw).strip().startswith("+"):
                said = phrase("jump.minus" if steps < 0 else "jump.plus", steps=abs(steps))
                if steps and board.start <= (end := start + steps) <= board.squares:
                    key = "jump.back" if steps < 0 else "jump.forward"
                    said = said.then(phrase(key, steps=abs(steps), start=start, end=end))
                yield (table, str(start)), said


def _rules(entry: Entry) -> Rules:
    keys, usual, noted = entry.table(_RULES, _HOMES), Rules(), len(entry.problems)
    rules = Rules(
        dice=keys["dice"].whole(usual.dice),
        roll_again=keys["roll_again"].word(usual.roll_again, get_args(RollAgain)),
    )
    if len(entry.problems) > noted:  # a default that stands in must not clash with the other key
        rules = replace(rules, roll_again="never")
    return replace(
        rules,
        finish=keys["finish"].word(usual.finish, get_args(Finish)),
        first_player=keys["first_player"].word(usual.first_player, ("roll-off", "in-order")),
        chain=keys["chain"].flag(usual.chain),
        start_on=keys["start_on"].whole(usual.start_on, range(1, 7)),
        three_sixes=keys["three_sixes"].word(usual.three_sixes, get_args(ThreeSixes)),
        meet=keys["meet"].word(usual.meet, get_args(Meet)),
        wait=keys["wait"].word(usual.wait, get_args(Wait)),
    )


def _numbered(table: Entry, twice: str, example: Phrase) -> dict[int, Entry]:
    numbered = {}
    for key, entry in table.pairs(twice, example).items():
        if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", key):
            numbered[int(key)] = entry
        else:
            # from, to and the like are a try at a ladder or a place, not keys gone astray.
            astray = key in _TOP + _RULES and not (key == "start" and entry.raw not in (0, 1))
            advice = phrase("key.belongs", home=_HOMES[key]) if astray else example
            entry.fault(phrase("key.not_number", typed=quoted(key)).then(advice))
    return numbered


def _jumps(table: Entry, kind: str) -> dict[int, int]:
    typed = _numbered(table, f"jump.{kind}_twice", phrase(f"jump.{kind}_example"))
    ends = {start: end.whole(None) for start, end in typed.items()}
    return {start: end for start, end in ends.items() if end is not None}


def _detours(table: Entry) -> tuple[Detour, ...]:
    detours = []
    for entry in table.pairs("detour.twice").values():
        name = replace(entry, raw=entry.path[-1]).string(LONGEST_NAME, prose=True)
        keys = entry.table(_DETOUR, _HOMES)
        if missing := [key for key in _DETOUR if keys[key].raw is None]:
            entry.fault(phrase("detour.incomplete", label=entry.label, keys=tuple(missing)))
        if not entry.path[-1].strip():
            entry.fault(phrase("detour.nameless"))
        fork, rejoin, length = (keys[key].whole(None) for key in _DETOUR)
        if name and fork is not None and rejoin is not None and length is not None:
            detours.append(Detour(name, fork, rejoin, length))
    return tuple(detours)


def _places(
    typed: Mapping[int, Entry], detours: Mapping[str, str], board: Board
) -> tuple[Place, ...]:
    places = []
    for number, entry in sorted(typed.items()):
        keys = entry.table(_PLACE, _HOMES)
        if not 1 <= number <= MOST_SQUARES:
            entry.fault(phrase("place.number", most=MOST_SQUARES, number=number))
        if keys["square"].raw is None:
            entry.fault(phrase("place.no_square", number=number))
        places += _place(number, _square(keys["square"], detours), keys, board, typed)
    return tuple(places)


def _events(
    table: Entry, detours: Mapping[str, str], board: Board, places: Container[int]
) -> tuple[Place, ...]:
    events = []
    for key, entry in table.pairs("house.event_twice").items():
        is_table = isinstance(entry.raw, Mapping)
        keys = (entry if is_table else replace(entry, raw={})).table(_PLACE[1:], _HOMES)
        keys = keys if is_table else {**keys, "effect": entry}
        events += _place(0, _square(replace(entry, raw=key), detours), keys, board, places)
    return tuple(sorted(events, key=lambda event: (isinstance(event.square, str), event.square)))


def _place(
    number: int,
    square: Square | None,
    keys: Mapping[str, Entry],
    board: Board,
    places: Container[int],
) -> list[Place]:
    """A list of one place, or of none if it has no square. Its faults are noted either way."""
    name, story = _text(keys["name"], LONGEST_TITLE), _text(keys["story"], LONGEST_STORY)
    words = fold(keys["effect"].string(LONGEST_TITLE, prose=True))
    if not (effect := read_effect(words)):
        wanted = tuple(quoted(e.typed.format("N")) for e in EFFECTS.values() if e.typed)
        keys["effect"].expect(wanted, *effect_advice(words, square, board, places))
    act, amount = effect or ("nothing", 0)
    picture = keys["picture"].string(LONGEST_NAME).lower()
    return [] if square is None else [Place(number, square, name, story, act, amount, picture)]


def _first_throws(table: Entry) -> dict[tuple[int, ...], int]:
    throws: dict[tuple[int, ...], int] = {}
    for key, entry in table.pairs("house.throw_twice").items():
        if not re.fullmatch(r"[1-6]( ?\+ ?[1-6])?", key):
            entry.fault(phrase("house.not_a_throw", typed=quoted(key)))
        elif (roll := tuple(sorted(map(int, key.split("+"))))) in throws:
            entry.fault(phrase("house.throw_twice", name=key))
        elif (end := entry.whole(None)) is not None:
            throws[roll] = end
    return throws


def _square(entry: Entry, detours: Mapping[str, str]) -> Square | None:
    if (number := as_number(entry.raw)) is not None and number.is_integer():
        return int(number)
    words = fold(entry.raw) if isinstance(entry.raw, str) else ""
    if found := re.fullmatch(r"(.{1,120}) ([0-9]{1,9})", words):
        return f"{detours.get(found[1], found[1])} {found[2]}"
    if entry.raw is not None:
        entry.expect(phrase("a.square"))
    return None


def _text(entry: Entry, longest: int) -> Text:
    if not isinstance(entry.raw, Mapping):
        words = entry.string(longest, prose=True)
        return Text({"": words} if words else {})
    versions: dict[str, str] = {}
    for key, version in entry.pairs().items():
        code = language_code(key) or key
        # A shared board may speak languages that this box does not.
        if code not in NAMES and not re.fullmatch("([a-z]{2})?", code):
            version.fault(phrase("value.not_language", typed=quoted(key)))
        elif code in versions:
            version.fault(phrase("value.language_twice", label=entry.label, code=code))
        elif words := version.string(longest, prose=True):
            versions[code] = words
    return Text(versions)


def _characters(entry: Entry) -> tuple[Text, ...]:
    items = entry.items()
    if len(items) > MOST_CHARACTERS:
        entry.fault(phrase("board.characters", number=len(items), most=MOST_CHARACTERS))
    names = [_text(item, LONGEST_NAME) for item in items[:MOST_CHARACTERS]]
    for index, name in enumerate(names):
        if name.versions and name in names[:index]:
            items[index].fault(phrase("value.listed_twice", typed=quoted(name.into("en"))))
    return tuple(name for name in names if name.versions)


def _positions(table: Entry, detours: Mapping[str, str]) -> dict[Square, tuple[float, float]]:
    positions = {}
    for key, entry in table.pairs("board.position_twice").items():
        square = _square(replace(entry, raw=key), detours)
        if not isinstance(entry.raw, list | tuple) or len(entry.raw) != 2:
            entry.fault(phrase("board.position", label=entry.label))
        elif square is not None:
            x, y = (item.number(0.0, 0, 100) for item in entry.items())
            positions[square] = x, y
    return positions
