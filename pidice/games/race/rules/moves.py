"""A race in progress: whose turn it is, and what a roll does."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from pidice.engine.dice import Roll
from pidice.engine.game import Step
from pidice.errors import PidiceError
from pidice.games.race.rules.board import Board, Rules, Square
from pidice.games.race.rules.effects import EFFECTS, throws_for
from pidice.games.race.rules.landing import act, rolls_from, settle, travel
from pidice.games.race.rules.meeting import Waiting, waiting_after, with_meeting
from pidice.games.race.rules.track import PUT, THIRD_SIX, TURNED_BACK, Leg, RollContext
from pidice.settings import MOST_PLAYERS

LONGEST_WAIT = 3  # missed throws, under the house rule that ends a wait


class Again(StrEnum):
    """Why a player rolls again."""

    SIX = auto()
    DOUBLES = auto()
    EXTRA = auto()


@dataclass(frozen=True)
class Position:
    """Where a race stands between two rolls. Players are seats, counted from 0."""

    squares: tuple[Square, ...]
    turn: int
    owed: tuple[int, ...]  # throws that each player has coming; below zero, throws to miss
    contenders: tuple[int, ...] = ()  # who is still in the roll-off
    throws: tuple[int, ...] = ()  # what they have thrown in this round of it
    winner: int | None = None
    runners_up: tuple[int, ...] = ()  # in the order that they finished
    playing_on: bool = False  # the others are racing on for the later places
    waiting: Waiting = ()  # who is waiting to be freed
    sixes: int = 0  # the sixes in this turn so far, if a rule counts them
    # A waiting seat is here once for each throw that it has missed, if a rule counts them.
    sat_out: tuple[int, ...] = ()

    @property
    def places(self) -> tuple[int, ...]:
        return () if self.winner is None else (self.winner, *self.runners_up)

    def waits(self, seat: int) -> bool:
        return any(each == seat for each, _ in self.waiting)

    @property
    def is_over(self) -> bool:
        return self.winner is not None and not self.playing_on

    @property
    def can_play_on(self) -> bool:
        return self.is_over and len(self.places) < len(self.squares)


@dataclass(frozen=True)
class Move(Step[Position]):
    """One roll and all that it did. A move without a roll puts a peg where the players said."""

    legs: tuple[Leg, ...] = ()
    roll_off: bool = False
    again: Again | None = None
    skipped: tuple[int, ...] = ()  # who misses a throw, or waits, before the next roll
    claimed: tuple[Square, ...] = ()  # where the players said that the peg went
    freed: tuple[int, ...] = ()  # who need wait no longer
    rules: Rules = Rules()  # the rules at the time, in case a late lesson replays this move
    waited_out: tuple[int, ...] = ()  # those of `freed` who have missed their three throws

    @property
    def place(self) -> int | None:
        """The player's place in the race, counting from 1, if this move reached the finish."""
        return len(self.after.places) if self.player in self.after.places else None


@dataclass(frozen=True)
class RaceState:
    board: Board
    position: Position
    clockwise: bool = True
    tracked: bool = True  # False: the players move by themselves, and claim the places reached


def new_game(board: Board, players: int, clockwise: bool = True, tracked: bool = True) -> RaceState:
    if not 1 <= players <= MOST_PLAYERS:
        raise PidiceError(f"A game takes 1 to {MOST_PLAYERS} players, not {players}.")
    order = tuple((seat if clockwise else -seat) % players for seat in range(players))
    rolls_off = players > 1 and board.rules.first_player == "roll-off"
    position = Position((board.start,) * players, 0, (0,) * players, order if rolls_off else ())
    return RaceState(board, position, clockwise, tracked)


def play(game: RaceState, roll: Roll, claimed: tuple[Square, ...] = ()) -> tuple[RaceState, Move]:
    """Play one roll for whoever's turn it is."""
    dice = game.board.rules.dice
    if len(roll) != dice or not all(1 <= die <= 6 for die in roll):
        raise PidiceError(f"A roll here is {dice} of the numbers 1 to 6, not {roll}.")
    if game.position.is_over:
        raise PidiceError("The game is already won.")
    if game.position.contenders:
        move = replace(_roll_off(game.position, roll), rules=game.board.rules)
    else:
        legs, seat, pegs = _legs(game, roll, claimed), game.position.turn, game.position.squares
        legs = with_meeting(game.board, legs, seat, pegs) if game.tracked else legs
        move = conclude(game, roll, legs, claimed)
    return RaceState(game.board, move.after, game.clockwise, game.tracked), move


def _roll_off(position: Position, roll: Roll) -> Move:
    contenders, throws = position.contenders, (*position.throws, sum(roll))
    if len(throws) == len(contenders):
        best = max(throws)
        contenders = tuple(seat for seat, n in zip(contenders, throws, strict=True) if n == best)
        throws = ()
    after = replace(
        position,
        turn=contenders[len(throws)],
        contenders=contenders if len(contenders) > 1 else (),
        throws=throws,
    )
    return Move(position.turn, roll, after, roll_off=True)


