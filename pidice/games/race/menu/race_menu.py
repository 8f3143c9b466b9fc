"""Where the race's own items stand in the menu."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pidice.dialogue.game_in_file import NEWER_GAME, on_offer
from pidice.dialogue.menu.items import opens
from pidice.dialogue.menu.topics.new_game import ending_the_game
from pidice.dialogue.menu.topics.preferences import remarks
from pidice.dialogue.next_game import begin, changed_game, game_for, last_session
from pidice.dialogue.questions import Asking, Outcome, choose_key
from pidice.dialogue.table import GameMenu, Item, Table
from pidice.engine.actions import Corrected
from pidice.engine.beats import pages
from pidice.engine.game import AnyGame
from pidice.engine.topic import Topic
from pidice.games.race.menu import corrections, places, teaching
from pidice.games.race.menu.find_the_square import begin_finding, find_the_square
from pidice.games.race.menu.house_rules import house_rules
from pidice.games.race.menu.newer_board import newer_board
from pidice.games.race.menu.phrases import about_the_layout
from pidice.games.race.menu.race_table import RaceTable, of_race
from pidice.games.race.race import Race
from pidice.games.race.rules.moves import play_on
from pidice.games.race.speech.turns import tell_skipped
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script

_TOPICS = {
    "different": corrections.different,
    "unknown square": corrections.unknown,
    NEWER_GAME: newer_board,
    "claim": places.whose_place,
    "last place": places.last_place,
    "count up": teaching.count_up,
    "teach": teaching.teach,
    "check": teaching.check,
    "find": find_the_square,
}


class RaceMenu(GameMenu):
    topics = {name: of_race(topic) for name, topic in _TOPICS.items()}  # noqa: RUF012
    lasting = frozenset({"different", "unknown square", "claim", "count up", "teach", "check"})
    openings = frozenset({"unknown square", "last place"})

    def opens_with(self, table: Table) -> Topic | None:
        so_far = RaceTable.of(table)
        if not so_far.race.tracked:
            return None if so_far.moves[-1].roll_off else Topic("last place")
        squares = so_far.unknown_squares()
        return Topic("unknown square", about=len(squares) - 1) if squares else None

    def items(self, table: Table, win_is_told: bool) -> Iterator[Item]:
        so_far, session = RaceTable.of(table), table.session
        if on_offer(table):
            yield Item("menu.newer_board", opens(NEWER_GAME), after="menu.play_again")
        if win_is_told and so_far.position.can_play_on:
            # With two players, second place is settled already.
            after = "menu.play_again" if len(session.players) == 2 else "menu.where"
            yield Item("menu.play_on", of_race(_play_on), after)
        if not so_far.race.tracked:
            yield Item("menu.claim", opens("claim"), after="menu.redo")
            return
        yield Item("menu.different", opens("different"), after="menu.redo")
        if so_far.board.learning and not session.is_in_progress:
            yield Item("menu.teach", opens("count up"), after="menu.redo")

    def settings(self, table: Table) -> Iterator[Item]:
        race = RaceTable.of(table).race
        if race.tracked and race.board.numbered:
            yield Item("settings.board", of_race(teaching.check_or_teach), "settings.language")
        if race.tracked:
            yield Item("settings.house", of_race(house_rules), after="settings.own_die")
            yield Item("settings.remarks", remarks)

    def new_games(self, table: Table) -> Iterator[Item]:
        game, last = table.session.game, last_session(table) or changed_game(table)
        if isinstance(game, Race) and game.board.is_grid:
            yield Item("find.title", of_race(begin_finding), after="new.same")
        if last and isinstance(last.game, Race):
            yield Item("new.order", ending_the_game(_other_way_round))

    def phrases(self, table: Table) -> Iterator[Script]:
        if table.saved and isinstance(table.saved.game, Race):
            yield from about_the_layout(RaceTable.of(table).narrator)

    def characters(self, game: Race) -> list[Mapping[str, str]]:
        return [character.versions for character in game.board.characters if character.versions]

    def set_up(self, narrator: Narrator, game: Race) -> Asking[AnyGame]:
        """A game of numbered places can be played on a sheet whose track the box does not know."""
        if game.board.numbered or not game.board.places:
            return replace(game, tracked=True)
        sheet = yield from choose_key(narrator, "setup", "sheet", ("own_track", "other_sheet"))
        return replace(game, tracked=sheet == "own_track")

    def first_steps(self, narrator: Narrator, game: Race) -> tuple[Script, dict[str, Topic]]:
        can_check = bool(game.board.jumps) and game.board.numbered
        topics = {"teach.check": Topic("check")} if can_check else {}
        topics |= {"teach.teach": Topic("count up")} if game.board.learning else {}
        return narrator.say("setup.boards_differ") if can_check else (), topics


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
