"""The saved game's entries as JSON values. docs/architecture.md describes the format."""

from dataclasses import replace
from typing import Any

import msgspec

from pidice.engine.actions import Action, Revision, Updated
from pidice.engine.scores import Scores
from pidice.engine.session import Session
from pidice.games.race.boards.board_file import board_from_data, board_to_data
from pidice.games.race.presenter import WAYS
from pidice.games.race.race import Race
from pidice.settings import Player
from pidice.sitting import actions

FORMAT = 3

Entry = dict[str, Any]

_KINDS: dict[str, type[Action]] = {
    "roll": actions.Played,
    "undo": actions.Undone,
    "put back": actions.PutBack,
    "lesson": actions.Taught,
    "correction": actions.Corrected,
    "update": actions.Updated,
    "players": actions.Seated,
    "pause": actions.Paused,
    "scores cleared": actions.ScoresCleared,
    "dice": actions.DiceChosen,
    "throw": actions.Threw,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def header_entry(record: Session) -> Entry:
    """For a game that has just begun."""
    rest = msgspec.to_builtins({"players": record.players, "scores": record.earlier_scores})
    race = _race_entry(record.race)
    return {"kind": "game", "format": FORMAT, "race": race, "mode": record.way.name, **rest}


def read_header(entry: Entry) -> Session:
    players = msgspec.convert(entry["players"], tuple[Player, ...])
    scores = msgspec.convert(entry["scores"], Scores)
    return Session(_race(entry["race"]), players, WAYS[entry["mode"]], scores)


def action_entry(action: Action) -> Entry:
    entry = {"kind": _NAMES[type(action)]}
    if isinstance(action, Updated):
        return {**entry, "race": _race_entry(action.race)}
    if isinstance(action, Revision) and action.race:
        rest = msgspec.to_builtins(replace(action, race=None))
        return {**entry, **rest, "race": _race_entry(action.race)}
    return {**entry, **msgspec.to_builtins(action)}


def read_action(entry: Entry) -> Action:
    kind = _KINDS[entry["kind"]]
    if kind is Updated:
        return Updated(_race(entry["race"]))
    action = msgspec.convert({**entry, "race": None}, kind)
    if isinstance(action, Revision) and entry.get("race"):
        return replace(action, race=_race(entry["race"]))
    return action


def _race_entry(race: Race) -> Entry:
    before = race.before_lessons and board_to_data(race.before_lessons)
    return {**vars(race), "board": board_to_data(race.board), "before_lessons": before}


def _race(entry: Entry) -> Race:
    board, before = (
        entry[key] and board_from_data(entry[key], playable=False)
        for key in ("board", "before_lessons")
    )
    return Race(str(entry["id"]), board, entry["clockwise"] is True, before)
