"""What the next game would be: the same again, or as the settings have it."""

from dataclasses import replace

from pidice.dialogue.table import Table
from pidice.engine.dice import Dice, numbered
from pidice.engine.session import Session
from pidice.games.race.presenter import TRACKED, Way
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.edits import Changes, amended
from pidice.players import same_people
from pidice.settings import COLOURS, Player, Settings


def begin(
    table: Table, ref: str, players: tuple[Player, ...], clockwise: bool, way: Way
) -> Session:
    return handed_on(
        table.saved, Session.begin(ref, board_for(table, ref), players, clockwise, way)
    )


def ready_made(settings: Settings) -> dict[str, Dice]:
    """The dice that the menu offers by name."""
    dice = {"colours": Dice(1, COLOURS[:6], "colours"), "one_two_three": Dice(1, numbered(3))}
    return dice | ({"own": Dice(1, settings.die.faces, "own")} if settings.die.faces else {})


def same_again(table: Table) -> Session:
    last = table.record
    return begin(table, last.board_ref, last.players, last.game.clockwise, last.way)


def as_in_settings(table: Table) -> Session | None:
    """The last game supplies what the settings leave out."""
    last = table.saved
    ref = table.settings.board or (last.board_ref if last else None)
    players = table.settings.players or (last.players if last else ())
    if ref is None or ref not in table.shelf or not players:
        return None
    way = last.way if last and last.board_ref == ref and last.way.is_a_race else TRACKED
    return begin(table, ref, players, last.game.clockwise if last else True, way)


def changed_game(table: Table, in_layout: bool = True) -> Session | None:
    """The game in the settings, if it has another board or other players than the last one."""
    last, fresh = table.saved, as_in_settings(table)
    if last is None or fresh is None:
        return fresh
    same_layout = fresh.game.board == last.game.board or not in_layout
    same_board = fresh.board_ref == last.board_ref and same_layout
    return None if same_board and same_people(fresh.players, last.players) else fresh


def play_again(table: Table) -> Session:
    return changed_game(table) or same_again(table)


def board_for(table: Table, ref: str) -> Board:
    """If its file is gone or broken, the last game's own copy serves."""
    last = table.saved
    if ref not in table.shelf:
        return (last or table.record).game.board
    return amended(
        table.shelf[ref], last.race.unsaved_lessons if last and last.board_ref == ref else ()
    )


def handed_on(last: Session | None, record: Session) -> Session:
    """The scores go along to the next game, as do lessons for its board that are not yet filed."""
    if last is None:
        return record
    if last.board_ref == record.board_ref and last.race.before_lessons:
        before = amended(record.race.board, [Changes(last.race.board, last.race.before_lessons)])
        record = replace(record, race=replace(record.race, before_lessons=before))
    return replace(record, earlier_scores=last.scores)
