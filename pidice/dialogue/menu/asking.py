"""Running a topic: one option at a time with a pause after each, and a press chooses."""

from dataclasses import replace

from pidice.dialogue import game_beats, rolling
from pidice.dialogue.menu.topics import CHOICE, is_lasting, topic_named
from pidice.dialogue.orders import Begin, Remember, SaveSettings
from pidice.dialogue.phases import Asleep, InMenu, Playing
from pidice.dialogue.questions import Outcome, Question
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.actions import Revision, SetAside, TakenUp, Undone
from pidice.engine.beats import Beat, Beats, Gate, locked, pages, under_way
from pidice.engine.topic import Topic
from pidice.narration.script import Sound

_CHOICE_ROUNDS = 10  # then the box goes to sleep, and asks again when it is woken


def ask(state: State, topic: Topic, intro: Beats = (), untold: Beats | None = None) -> None:
    """Put the topic's next question, or carry out its outcome if it has none left."""
    untold = _untold(state) if untold is None else untold
    topic, found = _replay(state.table, topic)
    if isinstance(found, Outcome):
        conclude(state, replace(found, say=intro + found.say), untold)
        return
    if is_lasting(state.table, topic.name):
        state.orders.append(Remember(topic))
    else:
        _forget(state)
    can_leave = state.table.saved and topic.name != CHOICE
    way = found.way_back if topic.answers else found.way_out if can_leave else ()
    state.phase = InMenu(topic, found, (*found.options, way) if way else found.options, untold)
    state.tell((*intro, Beat(found.prompt)))
    if not state.speech.beats:
        offer_next(state)
    if found.order:
        state.orders.append(found.order)


def _untold(state: State) -> Beats:
    return state.menu.untold if state.menu else ()


def _replay(table: Table, topic: Topic) -> tuple[Topic, Question | Outcome]:
    asking = topic_named(table, topic.name)(table, topic.about)
    try:
        question = next(asking)
        for count, answer in enumerate(topic.answers):
            if answer >= len(question.options):  # the boards changed under remembered answers
                return replace(topic, answers=topic.answers[:count]), question
            question = asking.send(answer)
    except StopIteration as end:
        return topic, end.value
    return topic, question


def pause(state: State, menu: InMenu) -> None:
    """The prompt or an option has been told."""
    if menu.offered < 0:
        offer_next(state)
        return
    timings = state.table.settings.timings
    seconds = timings.menu_pause * menu.question.pauses
    grace = timings.menu_grace if _is_last(menu) else 0
    state.phase = replace(menu, next_at=state.now + seconds + grace)


def offer_next(state: State) -> None:
    menu = state.menu
    assert menu
    if _is_last(menu):
        _close(state, menu)
        return
    offered = menu.offered + 1
    grace = state.now + state.table.settings.timings.menu_grace if offered else None
    state.phase = replace(menu, offered=offered, grace_until=grace, next_at=None)
    state.tell((Beat(menu.options[offered % len(menu.options)]),))


def end_grace(state: State) -> None:
    assert state.menu
    state.phase = replace(state.menu, grace_until=None)


def _is_last(menu: InMenu) -> bool:
    rounds = _CHOICE_ROUNDS if menu.topic.name == CHOICE else menu.question.rounds
    return menu.offered + 1 >= len(menu.options) * rounds


def press(state: State, menu: InMenu) -> None:
    if menu.current is None:
        state.play(Sound.TICK)
    else:
        state.hush()
        state.phase = replace(menu, chosen=menu.current, next_at=None)


def release(state: State, menu: InMenu) -> None:
    topic = menu.topic
    if menu.chosen is None:
        return
    says_no = menu.question.reads_back and menu.chosen == 0
    if menu.chosen < len(menu.question.options) and not says_no:
        ask(state, replace(topic, answers=(*topic.answers, menu.chosen)))
    elif topic.answers:
        ask(state, replace(topic, answers=topic.answers[:-1]))
    else:
        leave(state, menu)


