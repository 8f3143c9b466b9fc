"""A race as the engine sees it: its own copy of a board, and how the players use it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from pidice.engine.dice import Dice, Roll
from pidice.engine.game import AnyGame, Game, Ranking, Turn
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.edits import Changes, Edit, amended, what_acts
from pidice.games.race.rules.moves import Move, Position, RaceState, new_game, play
from pidice.games.race.rules.saved_moves import is_possible


@dataclass(frozen=True)
class Race(Game[Position, Move]):
    id: str  # the id or path of the board's file, which lessons are saved in
    board: Board
    clockwise: bool = True
    tracked: bool = True  # False: the players move on a sheet of their own, and report its places
    # The board without the lessons that its file still lacks, if there are any.
    before_lessons: Board | None = field(default=None, compare=False)

    def state(self, at: Position) -> RaceState:
        return RaceState(self.board, at, self.clockwise, self.tracked)

    def start(self, players: int) -> Position:
        return new_game(self.board, players, self.clockwise).position

    def turn(self, at: Position) -> Turn | None:
        return None if at.is_over else Turn(at.turn, Dice(self.board.rules.dice))

    def play(self, at: Position, action: Roll | str) -> Move:
        assert isinstance(action, tuple)
        return play(self.state(at), action)[1]

    def ranking(self, at: Position) -> Ranking:
        return tuple((seat,) for seat in at.places)

    def can_have(self, step: Move, players: int) -> bool:
        return is_possible(self.state(step.after), step, players)

    def summary(self, at: Position) -> dict[str, object]:
        return {"squares": list(at.squares)}

    def rolls_alone(self, steps: Sequence[Move]) -> int | None:
        """A peg that was put elsewhere did not get home by its rolls."""
        was_put = any(not move.roll or (move.claimed and self.tracked) for move in steps)
        return None if was_put else len(steps)

    def following(self, last: AnyGame) -> Self:
        """The way round the table carries over. On the same board, so do its sheet and lessons."""
        if not isinstance(last, Race):
            return self
        race = replace(self, clockwise=last.clockwise)
        return (
            replace(race, tracked=last.tracked).taught(*last.unsaved_lessons)
            if last.id == self.id
            else race
        )

    def returned_to(self, earlier: Self) -> Self:
        """Taking a lesson back is a lesson too, since it must reach the board's file."""
        return self.taught(Changes(self.board, earlier.board))

    def plays_like(self, other: Self) -> bool:
        mine, its = (
            (what_acts(b), b.rules.in_effect, b.first_throws) for b in (self.board, other.board)
        )
        return self.has_track_of(other) and mine == its

    def has_track_of(self, other: Self) -> bool:
        """Whether a move that was made on one board means something on the other."""

        def track(board: Board) -> object:
            places = [(place.number, place.square) for place in board.places]
            return board.squares, board.start, board.detours, places, board.rules.dice

        return track(self.board) == track(other.board)

    @property
    def unsaved_lessons(self) -> tuple[Edit, ...]:
        return (Changes(self.before_lessons, self.board),) if self.before_lessons else ()

    def taught(self, *edits: Edit) -> Self:
        if not edits:
            return self
        board = amended(self.board, edits)
        return replace(self, board=board, before_lessons=self.before_lessons or self.board)
