"""Converts between Settings and plain data that has the structure of the settings file."""

import re
import sys
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from itertools import combinations
from typing import Any

from pidice.advice.guesses import meant_by
from pidice.advice.phrase import Phrase, phrase
from pidice.engine.dice import LONGEST_FACE, SIDES
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import (
    COLOURS,
    CONTROLLERS,
    LONGEST_NAME,
    MOST_PLAYERS,
    SHAPES,
    SPEEDS,
    STYLES,
    VOLUMES,
    Player,
    Settings,
)
from pidice.storage.toml.language_names import NAMES, language_code
from pidice.storage.toml.problems import quoted
from pidice.storage.toml.typed_values import Entry, as_number, fold

FORMAT = 1
AUTO = "auto"  # TOML has no null
SHORTEST_TIME, LONGEST_TIME = 0.001, 24 * 60 * 60

_DEFAULTS = {key: value for key, value in asdict(Settings()).items() if isinstance(value, dict)}
_TOP = ("format", *(field.name for field in fields(Settings)))
_PLAYER = tuple(field.name for field in fields(Player))
# Where in the file each key belongs, for the message about a key that is in the wrong place.
_HOMES = {
    **dict.fromkeys(_PLAYER, phrase("home.player")),
    **dict.fromkeys(_TOP, phrase("home.top")),
    **{section: phrase("home.heading", heading=section) for section in _DEFAULTS},
    **{key: phrase("home.under", heading=name) for name, keys in _DEFAULTS.items() for key in keys},
}
# The soft hyphen, zero-width spaces, direction marks, and letters that are drawn blank.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u3164\u2800]")
_I2C_PINS = range(4)  # 2 and 3 are the display's; 0 and 1 are kept for add-on boards
_SHORTER_THAN = (
    ("hold_to_repeat", "hold_for_menu"),
    ("hold_for_menu", "stuck"),
    ("small_hold", "stuck"),
    ("menu_grace", "menu_pause"),  # or a press after "No" could mean the "Yes" before it
)
# Other keys are read by the type of their default.
_READERS: Mapping[str, Callable[[Entry, Any], object]] = {
    "volume": lambda entry, default: entry.whole(default, VOLUMES),
    "speed": lambda entry, default: entry.whole(default, SPEEDS),
    "digit_echo": lambda entry, default: entry.flag(default),
    "faces": lambda entry, default: _faces(entry),
    "controller": lambda entry, default: entry.word(default, CONTROLLERS),
    "port": lambda entry, default: entry.whole(default, range(256)),
    "address": lambda entry, default: _address(entry),
    **dict.fromkeys(_DEFAULTS["pins"], lambda entry, default: _pin(entry, default)),
}


def settings_to_data(settings: Settings) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT}
    for key, value in asdict(settings).items():
        if key in _DEFAULTS:
            data[key] = {name: _plain(item) for name, item in value.items()}
        elif value:
            data[key] = list(value) if isinstance(value, tuple) else value
    return data


def _plain(item: object) -> object:
    return AUTO if item is None else list(item) if isinstance(item, tuple) else item


def settings_from_data(data: object) -> Settings:
    root = Entry("" if data is None else data)  # None would read as an empty file
    root.require_format(FORMAT, "The settings")
    top = root.table(_TOP, _HOMES)
    sections = {name: _section(name, top[name]) for name in _DEFAULTS}
    settings = Settings(
        language=_language(top["language"]),
        board=_board(top["board"]),
        players=_players(top["players"]),
        others=_others(top["others"]),
        **sections,
    )
    root.finish("The settings")
    return settings


def _section(name: str, table: Entry) -> Any:
    entries, noted = table.table(tuple(_DEFAULTS[name]), _HOMES), len(table.problems)
    values = {key: _value(key, entries[key], default) for key, default in _DEFAULTS[name].items()}
    # A wrong value has been replaced by its default, which must not be reported as a clash too.
    wrong = {problem.path for problem in table.problems[noted:]}
    right = {key: value for key, value in values.items() if entries[key].path not in wrong}

    def blame(first: str, second: str, said: Phrase) -> None:
        changed = second if right[second] != _DEFAULTS[name][second] else first
        entries[changed].fault(said)

    if name == "pins":
        for a, b in combinations(right, 2):
            if right[a] == right[b]:
                blame(a, b, phrase("settings.same_pin", first=a, second=b, pin=right[a]))
    for a, b in _SHORTER_THAN:
        if a in right and b in right and right[a] >= right[b]:
            short, long = f"{right[a]:g}", f"{right[b]:g}"
            blame(a, b, phrase("settings.shorter", first=a, second=b, short=short, long=long))
    return replace(getattr(Settings(), name), **values)


def _value(key: str, entry: Entry, default: object) -> Any:
    if default is None and isinstance(entry.raw, str) and fold(entry.raw) in (AUTO, ""):
        return None
    if key in _READERS:
        return _READERS[key](entry, default)
    match default:
        case bool():
            return entry.flag(default)
        case float():
            return entry.number(default, SHORTEST_TIME, LONGEST_TIME)
        case int():
            return entry.whole(default)
        case _:
            return default if entry.raw is None else entry.string(200)


