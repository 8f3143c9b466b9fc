"""From a press to a saved step. A roll is worked out while the button is down, and saved after."""

from dataclasses import replace

from pidice.dialogue import game_beats
from pidice.dialogue.orders import Save, Throw
from pidice.dialogue.phases import PendingStep, Playing, Rattling
from pidice.dialogue.state import State
from pidice.engine.beats import Beats
from pidice.engine.dice import Roll
from pidice.narration.script import Sound


def keep_up(state: State) -> None:
    """Starts the rattle at the first edge, and has a step ready that fits the present table."""
    match state.phase:
        case Playing() as playing:
            rattles = state.hands.may_be_pressing and state.is_lit
            rattles = rattles and not state.table.session.throws_own_die
            if rattles != playing.rattle_started:
                state.play(Sound.RATTLE if rattles else None)
                state.phase = replace(playing, rattle_started=rattles)
        case Rattling(None) as rattling:
            _work_out(state, rattling)
        case Rattling(step) if step and step.before is not state.table:
            _work_out(state, Rattling())


def play(state: State, action: Roll | str, untold: Beats = ()) -> None:
    """A choice or a typed throw is played at once, with any roll that follows by itself."""
    state.phase = Rattling(actions=(action,), is_let_go=True, untold=untold)


def _work_out(state: State, rattling: Rattling) -> None:
    """Goes as far as this press reaches. If that takes a throw, it is called again afterwards."""
    session, actions = state.table.session, rattling.actions
    ahead = session.after(session.playing(*actions)) if actions else session
    if actions and not session.plays_itself(ahead.turn):
        step = pending(state, *actions)
        if rattling.is_let_go:
            untold = game_beats.resumed(state.table, rattling.untold)
            commit(state, step._replace(beats=untold + step.beats))
        else:
            state.phase = Rattling(step)
        return
    turn = ahead.turn
    assert turn
    if session.players[turn.seat].box and (choice := session.game.box_choice(ahead.position)):
        _work_out(state, replace(rattling, actions=(*actions, choice)))
    elif turn.dice:
        state.phase = rattling
        state.orders.append(Throw(turn.dice.count, len(turn.dice.faces)))


def pending(state: State, *actions: Roll | str, after_break: bool | None = None) -> PendingStep:
    after_break = state.follows_break if after_break is None else after_break
    played = state.table.session.playing(*actions, after_break=after_break)
    after = state.table.after(played)
    return PendingStep(state.table, played, after, game_beats.played(after))


def commit(state: State, step: PendingStep) -> None:
    state.orders.append(Save(step.action, step.before.session.game))
    state.table, state.phase = step.after, Playing(state.now)
    state.show_position, state.phone, state.played_at = False, None, state.now
    state.tell(step.beats)
    state.play(None)  # last, so that the rattle covers the wait for the disk
