"""One game being played: who plays it, and the steps so far. Only `after` changes it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pidice.engine.actions import (
    Action,
    Corrected,
    Paused,
    Played,
    PutBack,
    Revision,
    ScoresCleared,
    Seated,
    SetAside,
    TakenUp,
    Taught,
    Undone,
    Updated,
)
from pidice.engine.dice import Roll
from pidice.engine.game import AnyGame, Ranking, Turn
from pidice.engine.scores import Scores, with_game_alone, with_points_alone, with_win
from pidice.players import without_habits
from pidice.settings import Player

_BREAKS_KEPT = 10


@dataclass(frozen=True)
class Session:
    game: AnyGame
    players: tuple[Player, ...]
    earlier_scores: Scores = ()
    steps: tuple[Any, ...] = ()  # those that still stand
    news: int = 0  # how many of the last steps are the latest thing to have happened
    changes: int = 0  # how often the steps or the game have changed
    breaks: tuple[int, ...] = ()  # how many steps stood at each of the latest breaks in play
    lessons: tuple[Revision, ...] = ()  # what takes back each lesson since the last step
    undone: tuple[Revision, ...] = ()  # what puts back each undo since the last step
    paused: bool = False
    win_cleared: bool = False  # the scores were cleared after this game was won
    kept: "Session | None" = None  # it waits while the box is just a die

    @property
    def main(self) -> "Session":
        """The session that the players will come back to, which is usually this one."""
        return self.kept or self

    @cached_property
    def position(self) -> Any:
        return self.position_after(len(self.steps))

    def position_after(self, steps: int) -> Any:
        return self.steps[steps - 1].after if steps else self.game.start(len(self.players))

    @cached_property
    def turn(self) -> Turn | None:
        return self.game.turn(self.position)

    @property
    def ranking(self) -> Ranking:
        return self.game.ranking(self.position)

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def is_in_progress(self) -> bool:
        """Whether replacing it would lose anything."""
        return bool(self.steps) and not self.is_over and self.game.takes_turns

    @property
    def is_untouched(self) -> bool:
        """Whether a change of the settings may simply replace it."""
        return self.game.takes_turns and not self.steps

    @property
    def must_choose(self) -> bool:
        """Whether a person has a choice to make before the game can go on."""
        return bool(self.turn and self.turn.choices and not self.players[self.turn.seat].box)

    @property
    def throws_own_die(self) -> bool:
        """Whether the current player throws a real die."""
        player = self.players[self.turn.seat] if self.turn else None
        return bool(player and player.own_die and not player.box)

    @property
    def scores(self) -> Scores:
        """With this game's result, which an undo may yet take back."""
        scores = self.kept.scores if self.kept else self.earlier_scores
        for seat in self.ranking[0] if self.ranking and not self.win_cleared else ():
            player = without_habits(self.players[seat])
            if len(self.players) > 1:
                scores = with_win(scores, player, seat)
            elif points := self.game.points_alone(self.position):
                scores = with_points_alone(scores, player, self.game.id, points)
            elif rolls := self.game.rolls_alone(self.steps):
                scores = with_game_alone(scores, player, self.game.id, rolls)
        return scores

    def plays_itself(self, turn: Turn | None) -> bool:
        """Whether the press that led to this turn also plays it."""
        if turn is None:
            return False
        player = self.players[turn.seat]
        needs_nobody = player.box or not (turn.choices or player.own_die)
        return turn.is_forced or (turn.continues and needs_nobody)

    def playing(self, *actions: Roll | str, after_break: bool = False) -> Played:
        """A forced choice that follows any of the rolls and choices plays itself."""
        steps: list[Any] = []
        for action in actions:
            steps.append(self.game.play(steps[-1].after if steps else self.position, action))
            while (turn := self.game.turn(steps[-1].after)) and turn.is_forced:
                steps.append(self.game.play(steps[-1].after, turn.choices[0]))
        return Played(len(self.steps), tuple(steps), after_break=after_break)

    def undoing(self, count: int) -> Undone:
        """It takes back all that one press played, since part of it would only play again."""
        keep = len(self.steps) - count
        while keep and self.plays_itself(self.game.turn(self.position_after(keep))):
            keep -= 1
        return Undone(keep)

    def after(self, action: Action) -> "Session":
        match action:
            case Revision():
                return self._revised(action)
            case SetAside():
                kept = self.main if self.main.game.takes_turns else None
                return Session(action.game, (Player(),), () if kept else self.scores, kept=kept)
            case TakenUp():
                return self.main
            case _ if self.kept:
                return replace(self, kept=self.kept.after(action))
            case Updated():
                return replace(self, game=action.game)
            case Seated():
                return replace(self, players=action.players)
            case Paused():
                return replace(self, paused=action.paused)
            case ScoresCleared():
                return replace(self, earlier_scores=(), win_cleared=bool(self.ranking))

    def _revised(self, action: Revision) -> "Session":
        reverse = Revision(action.keep, self.steps[action.keep :], action.game and self.game)
        steps = self.steps[: action.keep] + action.steps
        game = action.game or self.game
        revised = replace(self, game=game, steps=steps, news=0, changes=self.changes + 1)
        # These two leave all else as it is, so that one is the exact reverse of the other.
        if isinstance(action, Undone):
            lessons = self.lessons[:-1] if action.game else ()
            return replace(revised, lessons=lessons, undone=(*self.undone, reverse))
        if isinstance(action, PutBack):
            lessons = (*self.lessons, reverse) if action.game else ()
            return replace(revised, lessons=lessons, undone=self.undone[:-1])

        still_won = self.win_cleared and bool(self.ranking and revised.ranking)
        revised = replace(revised, lessons=(), undone=(), win_cleared=still_won)
        match action:
            case Played():
                breaks = [n for n in self.breaks if n < action.keep]
                breaks += [action.keep] * action.after_break
                latest = tuple(breaks[-_BREAKS_KEPT:])
                return replace(revised, news=len(action.steps), paused=False, breaks=latest)
            case Taught():
                return replace(revised, lessons=(*self.lessons, reverse))
            case Corrected(is_part_of_step=True):
                return replace(revised, news=min(self.news, len(steps)))
        return revised
