"""Running a topic: putting its questions and taking the answers, until it has an outcome."""

from dataclasses import replace

from pidice.dialogue import rolling
from pidice.dialogue.menu import outcomes, scanning
from pidice.dialogue.menu.topics import CHOICE, is_lasting, topic_named
from pidice.dialogue.orders import Remember
from pidice.dialogue.phases import Asleep, InMenu, Playing
from pidice.dialogue.questions import Outcome, Question
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.beats import Beat, Beats, Gate, pages
from pidice.engine.topic import Topic


def ask(
    state: State, topic: Topic, intro: Beats = (), untold: Beats | None = None, typed: bool = False
) -> None:
    """Puts the topic's next question, or carries out its outcome if it has none left.

    `typed`: the number pad has led here, so the list waits.
    """
    menu = state.menu
    untold = (menu.untold if menu else ()) if untold is None else untold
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
    options = (*found.options, way) if way else found.options
    waits = (
        typed or found.waits or state.table.settings.buttons.lists_wait or bool(menu and menu.waits)
    )
    _put(state, InMenu(topic, found, options, untold, waits=waits), intro)
    if found.order:
        state.orders.append(found.order)


def _put(state: State, menu: InMenu, intro: Beats = ()) -> None:
    state.phase, state.typing = menu, state.typing.cleared()
    state.tell((*intro, Beat(menu.question.prompt)))
    if not state.speech.beats:
        scanning.after_speech(state, menu)


def refresh(state: State) -> None:
    """The files have been read again, so the question may have other options now."""
    if (menu := state.menu) and menu.confirms is None:
        found = _replay(state.table, menu.topic)[1]
        if isinstance(found, Question) and found.options != menu.question.options:
            ask(state, menu.topic)


def _replay(table: Table, topic: Topic) -> tuple[Topic, Question | Outcome]:
    asking = topic_named(table, topic.name)(table, topic.about)
    try:
        question = next(asking)
        for count, answer in enumerate(topic.answers):
            if not _fits(question, answer):  # the boards have changed under remembered answers
                return replace(topic, answers=topic.answers[:count]), question
            question = asking.send(answer)
    except StopIteration as end:
        return topic, end.value
    return topic, question


def _fits(question: Question, answer: int | str) -> bool:
    if isinstance(answer, int):
        return answer < len(question.options)
    return bool(question.takes and question.takes(answer))


def release(state: State, menu: InMenu) -> None:
    """The button has been let go on an option."""
    chosen, question = menu.chosen, menu.question
    if chosen is None:
        return
    if menu.confirms is not None:
        answers = (*menu.topic.answers, *[menu.confirms] * (chosen == 0))
        ask(state, replace(menu.topic, answers=answers))
    elif chosen >= len(question.options) or (question.reads_back and chosen == 1):
        go_back(state, menu)
    elif chosen in question.careful and menu.offered > 0 and not menu.waits:
        _ask_if_meant(state, menu, chosen)  # the press may have been for the option before
    else:
        answer(state, menu, chosen)


def _ask_if_meant(state: State, menu: InMenu, chosen: int) -> None:
    say = state.table.narrator.say
    options = (say("ask.yes"), say("ask.no"))
    question = Question(
        menu.options[chosen] + say("ask.sure"), options, rounds=1, careful=frozenset({0})
    )
    _put(state, InMenu(menu.topic, question, options, menu.untold, confirms=chosen))


def answer(state: State, menu: InMenu, answer: int | str) -> None:
    topic = replace(menu.topic, answers=(*menu.topic.answers, answer))
    ask(state, topic, typed=isinstance(answer, str))


def go_back(state: State, menu: InMenu) -> None:
    if menu.topic.answers or menu.confirms is not None:
        answers = menu.topic.answers if menu.confirms is not None else menu.topic.answers[:-1]
        ask(state, replace(menu.topic, answers=answers))
    else:
        leave(state, menu)


def pause_is_over(state: State) -> None:
    """Nobody has chosen the option on offer."""
    menu = state.menu
    assert menu
    if not scanning.has_run_out(menu):
        scanning.move_on(state, menu)
    elif state.table.saved is None:
        state.phase = Asleep(replace(menu, offered=-1, grace_until=None, next_at=None))
    elif menu.topic.name == CHOICE:
        state.phase = Asleep()
    elif menu.question.closing:
        conclude(state, Outcome(say=pages(menu.question.closing)), menu.untold)
    else:
        leave(state, menu, Gate.LOCKED)  # or a press that comes a moment too late would roll


def leave(state: State, menu: InMenu, gate: Gate = Gate.FREE) -> None:
    if state.table.saved is None or menu.topic.name == CHOICE:  # these cannot be left
        ask(state, menu.topic)
    else:
        # A question with one option belongs to a game, such as Find the square.
        farewell = menu.question.closing if len(menu.options) == 1 else ()
        closed = Beat(farewell or state.table.narrator.say("ask.closed"), gate=gate)
        conclude(state, Outcome(say=(closed,)), menu.untold)


def _forget(state: State) -> None:
    if state.menu and is_lasting(state.table, state.menu.topic.name):
        state.orders.append(Remember(None))


def conclude(state: State, outcome: Outcome, untold: Beats = ()) -> None:
    if outcome.choice:
        rolling.play(state, outcome.choice, untold)
        return
    before = state.table
    outcomes.apply(state, outcome)
    if outcome.then:
        about = round(state.now * 1000) if outcome.by_chance else outcome.then.about
        said, untold = outcomes.in_order(before, state.table, outcome, untold)
        ask(state, replace(outcome.then, about=about), said, untold)
        return
    _forget(state)
    if state.menu:
        state.phase = Playing(state.now)
    outcomes.tell(state, before, outcome, untold)
    if outcome.order:
        state.orders.append(outcome.order)
