"""Mending an earlier move while every later roll stays with whoever made it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pidice.rules.board import Board, Square
from pidice.rules.game import Game, Move, Position, conclude, play, play_on
from pidice.rules.meeting import with_meeting
from pidice.rules.track import BOUNCE, FIRST_THROW, MEETING, PUT, WALK, Leg


def redone(
    opening: Game, moves: Sequence[Move], first: int, redo: Mapping[int, tuple[Square, ...]]
) -> list[Move]:
    """The moves from `first` on. `redo` gives the claims of those to work out afresh.

    Any other move keeps its legs unless its peg now starts elsewhere, so that a board that has
    changed since cannot move a peg that the correction did not touch.
    """
    previous = moves[first - 1] if first else None
    game = replace(opening, position=previous.after) if previous else opening
    played_on = any(move.after.playing_on for move in moves[first:])
    mended = []
    for index, move in enumerate(moves[first:], first):
        if game.position.is_over or move.player in game.position.places:
            continue
        game = replace(game, position=_handed_to(move.player, game.position, previous))
        square = game.position.squares[move.player]
        displaced = game.tracked and not move.roll_off and move.legs[0].start != square
        was = moves[index - 1].after if index else None
        recounted = game.position.sixes != (was.sixes if was else 0)
        if index in redo or displaced or recounted or move.roll_off:
            previous = play(game, move.roll, redo.get(index, move.claimed))[1]
        else:
            previous = conclude(game, move.roll, _kept(game, move, was), move.claimed)
        if played_on and previous.after.can_play_on:
            previous = play_on(game, previous)
        game = replace(game, position=previous.after)
        mended.append(previous)
    return mended


def _kept(game: Game, move: Move, was: Position | None) -> tuple[Leg, ...]:
    """The rule for meeting may have changed since, so it is only asked about new company."""
    if not game.tracked:
        return move.legs
    end, pegs = [leg.end for leg in move.legs if leg.how not in MEETING][-1], game.position.squares
    if was and [square == end for square in was.squares] == [square == end for square in pegs]:
        return move.legs
    return with_meeting(game.board, move.legs, move.player, pegs)


def _handed_to(player: int, position: Position, previous: Move | None) -> Position:
    """Someone else rolled than the mended game expects: what was due is carried forward."""
    if player == position.turn or previous is None:
        return position
    owed = list(position.owed)
    if player in previous.skipped:
        for seat in previous.skipped[previous.skipped.index(player) :]:
            owed[seat] -= not position.waits(seat)
    elif player != previous.player or len(owed) - len(position.places) == 2:
        owed[position.turn] += 1
    return replace(position, turn=player, owed=tuple(owed), sixes=0)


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
