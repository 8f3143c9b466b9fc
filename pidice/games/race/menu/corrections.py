"""Putting a move right, even a turn late."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from pidice.dialogue.menu.pick_game import pick_player
from pidice.dialogue.questions import Asking, Outcome, choose, read_back, refused
from pidice.engine.actions import Corrected, Revision, Taught
from pidice.engine.beats import pages
from pidice.games.race.correction_beats import corrected
from pidice.games.race.menu import pick_jump
from pidice.games.race.menu.pick_square import pick_end, pick_square
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.corrections import landings, put_peg, replayed
from pidice.games.race.rules.edits import Jump, Plain
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech.whereabouts import tell_at

_TURNS_BACK = 2  # how many of each player's turns can be put right


def jump_here(table: RaceTable, about: int) -> Asking[Outcome]:
    landed = yield from _which_landing(table, lambda square: True)
    return (yield from _new_jump(table, *landed)) if landed else _no_move(table)


def jump_at_last_move(table: RaceTable, about: int) -> Asking[Outcome]:
    square = table.unknown_square(table.moves[-1])
    if square is None:
        return _no_move(table)
    return (yield from _new_jump(table, len(table.moves) - 1, square))


def nothing_here(table: RaceTable, about: int) -> Asking[Outcome]:
    board, narrator = table.board, table.narrator
    landed = yield from _which_landing(
        table, lambda s: s in board.jumps or (s in board.place_on and s not in board.forks)
    )
    if landed is None:
        return _no_move(table)
    yield from read_back(narrator, narrator.say("correct.is_plain", at=narrator.at(landed[1])))
    return taught(table, landed[0], Plain(landed[1]))


def _which_landing(
    table: RaceTable, fits: Callable[[Square], bool]
) -> Asking[tuple[int, Square] | None]:
    """A recent move's number, and a square that it landed on."""
    narrator, say = table.narrator, table.narrator.say
    landed = [
        (n, s) for n in _recent(table) for s in landings(table.board, table.moves[n]) if fits(s)
    ]
    if not landed:
        return None
    options = [
        (
            say("correct.landed", name=narrator.name(table.moves[n].player), at=narrator.at(s)),
            (n, s),
        )
        for n, s in landed
    ]
    numbers = {int(s): (n, s) for n, s in reversed(landed) if narrator.has_number(s)}
    return (yield from choose(narrator, say("correct.whose_move"), options, numbers))


def _no_move(table: RaceTable) -> Outcome:
    return Outcome(pages(table.narrator.say("correct.no_move")))


def _new_jump(table: RaceTable, index: int, square: Square) -> Asking[Outcome]:
    narrator, say = table.narrator, table.narrator.say
    if narrator.has_number(square):
        jump = Jump(int(square), (yield from pick_end(narrator, int(square))))
        yield from read_back(narrator, pick_jump.ask_if_right(narrator, jump), is_question=True)
        return taught(table, index, jump)
    kinds = [(say(f"correct.{kind}"), kind) for kind in pick_jump.kinds_from(table.board, square)]
    kind = yield from choose(narrator, say("correct.what_starts", at=narrator.at(square)), kinds)
    found = yield from pick_jump.ask_jump(narrator, square, kind)
    return taught(table, index, found) if isinstance(found, Jump) else found


def peg_elsewhere(table: RaceTable, about: int) -> Asking[Outcome]:
    narrator, last = table.narrator, table.last_moves()
    order = sorted(range(len(table.session.players)), key=lambda seat: -last.get(seat, -1))
    seat = yield from pick_player(narrator, "correct.whose_peg", order)
    square = yield from pick_square(narrator, (), table.position.squares[seat])
    yield from read_back(narrator, tell_at(narrator, seat, square))
    return put(table, seat, square)


def put(table: RaceTable, seat: int, square: Square) -> Outcome:
    narrator, position = table.narrator, table.position
    if square == position.squares[seat]:
        return refused(narrator)
    if square == table.board.squares and position.contenders:
        return refused(narrator, narrator.say("refuse.unfit"))
    rolls = (move.roll for move in reversed(table.moves) if move.player == seat and move.roll)
    move = put_peg(table.state, seat, square, sum(next(rolls, ())) or table.board.rules.totals[0])
    index = len(table.moves)
    return _told(table, Corrected(index, (move,)), index, square)


def taught(table: RaceTable, index: int, edit: Jump | Plain) -> Outcome:
    """Corrects that move, later ones to the same square, and any peg that still stands by it."""
    race = table.race.taught(edit)
    if objection := pick_jump.objection_to_board(table.narrator, race.board):
        return refused(table.narrator, objection)
    afresh = {
        n: table.moves[n].claimed
        for n in {*range(index, len(table.moves)), *table.last_moves().values()}
        if edit.square in landings(race.board, table.moves[n])
    }
    return replay(table, afresh, index, edit.square, race, is_lesson=True)


def replay(
    table: RaceTable,
    afresh: Mapping[int, tuple[Square, ...]],
    index: int | None = None,
    square: Square = 0,
    race: Race | None = None,
    is_lesson: bool = False,
) -> Outcome:
    """Works the moves in `afresh` out again, and keeps every roll that has been made since."""
    first = min(afresh, default=len(table.moves))
    opening = (race or table.race).state(table.session.position_after(0))
    moves = tuple(replayed(opening, table.moves, first, afresh))
    if is_lesson:
        return _told(table, Taught(first, moves, race), index, square)
    return _told(table, Corrected(first, moves, race, not table.race.tracked), index, square)


def _told(table: RaceTable, action: Revision, index: int | None, square: Square) -> Outcome:
    narrator, after = table.narrator, table.after(action)
    if objection := pick_jump.objection_to_pegs(narrator, after):
        return refused(narrator, objection)
    beats = corrected(table, after, index, square)
    pegs = zip(table.position.squares, after.position.squares, strict=True)
    corrects = {seat for seat, (was, now) in enumerate(pegs) if was != now}
    corrects |= {move.player for move in after.moves[index:][:1] if index is not None}
    told = any(beat.script for beat in beats)
    said = beats if told else pages(narrator.say("ask.saved"))
    return Outcome(said, action, corrects=frozenset(corrects))


def _recent(table: RaceSoFar) -> Iterator[int]:
    """The numbers of the moves in each player's last two turns, newest first."""
    turns: Counter[int] = Counter()
    for n in reversed(range(len(table.moves))):
        move = table.moves[n]
        follows = table.moves[n + 1].player if n + 1 < len(table.moves) else None
        turns[move.player] += not (move.again and follows == move.player)
        if not move.roll_off and turns[move.player] <= _TURNS_BACK:
            yield n
