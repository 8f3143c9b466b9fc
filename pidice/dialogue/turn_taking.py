"""What the box does around a turn: rolling, repeating, reminding, sleeping and waking."""

from dataclasses import replace

from pidice.dialogue import interruptions
from pidice.dialogue.menu import asking
from pidice.dialogue.orders import Reload, Save, Throw
from pidice.dialogue.phases import Asleep, PendingRoll, Playing, Rattling
from pidice.dialogue.speech import game_beats
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.actions import Threw
from pidice.engine.beats import Beats, Gate, pages
from pidice.engine.topic import Topic
from pidice.games.race.rules.moves import Roll
from pidice.narration.script import Sound


def rattle(state: State) -> None:
    """The sound begins at the first edge. The cast fits the table, even if that has changed."""
    match state.phase:
        case Playing() as playing:
            rattle_started = state.hands.may_be_pressing and state.is_lit
            rattle_started = rattle_started and not state.table.record.throws_own_die
            if rattle_started != playing.rattle_started:
                state.play(Sound.RATTLE if rattle_started else None)
                state.phase = replace(playing, rattle_started=rattle_started)
        case Rattling(cast) if not (cast and cast.before is state.table):
            record = state.table.record
            state.orders.append(Throw(record.game.board.rules.dice, record.way.sides))


def cast(table: Table, roll: Roll, after_break: bool) -> PendingRoll:
    game_waits = table.saved and table.saved.dice
    action = Threw(roll) if game_waits else table.record.rolling(roll, after_break)
    after = table.after(action)
    return PendingRoll(table, action, after, game_beats.rolled(after))


def commit_roll(state: State, cast: PendingRoll) -> None:
    state.orders.append(Save(cast.action))
    state.table, state.show_pegs, state.phone = cast.after, False, None
    state.rolled_at = state.now
    _let_offers_lapse(state)
    state.tell(cast.beats)
    state.play(None)  # last, so that the rattle covers the wait for the disk


def repeat(state: State) -> None:
    if state.phone:
        interruptions.tell_phone(state, state.phone)
    elif state.table.record.paused:
        state.tell(game_beats.turn(state.table))
    else:
        state.show_pegs = False
        state.tell(game_beats.again(state.table, _untold(state)))


def open_menu(state: State) -> None:
    record, topic = state.table.record, Topic("menu")
    if record.paused:
        topic = Topic("unpause")
    elif state.offer:
        topic = Topic(state.offer)
    elif record.is_over and not state.as_told.is_over:
        topic = Topic("menu", about=1)
    elif record.just_rolled and not record.is_over:
        topic = record.way.topic_after_roll(record)
    state.phone, state.offer = None, state.offer if record.paused else ""
    asking.ask(state, topic, untold=_untold(state))
    state.orders.append(Reload())


def _untold(state: State) -> Beats:
    """A hold during the goodbye calls off the switching off."""
    return tuple(beat for beat in state.locked if not beat.switches_off)


def remind(state: State, playing: Playing) -> None:
    state.phase = replace(playing, reminders=playing.reminders + 1)
    beats = game_beats.turn(state.table)
    if playing.reminders and state.table.record.is_in_progress and state.offer != "newer board":
        state.offer = "pause"
        beats += pages(state.table.narrator.say("pause.offer"), Gate.FREE)
    state.tell(beats)


def welcome(state: State) -> Beats:
    """For someone coming back to the game."""
    return game_beats.standing(state.table) + game_beats.turn(state.table)


def _let_offers_lapse(state: State) -> None:
    """Only a newer board matters for the rest of the game."""
    state.offer = state.offer if state.offer == "newer board" else ""


def sleep(state: State, playing: Playing) -> None:
    _let_offers_lapse(state)
    if playing.rattle_started:
        state.play(None)
    state.phase = Asleep()


def wake(state: State, asleep: Asleep) -> None:
    state.phase, state.phone = asleep.first_start or Playing(state.now), None
    if asleep.first_start:
        asking.ask(state, asleep.first_start.topic)
    else:
        state.show_pegs = True
        state.tell(welcome(state))
