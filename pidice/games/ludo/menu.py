"""Telling the box what has happened to the pegs, and choosing the house rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pidice.dialogue.questions import Asking, Outcome, choose, read_back, refused
from pidice.dialogue.table import FIRST, GameMenu, Item, Table
from pidice.engine.actions import Updated
from pidice.engine.beats import pages
from pidice.games.ludo.rules import Ludo, Report
from pidice.narration.script import Script

_KEYS = {0: Report.NONE_OUT, 9: Report.HOME}  # on the pad, where 1 to 6 are a real die's faces


class LudoMenu(GameMenu):
    def name_on_box(self, game: object) -> tuple[str, str]:
        return "ludo_name.both", "ludo_name.which"

    def corrections(self, table: Table) -> Iterator[Item]:
        """The player whose turn it is has an item of her own, since that is when it matters."""
        turn, out = table.session.turn, _who_can(table, Report.NONE_OUT)
        if turn is None:
            return
        yield Item("ludo.someone_home", partial(_ask_who, Report.HOME), after=FIRST)
        if turn.seat in out:
            script = table.narrator.say("ludo.none_out", name=table.narrator.name(turn.seat))
            ask = partial(_report, Report.NONE_OUT, turn.seat)
            yield Item("ludo.none_out", ask, after=FIRST, script=script, careful=True)
        if set(out) - {turn.seat}:
            yield Item("ludo.someone_none_out", partial(_ask_who, Report.NONE_OUT))
        if _who_can(table, Report.PEG_OUT):
            yield Item("ludo.someone_peg_out", partial(_ask_who, Report.PEG_OUT))

    def ask_about_number(self, table: Table, number: int) -> Asking[Outcome]:
        if number in _KEYS and _who_can(table, _KEYS[number]):
            return (yield from _ask_who(_KEYS[number], table))
        presenter, at = table.presenter, table.session.position
        if number in _KEYS:
            return refused(table.narrator, presenter.tell_position(at) + presenter.tell_result(at))
        return refused(table.narrator, table.narrator.say("ludo.how_to_type"))

    def settings(self, table: Table) -> Iterator[Item]:
        yield Item("ludo.house_rules", _house_rules, after="settings.own_die")

    def phrases(self, table: Table) -> Iterator[Script]:
        say = table.narrator.say
        yield from (say(key) for key in self.name_on_box(None))
        if table.saved and isinstance(game := table.saved.game, Ludo):
            yield say(f"ludo_{game.best_face}.extra_roll")


def _who_can(table: Table, report: Report) -> list[int]:
    """The likeliest first. A player gets home by her own roll, so that is whoever rolled last."""
    session = table.session
    assert isinstance(session.game, Ludo)
    seats = session.game.who_can_report(session.position, report) if session.turn else []
    last = next((step.player for step in reversed(session.steps) if step.roll), None)
    return sorted(seats, key=lambda seat: seat != last) if report is Report.HOME else seats


def _ask_who(report: Report, table: Table) -> Asking[Outcome]:
    narrator, key = table.narrator, f"ludo.{report.name.lower()}"
    options = [(narrator.say(key, name=narrator.name(n)), n) for n in _who_can(table, report)]
    # The answer about who is home is read back in any case.
    careful = frozenset(() if report is Report.HOME else range(len(options)))
    seat = yield from choose(narrator, (), options, title="ludo_screen.who", careful=careful)
    return (yield from _report(report, seat, table))


def _report(report: Report, seat: int, table: Table) -> Asking[Outcome]:
    narrator, session = table.narrator, table.session
    say, name = narrator.say, narrator.name(seat)
    if report is Report.HOME:
        key = "ludo.ask_home" if session.ranking else "ludo.ask_winner"
        yield from read_back(narrator, say(key, name=name), is_question=True)
    if report is Report.NONE_OUT and seat in _who_can(table, Report.NONE_OUT_BEFORE):
        options = [
            (say("ludo.after_roll"), report),
            (say("ludo.before_roll"), Report.NONE_OUT_BEFORE),
        ]
        report = yield from choose(narrator, say("ludo.since_when", name=name), options)
    return Outcome(choice=report.about(seat))


def _house_rules(table: Table) -> Asking[Outcome]:
    """Each question offers the present rule first."""
    narrator, say, game = table.narrator, table.narrator.say, table.session.game
    assert isinstance(game, Ludo)
    topics = [
        (say("ludo.about_tries"), "three_tries"),
        (say("ludo.about_extra_roll"), "extra_roll"),
    ]
    rule = yield from choose(narrator, say("ludo.which_rule"), topics)
    with_it, without = {
        "three_tries": ("ludo.with_three_tries", "ludo.with_one_try"),
        "extra_roll": (f"ludo_{game.best_face}.extra_roll", "ludo.no_extra_roll"),
    }[rule]
    options = [(say(with_it), True), (say(without), False)]
    options.sort(key=lambda option: option[1] != getattr(game.rules, rule))
    holds = yield from choose(narrator, (), options, title="ludo.house_rules")
    settings = replace(table.settings, ludo=replace(game.rules, **{rule: holds}))
    said = say("ask.saved") + say(with_it if holds else without)
    return Outcome(pages(said), Updated(game.with_settings(settings)), settings=settings)
