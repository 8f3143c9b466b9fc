"""The state machine. Three things move it: a gesture, a timer and any other input.

Each has one table below, and the first row that fits is taken.

    Playing ─down─▶ Rattling, GoingOn or Refusing ─up─▶ Playing
    Playing ─down, with her own die─▶ Counting ─quiet─▶ Playing
    Playing ─hold─▶ InMenu ─a choice, a hold or silence─▶ Playing ─goodbye─▶ Off
    Playing ─a choice is due─▶ InMenu ─a choice─▶ Playing, or Rattling if she rolls
    Playing ─quiet─▶ Asleep ─any gesture─▶ Playing

Nothing here reads a clock. The time comes with each input, and `deadline` says when the app
must send a `Tick` if nothing else has happened.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pidice.dialogue import (
    changed_files,
    game_beats,
    gestures,
    inputs,
    interruptions,
    keypad,
    own_die,
    rolling,
    tapping,
    turn_taking,
)
from pidice.dialogue.gestures import Gesture
from pidice.dialogue.inputs import Button, Input, Notice, Trouble
from pidice.dialogue.menu import asking, scanning
from pidice.dialogue.menu.topics import CHOICE, FIRST_START
from pidice.dialogue.orders import Play, PowerOff
from pidice.dialogue.phases import (
    Asleep,
    Counting,
    GoingOn,
    InMenu,
    Off,
    PendingStep,
    Playing,
    Pressed,
    Rattling,
    Refusing,
)
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.beats import Beat, Gate
from pidice.engine.topic import Topic
from pidice.narration.script import Sound, seconds_to_say

_REMINDERS = 2
_FRAME = 0.15  # seconds between the frames of the filling bar

Timer = tuple[float | None, Callable[[State], None]]


def _on_gesture(state: State, gesture: Gesture, button: Button) -> None:
    if _is_for_keypad(state, gesture, button):
        return
    turn_taking.watch_for_toddler(state, gesture)
    phase = state.phase
    if isinstance(phase, Playing | Pressed):  # whatever the gesture is, it ends the last one
        state.phase = Playing(state.now)
    match phase, gesture:
        case Playing(), Gesture.DOWN if state.speech.paused:
            state.phase = GoingOn()
        case Playing(), Gesture.DOWN if state.locked:
            state.play(Sound.TICK)
            state.ticked_at = state.now
        case Playing(), Gesture.DOWN if state.is_stopped:
            state.phase = Refusing()
        case Playing(), Gesture.DOWN if state.table.session.must_choose:
            state.hush()  # the choice is asked for as soon as the box is quiet
        case Playing(), Gesture.DOWN if state.table.session.throws_own_die:
            own_die.begin(state)
        case Playing(rattle_started=rattle_started), Gesture.DOWN:
            if not rattle_started:
                state.play(Sound.RATTLE)
            state.hush()
            state.phase = Rattling()

        case Rattling(PendingStep() as step), Gesture.UP if not state.locked:
            rolling.commit(state, step)
        case ((Rattling() | Playing(rattle_started=True)), _):
            state.play(None)
            _on_gesture(state, gesture, button)
        case GoingOn(), Gesture.UP if state.speech.paused:
            state.go_on()
        case Refusing(), Gesture.UP if not state.locked:
            turn_taking.note_stray(state)
            state.tell(game_beats.result(state.table))

        case Counting() as counting, Gesture.DOWN:
            own_die.press(state, counting)
        case Counting() as counting, Gesture.UP:
            own_die.count_dot(state, counting)
        case Counting() as counting, Gesture.REPEAT | Gesture.TAP if any(counting.dots):
            state.play(None)
            own_die.start_again(state, counting)
        case Counting(), Gesture.REPEAT | Gesture.TAP | Gesture.MENU | Gesture.STUCK:
            state.phase = Playing(state.now)
            _on_gesture(state, gesture, button)

        case InMenu() as menu, Gesture.DOWN if (
            menu.would_roll and not state.table.session.throws_own_die
        ):
            state.play(Sound.RATTLE)
            state.hush()
            state.phase = Rattling()
        case InMenu() as menu, Gesture.UP if menu.has_chosen_to_roll:
            own_die.ask_for_throw(state)
        case InMenu() as menu, Gesture.DOWN:
            scanning.press(state, menu)
        case InMenu() as menu, Gesture.UP:
            asking.release(state, menu)
        case InMenu() as menu, Gesture.TAP:
            scanning.step(state, menu)
        case InMenu() as menu, Gesture.REPEAT if state.table.settings.buttons.lists_wait:
            state.play(None)
            scanning.step(state, menu)  # or the big button alone could reach only the first option
        case InMenu(topic=Topic(name)), Gesture.REPEAT if name == CHOICE:
            state.hush()
            state.phase = Playing(state.now)
            _on_gesture(state, gesture, button)
        case InMenu() as menu, Gesture.REPEAT:
            state.play(None)
            asking.ask(state, menu.topic)

        case Asleep() as asleep, _:
            if gesture is Gesture.REPEAT:
                state.play(None)
            turn_taking.wake(state, asleep)
        case _, Gesture.EARLY:
            state.play(Sound.TICK)
        case _, Gesture.RISING:
            state.play(Sound.RISING)
        case _, Gesture.REPEAT | Gesture.TAP:
            state.play(None)
            turn_taking.repeat(state)
        case _, Gesture.MENU:
            state.play(Sound.CHIME)
            turn_taking.open_or_leave_menu(state)
        case _, Gesture.STUCK:
            state.notices = state.notices.adding(Notice(Trouble(f"stuck_{button}")), state.now)
            if state.menu and state.menu.chosen is not None:
                asking.ask(state, state.menu.topic)


def _is_for_keypad(state: State, gesture: Gesture, button: Button) -> bool:
    """A press that ends a typed number, or that is part of mashing the pad, does nothing else."""
    if gesture is Gesture.TAP:
        state.typing = state.typing.cleared()
    if gesture not in (Gesture.DOWN, Gesture.EARLY) or state.is_dark:
        return False
    if button is Button.PAD and not keypad.is_meant(state, button):
        state.hands = state.hands.forgetting(button)
    elif state.typing.digits:
        keypad.enter(state)
    else:
        return False
    if isinstance(state.phase, Playing) and state.phase.rattle_started:
        _drop_press(state)
    return True


def _drop_press(state: State) -> None:
    state.play(None)
    if isinstance(state.phase, Playing | Pressed):
        state.phase = Playing(state.now)
    elif isinstance(state.phase, Counting):
        own_die.start_again(state, state.phase)
    elif state.menu and state.menu.chosen is not None:
        asking.ask(state, state.menu.topic)


def _timers(state: State) -> Iterator[Timer]:
    phase, timings = state.phase, state.table.settings.timings
    if state.off:
        return
    if change := gestures.next_change(state.hands, state.table.settings):
        yield change[0], lambda state: _change_hands(state, *change)
    yield state.speech.ends, _end_beat
    yield keypad.due(state), keypad.settle
    is_typing = bool(state.typing.digits)
    engaged = state.hands.busy or is_typing or (isinstance(phase, Counting) and any(phase.dots))
    if not (state.is_dark or engaged) and (due := state.notices.next_due) is not None:
        yield max(due, state.now), interruptions.tell_notices
    match phase:
        case InMenu():
            yield phase.grace_until if phase.chosen is None else None, scanning.end_grace
            yield phase.next_at, asking.pause_is_over
        case Counting() if not (state.speech.beats or state.hands.busy):
            yield phase.ends, lambda state: own_die.settle(state, phase)
        case Playing() if not (state.speech.beats or engaged):
            session = state.table.session
            if session.must_choose and not session.paused and not state.phone:
                yield state.now, lambda state: asking.ask(state, Topic(CHOICE))
            yield phase.quiet_since + timings.sleep, lambda state: turn_taking.sleep(state, phase)
            if phase.reminders < _REMINDERS and session.game.takes_turns and not state.is_stopped:
                remind_at = phase.quiet_since + timings.reminder * (phase.reminders + 1)
                yield remind_at, lambda state: turn_taking.remind(state, phase)


def _on_input(state: State, event: Input) -> None:
    match event:
        case Notice(Trouble.NO_POWER_OFF) if state.off:
            state.phase = Playing(state.now)
            _on_input(state, event)
        case _ if state.off:
            pass
        case inputs.Edge():
            state.hands = gestures.with_edge(state.hands, event, state.now, state.table.settings)
        case inputs.KeyPress():
            keypad.on_key(state, event.key)
        case inputs.Unplugged() if event.button in {*state.hands.presses, *state.hands.unsettled}:
            state.hands = state.hands.forgetting(event.button)
            _drop_press(state)
        case inputs.Thrown() if isinstance(state.phase, Rattling):
            state.phase = replace(state.phase, actions=(*state.phase.actions, event.roll))
        case inputs.Typed() if state.is_lit or (state.menu and state.menu.topic.name == CHOICE):
            rolling.play(state, event.action)
        case inputs.Tapped():
            tapping.on_tap(state, event)
        case inputs.Told() if state.speech.awaits(event.ticket):
            _end_beat(state)
        case inputs.Unheard() if state.speech.awaits(event.ticket):
            # With no sound, the beat lasts about as long as it would take to say.
            ends = state.speech.begun + seconds_to_say(state.speech.beats[0].script)
            state.speech = replace(state.speech, ends=ends)
        case Notice():
            state.notices = state.notices.adding(event, state.now)
        case inputs.FileRead():
            changed_files.file_read(state, event)
        case inputs.Reloaded():
            changed_files.reloaded(state, event)
        case inputs.WifiOpening():
            interruptions.tell_wifi_opening(state)
        case inputs.WifiOpened() | inputs.PhoneOpened():
            interruptions.tell_phone(state, event)
        case inputs.PhoneJoined():
            interruptions.tell_phone_joined(state)
        case inputs.PhoneLate():
            interruptions.tell_phone_late(state)
        case inputs.PhoneClosed():
            state.phone = None


def _change_hands(state: State, due: float, button: Button) -> None:
    before = state.hands
    state.hands, gesture = gestures.change(before, button, due, state.table.settings)
    if isinstance(state.phase, Playing) and state.hands.presses.keys() != before.presses.keys():
        state.phase = replace(state.phase, quiet_since=state.now, reminders=0)
    if isinstance(state.phase, Counting) and state.hands.released != before.released:
        # Dots are counted faster than turns are taken.
        state.hands = state.hands.without_cool_down()
    if gesture:
        _on_gesture(state, gesture, button)


def _end_beat(state: State) -> None:
    beat, *rest = state.speech.beats
    if beat.gate is Gate.WAIT and not state.speech.paused:
        state.pause()
    elif beat.switches_off:
        state.speech = replace(state.speech, beats=(), ends=None)
        state.phase = Off()
        state.orders.append(PowerOff())
    else:
        state.go_on()
        match state.phase:
            case InMenu() as menu if not rest:
                scanning.after_speech(state, menu)
            case Counting() as counting if not rest:
                own_die.wait(state, counting)
            case Playing(reminders=0) as playing if not rest:
                state.phase = replace(playing, quiet_since=state.now)


def start(table: Table, now: float, topic: Topic | None = None, slipped: bool = False) -> State:
    """The state in which the box starts. `topic` has questions that a power cut broke off."""
    state = State(table, now, Playing(now))
    if slipped:
        state.orders.append(Play(None))
        state.notices = state.notices.adding(Notice(Trouble.SLIP), now)
    if table.saved is None:
        asking.ask(state, topic if topic and topic.name == FIRST_START else Topic(FIRST_START))
    else:
        changed_files.adopt_habits(state)
        table = state.table
        welcome = table.narrator.say("game.welcome_back") if table.session.steps else ()
        greeting = Beat(welcome, gate=Gate.FREE)
        if topic and topic.name != FIRST_START:
            asking.ask(state, topic, (greeting,), untold=game_beats.coming_back(table))
        else:
            state.tell((greeting, *turn_taking.welcome(state)))
    _catch_up(state)
    return state


def step(before: State, event: Input, now: float) -> State:
    state = replace(before, now=max(now, before.now), orders=[])
    _catch_up(state)
    _on_input(state, event)
    _catch_up(state)
    rolling.keep_up(state)
    return state


def recover(before: State, failed: Input, now: float) -> State:
    """After a fault in `step`: stop any rattle, say so, and start again from the game."""
    state = start(before.table, now, slipped=True)
    if isinstance(failed, inputs.Thrown):  # the press can still become a hold, and reach undo
        state.hands = before.hands
    return state


def deadline(state: State) -> float | None:
    times = [time for time, _ in _timers(state) if time is not None]
    if state.hands.rising_since is not None:
        times.append(state.now + _FRAME)
    if state.cooled_at > state.now:  # the LED comes on then
        times.append(state.cooled_at)
    return None if state.off else min(times, default=None)


def _catch_up(state: State) -> None:
    while due := [(at, ring) for at, ring in _timers(state) if at is not None and at <= state.now]:
        min(due, key=lambda timer: timer[0])[1](state)
