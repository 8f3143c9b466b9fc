"""Saying something that nobody asked for. A move that is being told is finished first."""

from dataclasses import replace

from pidice.dialogue import game_beats
from pidice.dialogue.inputs import PhoneOpened, WifiOpened
from pidice.dialogue.menu import asking
from pidice.dialogue.phases import Asleep, Playing
from pidice.dialogue.state import State
from pidice.engine.beats import Beat, Beats, Gate, pages
from pidice.engine.screens import TextScreen, WifiScreen
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.narration.words import Words


def interrupt(state: State, beats: Beats) -> None:
    telling = state.speech.beats
    if state.menu:
        intro = telling[:-1] if state.menu.offered < 0 else ()
        asking.ask(state, state.menu.topic, intro + beats)
    elif state.locked:
        cut = 1 + max(n for n, beat in enumerate(telling) if beat.gate is not Gate.FREE)
        state.speech = replace(state.speech, beats=telling[:cut] + beats + telling[cut:])
    else:
        state.tell(beats + game_beats.turn(state.table))


def tell_notices(state: State) -> None:
    state.notices, due = state.notices.taking(state.now)
    scripts = [state.table.narrator.say(f"trouble.{n.trouble}", subject=n.subject) for n in due]
    interrupt(state, tuple(Beat(script, TextScreen(script[0].caption)) for script in scripts))


def tell_wifi_opening(state: State) -> None:
    state.phone = None
    _answer_late(state, pages(state.table.narrator.say("phone.opening"), Gate.FREE))


def tell_phone(state: State, phone: WifiOpened | PhoneOpened) -> None:
    narrator, state.phone = state.table.narrator, phone
    script = (
        wifi_script(narrator, phone)
        if isinstance(phone, WifiOpened)
        else _page_script(narrator, phone)
    )
    _answer_late(state, (Beat(script, gate=Gate.FREE),))


def repeat_phone(state: State, phone: WifiOpened | PhoneOpened) -> None:
    """Until a phone has got through, it may have lost the Wi-Fi, so that code is given too."""
    if isinstance(phone, PhoneOpened) and (wifi := phone.wifi):
        narrator = state.table.narrator
        first = Beat(wifi_script(narrator, wifi), WifiScreen(wifi.name, wifi.groups), Gate.FREE)
        _answer_late(state, (first, Beat(_page_script(narrator, phone), gate=Gate.FREE)))
    else:
        tell_phone(state, phone)


def tell_phone_joined(state: State) -> None:
    if isinstance(state.phone, PhoneOpened):
        state.phone = replace(state.phone, wifi=None)
    _answer_late(state, (Beat(state.table.narrator.say("phone.joined"), gate=Gate.FREE),))


def tell_phone_late(state: State) -> None:
    script = state.table.narrator.say("phone.late")
    if state.phone:  # after a roll, a repeat tells of the move instead
        script += state.table.narrator.say("phone.again")
    _answer_late(state, (Beat(script, gate=Gate.FREE),))


def _answer_late(state: State, beats: Beats) -> None:
    """A phone may join minutes after the menu item, and whoever holds it needs time to read."""
    match state.phase:
        case Asleep():
            state.phase = Playing(state.now)
        case Playing() as playing:
            state.phase = replace(playing, quiet_since=state.now, reminders=0)
    if state.menu or state.locked:
        interrupt(state, beats)
    else:
        state.tell(beats)


def wifi_script(narrator: Narrator, wifi: WifiOpened) -> Script:
    number = wifi.name.rpartition("-")[2]
    script = narrator.say("phone.join") + narrator.say("phone.name", code=Words.spelt(number))
    script += narrator.say("phone.password")
    for group in wifi.groups:
        script += narrator.say("phone.digits", code=Words.spelt(group))
    return script + narrator.say("phone.stay")


def _page_script(narrator: Narrator, phone: PhoneOpened) -> Script:
    script = narrator.say("phone.next" if phone.wifi else "phone.open")
    script += narrator.say("phone.address", address=narrator.address(phone.address))
    return script + narrator.say("phone.code", code=Words.spelt(phone.code))
