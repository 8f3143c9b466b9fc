"""Untracked play: the players say which numbered place they have reached."""

from math import sqrt

from pidice.dialogue.menu.pick_game import pick_player
from pidice.dialogue.questions import SHORT_PAUSE, Asking, Outcome, choose, read_back
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.race.menu.corrections import replay
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import effect_of
from pidice.narration.script import Script


def whose_place(table: RaceTable, about: int) -> Asking[Outcome]:
    if not table.last_moves():
        return Outcome(pages(table.narrator.say("correct.no_move")))
    return (yield from _ask_place(table, (yield from _whose_move(table))))


def last_place(table: RaceTable, about: int) -> Asking[Outcome]:
    """The menu opens on this question after each move."""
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
    """The box says which place it took, and this list takes it back, so little is confirmed."""
    narrator, board = table.narrator, table.board
    say, move = narrator.say, table.moves[index]
    options: list[tuple[Script, list[int] | Outcome]] = [
        (say("menu.title"), Outcome(then=Topic("menu")))
    ]
    for group in place_groups(board):
        span = say("correct.places", first_place=group[0], last_place=group[-1])
        options.append((span if group[1:] else say("correct.place_number", number=group[0]), group))
    options.append((say("correct.finish"), finish := _claim(table, index, board.squares)))
    if move.claimed:
        options.append((say("correct.no_place"), _withdraw(table, index)))
    prompt = say("correct.which_place", name=narrator.name(move.player))
    chosen = yield from choose(narrator, prompt, options, pauses=SHORT_PAUSE)
    if chosen is finish and move is not table.moves[-1]:  # it drops the rolls made since
        at = narrator.at(board.squares)
        yield from read_back(narrator, say("game.is_at", name=narrator.name(move.player), at=at))
    if isinstance(chosen, Outcome):
        return chosen
    numbers = [(say("correct.place_number", number=number), number) for number in chosen]
    number = (
        (yield from choose(narrator, (), numbers, pauses=SHORT_PAUSE, title="correct.what_place"))
        if chosen[1:]
        else chosen[0]
    )
    return _claim(table, index, board.place_numbered[number].square)


def _claim(table: RaceTable, index: int, square: Square) -> Outcome:
    """A place that sends the peg on can lead to another; otherwise this mends a wrong choice."""
    move = table.moves[index]
    sent_on = move.legs and effect_of(move.legs[-1]).along
    return replay(table, {index: (*move.claimed, square) if sent_on else (square,)}, index, square)


def _withdraw(table: RaceTable, index: int) -> Outcome:
    claimed = table.moves[index].claimed
    return replay(table, {index: claimed[:-1]}, index)
