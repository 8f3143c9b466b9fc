"""What is on the table: the game, and the settings and boards for the next one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from pidice.engine.actions import Action
from pidice.engine.session import Session
from pidice.games.race.rules.board import Board
from pidice.narration.narrator import Narrator
from pidice.settings import Settings


@dataclass(frozen=True)
class Table:
    settings: Settings
    shelf: Mapping[str, Board]  # the boards on offer, by id or path
    saved: Session | None  # None only before the first game

    @cached_property
    def record(self) -> Session:
        """As it is said and shown. While the box is just a die, `saved` is the game that waits."""
        assert self.saved, "only the first start runs without a game"
        return self.saved.in_use()

    def after(self, action: Action) -> "Table":
        assert self.saved
        return replace(self, saved=self.saved.after(action))

    @cached_property
    def narrator(self) -> Narrator:
        if self.saved is None:
            return Narrator.of(self.settings, Board(), ())
        return Narrator.of(self.settings, self.record.game.board, self.record.players)
