"""The saved game's entries as JSON values, for any game. docs/architecture.md has the format."""

from dataclasses import replace
from typing import Any

import msgspec

from pidice.dialogue.table import GameKind
from pidice.engine import actions
from pidice.engine.actions import Action, Revision, SetAside, Updated
from pidice.engine.game import AnyGame
from pidice.engine.scores import Scores
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.shelf import kind_of
from pidice.settings import Player

FORMAT = 3

Entry = dict[str, Any]

_ACTIONS: dict[str, type[Action]] = {
    "step": actions.Played,
    "undo": actions.Undone,
    "put back": actions.PutBack,
    "lesson": actions.Taught,
    "correction": actions.Corrected,
    "update": actions.Updated,
    "players": actions.Seated,
    "pause": actions.Paused,
    "scores cleared": actions.ScoresCleared,
    "set aside": actions.SetAside,
    "take up": actions.TakenUp,
}
_NAMES = {action: name for name, action in _ACTIONS.items()}
_KINDS = {kind.name: kind for kind in KINDS}


def header_entry(session: Session) -> Entry:
    """For a session that has just begun."""
    rest = msgspec.to_builtins({"players": session.players, "scores": session.earlier_scores})
    return {"kind": "game", "format": FORMAT, "game": _game_entry(session.game), **rest}


def read_header(entry: Entry) -> Session:
    players = msgspec.convert(entry["players"], tuple[Player, ...])
    return Session(_game(entry["game"]), players, msgspec.convert(entry["scores"], Scores))


def action_entry(action: Action, playing: GameKind) -> Entry:
    """A revision names the kind of game that it is of, in case the line before it is lost."""
    entry: Entry = {"kind": _NAMES[type(action)]}
    if isinstance(action, Updated | SetAside):
        return {**entry, "game": _game_entry(action.game)}
    if not isinstance(action, Revision):
        return {**entry, **msgspec.to_builtins(action)}
    rest = msgspec.to_builtins(replace(action, game=None))
    return {**entry, "of": playing.name, **rest, "game": action.game and _game_entry(action.game)}


def read_action(entry: Entry) -> Action:
    action_type = _ACTIONS[entry["kind"]]
    if issubclass(action_type, Updated | SetAside):
        return action_type(_game(entry["game"]))
    if not issubclass(action_type, Revision):
        return msgspec.convert(entry, action_type)
    steps = tuple(msgspec.convert(step, _KINDS[entry["of"]].step) for step in entry["steps"])
    game = None if entry["game"] is None else _game(entry["game"])
    revision = msgspec.convert({**entry, "game": None}, action_type)
    return replace(revision, steps=steps, game=game)


def _game_entry(game: AnyGame) -> Entry:
    kind = kind_of(game)
    return {"kind": kind.name, **(kind.to_data or msgspec.to_builtins)(game)}


def _game(entry: Entry) -> AnyGame:
    kind = _KINDS[entry["kind"]]
    return kind.from_data(entry) if kind.from_data else msgspec.convert(entry, kind.game)
