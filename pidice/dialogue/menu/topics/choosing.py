"""The current player's choice in the game itself."""

from pidice.dialogue.questions import Asking, Outcome, Question
from pidice.dialogue.table import Table


def choice(table: Table, marked: int) -> Asking[Outcome]:
    """`marked` is the place, from 1, of a choice that she has marked on the page, or else 0."""
    session, presenter = table.session, table.presenter
    if session.turn and 0 < marked <= len(session.turn.choices):
        at, key = session.position, session.turn.choices[marked - 1]
        options = (presenter.tell_choice(at, key), table.narrator.say("turn.other_choice"))
        title, hand = table.narrator.name(session.turn.seat).caption, presenter.show_hand(at, key)
        if (yield Question((), options, title=title, hand=lambda option: hand)) == 0:
            return Outcome(choice=key)
    return (yield from table.menu.ask_choice(table))