def conclude(
    game: RaceState, roll: Roll, legs: tuple[Leg, ...], claimed: tuple[Square, ...]
) -> Move:
    """Completes a move whose legs are known, by working out who waits and who rolls next."""
    board, before, player = game.board, game.position, game.position.turn
    squares, owed = list(before.squares), list(before.owed)
    won = bool(legs) and legs[-1].end == board.squares
    if won or game.tracked:
        for leg in legs:
            squares[player if leg.seat is None else leg.seat] = leg.end
    waiting = waiting_after(before.waiting, player, legs)
    after = replace(before, squares=tuple(squares), waiting=waiting, sixes=0)
    if won:
        winner, *runners_up = *before.places, player
        after = replace(after, winner=winner, runners_up=tuple(runners_up), playing_on=False)
        move = Move(player, roll, after, legs, claimed=claimed, rules=board.rules)
        return play_on(game, move) if before.playing_on and after.can_play_on else move

    throws = [throws_for(leg) for leg in legs]
    if not (legs and legs[-1].how == TURNED_BACK):
        owed[player] += sum(n for n in throws if n < 0)
    again = again_for(board, roll) or (Again.EXTRA if max(throws, default=0) > 0 else None)
    if is_third_six(board, before, roll) or after.waits(player):
        again = None
    elif not again and owed[player] > 0:
        owed[player] -= 1
        again = Again.EXTRA
    freed = tuple(seat for seat, _ in before.waiting if seat != player and not after.waits(seat))
    counts = board.rules.three_sixes != "play on" and again and owed[player] >= 0
    sixes = before.sixes + (roll == (6,)) if counts else 0
    turn = player if again else next_seat(game, player)
    after = replace(after, turn=turn, owed=tuple(owed), sixes=sixes)
    move = Move(
        player, roll, after, legs, again=again, claimed=claimed, freed=freed, rules=board.rules
    )
    return with_next_roller(game, move)


def play_on(game: RaceState, finishing: Move) -> Move:
    """Changes a finishing move so that the others go on racing for the later places."""
    after = replace(finishing.after, playing_on=True)
    return with_next_roller(game, replace(finishing, after=after))


def next_seat(game: RaceState, seat: int) -> int:
    return (seat + (1 if game.clockwise else -1)) % len(game.position.squares)


def with_next_roller(game: RaceState, move: Move) -> Move:
    """Passes the turn over anyone who is home, must wait or must miss a throw.

    If the house rule ends a wait, the player is freed when the turn comes for the fourth time.
    """
    after, freed = move.after, move.freed
    if len(after.waiting) + len(after.places) == len(after.owed):  # nobody is left to roll
        freed, after = (*freed, after.waiting[0][0]), replace(after, waiting=after.waiting[1:])
    owed, turn, waiting = list(after.owed), after.turn, dict(after.waiting)
    sat_out = [seat for seat in after.sat_out if seat != move.player]
    waits_end, skipped, waited_out = game.board.rules.wait == "three throws", [], []
    while turn in after.places or turn in waiting or owed[turn] < 0:
        if waits_end and turn in waiting and sat_out.count(turn) >= LONGEST_WAIT:
            del waiting[turn]
            waited_out.append(turn)
            continue
        if turn in waiting:
            sat_out.append(turn)
        elif turn not in after.places:
            owed[turn] += 1
        if turn not in after.places:
            skipped.append(turn)
        turn = next_seat(game, turn)
    after = replace(
        after,
        turn=turn,
        owed=tuple(owed),
        waiting=tuple(waiting.items()),
        sixes=after.sixes if turn == after.turn else 0,
        sat_out=tuple(sorted(seat for seat in sat_out if waits_end and seat in waiting)),
    )
    freed += tuple(waited_out)
    return replace(
        move, after=after, skipped=tuple(skipped), freed=freed, waited_out=tuple(waited_out)
    )


def is_third_six(board: Board, position: Position, roll: Roll) -> bool:
    return board.rules.three_sixes != "play on" and roll == (6,) and position.sixes >= 2


def every_move(board: Board) -> list[tuple[Leg, ...]]:
    """The legs of every roll from every square, and of putting a peg on every square."""
    squares = [square for square in board.track if square != board.squares]
    rolled = [
        travel(board, s, sum(r), RollContext(r)) for s in squares for r in rolls_from(board, s)
    ]
    going = board.rules.totals[0]
    return rolled + [(Leg(PUT, s, s), *settle(board, s, going=going)) for s in board.track]


def again_for(board: Board, roll: Roll) -> Again | None:
    """Why these dice earn another roll, or None if they do not."""
    if board.rules.roll_again == "six" and roll == (6,):
        return Again.SIX
    if board.rules.roll_again == "doubles" and roll[0] == roll[-1]:
        return Again.DOUBLES
    return None


def _legs(game: RaceState, roll: Roll, claimed: tuple[Square, ...]) -> tuple[Leg, ...]:
    board, turn = game.board, RollContext(roll, game.position.turn, game.position.squares)
    square = turn.pegs[turn.seat]
    if is_third_six(board, game.position, roll) and not claimed:
        end = board.start if board.rules.three_sixes == "back to start" else square
        return (Leg(THIRD_SIX, square, end),)
    if not game.tracked:
        return tuple(leg for claim in claimed for leg in _untracked_legs(board, claim, sum(roll)))
    if claimed:
        return Leg(PUT, square, claimed[-1]), *settle(board, claimed[-1], turn, sum(roll))
    return travel(board, square, sum(roll), turn)


def _untracked_legs(board: Board, square: Square, total: int) -> list[Leg]:
    """The legs for a place that was reached on the players' own sheet.

    The box does not know that sheet's track, so it follows only effects that name a square.
    """
    legs = [Leg(PUT, square, square)]
    while place := board.place_on.get(square):
        if EFFECTS[place.effect].amount not in ("place", "square"):
            steps = total if place.effect == "repeat" else place.amount
            return [*legs, Leg(place.effect, square, square, steps)]
        legs += act(board, square, place.effect, place.amount)
        if not board.rules.chain:
            break
        square = legs[-1].end
    return legs
