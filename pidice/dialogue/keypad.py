"""The number pad. A number is said digit by digit, and Enter or the big button ends it."""

from dataclasses import replace

from pidice.dialogue import game_beats, rolling, turn_taking
from pidice.dialogue.inputs import Button, Key
from pidice.dialogue.menu import asking, scanning
from pidice.dialogue.menu.topics import CHOICE, NUMBER
from pidice.dialogue.phases import Asleep, Counting, InMenu, Playing, Rattling
from pidice.dialogue.questions import refused
from pidice.dialogue.state import State
from pidice.dialogue.typing_state import CALM_AFTER, Typing
from pidice.engine.beats import Beat, Beats, Gate
from pidice.engine.dice import Dice
from pidice.engine.topic import Topic
from pidice.narration.script import Sound

_MOST_DIGITS = 6
# Seconds without a key.
_SETTLES = 0.7  # before a number that answers no question counts, in case it was mashed
_LAPSES = 8.0  # before an unfinished number is dropped


def on_key(state: State, key: Key | int) -> None:
    if isinstance(state.phase, Asleep):
        turn_taking.wake(state, state.phase)
    elif not is_meant(state, key):
        return
    elif key is Key.MENU:
        state.typing = state.typing.cleared()
        state.play(Sound.CHIME)
        turn_taking.open_or_leave_menu(state, waits=True)
    elif key is Key.BACK and state.typing.digits:
        _drop_digits(state)
    elif isinstance(key, int) and _may_type_throw(state):
        state.phase = Playing(state.now)  # the choice is asked for again if no throw comes
        _add_digit(state, key)
    elif state.menu:
        _in_menu(state, state.menu, key)
    elif key is Key.REPEAT or state.table.session.paused:
        turn_taking.repeat(state)
    elif isinstance(key, int) and not state.locked:
        state.phase = Playing(state.now)
        _add_digit(state, key)
    else:
        state.play(Sound.TICK)
        if isinstance(key, int) and _must_only_choose(state):
            # The rest of her number is ignored too, or 333 begun too early would keep one three.
            state.typing = replace(state.typing, is_mashing=True)


def _must_only_choose(state: State) -> bool:
    session = state.table.session
    return session.must_choose and not (session.turn and session.turn.dice)


def is_meant(state: State, key: object) -> bool:
    """Notes a key. While someone is mashing, every key only ticks."""
    state.typing = state.typing.with_key(key, state.now)
    if isinstance(state.phase, Rattling) or (state.menu and state.menu.chosen is not None):
        state.typing = replace(state.typing, is_mashing=True)  # a big button is still down
        state.hands = state.hands.forgetting(Button.PAD)
    if not state.typing.is_mashing:
        return True
    if isinstance(state.phase, Rattling):
        state.phase = Playing(state.now)
    elif state.menu:
        state.phase = replace(state.menu, chosen=None, waits=True)
    turn_taking.note_stray(state)
    state.play(Sound.TICK)
    return False


def _in_menu(state: State, menu: InMenu, key: Key | int) -> None:
    if isinstance(key, int):
        state.phase = replace(menu, waits=True, grace_until=None, next_at=None)
        _add_digit(state, key)
        return
    state.typing, state.phase = state.typing.cleared(), replace(menu, waits=True)
    if key is Key.REPEAT and menu.topic.name == CHOICE:
        state.hush()
        state.phase = Playing(state.now)
        turn_taking.repeat(state)
    elif key is Key.REPEAT:
        asking.ask(state, menu.topic)
    elif key is Key.BACK:
        asking.go_back(state, menu)
    else:
        scanning.step(state, menu, 1 if key is Key.NEXT else -1)


def _add_digit(state: State, digit: int) -> None:
    digits = (state.typing.digits + str(digit))[: _MOST_DIGITS + 1]
    dice = None if state.menu else _real_dice(state)
    is_throw = bool(dice and dice.typed(digits) and not dice.need_enter)
    state.typing = replace(state.typing, digits=digits, is_entered=is_throw)
    state.tell((Beat(state.table.narrator.say("roll.just_one", roll=digit), gate=Gate.FREE),))


def _real_dice(state: State) -> Dice | None:
    """The dice that the current player may throw now, if they are real ones."""
    session = state.table.session
    return session.turn.dice if session.turn and session.throws_own_die else None


def _may_type_throw(state: State) -> bool:
    """Whether she is being asked to roll or choose, and a number could only be her real throw."""
    menu = state.menu
    is_choice = menu and menu.question.rolls is not None and not menu.question.takes
    return bool(is_choice and _real_dice(state))


def enter(state: State) -> None:
    menu, digits = state.menu, state.typing.digits
    if menu is None:
        state.typing = replace(
            state.typing.with_key(Button.PAD, state.now), digits=digits, is_entered=True
        )
        return
    state.typing = state.typing.cleared()
    if menu.question.takes and len(digits) <= _MOST_DIGITS and menu.question.takes(digits):
        asking.answer(state, menu, digits)
    else:
        why = "pad.unfit" if menu.question.takes else "pad.no_number"
        asking.ask(
            state, menu.topic, refused(state.table.narrator, state.table.narrator.say(why)).say
        )


def due(state: State) -> float | None:
    """When the digits will count or be dropped, or mashing be over, unless another key comes."""
    typing = state.typing
    if typing.is_mashing:
        return typing.last_at + CALM_AFTER
    return typing.last_at + (_SETTLES if typing.is_entered else _LAPSES) if typing.digits else None


def settle(state: State) -> None:
    typing, state.typing = state.typing, Typing()
    if typing.is_mashing:
        _go_on(state)
    elif not typing.is_entered:
        _drop_digits(state)
    elif state.menu or state.locked or isinstance(state.phase, Counting):
        state.play(Sound.TICK)  # something else has come up meanwhile
    elif (dice := _real_dice(state)) and (roll := dice.typed(typing.digits)):
        rolling.commit(state, rolling.pending(state, roll))
    else:
        asking.ask(state, Topic(NUMBER, about=int(typing.digits)), typed=True)


def _drop_digits(state: State) -> None:
    state.typing = state.typing.cleared()
    _go_on(state, (Beat(state.table.narrator.say("pad.dropped"), gate=Gate.FREE),))


def _go_on(state: State, said: Beats = ()) -> None:
    """Says again whatever the keys have cut off."""
    if state.menu and state.menu.chosen is None:
        asking.ask(state, state.menu.topic, said)
    elif isinstance(state.phase, Playing) and not state.locked:
        state.tell(said + game_beats.turn(state.table))
