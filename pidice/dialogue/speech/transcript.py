"""A game from given rolls, told exactly as the box would tell it."""

from collections.abc import Iterable

from pidice.dialogue.speech import game_beats
from pidice.dialogue.table import Table
from pidice.engine.beats import Beats
from pidice.engine.session import Session
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.moves import Roll
from pidice.narration.script import Script
from pidice.settings import Settings


def transcript(
    settings: Settings, board: Board, rolls: Iterable[Roll]
) -> tuple[Session, list[Script]]:
    """The opening and each turn. Rolls after a win are ignored."""
    table = Table(settings, {}, Session.begin("", board, settings.players))
    turns = [_script(game_beats.opening(table) + game_beats.turn(table))]
    for roll in rolls:
        if table.record.is_over:
            break
        table = table.after(table.record.rolling(roll))
        turns.append(_script(game_beats.rolled(table)))
    return table.record, turns


def _script(beats: Beats) -> Script:
    return tuple(said for beat in beats for said in beat.script)
