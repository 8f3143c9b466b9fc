"""Whether a move from a saved game fits its board."""

from pidice.engine.dice import Dice
from pidice.games.race.rules.board import MOST_SQUARES, Board, Square
from pidice.games.race.rules.effects import EFFECTS, STEPS
from pidice.games.race.rules.moves import Move, Position, RaceState


def is_possible(race: RaceState, move: Move, players: int) -> bool:
    board, after, legs = race.board, move.after, move.legs
    seats = [move.player, after.turn, *move.skipped, *move.freed, *after.places, *after.contenders]
    seats += [*move.waited_out, *after.sat_out]
    seats += [seat for seat, _ in after.waiting] + [leg.seat or 0 for leg in legs]
    squares = [*after.squares, *move.claimed, *(square for _, square in after.waiting)]
    squares += [square for leg in legs for square in (leg.start, leg.end)]
    counts = [after.sixes, *after.owed, *after.throws, *(leg.steps for leg in legs)]
    return (
        all(0 <= seat < players for seat in seats)
        and all(_is_on(board, square) for square in squares)
        and all(abs(count) <= MOST_SQUARES for count in counts)
        and all(leg.how in STEPS or leg.how in EFFECTS for leg in legs)
        and (Dice(board.rules.dice).can_show(move.roll) if move.roll else bool(legs))
        and bool(legs or move.roll_off or not race.tracked)
        and _adds_up(after, players)
    )


def _is_on(board: Board, square: Square) -> bool:
    if isinstance(square, str):
        return square in board.side_squares
    return board.start <= square <= board.squares


def _adds_up(at: Position, players: int) -> bool:
    out_of_play = [*at.places, *(seat for seat, _ in at.waiting)]
    return (
        len(at.squares) == len(at.owed) == players
        and len(at.throws) < (len(at.contenders) or 1)
        and len(set(out_of_play)) == len(out_of_play)
        and (at.winner is not None or not (at.playing_on or at.runners_up))
        and not (at.playing_on and at.turn in at.places)
    )
