"""The menu's own items. The first is harmless, and none is offered while it has no use."""

from pidice.dialogue.menu.items import choose_item, merged
from pidice.dialogue.menu.topics import going_back
from pidice.dialogue.menu.topics.new_game import new_game
from pidice.dialogue.menu.topics.preferences import preferences
from pidice.dialogue.menu.topics.scores import tell_scores
from pidice.dialogue.menu.topics.stopping import switch_off
from pidice.dialogue.next_game import play_again
from pidice.dialogue.questions import Asking, Outcome
from pidice.dialogue.table import Item, Table
from pidice.engine.actions import Paused


def main_menu(table: Table, win_untold: int) -> Asking[Outcome]:
    """While a win is still untold, no item may give it away."""
    session, has_turns = table.session, table.session.game.takes_turns
    is_over = session.is_over and not win_untold
    scores = session.earlier_scores if win_untold else session.scores
    own = [
        (Item("menu.where", lambda table: Outcome(where=True)), has_turns),
        (Item("menu.play_again", lambda table: Outcome(new_game=play_again(table))), is_over),
        (Item("menu.undo", going_back.undo), has_turns),
        (Item("menu.further", going_back.go_further_back), has_turns and len(session.steps) > 1),
        (Item("menu.redo", going_back.put_back), session.undone),
        (Item("menu.repeat", lambda table: Outcome(repeat=True)), True),
        (Item("menu.new_game", new_game), True),
        (Item("menu.settings", preferences), True),
        (Item("menu.pause", lambda table: Outcome(action=Paused(True))), session.is_in_progress),
        (Item("menu.scores", tell_scores), scores),
        (Item("menu.off", switch_off), True),
    ]
    return choose_item(table, "menu.title", merged(own, table.menu.items(table, not win_untold)))
