"""Carrying out what the answers came to, and saying it in the right order with any older news."""

from dataclasses import replace

from pidice.dialogue import game_beats
from pidice.dialogue.orders import Begin, SaveSettings
from pidice.dialogue.questions import Outcome
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.actions import Revision, SetAside, TakenUp, Undone
from pidice.engine.beats import Beats, Gate, locked, under_way


def apply(state: State, outcome: Outcome) -> None:
    """The game is saved before the settings, and both before anything is said."""
    if outcome.action:
        state.save(outcome.action)
    if outcome.new_game:
        state.orders.append(Begin(outcome.new_game))
        state.table = replace(state.table, saved=outcome.new_game)
    if outcome.settings and outcome.settings != state.table.settings:
        state.orders.append(SaveSettings(state.table.settings, outcome.settings))
        state.table = replace(state.table, settings=outcome.settings)


def in_order(before: Table, table: Table, outcome: Outcome, untold: Beats) -> tuple[Beats, Beats]:
    """What to say now, and what to go on with after it. `untold` is what the menu cut off."""
    action = outcome.action
    if outcome.new_game:
        return outcome.say, game_beats.opening(table)
    if isinstance(action, SetAside):
        return outcome.say, game_beats.opening(table)
    if isinstance(action, TakenUp):  # where the pegs stand must outlast any question that follows
        return (), outcome.say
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


def tell(state: State, before: Table, outcome: Outcome, untold: Beats) -> None:
    """The menu has closed. `untold` is what it cut off when it opened."""
    table, was_telling = state.table, under_way(untold)
    said, untold = in_order(before, table, outcome, untold)
    if outcome.say and outcome.say[-1].switches_off:
        state.tell(outcome.say)
    elif table.session.paused:  # how things stand is told when the game goes on
        state.tell(outcome.say + game_beats.turn(table))
    else:
        state.show_position |= outcome.where or isinstance(outcome.action, SetAside | TakenUp)
        said = game_beats.where_are_we(table, untold) if outcome.where else said
        beats, turn = said + game_beats.resumed(table, untold), game_beats.turn(table)
        was_telling_win = was_telling and was_telling.is_fresh and before.session.is_over
        if was_telling_win and table.session.is_over:
            beats += table.presenter.tell_remarks(table.session)
        ends_with_turn = turn[0] in (untold or said)
        state.tell(beats if ends_with_turn else beats + turn)
