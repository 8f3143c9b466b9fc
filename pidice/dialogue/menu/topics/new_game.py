"""Starting another game."""

from dataclasses import replace
from functools import partial

from pidice.dialogue.menu.items import asked, choose_item, merged
from pidice.dialogue.menu.pick_game import game_items, pick_players, seated, set_up
from pidice.dialogue.next_game import begin, changed_game, game_for, last_session, same_again
from pidice.dialogue.orders import Reload
from pidice.dialogue.questions import Asking, Outcome, confirm, refused
from pidice.dialogue.table import Ask, Item, Table
from pidice.engine.game import AnyGame


def new_game(table: Table, win_is_told: bool) -> Asking[Outcome]:
    last, changed = last_session(table), changed_game(table)
    own = [
        (Item("new.same", lambda table: Outcome(new_game=same_again(table))), last),
        (Item("new.changed", lambda table: Outcome(new_game=changed)), changed),
        *((item, True) for item in game_items(table, _another_game)),
        (Item("new.players", _other_players), last or changed),
    ]
    own = [
        (item._replace(ask=ending_the_game(item.ask), careful=_acts_at_once(table, item)), offered)
        for item, offered in own
    ]
    added = (item for kind in table.kinds for item in kind.menu.new_games(table, win_is_told))
    items = merged(own, added)
    return choose_item(table, "", items, title="menu.new_game", order=Reload(every_board=True))


def _acts_at_once(table: Table, item: Item) -> bool:
    """Whether no other question stands between this item and the end of a won game."""
    return table.session.is_over and item.key in ("new.same", "new.changed")


def ending_the_game(ask: Ask) -> Ask:
    return partial(_after_asking, ask)


def _after_asking(ask: Ask, table: Table) -> Asking[Outcome]:
    """Asks first whether the game may end, so that "No" throws no other answers away."""
    narrator, session = table.narrator, table.session
    sure = narrator.say("new.waiting") * bool(session.kept) + narrator.say("new.sure")
    if session.main.is_in_progress and not (yield from confirm(narrator, sure)):
        return refused(narrator)
    return (yield from asked(ask, table))


def _other_players(table: Table) -> Asking[Outcome]:
    last, settings = last_session(table) or changed_game(table), table.settings
    assert last
    game = game_for(table, last.game.id)
    players = yield from pick_players(
        table, game, settings.players + last.players + settings.others
    )
    game = yield from set_up(table, game, players)
    return Outcome(new_game=begin(table, game, players), settings=seated(table, players))


def _another_game(table: Table, game: AnyGame) -> Asking[Outcome]:
    last = last_session(table)
    players = last.players if last else table.settings.players
    players = players or (yield from pick_players(table, game))
    settings = replace(table.settings, board=game.id)
    game = yield from set_up(table, game, players)
    return Outcome(new_game=begin(table, game, players), settings=settings)
