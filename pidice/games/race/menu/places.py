"""Untracked play: the players say which numbered place they have reached."""

from math import sqrt
from typing import Any

from pidice.dialogue.menu.pick_game import pick_player
from pidice.dialogue.questions import SHORT_PAUSE, Asking, Outcome, choose, read_back
from pidice.engine.beats import pages
from pidice.games.race.menu.corrections import replay
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import effect_of
from pidice.games.race.speech.whereabouts import tell_at
from pidice.narration.script import Script


def whose_place(table: RaceTable, about: int) -> Asking[Outcome]:
    if not table.last_moves():
        return Outcome(pages(table.narrator.say("correct.no_move")))
    return (yield from _ask_place(table, (yield from _whose_move(table))))


def last_place(table: RaceTable, about: int) -> Asking[Outcome]:
    return _ask_place(table, len(table.moves) - 1)


def _whose_move(table: RaceTable) -> Asking[int]:
    last = table.last_moves()
    newest_first = sorted(last, key=lambda seat: -last[seat])
    return last[(yield from pick_player(table.narrator, "correct.whose_move", newest_first))]


def place_groups(board: Board) -> list[list[int]]:
    """The places' numbers. Later groups are smaller, since it takes longer to come to them."""
    numbers = sorted(board.place_numbered)
    groups: list[list[int]] = []
    while numbers:
        size = round(sqrt(2 * len(numbers)))
        groups, numbers = [*groups, numbers[:size]], numbers[size:]
    return groups


def _ask_place(table: RaceTable, index: int) -> Asking[Outcome]:
    """Asks which place a move reached. Only the finish is read back, since the list can undo."""
    narrator, board = table.narrator, table.board
    say, move = narrator.say, table.moves[index]
    typed: dict[int, list[int] | str] = {number: [number] for number in board.place_numbered}
    options: list[tuple[Script, list[int] | str]] = []
    for group in place_groups(board):
        span = say("correct.places", first_place=group[0], last_place=group[-1])
        options.append((span if group[1:] else say("correct.place_number", number=group[0]), group))
    # The places that lie ahead of her come first, and those that she has passed after the finish.
    reached = _last_place(table, index)
    passed = sum(max(group) <= reached for group in place_groups(board))
    options = [*options[passed:], (say("correct.finish"), "finish"), *options[:passed]]
    options += [(say("correct.no_place"), "none")] * bool(move.claimed)
    how: dict[str, Any] = {"pauses": SHORT_PAUSE, "title": "correct.what_place"}
    chosen = yield from choose(narrator, (), options, typed, **how)
    if chosen == "finish":
        yield from read_back(narrator, tell_at(narrator, move.player, board.squares))
        return claim(table, index, board.squares)
    if isinstance(chosen, str):
        return _withdraw(table, index)
    numbers = [(say("correct.place_number", number=number), number) for number in chosen]
    number = chosen[0]
    if chosen[1:]:
        number = yield from choose(narrator, (), numbers, {n: n for n in typed}, **how)
    return claim(table, index, board.place_numbered[number].square)


def _last_place(table: RaceTable, index: int) -> int:
    """The number of the place at which this move's player was last known to be, or else 0."""
    earlier = (move for move in reversed(table.moves[:index]) if move.claimed)
    last = next((move for move in earlier if move.player == table.moves[index].player), None)
    place = last and table.board.place_on.get(last.legs[-1].end)
    return place.number if place and last and last.legs[-1].how not in ("restart", "back") else 0


def claim(table: RaceTable, index: int, square: Square) -> Outcome:
    """A place that sends the peg on can lead to another; otherwise this corrects a wrong choice."""
    move = table.moves[index]
    sent_on = move.legs and effect_of(move.legs[-1]).along
    return replay(table, {index: (*move.claimed, square) if sent_on else (square,)}, index, square)


def _withdraw(table: RaceTable, index: int) -> Outcome:
    claimed = table.moves[index].claimed
    return replay(table, {index: claimed[:-1]}, index)
