"""The board is different: putting a move right, even a turn late."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from pidice.dialogue.menu import pick_jump
from pidice.dialogue.menu.questions import Asking, Outcome, choose, choose_key, read_back
from pidice.dialogue.speech import game_beats
from pidice.dialogue.table import Table
from pidice.engine.actions import Corrected, Revision, Taught
from pidice.engine.beats import pages
from pidice.engine.session import Session
from pidice.engine.topic import Topic
from pidice.games.race.menu.pick_square import pick_player, pick_square
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.corrections import landings, put_peg, replayed
from pidice.games.race.rules.edits import Jump, Plain
from pidice.games.race.speech.whereabouts import tell_at
from pidice.narration.script import Script

_TURNS_BACK = 2  # how many of each player's turns can be put right


def different(table: Table, about: int) -> Asking[Outcome]:
    narrator, record = table.narrator, table.record
    board, say = record.game.board, narrator.say
    what = yield from choose_key(narrator, "mend", "what", ("elsewhere", "nothing", "jump"))
    if what == "elsewhere":
        return (yield from _elsewhere(table))

    options = [
        (_landed(table, n, s), (n, s))
        for n in _recent(record)
        for s in landings(board, record.moves[n])
        if what == "jump" or s in board.jumps or (s in board.place_on and s not in board.forks)
    ]
    if not options:
        return Outcome(pages(say("correct.no_move")))
    index, square = yield from choose(narrator, say("correct.whose_move"), options)
    at = narrator.at(square)
    if what == "nothing":
        yield from read_back(narrator, say("correct.is_plain", at=at))
        return _edit(table, index, Plain(square))
    kinds = [(say(f"correct.{kind}"), kind) for kind in pick_jump.kinds_from(board, square)]
    kind = yield from choose(narrator, say("correct.what_starts", at=at), kinds)
    jump = yield from pick_jump.ask_jump(narrator, square, kind)
    return _edit(table, index, jump) if isinstance(jump, Jump) else jump


def unknown(table: Table, older: int) -> Asking[Outcome]:
    """The menu opens here while the box waits to hear about a square, and so many older ones."""
    narrator, record = table.narrator, table.record
    say, moves = narrator.say, record.unknown_squares()[: older + 1]
    to_menu = Outcome(then=Topic("menu"))
    if not moves:
        return to_menu
    whose: list[tuple[Script, tuple[int, Square] | None]] = [
        (_landed(table, *move), move) for move in moves
    ]
    whose.append((say("menu.open"), None))
    move = (yield from choose(narrator, say("correct.whose_move"), whose)) if older else moves[0]
    if move is None:
        return to_menu

    index, square = move
    prompt = tell_at(narrator, record.moves[index].player, square)
    kinds = ["none", *pick_jump.kinds_from(record.game.board, square)]
    options = [*((say(f"correct.{kind}"), kind) for kind in kinds), (say("menu.open"), "menu")]
    prompt += say("correct.what_starts", at=narrator.at(square))
    kind = yield from choose(narrator, prompt, options)
    if kind in ("none", "menu"):
        return to_menu if kind == "menu" else Outcome()
    jump = yield from pick_jump.ask_jump(narrator, square, kind)
    return _edit(table, index, jump) if isinstance(jump, Jump) else jump


def _landed(table: Table, index: int, square: Square) -> Script:
    narrator, seat = table.narrator, table.record.moves[index].player
    return narrator.say("correct.landed", name=narrator.name(seat), at=narrator.at(square))


def _elsewhere(table: Table) -> Asking[Outcome]:
    narrator, record = table.narrator, table.record
    say, seats = narrator.say, range(len(record.players))
    last = record.last_moves()
    order = sorted(seats, key=lambda seat: -last.get(seat, -1))
    seat = yield from pick_player(narrator, "correct.whose_peg", order)
    square = yield from pick_square(narrator, (), record.game.position.squares[seat])
    prompt = say("game.is_at", name=narrator.name(seat), at=narrator.at(square))
    yield from read_back(narrator, prompt + narrator.echo(square))
    game = record.game
    if square == game.position.squares[seat]:
        return pick_jump.refused(narrator)
    if square == game.board.squares and game.position.contenders:
        return pick_jump.refused(narrator, say("refuse.unfit"))
    rolls = (move.roll for move in reversed(record.moves) if move.player == seat and move.roll)
    move = put_peg(game, seat, square, sum(next(rolls, ())) or game.board.rules.totals[0])
    index = len(record.moves)
    return _told(table, Corrected(index, (move,)), index, square)


def _edit(table: Table, index: int, edit: Jump | Plain) -> Outcome:
    """Corrects that move, later ones to the same square, and any peg that still stands by it."""
    record, race = table.record, table.record.race.taught(edit)
    if objection := pick_jump.objection_to_board(table.narrator, race.board):
        return pick_jump.refused(table.narrator, objection)
    afresh = {
        n: record.moves[n].claimed
        for n in {*range(index, len(record.moves)), *record.last_moves().values()}
        if edit.square in landings(race.board, record.moves[n])
    }
    return replay(table, afresh, index, edit.square, race, is_lesson=True)


def replay(
    table: Table,
    afresh: Mapping[int, tuple[Square, ...]],
    index: int | None = None,
    square: Square = 0,
    race: Race | None = None,
    is_lesson: bool = False,
) -> Outcome:
    """Works the moves in `afresh` out again, and keeps every roll that has been made since."""
    record, first = table.record, min(afresh, default=len(table.record.moves))
    opening = replace(record.game, board=(race or record.race).board, position=record.opening)
    moves = tuple(replayed(opening, record.moves, first, afresh))
    if is_lesson:
        return _told(table, Taught(first, moves, race), index, square)
    return _told(table, Corrected(first, moves, race, not record.game.tracked), index, square)


def _told(table: Table, action: Revision, index: int | None, square: Square) -> Outcome:
    narrator, record, after = table.narrator, table.record, table.after(action)
    if objection := pick_jump.objection_to_pegs(narrator, after.record):
        return pick_jump.refused(narrator, objection)
    beats = game_beats.mended(record, after, index, square)
    pegs = zip(record.game.position.squares, after.record.game.position.squares, strict=True)
    corrects = {seat for seat, (was, now) in enumerate(pegs) if was != now}
    corrects |= {move.player for move in after.record.moves[index:][:1] if index is not None}
    told = any(beat.script for beat in beats)
    said = beats if told else pages(narrator.say("correct.saved"))
    return Outcome(said, action, corrects=frozenset(corrects))


def _recent(record: Session) -> Iterator[int]:
    """Newest first. A turn with extra rolls counts as one. A waiting peg's may be long ago."""
    turns: Counter[int] = Counter()
    for n in reversed(range(len(record.moves))):
        move = record.moves[n]
        follows = record.moves[n + 1].player if n + 1 < len(record.moves) else None
        turns[move.player] += not (move.again and follows == move.player)
        if not move.roll_off and turns[move.player] <= _TURNS_BACK:
            yield n