def _faces(entry: Entry) -> tuple[str, ...]:
    """Reads a list, or a text with one face on each line. Blank faces are skipped."""
    if isinstance(entry.raw, str):
        entry = replace(entry, raw=entry.raw.splitlines())
    faces = tuple(filter(None, (_face(replace(item, path=entry.path)) for item in entry.items())))
    if faces and len(faces) not in SIDES:
        entry.fault(phrase("settings.faces", number=len(faces), least=SIDES[0], most=SIDES[-1]))
    return faces


def _face(entry: Entry) -> str:
    """A faulty face is returned as typed, so that it still counts towards the number of faces."""
    problems_before = len(entry.problems)
    face = entry.string(sys.maxsize)
    if len(face) > LONGEST_FACE:
        entry.fault(
            phrase("settings.long_face", typed=quoted(face), length=len(face), most=LONGEST_FACE)
        )
    return str(entry.raw) if len(entry.problems) > problems_before else _visible(face)


def _pin(entry: Entry, default: int) -> int:
    if (number := as_number(entry.raw)) in _I2C_PINS:
        entry.fault(phrase("settings.i2c_pin", pin=f"{number:g}", label=entry.label))
        return default
    return entry.whole(default, range(4, 28))


def _address(entry: Entry) -> int | None:
    if (number := as_number(entry.raw)) is not None and number in range(0x08, 0x78):
        return int(number)
    if entry.raw is not None:
        entry.expect(phrase("a.address"), phrase("settings.address"))
    return None


def _language(entry: Entry) -> str | None:
    word = entry.string(LONGEST_NAME)
    code = language_code(word)
    if word and not code:
        meant = meant_by(fold(word), NAMES)
        advice = phrase("key.meant", meant=quoted(NAMES[meant])) if meant else None
        entry.expect(tuple(map(quoted, LANGUAGES)), advice)
    return code


def _board(entry: Entry) -> str | None:
    checked = entry.string(4096)
    # `string` normalises accents, but a path must keep its exact characters to name its file.
    return entry.raw.strip() if checked and isinstance(entry.raw, str) else checked or None


def _players(entry: Entry) -> tuple[Player, ...]:
    if isinstance(entry.raw, list | tuple) and len(entry.raw) > MOST_PLAYERS:
        entry.fault(phrase("settings.too_many", number=len(entry.raw), most=MOST_PLAYERS))
        return ()
    players = _with_visible_names(_people(entry))
    for seat in sorted(_namesakes(players)):
        call = quoted(_spoken_name(players[seat]))
        entry.items()[seat].fault(phrase("settings.same_name", name=call))
    return players


def _others(entry: Entry) -> tuple[Player, ...]:
    """Reads the players who sit out. There may be any number, and two may have one name."""
    return _with_visible_names(_people(entry))


def _people(entry: Entry) -> tuple[Player, ...]:
    if isinstance(entry.raw, list | tuple):
        return tuple(map(_player, entry.items()))
    if (count := as_number(entry.raw)) is not None and count in range(1, MOST_PLAYERS + 1):
        return (Player(),) * int(count)
    if entry.raw is not None:
        entry.expect(phrase("a.players", most=MOST_PLAYERS))
    return ()


def _with_visible_names(typed: tuple[Player, ...]) -> tuple[Player, ...]:
    """Removes invisible characters from names, unless only those tell two players apart."""
    seen = tuple(replace(player, name=_visible(player.name)) for player in typed)
    alike = {_spoken_name(seen[seat]).casefold() for seat in _namesakes(seen)}
    return tuple(
        before if _spoken_name(after).casefold() in alike else after
        for before, after in zip(typed, seen, strict=True)
    )


def _visible(name: str) -> str:
    shown = _INVISIBLE.sub("", name).strip("\u200c\u200d \xa0")  # joiners count inside a word
    return "" if all(unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in shown) else shown


def _namesakes(players: tuple[Player, ...]) -> set[int]:
    """The seats of those who are called the same as someone before them."""
    calls = [_spoken_name(player).casefold() for player in players]
    first = {call: seat for seat, call in reversed(list(enumerate(calls)))}
    return {seat for seat, call in enumerate(calls) if call and first[call] != seat}


def _spoken_name(player: Player) -> str:
    return player.name or (player.peg and f"{player.peg} peg")


def _player(entry: Entry) -> Player:
    if not isinstance(entry.raw, Mapping):
        return Player(entry.string(LONGEST_NAME))
    keys, default = entry.table(_PLAYER, _HOMES), Player()
    return Player(
        name=keys["name"].string(LONGEST_NAME),
        peg=keys["peg"].word(default.peg, ("", *SHAPES, *COLOURS)),
        style=keys["style"].word(default.style, STYLES),
        box=keys["box"].flag(default.box),
        own_die=keys["own_die"].flag(default.own_die),
    )
