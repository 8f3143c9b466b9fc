"""Where the race's own items stand in the menu."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from pidice.dialogue.game_in_file import NEWER_GAME, on_offer
from pidice.dialogue.menu.items import opens
from pidice.dialogue.menu.topics.new_game import ending_the_game
from pidice.dialogue.next_game import begin, changed_game, game_for, last_session
from pidice.dialogue.orders import OpenPhone
from pidice.dialogue.questions import Asking, Outcome, choose_key
from pidice.dialogue.table import FIRST, FirstSteps, GameMenu, Item, Table
from pidice.engine.actions import Corrected
from pidice.engine.beats import pages
from pidice.engine.game import AnyGame
from pidice.engine.topic import Topic
from pidice.games.race.menu import corrections, places, teaching
from pidice.games.race.menu.find_the_square import begin_finding, find_the_square
from pidice.games.race.menu.house_rules import ask_how_long_waits_last, house_rules
from pidice.games.race.menu.newer_board import newer_board
from pidice.games.race.menu.phrases import about_the_layout
from pidice.games.race.menu.race_table import RaceTable, of_race
from pidice.games.race.menu.typed_square import typed_square
from pidice.games.race.race import Race
from pidice.games.race.rules.moves import play_on
from pidice.games.race.speech.turns import tell_skipped
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.settings import Player

_LASTING = {
    "elsewhere": corrections.peg_elsewhere,
    "jump": corrections.jump_here,
    "last jump": corrections.jump_at_last_move,
    "no jump": corrections.nothing_here,
    "claim": places.whose_place,
    "count up": teaching.count_up,
    "type in": teaching.type_in,
    "teach": teaching.teach,
    "check": teaching.check,
}
_TOPICS = {
    **_LASTING,
    NEWER_GAME: newer_board,
    "last place": places.last_place,
    "find": find_the_square,
}


class RaceMenu(GameMenu):
    topics: ClassVar = {name: of_race(topic) for name, topic in _TOPICS.items()}
    lasting = frozenset(_LASTING)

    def corrections(self, table: Table) -> Iterator[Item]:
        so_far = RaceTable.of(table)
        yield from _tracked_items(so_far) if so_far.race.tracked else _untracked_items(so_far)
        if on_offer(table):
            yield Item("menu.newer_board", opens(NEWER_GAME), after="menu.undo")

    def settings(self, table: Table) -> Iterator[Item]:
        race = RaceTable.of(table).race
        if race.tracked and race.board.numbered:
            yield Item("settings.board", of_race(teaching.check_or_teach), "settings.own_die")
        if race.tracked:
            yield Item("settings.house", of_race(house_rules), after="settings.own_die")

    def new_games(self, table: Table, win_is_told: bool = True) -> Iterator[Item]:
        if table.saved is None:
            return
        game, last = table.session.game, last_session(table) or changed_game(table)
        if isinstance(game, Race) and win_is_told and table.session.position.can_play_on:
            yield Item("menu.play_on", of_race(_play_on), after="new.same", careful=True)
        if isinstance(game, Race) and game.board.is_grid:
            yield Item("find.title", of_race(begin_finding))
        if last and isinstance(last.game, Race) and len(last.players) > 2:
            yield Item("new.order", ending_the_game(_other_way_round))

    def ask_about_number(self, table: Table, number: int) -> Asking[Outcome]:
        return typed_square(RaceTable.of(table), number)

    def name_on_box(self, game: Race) -> tuple[str, str] | None:
        is_snakes_and_ladders = game.board.numbered and not game.board.place_on
        return ("setup.snakes_and_ladders", "setup.whose_layout") if is_snakes_and_ladders else None

    def phrases(self, table: Table) -> Iterator[Script]:
        if table.saved and isinstance(table.saved.game, Race):
            yield from about_the_layout(RaceTable.of(table).narrator)

    def characters(self, game: Race) -> list[Mapping[str, str]]:
        return [character.versions for character in game.board.characters if character.versions]

    def set_up(
        self, narrator: Narrator, game: Race, players: tuple[Player, ...]
    ) -> Asking[AnyGame]:
        """A game of numbered places can be played on a sheet whose track the box does not know."""
        game = yield from ask_how_long_waits_last(narrator, game, len(players))
        if game.board.numbered or not game.board.places:
            return replace(game, tracked=True)
        sheet = yield from choose_key(narrator, "setup", "sheet", ("own_track", "other_sheet"))
        return replace(game, tracked=sheet == "own_track")

    def first_steps(self, narrator: Narrator, game: Race) -> FirstSteps:
        if game.board.learning:
            ways = {
                "setup.by_phone": Outcome(order=OpenPhone()),
                "setup.by_pad": Outcome(then=Topic("type in")),
            }
            return FirstSteps(narrator.say("setup.must_learn"), "setup.as_you_play", ways)
        if not (game.board.jumps and game.board.numbered):
            return FirstSteps()
        check = {"teach.check": Outcome(then=Topic("check"))}
        return FirstSteps(narrator.say("setup.boards_differ"), others=check)


def _tracked_items(table: RaceTable) -> Iterator[Item]:
    yield Item("correct.elsewhere", opens("elsewhere"), after="menu.redo")
    if table.last_moves():
        yield Item("correct.jump", opens("jump"), after="correct.elsewhere")
        yield Item("correct.nothing", opens("no jump"), after="correct.jump")
    elif table.board.learning and table.board.numbered:
        yield Item("menu.teach", opens("count up"), after=FIRST)
    if table.moves and (square := table.unknown_square(table.moves[-1])):
        script = table.narrator.say("correct.jump_at", at=table.narrator.at(square))
        yield Item("correct.jump_at", opens("last jump"), FIRST, script)


def _untracked_items(table: RaceTable) -> Iterator[Item]:
    if table.last_moves() and len(table.session.players) > 1:
        yield Item("menu.claim", opens("claim"), after="menu.redo")
    if table.last_moves() and not table.moves[-1].roll_off:
        name = table.narrator.name(table.moves[-1].player)
        script = table.narrator.say("correct.reached", name=name)
        yield Item("correct.reached", opens("last place"), FIRST, script)


def _play_on(table: RaceTable) -> Outcome:
    move = play_on(table.state, table.moves[-1])
    action = Corrected(len(table.moves) - 1, (move,))
    return Outcome(pages(tell_skipped(table.narrator, move)), action)


def _other_way_round(table: Table) -> Asking[Outcome]:
    last = last_session(table) or changed_game(table)
    assert last
    race = game_for(table, last.game.id)
    assert isinstance(race, Race)
    way = yield from choose_key(table.narrator, "new", "which_way", ("clockwise", "anticlockwise"))
    return Outcome(new_game=begin(table, replace(race, clockwise=way == "clockwise"), last.players))
