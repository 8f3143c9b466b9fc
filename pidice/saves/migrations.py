"""Saved games of formats 1 and 2, converted as they are read. No other code knows of them.

Format 2 only added to format 1. Both wrote each change to the board as an edit, counted moves from
the end, and stored a peg that was elsewhere before its first move as another opening position.
"""

from dataclasses import replace
from typing import Any

import msgspec

from pidice.engine.actions import Action, Corrected, Played, SetAside, TakenUp, Undone, Updated
from pidice.engine.dice import Dice, Roll
from pidice.engine.game import Step
from pidice.engine.scores import Scores
from pidice.engine.session import Session
from pidice.games.dice.just_a_die import JustADie
from pidice.games.race.boards.board_file import board_from_data
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.edits import (
    HOUSE_RULES,
    Cleared,
    Edit,
    HouseRule,
    Jump,
    Learned,
    Plain,
    amended,
    with_effect,
)
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import PUT, Leg
from pidice.saves import game_codec
from pidice.saves.game_codec import Entry
from pidice.settings import Player

_A_BREAK = 30  # seconds


def read_header(entry: Entry) -> Session:
    board, before = board_from_data(entry["board"], playable=False), None
    players = msgspec.convert(entry["players"], tuple[Player, ...])
    scores = msgspec.convert(entry.get("scores", ()), Scores)
    if entry["mode"] == "die" and not entry["unfiled"]:
        return Session(JustADie(Dice(board.rules.dice)), players, scores)
    if entry["mode"] == "die":  # the race waits under the dice, so that its lessons are saved
        lessons = (edit for lesson in entry["unfiled"] for edit in _edits(_edit_in(lesson)))
        board = amended(board, list(lessons))
    for lesson in reversed(entry["unfiled"]):
        before = _before_lesson(before or board, lesson)
    tracked = {"tracked": True, "untracked": False, "die": True}[entry["mode"]]
    race = Race(str(entry["board_ref"]), board, entry["clockwise"] is True, tracked, before)
    return Session(race, players, scores)


def later_entries(header: Entry, entries: list[Entry]) -> list[Entry]:
    """The first release saved just a die as a race on an empty board, and its throws as rolls."""
    if header["mode"] != "die":
        return entries
    dice = {"count": board_from_data(header["board"], playable=False).rules.dice}
    later = [{"kind": "dice", "dice": dice}] if header["unfiled"] else []
    for entry in entries:
        if entry.get("kind") != "undo":
            later.append({**entry, "kind": "throw"} if entry.get("kind") == "roll" else entry)
    return later


def read_actions(entry: Entry, session: Session) -> list[Action]:
    """`session` is the game up to this entry."""
    game, steps = session.main.game, len(session.main.steps)
    match entry["kind"]:
        case "dice" if entry["dice"] is None:
            return [TakenUp()]
        case "dice":
            return [SetAside(JustADie(msgspec.convert(entry["dice"], Dice)))]
        case "throw":
            throw = Step(0, msgspec.convert(entry["roll"], Roll), None)
            return [Played(len(session.steps), (throw,))] if not session.game.takes_turns else []
        case "roll" if isinstance(game, Race):
            after_break = (entry.get("waited") or 0) >= _A_BREAK
            played = Played(steps, (_move(entry, game),), after_break=after_break)
            return [TakenUp(), played] if session.kept else [played]
        case "undo" if not session.kept:
            keep = max(steps - msgspec.convert(entry.get("count", 1), int), 0)
            position = msgspec.convert(entry["after"], Position)
            # The two differ only after an earlier line has been lost.
            return [Undone(keep, _putting(session.position_after(keep), position))]
        case "correction" if isinstance(game, Race) and not session.kept:
            return [_correction(entry, session, game)]
        case "filed" if isinstance(game, Race):
            return [Updated(replace(game, before_lessons=None))] if game.before_lessons else []
        case "brisk":
            return []
        case "players" | "pause" | "scores cleared":
            return [game_codec.read_action(entry)]
    raise ValueError("this entry does not fit the game")


def _correction(entry: Entry, session: Session, race: Race) -> Corrected:
    for edit in entry["edits"]:
        if edit[0] == "reread":
            race = replace(race, board=board_from_data(edit[1], playable=False))
        else:
            race = race.taught(*_edits(edit))
    keep = max(len(session.steps) - msgspec.convert(entry["drop"], int), 0)
    moves = tuple(_move(move, race) for move in entry["moves"])
    if entry["opening"]:
        opening = msgspec.convert(entry["opening"], Position)
        keep, moves = 0, _putting(session.position_after(0), opening) + moves
    only_words = not entry["drop"] and [edit[0] for edit in entry["edits"]] == ["reread"]
    return Corrected(keep, moves, race if entry["edits"] else None, only_words or not race.tracked)


def _move(entry: Entry, race: Race) -> Move:
    names = ("how", "start", "end", "steps", "seat")
    legs = [dict(zip(names, leg, strict=False)) for leg in entry["legs"]]
    return replace(msgspec.convert({**entry, "legs": legs}, Move), rules=race.board.rules)


def _putting(before: Position, after: Position) -> tuple[Move, ...]:
    """Moves that put the pegs elsewhere."""
    pegs = enumerate(zip(before.squares, after.squares, strict=True))
    return tuple(
        Move(seat, (), after, (Leg(PUT, was, now, 1),)) for seat, (was, now) in pegs if was != now
    )


def _edits(entry: list[Any]) -> tuple[Edit, ...]:
    match entry:
        case ["jump", int(start), int(end)]:
            return (Jump(start, end),)
        case ["plain", int() | str() as square]:
            return (Plain(square),)
        case ["cleared"]:
            return (Cleared(),)
        case ["learned"]:
            return (Learned(),)
        case ["rule", str(key), int() | str() as value] if value in HOUSE_RULES[key]:
            return (HouseRule(key, value),)
        case ["unknown", _]:
            return ()
    raise ValueError("unknown kind of edit")


def _edit_in(lesson: list[Any]) -> list[Any]:
    return list(lesson[1]) if lesson[0] == "lesson" else lesson


def _before_lesson(board: Board, entry: list[Any]) -> Board:
    """Format 2 noted what stood on the squares that a lesson replaced. Format 1 did not."""
    replaced = entry[2] if entry[0] == "lesson" else []
    match _edits(_edit_in(entry)):
        case (Jump(square),):
            board = amended(board, [Plain(square)])
        case (Cleared() | Learned() as change,):
            board = replace(board, learning=isinstance(change, Learned))
        case (HouseRule(key, value),) if key != "start":
            other = next(each for each in HOUSE_RULES[key] if each != value)
            board = amended(board, [HouseRule(key, other)])
        case (HouseRule(),):
            board = replace(board, start=1 - board.start)
    for square, mark in replaced:
        effect, _, number = mark.rpartition(" ")
        if effect:
            board = with_effect(board, square, effect, int(number))
        else:
            board = amended(board, [Jump(square, int(number))])
    return board
