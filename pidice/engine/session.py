"""The saved game: how it began, and the actions taken since."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from pidice.engine.actions import (
    Action,
    Corrected,
    DiceChosen,
    Paused,
    Played,
    PutBack,
    Revision,
    ScoresCleared,
    Seated,
    Taught,
    Threw,
    Undone,
    Updated,
)
from pidice.engine.dice import Dice
from pidice.engine.scores import Scores, with_game_alone, with_win
from pidice.games.race.presenter import TRACKED, JustADie, Way
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Board, Rules, Square
from pidice.games.race.rules.corrections import landings
from pidice.games.race.rules.moves import Move, Position, RaceState, Roll, new_game, play
from pidice.players import plain
from pidice.settings import Player


@dataclass(frozen=True)
class Session:
    race: Race
    players: tuple[Player, ...]
    way: Way = TRACKED
    earlier_scores: Scores = ()
    moves: tuple[Move, ...] = ()  # those that still stand
    just_rolled: bool = False  # the last move is the latest news
    changes: int = 0  # how often the game or its board has changed
    breaks: tuple[int, ...] = ()  # how many moves stood at each break in play
    lessons: tuple[Revision, ...] = ()  # what takes back each lesson since the last move
    undone: tuple[Revision, ...] = ()  # what puts back each undo since the last move
    paused: bool = False
    win_cleared: bool = False  # the scores were cleared after this game was won
    dice: Dice | None = None  # the game waits while the box is just these
    throws: tuple[Roll, ...] = ()  # of those dice

    @classmethod
    def begin(
        cls,
        board_ref: str,
        board: Board,
        players: tuple[Player, ...],
        clockwise: bool = True,
        way: Way = TRACKED,
    ) -> "Session":
        return cls(Race(board_ref, board, clockwise), players, way)

    @property
    def board_ref(self) -> str:
        return self.race.id

    @cached_property
    def opening(self) -> Position:
        return new_game(self.race.board, len(self.players), self.race.clockwise).position

    @cached_property
    def game(self) -> RaceState:
        position = self.position_after(len(self.moves))
        return RaceState(self.race.board, position, self.race.clockwise, self.way.follows_pegs)

    def position_after(self, moves: int) -> Position:
        return self.moves[moves - 1].after if moves else self.opening

    def in_use(self) -> "Session":
        """What a press rolls for: the game, or the dice as a game of their latest throw."""
        if self.dice is None:
            return self
        board = Board(rules=Rules(dice=self.dice.count, roll_again="never"))
        shown = Session.begin(self.board_ref, board, (Player(),), way=JustADie(self.dice))
        moves = tuple(Move(0, roll, shown.opening) for roll in self.throws[-1:])
        return replace(shown, moves=moves, just_rolled=bool(moves), earlier_scores=self.scores)

    @property
    def is_over(self) -> bool:
        return self.game.position.is_over

    @property
    def scores(self) -> Scores:
        """With this game's, which an undo may yet take back."""
        winner = self.game.position.winner
        if winner is None or self.win_cleared:
            return self.earlier_scores
        player = plain(self.players[winner])
        if len(self.players) > 1:
            return with_win(self.earlier_scores, player, winner)
        if not self.can_be_best:
            return self.earlier_scores
        return with_game_alone(self.earlier_scores, player, self.board_ref, len(self.moves))

    @property
    def can_be_best(self) -> bool:
        """Whether the rolls alone have brought the peg to where it is."""
        return all(move.roll and not (move.claimed and self.game.tracked) for move in self.moves)

    @property
    def has_begun(self) -> bool:
        return bool(self.moves)

    @property
    def is_in_progress(self) -> bool:
        """Whether replacing it would lose anything."""
        return self.has_begun and not self.is_over and self.way.is_a_race

    @property
    def is_untouched(self) -> bool:
        """Whether a change of the settings may simply replace it."""
        return self.way.is_a_race and not self.has_begun and not self.dice

    @property
    def asks_about_square(self) -> bool:
        """Whether the last roll has ended where a learning board knows of nothing yet."""
        return self.just_rolled and self.unknown_square(self.moves[-1]) is not None

    @property
    def throws_own_die(self) -> bool:
        """Whether the player whose turn it is does."""
        player = self.players[self.game.position.turn]
        return player.own_die and not player.box and not self.is_over

    def rolling(self, roll: Roll, after_break: bool = False) -> Played:
        return Played(len(self.moves), (play(self.game, roll)[1],), after_break=after_break)

    def after_all(self, actions: Iterable[Action]) -> "Session":
        return reduce(Session.after, actions, self)

    def after(self, action: Action) -> "Session":
        match action:
            case Revision():
                return self._revised(action)
            case Updated():
                return replace(self, race=action.race)
            case Seated():
                return replace(self, players=action.players)
            case Paused():
                return replace(self, paused=action.paused)
            case ScoresCleared():
                won = self.game.position.winner is not None
                return replace(self, earlier_scores=(), win_cleared=won)
            case DiceChosen():
                return replace(self, dice=action.dice, throws=())
            case Threw():
                return replace(self, throws=(*self.throws, action.roll))

    def _revised(self, action: Revision) -> "Session":
        reverse = Revision(action.keep, self.moves[action.keep :], action.race and self.race)
        revised = replace(
            self,
            race=action.race or self.race,
            moves=self.moves[: action.keep] + action.moves,
            changes=self.changes + 1,
            just_rolled=False,
        )
        match action:
            case Undone():
                lessons = self.lessons[:-1] if action.race else ()
                return replace(revised, lessons=lessons, undone=(*self.undone, reverse))
            case PutBack():
                lessons = (*self.lessons, reverse) if action.race else ()
                return replace(revised, lessons=lessons, undone=self.undone[:-1])
        breaks = tuple(
            n for n in self.breaks if n < len(revised.moves) - isinstance(action, Played)
        )
        won = revised.game.position.winner is not None and self.game.position.winner is not None
        revised = replace(
            revised, lessons=(), undone=(), breaks=breaks, win_cleared=self.win_cleared and won
        )
        match action:
            case Played():
                breaks += (action.keep,) * action.after_break
                return replace(
                    revised,
                    just_rolled=True,
                    paused=False,
                    breaks=breaks[-10:],
                    dice=None,
                    throws=(),
                )
            case Taught():
                return replace(revised, lessons=(*self.lessons, reverse))
            case Corrected(is_part_of_move=True):
                return replace(revised, just_rolled=self.just_rolled)
        return revised

    def last_moves(self) -> dict[int, int]:
        """Each player's latest move, by its place in `moves`."""
        return {move.player: n for n, move in enumerate(self.moves) if not move.roll_off}

    def unknown_square(self, move: Move) -> Square | None:
        """Where the move left its peg, if it is still there and the box knows of nothing there."""
        board, square = self.game.board, self.game.position.squares[move.player]
        is_unknown = self.game.tracked and board.is_unknown(square)
        return square if is_unknown and square in landings(board, move) else None

    def unknown_squares(self) -> list[tuple[int, Square]]:
        """The same for each player's latest move, newest first, with its place in `moves`."""
        latest = sorted(self.last_moves().values(), reverse=True)
        return [(n, square) for n in latest if (square := self.unknown_square(self.moves[n]))]
