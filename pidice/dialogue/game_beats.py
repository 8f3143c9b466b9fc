"""Any game as beats: its opening, the latest news, how things stand, and whose turn it is."""

from dataclasses import replace
from itertools import islice
from typing import Any

from pidice.dialogue.table import Table
from pidice.engine.beats import Beat, Beats, Gate, Progress, as_told, locked, pages
from pidice.engine.dice_speech import how_to_enter
from pidice.engine.session import Session
from pidice.narration.script import Script, Sentence


def opening(table: Table, gate: Gate = Gate.LOCKED) -> Beats:
    return pages(table.presenter.tell_opening(table.session.position), gate)


def turn(table: Table) -> Beats:
    """Says whose turn it is, or what else a press does now."""
    say = table.narrator.say
    if table.session.paused:
        return (Beat(say("pause.is_paused") + say("pause.how"), gate=Gate.FREE),)
    script = table.presenter.tell_turn(table.session.position) + _how_to_throw_if_due(table)
    return (Beat(script, gate=Gate.FREE),)


def how_to_throw(table: Table) -> Script:
    """How to tell the box a real throw."""
    turn = table.session.turn
    return table.narrator.say(how_to_enter(turn.dice if turn else None))


def _how_to_throw_if_due(table: Table) -> Script:
    session = table.session
    return how_to_throw(table) if session.throws_own_die and not session.must_choose else ()


def played(table: Table) -> Beats:
    """The steps that have just been played, and then who is next."""
    return table.presenter.tell_news(table.session, again=False) + _after_news(table)


def _news_again(table: Table) -> Beats:
    first, *rest = table.presenter.tell_news(table.session, again=True)
    return replace(first, script=table.narrator.say("turn.repeat") + first.script), *rest


def _after_news(table: Table) -> Beats:
    session, presenter = table.session, table.presenter
    whose_turn = presenter.tell_turn(session.position, session.steps[-1])
    if _is_new_to_it(session):
        whose_turn += _how_to_throw_if_due(table)
        whose_turn += table.narrator.say("turn.how_to_choose") if session.must_choose else ()
    return *presenter.tell_remarks(session), Beat(whose_turn, gate=Gate.FREE)


def _is_new_to_it(session: Session) -> bool:
    """Whether the current player has yet to make her second step. Later, she knows how."""
    own = (step for step in session.steps if session.turn and step.player == session.turn.seat)
    return len([*islice(own, 2)]) < 2


def again(table: Table, untold: Beats) -> Beats:
    """The latest news once more. If it has been told in full, a press may cut it off."""
    session = table.session
    if untold:
        return resumed(table, untold, again=True) + turn(table)
    if session.news:
        return _news_again(table) + _after_news(table)
    return (position(table) if session.steps else opening(table, Gate.FREE)) + turn(table)


def position(table: Table, in_detail: bool = False, at: Any = None) -> Beats:
    presenter, at = table.presenter, at or table.session.position
    script = presenter.tell_position(at, in_detail) + presenter.tell_result(at)
    return (Beat(script, presenter.show_position(table.session, at), Gate.FREE),)


def where_are_we(table: Table, untold: Beats) -> Beats:
    """How things stand and, unless a step is still being told, what the next roll could bring."""
    now = table.session.position
    if (at := as_told(now, untold)) is not now:
        return position(table, True, at)
    if table.session.kept:
        return position(table) + pages(table.narrator.say("new.waiting"), Gate.FREE)
    outlook = table.presenter.tell_outlook(now)
    return position(table, True) + (turn(table) + pages(outlook, Gate.FREE) if outlook else ())


def resumed(table: Table, untold: Beats, again: bool = False) -> Beats:
    """A step that was broken off must not sound like a new one, or like someone else's."""
    untold = _in_current_language(table, untold)
    if not (untold and (progress := untold[0].progress)):
        return untold
    script, repeat = untold[0].script, table.narrator.say("turn.repeat")
    if progress.told and progress.waiting_at and not again:
        script = progress.waiting_at
    elif progress.lead_in or script[:1] != repeat:
        script = repeat + progress.lead_in + script
    return replace(untold[0], script=script, progress=replace(progress, lead_in=())), *untold[1:]


def _in_current_language(table: Table, untold: Beats) -> Beats:
    sentences = (part for beat in untold for part in beat.script if isinstance(part, Sentence))
    if all(sentence.language == table.narrator.language for sentence in sentences):
        return untold
    session, was = table.session, untold[0].progress
    news = table.presenter.tell_news(session, again=False) if session.news else ()
    for n, beat in enumerate(news):
        if was and beat.progress and _ends(was) == _ends(beat.progress):
            return replace(beat, progress=replace(beat.progress, told=was.told)), *news[n + 1 :]
    return coming_back(table)


def _ends(progress: Progress) -> tuple[Any, Any]:
    return progress.before, progress.after


def coming_back(table: Table) -> Beats:
    """For someone who has been away. It is locked, since a power cut may have cut off a step."""
    session = table.session
    if session.paused:
        return ()
    if not session.steps:
        return opening(table)
    if not session.game.takes_turns:
        return locked(_news_again(table))
    (where,) = locked(position(table))
    last = table.presenter.tell_as_past(session.steps[-1]) if session.news else ()
    return (replace(where, script=last + where.script),)


def result(table: Table) -> Beats:
    """What a press is told when the game is over or paused."""
    session = table.session
    places = () if session.paused else table.presenter.tell_result(session.position)
    return (Beat(places, gate=Gate.FREE), *turn(table))
