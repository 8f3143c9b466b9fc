"""The race's line in the list of games. Its boards are saved as a board file has them."""

from typing import Any

from pidice.dialogue.table import GameKind
from pidice.games.race.boards.board_data import board_from_data, board_to_data
from pidice.games.race.menu.race_menu import RaceMenu
from pidice.games.race.presenter import RacePresenter
from pidice.games.race.race import Race
from pidice.games.race.rules.moves import Move


def _to_data(race: Race) -> dict[str, Any]:
    before = race.before_lessons and board_to_data(race.before_lessons)
    return {**vars(race), "board": board_to_data(race.board), "before_lessons": before}


def _from_data(data: dict[str, Any]) -> Race:
    board, before = board_from_data(data["board"], playable=False), data["before_lessons"]
    before = None if before is None else board_from_data(before, playable=False)
    return Race(str(data["id"]), board, data["clockwise"] is True, data["tracked"] is True, before)


RACE = GameKind("race", Race, Move, RacePresenter, RaceMenu(), (), _to_data, _from_data)
