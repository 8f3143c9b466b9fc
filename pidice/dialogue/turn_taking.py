"""What the box does between turns: repeating, opening the menu, reminding, sleeping and waking."""

from dataclasses import replace

from pidice.dialogue import game_beats, interruptions
from pidice.dialogue.gestures import Gesture
from pidice.dialogue.menu import asking
from pidice.dialogue.menu.topics import CHOICE
from pidice.dialogue.orders import Reload
from pidice.dialogue.phases import Asleep, Playing
from pidice.dialogue.state import State
from pidice.engine.beats import Beats, Gate, pages
from pidice.engine.topic import Topic

_STRAYS = 2  # stray presses after which going on from a pause is still one short step
_TRY = 2  # a try at going on counts as so many
_STRAYS_LAST = 60.0  # seconds


def repeat(state: State) -> None:
    if state.phone:
        interruptions.repeat_phone(state, state.phone)
    elif state.table.session.paused:
        note_stray(state)
        state.tell(game_beats.turn(state.table))
    else:
        state.show_position = False
        state.tell(game_beats.again(state.table, _untold(state)))


def open_or_leave_menu(state: State, waits: bool = False) -> None:
    """`waits`: the number pad has asked for it, so its lists do not move on by themselves."""
    if state.menu and state.menu.topic.name != CHOICE:
        asking.leave(state, state.menu)
        return
    if state.menu:  # the choice is asked for again afterwards
        state.hush()
    session, state.phase, state.phone = state.table.session, Playing(state.now), None
    if session.paused:
        topic = Topic("unpause", about=note_stray(state, _TRY) > _TRY + _STRAYS)
    else:
        topic = Topic("menu", about=bool(session.is_over and session.game.turn(state.as_told)))
    asking.ask(state, topic, untold=_untold(state), typed=waits)
    state.orders.append(Reload())


def watch_for_toddler(state: State, gesture: Gesture) -> None:
    """Whoever presses before the count, or steps through it, could hit one number by luck."""
    menu = state.menu
    if menu and menu.topic.name == "unpause":
        steps = gesture is Gesture.TAP and not state.table.settings.buttons.lists_wait
        if steps or (gesture is Gesture.DOWN and menu.current is None):
            state.phase = replace(menu, topic=replace(menu.topic, about=True))


def note_stray(state: State, weight: int = 1) -> int:
    """A toddler goes on pressing at a paused game, whereas a listener soon does as she is told."""
    strays = state.strays if state.now - state.strayed_at < _STRAYS_LAST else 0
    state.strays = strays + weight if state.table.saved and state.table.saved.paused else 0
    state.strayed_at = state.now
    return state.strays


def _untold(state: State) -> Beats:
    """What the players have yet to hear. A goodbye is left out, so that a hold cancels it."""
    return tuple(beat for beat in state.locked if not beat.switches_off)


def remind(state: State, playing: Playing) -> None:
    state.phase = replace(playing, reminders=playing.reminders + 1)
    beats = game_beats.turn(state.table)
    if playing.reminders and state.table.session.is_in_progress:
        beats += pages(state.table.narrator.say("pause.offer"), Gate.FREE)
    state.tell(beats)


def welcome(state: State) -> Beats:
    """Tells someone who comes back how the game stands, and whose turn it is."""
    return game_beats.coming_back(state.table) + game_beats.turn(state.table)


def sleep(state: State, playing: Playing) -> None:
    if playing.rattle_started:
        state.play(None)
    state.phase = Asleep()


def wake(state: State, asleep: Asleep) -> None:
    state.phase, state.phone = asleep.first_start or Playing(state.now), None
    if asleep.first_start:
        asking.ask(state, asleep.first_start.topic)
    else:
        state.show_position = True
        state.tell(welcome(state))
