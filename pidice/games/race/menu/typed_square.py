"""A number typed after a move says where that peg really went."""

from pidice.dialogue.questions import Asking, Outcome, choose, read_back, refused
from pidice.games.race.menu import corrections, places
from pidice.games.race.menu.pick_jump import ask_if_right
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.corrections import landings
from pidice.games.race.rules.edits import Jump, Plain
from pidice.games.race.speech.whereabouts import tell_at


def typed_square(table: RaceTable, number: int) -> Asking[Outcome]:
    narrator, say, index = table.narrator, table.narrator.say, len(table.moves) - 1
    if not table.moves or table.moves[-1].roll_off:
        return refused(narrator, say("correct.no_move"))
    square, seat = _square(table, number), table.moves[-1].player
    if square is None:
        return refused(
            narrator,
            say("refuse.no_such_square" if _has_numbers(table) else "refuse.no_such_place"),
        )
    if not table.race.tracked:
        return places.claim(table, index, square)
    if square == table.position.squares[seat]:
        return refused(narrator, say("refuse.already_there"))

    lesson = _likely_lesson(table, square)
    if lesson is None:
        yield from read_back(narrator, tell_at(narrator, seat, square))
        return corrections.put(table, seat, square)
    is_plain = say("correct.is_plain", at=narrator.at(square)) + say("ask.right")
    question = ask_if_right(narrator, lesson) if isinstance(lesson, Jump) else is_plain
    options = [(say("ask.yes"), True), (say("correct.only_elsewhere"), False)]
    if (yield from choose(narrator, question, options)):
        return corrections.taught(table, index, lesson)
    return corrections.put(table, seat, square)


def _has_numbers(table: RaceTable) -> bool:
    return table.board.numbered and table.race.tracked


def _square(table: RaceTable, number: int) -> Square | None:
    """Where the squares have no numbers, a number means the place that has it."""
    board = table.board
    if _has_numbers(table):
        return number if board.start <= number <= board.squares else None
    return board.place_numbered[number].square if number in board.place_numbered else None


def _likely_lesson(table: RaceTable, square: Square) -> Jump | Plain | None:
    """What the wooden board must have, for the last move to end on this square."""
    board, move = table.board, table.moves[-1]
    landed = next(iter(landings(board, move)), None)
    if not (board.numbered and isinstance(landed, int) and isinstance(square, int)):
        return None
    if landed == square:
        return Plain(square) if square in board.jumps else None
    return None if landed in board.place_on or landed in board.forks else Jump(landed, square)
