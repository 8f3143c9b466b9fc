"""The settings or a board have been changed, from a page or in an editor."""

from dataclasses import replace

from pidice.dialogue import game_beats
from pidice.dialogue.game_in_file import in_file, on_offer
from pidice.dialogue.inputs import FileRead, Reloaded
from pidice.dialogue.interruptions import interrupt
from pidice.dialogue.menu import asking
from pidice.dialogue.next_game import as_in_settings, changed_game, last_session
from pidice.dialogue.phases import Asleep, Counting, InMenu, Playing
from pidice.dialogue.questions import Outcome
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.actions import Seated, SetAside, Updated
from pidice.engine.beats import pages
from pidice.narration.script import Script
from pidice.players import seat_among, with_habits


def reloaded(state: State, files: Reloaded) -> None:
    before = state.table
    state.table = replace(before, settings=files.settings, shelf=files.shelf)
    adopt_habits(state)
    table, say = state.table, state.table.narrator.say
    script: Script = ()
    if table.narrator.language != before.narrator.language and state.locked and not state.menu:
        state.tell(game_beats.resumed(table, state.locked) + game_beats.turn(table))
    if files.announce or files.new_game:
        _wake(state)
        fresh = as_in_settings(table) if files.new_game else None
        if table.saved is None or table.saved.is_untouched:
            fresh = fresh or changed_game(table)
        if fresh:
            name = table.presenter_of(fresh.game).title
            script = say("menu.new_game") + say("setup.a_board", board=name)
            asking.conclude(state, Outcome(pages(script), new_game=fresh))
            return
        script = say("game.changed")
    waits = script or (files.at_start and table.session.is_in_progress)
    if waits and changed_game(table, or_its_file=False):
        script += say("game.changes_wait")
    _follow_file(state, before, script)


def _wake(state: State) -> None:
    """Wakes the box. A menu's answers so far were places in lists that may have changed."""
    match state.phase:
        case (InMenu() as menu) | Asleep(InMenu() as menu):
            state.phase = replace(menu, topic=replace(menu.topic, answers=()))
        case Playing() as playing:
            state.phase = replace(playing, quiet_since=state.now, reminders=0)
        case Asleep() | Counting():
            state.phase = Playing(state.now)


def file_read(state: State, read: FileRead) -> None:
    before = state.table
    if read.saved:
        state.save(Updated(read.saved))
    state.table = replace(state.table, shelf={**before.shelf, read.game.id: read.game})
    # A lesson that the file did not take will be gone in the next game, so that is news again.
    _follow_file(state, replace(before, shelf={}) if read.turned_down else before)


def _follow_file(state: State, before: Table, script: Script = ()) -> None:
    """A change of words is taken over at once. Anything else is offered, once for each change."""
    table, say = state.table, state.table.narrator.say
    game, newer, known = in_file(table), on_offer(table), on_offer(before)
    if game and game != table.session.game and table.session.game.plays_like(game):
        state.save(Updated(game))
        if (title := state.table.presenter.title) != table.presenter.title:
            script += say("newer.renamed", board=title)
    elif newer and not (known and known.plays_like(newer)):
        script += say("newer.changed") + say("newer.choose" if state.menu else "newer.hold")
    if script:
        interrupt(state, pages(script))
    else:
        asking.refresh(state)


def adopt_habits(state: State) -> None:
    """Habits from the settings apply at once, since they move no peg. So do a game's settings."""
    table = state.table
    if table.saved and (game := table.saved.game.with_settings(table.settings)) != table.saved.game:
        state.save(Updated(game) if game.takes_turns else SetAside(game))
    if last := last_session(table):
        known, playing = table.settings.players, last.players
        seats = (seat_among(known, playing, seat) for seat in range(len(playing)))
        players = tuple(
            player if seat is None else with_habits(player, known[seat])
            for player, seat in zip(playing, seats, strict=True)
        )
        if players != playing:
            state.save(Seated(players))
