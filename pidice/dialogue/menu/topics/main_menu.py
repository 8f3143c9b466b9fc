"""The menu is always the same five items, so that it can be learnt by heart."""

from pidice.dialogue.menu.items import choose_item, merged
from pidice.dialogue.menu.topics import going_back
from pidice.dialogue.menu.topics.new_game import new_game
from pidice.dialogue.menu.topics.preferences import for_grown_ups
from pidice.dialogue.menu.topics.stopping import stop_for_now
from pidice.dialogue.questions import Asking, Outcome
from pidice.dialogue.table import Item, Table
from pidice.engine.beats import pages


def main_menu(table: Table, win_untold: int) -> Asking[Outcome]:
    """The first item is harmless. While a win is still untold, no item may give it away."""
    items = [
        Item("menu.where", lambda table: Outcome(where=True)),
        Item("menu.wrong", _something_is_wrong),
        Item("menu.stop", stop_for_now),
        Item("menu.new_game", lambda table: new_game(table, not win_untold)),
        Item("menu.grown_ups", lambda table: for_grown_ups(table, not win_untold)),
    ]
    return choose_item(table, "menu.title", items, numbers=dict(enumerate(items, 1)))


def _something_is_wrong(table: Table) -> Asking[Outcome] | Outcome:
    session, has_turns = table.session, table.session.game.takes_turns
    undo = Item("menu.undo", going_back.undo, script=going_back.tell_undo(table), careful=True)
    own = [
        (undo, has_turns and (session.steps or session.lessons)),
        (Item("menu.redo", going_back.put_back, careful=True), session.undone),
        (Item("menu.further", going_back.go_further_back), has_turns and len(session.steps) > 1),
    ]
    if items := merged(own, table.menu.corrections(table)):
        return choose_item(table, "", items, title="menu.wrong")
    return Outcome(pages(table.narrator.say("undo.nothing")))
