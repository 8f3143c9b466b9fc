"""Asking a player what she keeps, and where she writes her dice."""

from collections import Counter

from pidice.dialogue.questions import Asking, Outcome, Question, refused
from pidice.dialogue.table import GameMenu, Table
from pidice.engine.dice import Roll
from pidice.games.yatzy.offers import natural_keeps, rows_on_offer
from pidice.games.yatzy.phrases import groups, row_in_words, tell_keep
from pidice.games.yatzy.rules import YatzyPosition, keeping, scoring
from pidice.games.yatzy.sheet import DICE, UPPER_ROWS
from pidice.games.yatzy.view import hand_of, title_of_throw
from pidice.narration.narrator import Narrator


class YatzyMenu(GameMenu):
    def ask_choice(self, table: Table) -> Asking[Outcome]:
        at: YatzyPosition = table.session.position
        kept = (yield from _ask_keep(table, at)) if at.throws_left else at.dice
        return (yield from _go_on_with(table, at, kept))

    def ask_about_number(self, table: Table, number: int) -> Asking[Outcome]:
        """A quick player types her keep before she has been asked."""
        session = table.session
        if session.must_choose and session.position.throws_left:
            kept = _typed_keep(session.position, str(number))
            if kept is None:
                return refused(table.narrator, table.narrator.say("pad.unfit"))
            return (yield from _go_on_with(table, session.position, kept))
        return (yield from super().ask_about_number(table, number))


def _go_on_with(table: Table, at: YatzyPosition, kept: Roll) -> Asking[Outcome]:
    """Keeping all five means writing them down."""
    if len(kept) < DICE:
        return Outcome(choice=keeping(kept))
    rows = rows_on_offer(at.sheet, at.dice)
    if len(rows) == 1:
        return Outcome(choice=scoring(rows[0]))
    chosen = yield Question(
        (),
        tuple(table.presenter.tell_choice(at, scoring(row)) for row in rows),
        table.narrator.say("ask.back"),
        title=title_of_throw(table.narrator, at),
        hand=lambda option: hand_of(at, at.dice),
    )
    return Outcome(choice=scoring(rows[chosen]))


def _ask_keep(table: Table, at: YatzyPosition) -> Asking[Roll]:
    narrator, keeps = table.narrator, natural_keeps(at.sheet, at.dice)
    shown: dict[int | None, Roll] = dict(enumerate([*keeps, at.dice]))
    chosen = yield Question(
        (),
        (*(tell_keep(narrator, kept) for kept in shown.values()), narrator.say("yatzy.myself")),
        title=title_of_throw(narrator, at),
        takes=lambda digits: _typed_keep(at, digits) is not None,
        rattles=frozenset(() if table.session.throws_own_die else range(len(keeps))),
        hand=lambda option: hand_of(at, shown.get(option, at.kept)),
    )
    if isinstance(chosen, str):
        return _typed_keep(at, chosen) or ()
    return shown[chosen] if chosen in shown else (yield from _ask_each_face(narrator, at))


def _ask_each_face(narrator: Narrator, at: YatzyPosition) -> Asking[Roll]:
    kept: Roll = ()
    for group in groups(at.dice):
        answer = yield from _ask_how_many(narrator, at, kept, group)
        if isinstance(answer, str):
            return _typed_keep(at, answer) or ()
        kept += answer
    return kept


def _ask_how_many(
    narrator: Narrator, at: YatzyPosition, kept: Roll, group: Roll
) -> Asking[Roll | str]:
    """How many of the dice in `group` she keeps. She may still type her whole keep instead."""
    some = [group[:count] for count in range(len(group), 0, -1)]
    none = narrator.say("yatzy.keep_none_of", row=row_in_words(narrator, UPPER_ROWS[group[0] - 1]))
    shown: dict[int | None, Roll] = dict(enumerate(some))
    chosen: int | str = yield Question(
        (),
        (*(tell_keep(narrator, dice) for dice in some), none),
        narrator.say("ask.back"),
        title=title_of_throw(narrator, at),
        takes=lambda digits: _typed_keep(at, digits) is not None,
        hand=lambda option: hand_of(at, kept + shown.get(option, ())),
    )
    return chosen if isinstance(chosen, str) else shown.get(chosen, ())


def _typed_keep(at: YatzyPosition, digits: str) -> Roll | None:
    """None if she has no such dice. A 0 keeps none."""
    kept = tuple(map(int, digits)) if int(digits) else ()
    return kept if Counter(kept) <= Counter(at.dice) else None
