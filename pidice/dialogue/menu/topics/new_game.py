"""Starting another game."""

from dataclasses import replace
from functools import wraps

from pidice.dialogue.menu.items import choose_item, merged
from pidice.dialogue.menu.pick_game import pick_game, pick_players, seated
from pidice.dialogue.next_game import begin, changed_game, game_for, last_session, same_again
from pidice.dialogue.orders import Reload
from pidice.dialogue.questions import Asking, Outcome, confirm, refused
from pidice.dialogue.table import Ask, Item, Table


def new_game(table: Table) -> Asking[Outcome]:
    last, changed = last_session(table), changed_game(table)
    own = [
        (Item("new.changed", ending_the_game(lambda _: Outcome(new_game=changed))), changed),
        (Item("new.same", ending_the_game(_same_again)), last),
        (Item("new.players", ending_the_game(_other_players)), last or changed),
        (Item("new.board", ending_the_game(_another_game)), True),
    ]
    added = (item for kind in table.kinds for item in kind.menu.new_games(table))
    return choose_item(table, "new.what", merged(own, added), Reload(every_board=True))


def ending_the_game(ask: Ask) -> Ask:
    """Asks first whether the game may end, so that "No" throws no other answers away."""

    @wraps(ask)
    def asking(table: Table) -> Asking[Outcome]:
        narrator, session = table.narrator, table.session
        sure = narrator.say("new.waiting") * bool(session.kept) + narrator.say("new.sure")
        if session.main.is_in_progress and not (yield from confirm(narrator, sure)):
            return refused(narrator)
        asked = ask(table)
        return asked if isinstance(asked, Outcome) else (yield from asked)

    return asking


def _same_again(table: Table) -> Outcome:
    return Outcome(new_game=same_again(table))


def _other_players(table: Table) -> Asking[Outcome]:
    last, settings = last_session(table) or changed_game(table), table.settings
    assert last
    game = game_for(table, last.game.id)
    players = yield from pick_players(
        table, game, settings.players + last.players + settings.others
    )
    return Outcome(new_game=begin(table, game, players), settings=seated(table, players))


def _another_game(table: Table) -> Asking[Outcome]:
    game, last = (yield from pick_game(table, "setup.which_board")), last_session(table)
    players = last.players if last else table.settings.players
    players = players or (yield from pick_players(table, game))
    settings = replace(table.settings, board=game.id)
    return Outcome(new_game=begin(table, game, players), settings=settings)
