"""What the screen shows. It follows from the state, so it cannot fall behind."""

from dataclasses import replace

from pidice.dialogue.inputs import WifiOpened
from pidice.dialogue.phases import Counting, InMenu
from pidice.dialogue.questions import written
from pidice.dialogue.state import State
from pidice.engine.dice_speech import show_throw
from pidice.engine.screens import (
    ChoiceScreen,
    DarkScreen,
    HoldScreen,
    MoveScreen,
    PhoneScreen,
    Screen,
    TextScreen,
    WifiScreen,
)


def screen(state: State) -> Screen:
    if state.is_dark:
        return DarkScreen()
    narrator, timings = state.table.narrator, state.table.settings.timings
    if (since := state.hands.rising_since) is not None:
        held = state.now - since - timings.hold_to_repeat
        filled = min(held / (timings.hold_for_menu - timings.hold_to_repeat), 1)
        return HoldScreen(
            narrator.text("screen.hold_in_menu" if state.menu else "screen.hold"), filled
        )
    if state.typing.digits:
        return TextScreen(state.typing.digits)
    beats = state.speech.beats
    if beats and beats[0].screen:
        return beats[0].screen
    if state.menu and (len(beats) < 2 or state.table.saved is None):
        return _choice(state.menu)
    if isinstance(state.phone, WifiOpened):
        return WifiScreen(state.phone.name, state.phone.groups)
    if state.phone:
        return PhoneScreen(state.phone.address, state.phone.code, state.phone.link)
    if underway := [beat.screen for beat in beats if beat.progress and beat.screen]:
        return underway[0]
    session, presenter = state.table.session, state.table.presenter
    if session.paused:
        return TextScreen(narrator.text("screen.paused"), narrator.text("screen.unpause"))
    if session.turn is None:
        return presenter.show_result(session)
    if isinstance(state.phase, Counting) and (dice := tuple(filter(None, state.phase.dots))):
        name, footer = narrator.name(session.turn.seat).caption, narrator.text("screen.dots")
        if (thrown := session.turn.dice) and not thrown.are_ordinary:
            return replace(show_throw(narrator, thrown, dice), name=name, footer=footer)
        return MoveScreen(name, dice, footer=footer)
    if session.news and not state.show_position:
        return presenter.show_step(session, session.steps[-1])
    return presenter.show_position(session, session.position)


def _choice(menu: InMenu) -> ChoiceScreen:
    title = menu.question.title or written(menu.question.prompt)
    hand = menu.question.hand(menu.current) if menu.question.hand else None
    if menu.current is None:
        return ChoiceScreen(title, "", hand=hand)
    answer = written(menu.options[menu.current]).replace(": ", ":\n", 1)
    if len(menu.options) == 1:
        return ChoiceScreen(title, answer, hand=hand)
    return ChoiceScreen(title, answer, menu.current + 1, len(menu.options), hand)
