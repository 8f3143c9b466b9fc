"""Plays rolls many times faster than the rules do, by remembering what the rules answered.

A position with several pegs seldom comes twice, but its parts do. Where a peg goes depends only on
its square, the roll, the sixes so far and the pegs that it lands on. Who rolls next depends only
on the kind of move and on who is waiting or missing a throw. Each part is remembered by itself.
The rules treat all seats alike, so seats are counted from the player whose turn it is.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from pidice.engine.dice import Roll
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.moves import Move, Position, RaceState, play

Timer = Callable[[Move], float]  # gives the seconds that a move takes
Squares = tuple[Square, ...]


def count_others_named(move: Move) -> tuple[int, ...]:
    """How many players a move frees, how many of them by the house rule, and how many wait on."""
    return len(move.freed), len(move.waited_out), sum(map(move.after.waits, set(move.skipped)))


class _TurnState:
    """A position apart from its squares. Equal ones share an object, which is quick to look up."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.handovers: dict[int, _Handover] = {}  # by `_PegMove.kind`


@dataclass(frozen=True)
class _PegMove:
    end: Square
    others_end: Square  # where any pegs that it landed on are afterwards
    kind: int  # moves of one kind have the same effect on whose turn it is
    seconds: dict[tuple[int, ...], float]  # by `_Handover.others_named`


@dataclass(frozen=True)
class _Handover:
    next_turn: _TurnState | None  # None if the move wins
    seats_on: int  # from the player who moved to the one who rolls next
    rounds_begun: list[int]  # by the real seat of the player who moved
    others_named: tuple[int, ...]  # from `count_others_named`


# The real seat of the player whose turn it is, the squares with that player's first, and the rest.
CompactState = tuple[int, Squares, _TurnState]


class RememberedRolls:
    """The timer must not tell seats apart, or look at pegs that a move has nothing to do with."""

    def __init__(self, board: Board, players: int, timer: Timer) -> None:
        self._board, self._players, self._timer = board, players, timer
        self._kinds: dict[object, int] = {}
        self._turn_state = cache(_TurnState)
        self._peg_move = cache(self._find_peg_move)
        first_turn = self._turn_state(Position((), 0, (0,) * players))
        self.start: CompactState = 0, (board.start,) * players, first_turn

    def play(self, state: CompactState, roll: Roll) -> tuple[CompactState | None, int, float]:
        """Returns the next state (None for a win), the rounds begun and the seconds taken."""
        seat, squares, turn = state
        sixes, others = turn.position.sixes, squares[1:]
        peg = self._peg_move(squares[0], sixes, roll)
        if (end := peg.end) in others:
            peg = self._peg_move(squares[0], sixes, roll, (end,) * others.count(end))
            if peg.others_end != end:
                others = tuple([peg.others_end if square == end else square for square in others])
        handover = turn.handovers.get(peg.kind)
        if handover is None or (seconds := peg.seconds.get(handover.others_named)) is None:
            move = play(RaceState(self._board, replace(turn.position, squares=squares)), roll)[1]
            handover = turn.handovers[peg.kind] = handover or self._handover(move)
            if (seconds := peg.seconds.get(handover.others_named)) is None:
                seconds = peg.seconds[handover.others_named] = self._timer(move)
        if handover.next_turn is None:
            return None, 0, seconds
        seats_on, squares = handover.seats_on, (*others, peg.end)
        if seats_on != 1:  # the turn does not simply pass to the next seat
            squares = squares[seats_on - 1 :] + squares[: seats_on - 1]
        next_state = (seat + seats_on) % self._players, squares, handover.next_turn
        return next_state, handover.rounds_begun[seat], seconds

    def _find_peg_move(self, square: Square, sixes: int, roll: Roll, met: Squares = ()) -> _PegMove:
        squares = (square, *met, self._board.start)  # the last peg shows whether the turn passes
        position = Position(squares, 0, (0,) * len(squares), sixes=sixes)
        move = play(RaceState(self._board, position), roll)[1]
        after = move.after
        effect = bool(move.again), after.owed[0], after.waiting, after.sixes, after.winner
        kind = self._kinds.setdefault((*effect, move.skipped), len(self._kinds))
        return _PegMove(after.squares[0], after.squares[1], kind, {})

    def _handover(self, move: Move) -> _Handover:
        after, players = move.after, self._players
        others_named = count_others_named(move)
        if after.winner is not None:
            return _Handover(None, 0, [], others_named)
        owed = after.owed[after.turn :] + after.owed[: after.turn]
        waiting = tuple(((seat - after.turn) % players, square) for seat, square in after.waiting)
        sat_out = tuple(sorted((seat - after.turn) % players for seat in after.sat_out))
        next_turn = self._turn_state(
            Position((), 0, owed, waiting=waiting, sixes=after.sixes, sat_out=sat_out)
        )
        # A round begins whenever the turn comes to the first seat, even if that seat is skipped.
        reached = (*move.skipped, after.turn)[bool(move.again) :]
        rounds_begun = [reached.count(-seat % players) for seat in range(players)]
        return _Handover(next_turn, after.turn, rounds_begun, others_named)