def _close(state: State, menu: InMenu) -> None:
    """Nobody chose."""
    if state.table.saved is None:
        state.phase = Asleep(replace(menu, offered=-1, grace_until=None, next_at=None))
    elif menu.topic.name == CHOICE:
        state.phase = Asleep()
    elif menu.question.closing:
        conclude(state, Outcome(say=pages(menu.question.closing)), menu.untold)
    else:
        leave(state, menu)


def leave(state: State, menu: InMenu) -> None:
    if state.table.saved is None:  # the first start cannot be left
        ask(state, menu.topic)
    else:
        farewell = menu.question.closing if len(menu.options) == 1 else ()  # that was no menu
        closed = Beat(farewell or state.table.narrator.say("ask.closed"), gate=Gate.FREE)
        conclude(state, Outcome(say=(closed,)), menu.untold)


def _forget(state: State) -> None:
    if state.menu and is_lasting(state.table, state.menu.topic.name):
        state.orders.append(Remember(None))


def conclude(state: State, outcome: Outcome, untold: Beats = ()) -> None:
    if outcome.choice:
        rolling.commit(state, rolling.pending(state, outcome.choice))
        return
    before = state.table
    _apply(state, outcome)
    table, was_telling = state.table, under_way(untold)
    said, untold = _in_order(before, table, outcome, untold)
    if outcome.then:
        about = round(state.now * 1000) if outcome.by_chance else outcome.then.about
        ask(state, replace(outcome.then, about=about), said, untold)
        return
    _forget(state)
    if state.menu:
        state.phase = Playing(state.now)
    if outcome.repeat:
        state.show_position = False
        state.tell(game_beats.again(table, untold))
    elif outcome.say and outcome.say[-1].switches_off:
        state.tell(outcome.say)
    elif table.session.paused:  # what is untold is told when the game goes on
        state.tell(game_beats.turn(table))
    else:
        state.show_position |= outcome.where or isinstance(outcome.action, SetAside | TakenUp)
        said = game_beats.where_are_we(table, untold) if outcome.where else said
        beats, turn = said + game_beats.resumed(table, untold), game_beats.turn(table)
        if (
            was_telling
            and was_telling.is_fresh
            and before.session.is_over
            and table.session.is_over
        ):
            beats += table.presenter.tell_remarks(table.session)
        state.tell(beats if turn[0] in beats else beats + turn)
    if outcome.order:
        state.orders.append(outcome.order)


def _apply(state: State, outcome: Outcome) -> None:
    """The game is saved before the settings, and both before anything is said."""
    if outcome.action:
        state.save(outcome.action)
    if outcome.new_game:
        state.orders.append(Begin(outcome.new_game))
        state.table = replace(state.table, saved=outcome.new_game)
    if outcome.settings and outcome.settings != state.table.settings:
        state.orders.append(SaveSettings(state.table.settings, outcome.settings))
        state.table = replace(state.table, settings=outcome.settings)


def _in_order(before: Table, table: Table, outcome: Outcome, untold: Beats) -> tuple[Beats, Beats]:
    """What to say now, and what to go on with after it. `untold` is what the menu cut off."""
    action = outcome.action
    if outcome.new_game:
        return outcome.say, game_beats.opening(table)
    if isinstance(action, SetAside | TakenUp):
        return outcome.say, game_beats.opening(table) if isinstance(action, SetAside) else ()
    if not (untold and isinstance(action, Revision)) or before.session.steps == table.session.steps:
        return outcome.say, untold
    move = under_way(untold)
    takes_back_news = action == Undone(len(before.session.steps) - before.session.news)
    if move and move.is_fresh and takes_back_news:
        return outcome.say, ()
    if move and move.seat in outcome.corrects:
        # Nobody knows how much of the old move was carried out, so say where everything stands.
        news = tuple(beat for beat in outcome.say if beat.gate is not Gate.FREE)
        return news + locked(game_beats.position(table)) + outcome.say[len(news) :], ()
    return (), untold + outcome.say  # the correction counts on the old news having been heard
