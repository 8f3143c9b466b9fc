"""Telling the box a real throw: a press for each dot. It is read back before anything moves."""

from dataclasses import replace

from pidice.dialogue import game_beats, rolling
from pidice.dialogue.phases import Counting, Playing
from pidice.dialogue.state import State
from pidice.engine.beats import Beat, Gate
from pidice.engine.dice import Dice
from pidice.engine.dice_speech import face, tell_faces
from pidice.narration.script import Script, Sound


def begin(state: State) -> None:
    """Starts a count. It is spoilt if some presses came while the box was still talking."""
    spoilt = state.now - state.ticked_at < _patience(state)
    press(state, Counting(after_break=state.follows_break, spoilt=spoilt))


def ask_for_throw(state: State) -> None:
    """She has chosen to roll, and that press was no dot."""
    _say(state, Counting(), (0,), game_beats.how_to_throw(state.table))


def press(state: State, counting: Counting) -> None:
    state.hush()
    state.phase = replace(counting, ends=None, spoilt=counting.spoilt or counting.read_back)


def count_dot(state: State, counting: Counting) -> None:
    *done, dots = counting.dots
    say = state.table.narrator.say
    if counting.spoilt:
        state.play(Sound.TICK)
        state.phase = replace(counting, ends=state.now + _patience(state))
    elif dots == len(_dice(state).faces):
        _say(state, counting, (*done, 0), say("turn.recount"))
    else:
        reached = tell_faces(state.table.narrator, _dice(state), (dots + 1,))
        _say(state, counting, (*done, dots + 1), reached)


def start_again(state: State, counting: Counting) -> None:
    say = state.table.narrator.say
    script = say("turn.recount") + (say("turn.first_die") if counting.dots[1:] else ())
    _say(state, replace(counting, spoilt=False, read_back=False), (0,), script)


def wait(state: State, counting: Counting) -> None:
    """Sets the time limit for the next press. It is far longer before a die's first dot."""
    seconds = _patience(state) if counting.dots[-1] else state.table.settings.timings.reminder
    state.phase = replace(counting, ends=state.now + seconds)


def _patience(state: State) -> float:
    """How many seconds the box waits for the next dot: as long as after a menu item."""
    timings = state.table.settings.timings
    return timings.menu_pause + timings.menu_grace


def settle(state: State, counting: Counting) -> None:
    """Goes on to the next stage of the count, since no press has come in time."""
    if counting.spoilt:
        start_again(state, counting)
    elif not counting.dots[-1]:
        state.phase = Playing(state.now)
        state.tell(game_beats.turn(state.table))
    elif len(counting.dots) < _dice(state).count:
        key = "turn.next_die" if _dice(state).count > 2 else "turn.other_die"
        _say(state, counting, (*counting.dots, 0), state.table.narrator.say(key))
    elif not counting.read_back:
        say, dots = state.table.narrator.say, counting.dots
        # A single number once more would sound like a second die.
        script = (
            tell_faces(state.table.narrator, _dice(state), dots)
            if dots[1:]
            else say("roll.total", total=face(state.table.narrator, _dice(state), dots[0]))
        )
        script += say("turn.check")
        _say(state, replace(counting, read_back=True), counting.dots, script)
    else:
        step = rolling.pending(state, counting.dots, after_break=counting.after_break)
        rolling.commit(state, step)


def _dice(state: State) -> Dice:
    turn = state.table.session.turn
    assert turn
    assert turn.dice
    return turn.dice


def _say(state: State, counting: Counting, dots: tuple[int, ...], script: Script) -> None:
    state.phase = replace(counting, dots=dots, ends=None)
    state.tell((Beat(script, gate=Gate.FREE),))
