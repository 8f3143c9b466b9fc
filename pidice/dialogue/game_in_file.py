"""How the running game compares with the owner's file, of which it has its own copy."""

from pidice.dialogue.table import Table
from pidice.engine.game import AnyGame

NEWER_GAME = "newer board"  # the topic that offers it, which a game that has files must supply


def in_file(table: Table) -> AnyGame | None:
    """The game as its file has it, with any lessons that are still on their way there."""
    game = table.saved and table.saved.game
    listed = table.shelf.get(game.id) if game else None
    if not (game and listed and type(listed) is type(game)):
        return None
    return listed.following(game).with_settings(table.settings)


def on_offer(table: Table) -> AnyGame | None:
    """A newer version that would play differently, so that the players must choose."""
    newer = in_file(table)
    if newer is None or table.session.is_over or table.session.game.plays_like(newer):
        return None
    return newer
