"""Corrects a game when a peg is elsewhere, or a snake or ladder is taught a turn late."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from pidice.games.race.rules.board import Board, Rules, Square
from pidice.games.race.rules.checks.board_faults import Flaw, faults
from pidice.games.race.rules.effects import throws_for
from pidice.games.race.rules.landing import settle
from pidice.games.race.rules.meeting import waiting_after, with_meeting
from pidice.games.race.rules.moves import (
    Move,
    Position,
    RaceState,
    conclude,
    next_seat,
    play,
    play_on,
    with_next_roller,
)
from pidice.games.race.rules.track import (
    BOUNCE,
    FIRST_THROW,
    MEETING,
    PUT,
    TURNED_BACK,
    WALK,
    Leg,
    RollContext,
)


def put_peg(game: RaceState, seat: int, square: Square, last_total: int) -> Move:
    """Puts one peg on a square, which then acts against the other pegs as they stand now.

    `last_total` is what that player last rolled, for a square that repeats the move.
    """
    board, before = game.board, game.position
    legs: tuple[Leg, ...] = (Leg(PUT, before.squares[seat], square, last_total),)
    if not before.contenders:  # until the roll-off is over, pegs are only being set out
        legs += settle(board, square, RollContext((), seat, before.squares), last_total)
        if seat not in before.places:  # a swap would hand the finish to someone else
            legs = with_meeting(board, legs, seat, before.squares)
    return _after_putting(game, seat, legs)


def _after_putting(game: RaceState, seat: int, legs: tuple[Leg, ...]) -> Move:
    before = game.position
    move = Move(seat, (), before, legs, rules=game.board.rules)
    if legs[-1].how == TURNED_BACK:
        return move
    squares, owed = list(before.squares), list(before.owed)
    for leg in legs:
        squares[seat if leg.seat is None else leg.seat] = leg.end
    owed[seat] = max(owed[seat], 0) + sum(map(throws_for, legs))  # forgets throws to miss
    is_home, was_home = squares[seat] == game.board.squares, seat in before.places
    places = [each for each in before.places if each != seat or is_home]
    places += [seat] * (is_home and not was_home)
    is_back_in_race = was_home and not is_home
    after = replace(
        before,
        squares=tuple(squares),
        turn=next_seat(game, seat) if is_back_in_race and before.turn == seat else before.turn,
        owed=tuple(owed),
        winner=places[0] if places else None,
        runners_up=tuple(places[1:]),
        playing_on=(before.playing_on or is_back_in_race) and 0 < len(places) < len(squares),
        waiting=waiting_after(before.waiting, seat, legs),
    )
    move = replace(move, after=after)
    return move if after.is_over else with_next_roller(game, move)


def replayed(
    opening: RaceState, moves: Sequence[Move], first: int, afresh: Mapping[int, tuple[Square, ...]]
) -> list[Move]:
    """The moves from number `first` on, each by the same player and under the rules that held.

    `afresh` has the moves to work out again on the opening's board, each with its claimed squares.
    Any other move keeps its legs unless its peg now starts elsewhere, so that an earlier lesson
    cannot move a peg that this one did not touch.
    """
    previous = moves[first - 1] if first else None
    position = previous.after if previous else opening.position
    played_on = any(move.after.playing_on for move in moves[first:])
    board_under = cache(partial(_board_under, opening.board))
    result = []
    for index, move in enumerate(moves[first:], first):
        game = replace(opening, board=board_under(move.rules), position=position)
        if not move.roll:
            previous = _put_again(game, move, index in afresh)
        elif position.is_over or move.player in position.places:
            continue
        else:
            game = replace(game, position=_with_turn_given_to(move.player, position, previous))
            sixes = moves[index - 1].after.sixes if index else 0
            if (
                index in afresh
                or sixes != game.position.sixes
                or not _starts_where_peg_is(game, move)
            ):
                previous = play(game, move.roll, afresh.get(index, move.claimed))[1]
            else:
                previous = conclude(game, move.roll, _with_fresh_meeting(game, move), move.claimed)
        if played_on and previous.after.can_play_on:
            previous = play_on(game, previous)
        position = previous.after
        result.append(previous)
    return result


def _board_under(board: Board, rules: Rules) -> Board:
    """The board with an earlier move's rules, except for any that could make a chain endless.

    The board has been checked for endless chains only under its present `chain` and `finish`.
    """
    earlier = replace(board, rules=replace(rules, chain=board.rules.chain))
    if rules.finish != board.rules.finish and any(f.kind is Flaw.LOOP for f in faults(earlier)):
        return replace(board, rules=replace(earlier.rules, finish=board.rules.finish))
    return earlier


def _put_again(game: RaceState, move: Move, afresh: bool) -> Move:
    put, *rest = move.legs
    if afresh or not _starts_where_peg_is(game, move) or move.player in game.position.places:
        return put_peg(game, move.player, put.end, put.steps)
    legs = (put, *rest) if game.position.contenders else _with_fresh_meeting(game, move)
    return _after_putting(game, move.player, legs)


def _starts_where_peg_is(game: RaceState, move: Move) -> bool:
    """Whether the move's legs set out from where its peg now stands."""
    if move.roll_off:
        return False
    return not game.tracked or move.legs[0].start == game.position.squares[move.player]


def _with_fresh_meeting(game: RaceState, move: Move) -> tuple[Leg, ...]:
    """The move's legs, with any meeting worked out for where the other pegs now stand."""
    if not game.tracked:
        return move.legs
    return with_meeting(game.board, move.legs, move.player, game.position.squares)


def _with_turn_given_to(player: int, position: Position, previous: Move | None) -> Position:
    """Gives the turn to the player who really rolled, though the corrected game expects another.

    Any throw that this skips or adds is carried forward in `owed`.
    """
    if player == position.turn or previous is None:
        return position
    owed, sat_out = list(position.owed), list(position.sat_out)
    if player in previous.skipped:
        for seat in previous.skipped[previous.skipped.index(player) :]:
            owed[seat] -= not position.waits(seat)
            if seat in sat_out:
                sat_out.remove(seat)
    elif player != previous.player or len(owed) - len(position.places) == 2:
        owed[position.turn] += 1
    return replace(position, turn=player, owed=tuple(owed), sixes=0, sat_out=tuple(sat_out))


def landings(board: Board, move: Move) -> list[Square]:
    """The squares on which something could have acted on the peg, in the order reached."""
    own = [leg.end for leg in move.legs if leg.how in (WALK, PUT, FIRST_THROW)][:1]
    if len(move.legs) > 1 and move.legs[1].how == BOUNCE:
        own = [move.legs[1].end]
    chained = (
        [leg.end for leg in move.legs[1:] if leg.seat is None and leg.how not in MEETING]
        if own and board.rules.chain
        else []
    )
    return [s for s in dict.fromkeys(own + chained) if s not in (0, board.squares)]
