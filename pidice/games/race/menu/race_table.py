"""The table while a race is played on it, as the race's menu items see it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pidice.dialogue.table import Table
from pidice.engine.actions import Action
from pidice.games.race.race import Race
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech.race_narrator import RaceNarrator

T = TypeVar("T")


@dataclass(frozen=True)
class RaceTable(RaceSoFar):
    whole: Table

    @classmethod
    def of(cls, table: Table) -> "RaceTable":
        race = table.session.game
        assert isinstance(race, Race)
        return cls(table.session, RaceNarrator.on(race.board, table.narrator), table)

    def after(self, action: Action) -> "RaceTable":
        return RaceTable.of(self.whole.after(action))


def of_race(ask: Callable[..., T]) -> Callable[..., T]:
    """Lets the menu call a function that takes a `RaceTable`."""
    return lambda table, *about: ask(RaceTable.of(table), *about)
