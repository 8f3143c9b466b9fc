"""What the next game would be: the same again, or as the settings have it."""

from pidice.dialogue.table import Table
from pidice.engine.game import AnyGame
from pidice.engine.session import Session
from pidice.players import same_people
from pidice.settings import Player


def last_session(table: Table) -> Session | None:
    """The latest session that had players, whether it is being played or waits."""
    last = table.saved and table.saved.main
    return last if last and last.game.takes_turns else None


def game_for(table: Table, id: str) -> AnyGame:
    """If its file is gone or broken, the last game's own copy serves."""
    last = last_session(table)
    if id not in table.shelf:
        return table.session.main.game
    game = table.shelf[id].following(last.game) if last else table.shelf[id]
    return game.with_settings(table.settings)


def begin(table: Table, game: AnyGame, players: tuple[Player, ...]) -> Session:
    """The scores go along to the next game."""
    scores = table.saved.scores if table.saved else ()
    return Session(game.with_settings(table.settings), players, scores)


def same_again(table: Table) -> Session:
    last = table.session.main
    return begin(table, game_for(table, last.game.id), last.players)


def as_in_settings(table: Table) -> Session | None:
    """The last game supplies what the settings leave out."""
    last = last_session(table)
    id = table.settings.board or (last.game.id if last else None)
    players = table.settings.players or (last.players if last else ())
    if id is None or id not in table.shelf or not players:
        return None
    return begin(table, game_for(table, id), players)


def changed_game(table: Table, or_its_file: bool = True) -> Session | None:
    """The game in the settings, if it is another game or has other players than the last one."""
    last, fresh = last_session(table), as_in_settings(table)
    if last is None or fresh is None:
        return fresh
    same_game = fresh.game == last.game if or_its_file else fresh.game.id == last.game.id
    return None if same_game and same_people(fresh.players, last.players) else fresh


def play_again(table: Table) -> Session:
    return changed_game(table) or same_again(table)
