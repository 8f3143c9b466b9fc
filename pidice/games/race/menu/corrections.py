"""The board is different: putting a move right, even a turn late."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pidice.dialogue.menu.pick_game import pick_player
from pidice.dialogue.questions import Asking, Outcome, choose, choose_key, read_back, refused
from pidice.engine.actions import Corrected, Revision, Taught
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.race.correction_beats import corrected
from pidice.games.race.menu import pick_jump
from pidice.games.race.menu.pick_square import pick_square
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.corrections import landings, put_peg, replayed
from pidice.games.race.rules.edits import Jump, Plain
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech.whereabouts import tell_at
from pidice.narration.script import Script

_TURNS_BACK = 2  # how many of each player's turns can be put right


def different(table: RaceTable, about: int) -> Asking[Outcome]:
    narrator = table.narrator
    board, say = table.board, narrator.say
    what = yield from choose_key(narrator, "correct", "what", ("elsewhere", "nothing", "jump"))
    if what == "elsewhere":
        return (yield from _elsewhere(table))

    options = [
        (_landed(table, n, s), (n, s))
        for n in _recent(table)
        for s in landings(board, table.moves[n])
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


def unknown(table: RaceTable, older: int) -> Asking[Outcome]:
    """The menu opens here while the box waits to hear about a square, and so many older ones."""
    narrator = table.narrator
    say, moves = narrator.say, table.unknown_squares()[: older + 1]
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
    prompt = tell_at(narrator, table.moves[index].player, square)
    kinds = ["none", *pick_jump.kinds_from(table.board, square)]
    options = [*((say(f"correct.{kind}"), kind) for kind in kinds), (say("menu.open"), "menu")]
    prompt += say("correct.what_starts", at=narrator.at(square))
    kind = yield from choose(narrator, prompt, options)
    if kind in ("none", "menu"):
        return to_menu if kind == "menu" else Outcome()
    jump = yield from pick_jump.ask_jump(narrator, square, kind)
    return _edit(table, index, jump) if isinstance(jump, Jump) else jump


def _landed(table: RaceTable, index: int, square: Square) -> Script:
    narrator, seat = table.narrator, table.moves[index].player
    return narrator.say("correct.landed", name=narrator.name(seat), at=narrator.at(square))


def _elsewhere(table: RaceTable) -> Asking[Outcome]:
    narrator = table.narrator
    say, seats = narrator.say, range(len(table.session.players))
    last = table.last_moves()
    order = sorted(seats, key=lambda seat: -last.get(seat, -1))
    seat = yield from pick_player(narrator, "correct.whose_peg", order)
    square = yield from pick_square(narrator, (), table.position.squares[seat])
    prompt = say("game.is_at", name=narrator.name(seat), at=narrator.at(square))
    yield from read_back(narrator, prompt + narrator.echo(square))
    game = table.state
    if square == game.position.squares[seat]:
        return refused(narrator)
    if square == game.board.squares and game.position.contenders:
        return refused(narrator, say("refuse.unfit"))
    rolls = (move.roll for move in reversed(table.moves) if move.player == seat and move.roll)
    move = put_peg(game, seat, square, sum(next(rolls, ())) or game.board.rules.totals[0])
    index = len(table.moves)
    return _told(table, Corrected(index, (move,)), index, square)


def _edit(table: RaceTable, index: int, edit: Jump | Plain) -> Outcome:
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
    """Newest first. A turn with extra rolls counts as one. A waiting peg's may be long ago."""
    turns: Counter[int] = Counter()
    for n in reversed(range(len(table.moves))):
        move = table.moves[n]
        follows = table.moves[n + 1].player if n + 1 < len(table.moves) else None
        turns[move.player] += not (move.again and follows == move.player)
        if not move.roll_off and turns[move.player] <= _TURNS_BACK:
            yield n
