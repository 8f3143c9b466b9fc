"""What the box does between turns: repeating, opening the menu, reminding, sleeping and waking."""

from dataclasses import replace

from pidice.dialogue import game_beats, interruptions
from pidice.dialogue.game_in_file import NEWER_GAME
from pidice.dialogue.menu import asking
from pidice.dialogue.orders import Reload
from pidice.dialogue.phases import Asleep, Playing
from pidice.dialogue.rolling import let_offers_lapse
from pidice.dialogue.state import State
from pidice.engine.beats import Beats, Gate, pages
from pidice.engine.topic import Topic


def repeat(state: State) -> None:
    if state.phone:
        interruptions.tell_phone(state, state.phone)
    elif state.table.session.paused:
        state.tell(game_beats.turn(state.table))
    else:
        state.show_position = False
        state.tell(game_beats.again(state.table, _untold(state)))


def open_menu(state: State) -> None:
    session, topic = state.table.session, Topic("menu")
    if session.paused:
        topic = Topic("unpause")
    elif state.offer:
        topic = Topic(state.offer)
    elif session.is_over and session.game.turn(state.as_told):
        topic = Topic("menu", about=1)
    elif session.news and not session.is_over:
        topic = state.table.menu.opens_with(state.table) or topic
    state.phone, state.offer = None, state.offer if session.paused else ""
    asking.ask(state, topic, untold=_untold(state))
    state.orders.append(Reload())


def _untold(state: State) -> Beats:
    """A hold during the goodbye calls off the switching off."""
    return tuple(beat for beat in state.locked if not beat.switches_off)


def remind(state: State, playing: Playing) -> None:
    state.phase = replace(playing, reminders=playing.reminders + 1)
    beats = game_beats.turn(state.table)
    if playing.reminders and state.table.session.is_in_progress and state.offer != NEWER_GAME:
        state.offer = "pause"
        beats += pages(state.table.narrator.say("pause.offer"), Gate.FREE)
    state.tell(beats)


def welcome(state: State) -> Beats:
    """For someone coming back to the game."""
    return game_beats.coming_back(state.table) + game_beats.turn(state.table)


def sleep(state: State, playing: Playing) -> None:
    let_offers_lapse(state)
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
