"""Which game is on the table when the app starts."""

from dataclasses import replace

from pidice.app.owners_files import OwnersFiles
from pidice.dialogue.next_game import changed_game, handed_on, play_again
from pidice.dialogue.table import Table
from pidice.engine.actions import DiceChosen
from pidice.engine.session import Session
from pidice.games.race.boards import collection
from pidice.settings import Player, Settings

DEFAULT_PLAYERS = 2


def resume(files: OwnersFiles, settings: Settings) -> Table:
    """The box's way: the saved game stays, even a won one, unless nobody has rolled in it."""
    saved = files.saved_game()
    table = _table(files, settings, saved, may_begin=saved is None or not saved.moves)
    if saved and saved.is_untouched:
        return _begin(files, table, changed_game(table))
    return table


def resume_or_begin(
    files: OwnersFiles, settings: Settings, board: str | None, players: int | None
) -> Table:
    """The terminal's way: a won game, or one that the flags differ from, makes way."""
    ref = None if board is None else files.boards.canonical(board)
    if ref:
        files.boards.load(ref)  # a bad board is an error before anything is touched
    saved = files.saved_game()
    if ref is None and players is None:
        is_over = bool(saved and saved.in_use().is_over)
        table = _table(files, settings, saved, may_begin=saved is None or is_over)
        return _begin(files, table, play_again(table)) if is_over else table

    last = saved if saved and saved.way.is_a_race else None
    ref = ref or (last and last.board_ref) or settings.board or collection.DEFAULT
    seated = seat(players, settings.players, last.players if last else ())
    if last and not last.is_over and ref == last.board_ref and players in (None, len(last.players)):
        if last.dice:  # the flags name the game that waits
            files.save(DiceChosen(None))
        return Table(settings, {}, last.after(DiceChosen(None)))
    record = handed_on(saved, Session.begin(ref, files.boards.load(ref), seated))
    return _begin(files, Table(replace(settings, board=ref, players=seated), {}, saved), record)


def seat(count: int | None, *known: tuple[Player, ...]) -> tuple[Player, ...]:
    """So many players, with the names of the first of `known` that has any."""
    players = next(filter(None, known), ())
    count = count or len(players) or DEFAULT_PLAYERS
    return (players + (Player(),) * count)[:count]


def _table(files: OwnersFiles, settings: Settings, saved: Session | None, may_begin: bool) -> Table:
    """Reading every board would delay the first word, so that waits until one must be chosen."""
    shelf = files.only(settings.board, saved.board_ref if saved else None) if may_begin else {}
    if saved is None and settings.board not in shelf:
        shelf = files.shelf(settings.board)
    return Table(settings, shelf, saved)


def _begin(files: OwnersFiles, table: Table, record: Session | None) -> Table:
    if record is None:
        return table
    files.begin(record)
    return replace(table, saved=record)
