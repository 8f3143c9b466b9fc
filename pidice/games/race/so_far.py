"""A session of a race, in the race's own terms, for what is said and shown of it."""

from dataclasses import dataclass
from functools import cached_property

from pidice.engine.session import Session
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.corrections import landings
from pidice.games.race.rules.moves import Move, Position, RaceState
from pidice.games.race.speech.race_narrator import RaceNarrator


@dataclass(frozen=True)
class RaceSoFar:
    session: Session
    narrator: RaceNarrator

    @property
    def race(self) -> Race:
        assert isinstance(self.session.game, Race)
        return self.session.game

    @property
    def board(self) -> Board:
        return self.race.board

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.session.steps

    @property
    def position(self) -> Position:
        position: Position = self.session.position
        return position

    @cached_property
    def state(self) -> RaceState:
        return self.race.state(self.position)

    def last_moves(self) -> dict[int, int]:
        """Each player's latest move, by its place in `moves`."""
        return {move.player: n for n, move in enumerate(self.moves) if not move.roll_off}

    def unknown_square(self, move: Move) -> Square | None:
        """Where the move left its peg, if it is still there and the box knows of nothing there."""
        square = self.position.squares[move.player]
        is_unknown = self.race.tracked and self.board.is_unknown(square)
        return square if is_unknown and square in landings(self.board, move) else None

    @property
    def asks_about_square(self) -> bool:
        return bool(self.session.news) and self.unknown_square(self.moves[-1]) is not None
