"""Choices that are tapped on the page."""

from pidice.dialogue import rolling
from pidice.dialogue.inputs import Tapped
from pidice.dialogue.menu import asking
from pidice.dialogue.menu.topics import CHOICE
from pidice.dialogue.phases import Asleep, Playing
from pidice.dialogue.state import State
from pidice.engine.topic import Topic


def can_tap(state: State) -> bool:
    session, menu = state.table.saved, state.menu
    is_free = menu.topic.name == CHOICE if menu else isinstance(state.phase, Playing | Asleep)
    return bool(is_free and session and session.must_choose and not session.paused)


def on_tap(state: State, tap: Tapped) -> None:
    if not can_tap(state) or state.hands.busy:
        return
    session = state.table.session
    assert session.turn
    if tap.changes != session.changes or tap.choice not in session.turn.choices:
        return
    state.typing = state.typing.cleared()
    if tap.is_final:
        rolling.play(state, tap.choice)
    else:  # so that the big button now means the dice that she has marked
        asking.ask(state, Topic(CHOICE, session.turn.choices.index(tap.choice) + 1), typed=True)


def has_marks(state: State) -> bool:
    """Whether the box is still offering what was last marked on the page."""
    topic = state.menu and state.menu.topic
    return bool(topic and topic.name == CHOICE and topic.about and not topic.answers)
