"""The settings or a board have been changed, from a page or in an editor."""

from dataclasses import replace

from pidice.dialogue.game_in_file import in_file, on_offer, plays_alike
from pidice.dialogue.inputs import BoardRead, Reloaded
from pidice.dialogue.interruptions import interrupt
from pidice.dialogue.menu import asking
from pidice.dialogue.menu.questions import Outcome
from pidice.dialogue.menu.topics import OPENINGS
from pidice.dialogue.next_game import as_in_settings, changed_game
from pidice.dialogue.phases import Asleep, Counting, InMenu, Playing
from pidice.dialogue.speech import game_beats
from pidice.dialogue.state import State
from pidice.dialogue.table import Table
from pidice.engine.actions import DiceChosen, Seated, Updated
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.race.rules.edits import changed_squares
from pidice.narration.script import Script
from pidice.players import seat_among, with_habits


def reloaded(state: State, files: Reloaded) -> None:
    before = state.table
    state.table = Table(files.settings, files.shelf, before.saved)
    adopt_habits(state)
    table, say = state.table, state.table.narrator.say
    script: Script = ()
    if table.narrator.language != before.narrator.language and state.locked and not state.menu:
        state.tell(game_beats.resumed(table, state.locked) + game_beats.turn(table))
    if files.announce or files.new_game:
        _stir(state)
        fresh = as_in_settings(table) if files.new_game else None
        if table.saved is None or table.saved.is_untouched:
            fresh = fresh or changed_game(table)
        if fresh:
            name = fresh.game.board.name.into(table.narrator.language)
            script = say("menu.new_game") + say("setup.a_board", board=name)
            state.offer = ""
            asking.conclude(state, Outcome(pages(script), new_game=fresh))
            return
        script = say("game.changed")
    waits = script or (files.at_start and table.record.is_in_progress)
    if waits and changed_game(table, in_layout=False):
        script += say("game.changes_wait")
    _follow_board_file(state, before, script)


def _stir(state: State) -> None:
    """Wakes the box. A menu's answers so far were places in lists that may have changed."""
    match state.phase:
        case (InMenu() as menu) | Asleep(InMenu() as menu):
            state.phase = replace(menu, topic=replace(menu.topic, answers=()))
        case Playing() as playing:
            state.phase = replace(playing, quiet_since=state.now, reminders=0)
        case Asleep() | Counting():
            state.phase = Playing(state.now)


def board_read(state: State, read: BoardRead) -> None:
    before = state.table
    race = before.saved and before.saved.race
    assert race
    if read.filed:
        state.save(Updated(replace(race, before_lessons=None)))
    state.table = replace(state.table, shelf={**before.shelf, race.id: read.board})
    # A lesson that the file did not take will be gone in the next game, so that is news again.
    taught = changed_squares(race.before_lessons or race.board, race.board)
    turned_down = read.filed and taught & changed_squares(race.board, read.board)
    _follow_board_file(state, replace(before, shelf={}) if turned_down else before)


def _follow_board_file(state: State, before: Table, script: Script = ()) -> None:
    """What moves no peg is taken over at once. Anything else is offered, once for each change."""
    table, menu = state.table, state.menu
    say, language = table.narrator.say, table.narrator.language
    board, newer, known = in_file(table), on_offer(table), on_offer(before)
    if state.offer == "newer board" and newer is None:
        state.offer = ""
    if board and board != (old := table.record.game.board) and plays_alike(board, old):
        state.save(Updated(table.record.race.with_file(table.shelf[table.record.board_ref])))
        if (name := board.name.into(language)) != old.name.into(language):
            script += say("newer.renamed", board=name)
    elif newer and not (known and plays_alike(known, newer)):
        if menu and menu.topic.name in OPENINGS and not menu.topic.answers:
            asking.ask(state, Topic("newer board"), pages(script))
            return
        state.offer = "newer board"
        script += say("newer.changed") + (() if menu else say("newer.hold"))
    if script:
        interrupt(state, pages(script))


def adopt_habits(state: State) -> None:
    """Habits from the settings apply at once, since they move no peg. So do a die's faces."""
    table = state.table
    dice, faces = table.saved and table.saved.dice, table.settings.die.faces
    if dice and dice.kind == "own" and faces and faces != dice.faces:
        state.save(DiceChosen(replace(dice, faces=faces)))
    if table.saved and table.saved.way.is_a_race:
        known, playing = table.settings.players, table.saved.players
        seats = (seat_among(known, playing, seat) for seat in range(len(playing)))
        players = tuple(
            player if seat is None else with_habits(player, known[seat])
            for player, seat in zip(playing, seats, strict=True)
        )
        if players != playing:
            state.save(Seated(players))
