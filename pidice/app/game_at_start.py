"""Which game is on the table when the app starts."""

from dataclasses import replace

from pidice.app.owners_files import OwnersFiles
from pidice.dialogue.next_game import begin, changed_game, last_session, play_again
from pidice.dialogue.table import Table
from pidice.engine.actions import TakenUp
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.boards.collection import DEFAULT
from pidice.games.race.race import Race
from pidice.games.shelf import canonical, load_game
from pidice.settings import Player, Settings

DEFAULT_PLAYERS = 2


def resume(files: OwnersFiles, settings: Settings) -> Table:
    """As the box starts: the saved game stays, even a won one, unless nobody has rolled in it."""
    saved = files.saved_game()
    is_untouched = bool(saved and saved.is_untouched)
    table = _table(files, settings, saved, may_begin=saved is None or is_untouched)
    return _begin(files, table, changed_game(table)) if is_untouched else table


def resume_or_begin(
    files: OwnersFiles, settings: Settings, board: str | None, players: int | None
) -> Table:
    """As a terminal starts: a won game makes way, and so does one that the flags differ from."""
    ref = None if board is None else canonical(files.boards, board)
    if ref:
        load_game(files.boards, ref)  # a bad board is an error before anything is touched
    saved = files.saved_game()
    if ref is None and players is None:
        is_over = bool(saved and saved.is_over)
        table = _table(files, settings, saved, may_begin=saved is None or is_over)
        return _begin(files, table, play_again(table)) if is_over else table

    table = Table(KINDS, settings, {}, saved)
    last = last_session(table)
    ref = ref or (last and last.game.id) or settings.board or DEFAULT
    if last and not last.is_over and ref == last.game.id and players in (None, len(last.players)):
        if table.session.kept:  # the flags name the game that waits
            files.save(TakenUp(), table.session.game)
        return table.after(TakenUp())
    game = load_game(files.boards, ref)
    game = game.following(last.game) if last else game
    if isinstance(game, Race):  # the flags cannot say otherwise
        game = replace(game, clockwise=True, tracked=True)
    seated = seat(players, settings.players, last.players if last else ())
    table = replace(table, settings=replace(settings, board=ref, players=seated))
    return _begin(files, table, begin(table, game, seated))


def seat(count: int | None, *known: tuple[Player, ...]) -> tuple[Player, ...]:
    """Returns `count` players, named from the first list in `known` that is not empty."""
    players = next(filter(None, known), ())
    count = count or len(players) or DEFAULT_PLAYERS
    return (players + (Player(),) * count)[:count]


def _table(files: OwnersFiles, settings: Settings, saved: Session | None, may_begin: bool) -> Table:
    """Reading every board would delay the first word, so that waits until one must be chosen."""
    shelf = files.only(settings.board, saved.game.id if saved else None) if may_begin else {}
    if saved is None and settings.board not in shelf:
        shelf = files.shelf(settings.board)
    return Table(KINDS, settings, shelf, saved)


def _begin(files: OwnersFiles, table: Table, session: Session | None) -> Table:
    if session is None:
        return table
    files.begin(session)
    return replace(table, saved=session)
