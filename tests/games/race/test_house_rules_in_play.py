"""House rules at the table: told, shown, chosen, undone, mended and saved."""

import pytest

from pidice.dialogue import game_beats
from pidice.dialogue.table import Table
from pidice.engine.actions import Played
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.boards.collection import Boards
from pidice.games.race.presenter import RacePresenter
from pidice.games.race.race import Race
from pidice.games.race.rules.moves import Move, Position, every_move
from pidice.games.race.rules.track import BOUNCE, PUT, Leg
from pidice.games.race.speech.legs import tell_legs
from pidice.narration.narrator import Narrator
from pidice.narration.script import Sentence
from pidice.saves.game_file import read_game
from pidice.settings import Player, Settings
from tests.support.boards import bundled, typed
from tests.support.lines import Caption, Said, line, move_of, on, player, square, text

HOUSE = ("menu.grown_ups", "settings.house")
ELSEWHERE = ("menu.wrong", "correct.elsewhere")


@pytest.fixture
def ours(switch_on, home):
    def ours(board, players='"Anna", "Ben"'):
        Boards(home).save("ours", board.encode())
        return switch_on(f'language = "en"\nboard = "ours"\nplayers = [{players}]')

    return ours


def test_a_rule_chosen_by_button_holds_at_once_and_goes_into_the_boards_file(box, home):
    box.roll(4)
    box.menu(*HOUSE, "house.meet", "house.bump")
    assert box.roll(4).has_in_a_row(
        line("move.walk", start=1, end=5),
        line("move.bumped", name="Anna"),
        line("game.put", name="Anna", at=on(1)),
    )
    assert (box.squares, box.screen.note) == ([1, 5], text("screen.bumped", name="Anna"))
    assert Boards(home).load("snakes-and-ladders").rules.meet == "bump"
    assert read_game(home.game).session == box.session
    assert box.menu("menu.wrong", "menu.undo").opens_with(
        line("undo.done"),
        line("undo.back", name="Anna", end=5),
        line("undo.back", name="Ben", end=1),
    )


def test_needing_a_six_to_start_begins_a_game_beside_the_board(box, home):
    box.menu(*HOUSE, "house.start", "house.start_on", "ask.yes")
    box.switch_on()
    board = Boards(home).load("snakes-and-ladders")
    assert (board.start, board.rules.start_on, box.board) == (0, 6, board)
    assert line("move.held", total=6) in box.roll(5, 2, 3)
    assert line("move.enter", end=1) in box.roll(6)

    box.menu(*HOUSE, "house.start", "house.on_1", "ask.yes")
    board = Boards(home).load("snakes-and-ladders")
    assert (board.start, board.rules.start_on, box.squares) == (1, 0, [1, 1])


def test_the_count_of_sixes_outlasts_a_power_cut_and_an_undo(box):
    box.menu(*HOUSE, "house.three_sixes", "house.lose_the_throw")
    box.roll(6, 6, 1)
    box.menu("menu.wrong", "menu.undo")
    box.switch_on()
    said = box.roll(6)
    assert said.closes_with(
        line("move.third_six"), line("move.void"), line("turn.next", name="Ben")
    )
    assert box.squares == [13, 1]


def test_a_correction_works_out_later_meetings_afresh(box):
    box.menu(*HOUSE, "house.meet", "house.bump")
    box.roll(4, 4)
    assert box.squares == [1, 5]
    box.menu("menu.wrong", "correct.elsewhere", player("Anna"), *square(7), "ask.yes")
    assert box.squares == [7, 5]


def test_a_guided_player_moves_the_other_peg_after_her_own(switch_on, home):
    Boards(home).save("ours", b'rules = { meet = "swap", first_player = "in-order" }')
    box = switch_on(
        'language = "en"\nboard = "ours"\nplayers = ["Anna", {name = "Ben", style = "guided"}]'
    )
    assert box.roll(2, 2).closes_with(line("turn.go_on"))
    assert box.pegs == (3, 3)
    box.press()
    assert box.listen().opens_with(line("move.swapped", name="Anna"), line("game.put", at=on(1)))
    assert box.pegs == (1, 3)


def test_the_well_holds_a_peg_through_a_power_cut_until_another_falls_in(switch_on):
    box = switch_on('language = "en"\nboard = "goose"\nplayers = ["Anna", "Ben"]')

    def roll(*dice):
        box.listen()
        box.rolls.append(dice[0])
        return box.roll(dice[1])

    for dice in ((6, 6), (1, 1), (3, 6), (1, 1)):
        roll(*dice)
    assert line("move.wait") in roll(2, 3)
    box.switch_on()
    assert line("turn.waiting", name="Anna") in box.listen()
    assert line("turn.waiting", name="Anna") in roll(5, 6)
    roll(5, 6)
    said = roll(3, 4)
    assert said.closes_with(line("turn.freed", name="Anna"), line("turn.next", name="Anna"))
    assert box.squares == [31, 31]
    assert text("screen.freed", name="Anna") in box.screen.note


def test_a_peg_that_is_put_elsewhere_meets_the_pegs_as_they_stand_now(ours):
    box = ours('rules = { meet = "bump", first_player = "in-order" }\nladders = { 3 = 6 }')
    box.roll(1, 5)
    said = box.menu(*ELSEWHERE, player("Anna"), *square(3), "ask.yes")
    assert line("move.climb", end=6) in said
    assert line("game.put", name="Ben", at=on(1)) in said
    assert box.squares == [6, 1]


def test_a_correction_does_not_bring_a_new_rule_to_an_old_meeting(ours):
    box = ours('rules = { first_player = "in-order" }', players='"Anna", "Ben", "Cat"')
    box.roll(1, 4, 4)
    box.menu(*HOUSE, "house.meet", "house.bump")
    box.menu(*ELSEWHERE, player("Anna"), *square(3), "ask.yes")
    assert box.squares == [3, 5, 5]


WELL = 'rules = { first_player = "in-order" }\nevents = { 5 = "wait to be freed" }'


def test_a_correction_frees_the_peg_whose_place_it_takes(ours):
    box = ours(WELL, players='"Anna", "Ben", "Cat"')
    box.roll(1, 4, 2)
    said = box.menu(*ELSEWHERE, player("Anna"), *square(5), "ask.yes")
    assert said.has_in_a_row(line("move.wait"), line("turn.freed", name="Ben"))


def test_the_move_of_a_peg_that_has_waited_long_can_be_put_right(ours):
    box = ours(WELL)
    assert box.roll(4, 3).closes_with(line("turn.waiting"), line("turn.next"))  # and no near miss
    box.roll(3, 1, 1)
    said = box.menu("menu.wrong", "correct.nothing", move_of("Anna", 5), "ask.yes")
    assert line("turn.freed", name="Anna") in said


def test_nobody_is_promised_anything_for_a_third_six(ours):
    rules = 'rules = { three_sixes = "lose the throw", first_player = "in-order" }'
    assert line("turn.exactly") not in ours(f"squares = 19\n{rules}").roll(6, 6)


def test_a_third_six_leads_to_no_ladder(ours):
    rules = 'rules = { three_sixes = "lose the throw", first_player = "in-order" }'
    box = ours(f"ladders = {{ 19 = 30 }}\n{rules}")
    box.roll(6, 6)
    assert line("game.nothing_ahead") in box.menu("menu.where")


def test_a_snake_that_an_event_leads_to_is_within_reach(ours):
    rules = 'rules = { chain = true, first_player = "in-order" }'
    box = ours(f'snakes = {{ 40 = 9 }}\nevents = {{ 3 = "go to 40" }}\n{rules}')
    assert line("game.snake_ahead", total=2, head=40) in box.menu("menu.where")


def goose_turn(squares, roll, waiting=()):
    """Anna's, after one of Ben's."""
    session = Session(Race("goose", bundled("goose")), (Player("Anna"), Player("Ben")))
    position = Position(squares, 0, (0, 0), waiting=waiting)
    session = session.after(
        Played(0, (Move(1, (1, 1), position, (Leg(PUT, squares[1], squares[1]),)),))
    )
    return told(session.after(session.playing(roll)))


def told(session):
    beats = game_beats.played(Table(KINDS, Settings("en"), {}, session))
    said = (part for beat in beats for part in beat.script if isinstance(part, Sentence))
    return Said.of([*map(Caption.of, said)])


def test_a_goose_that_bounces_does_not_land_on_the_finish():
    said = goose_turn((53, 26), (3, 3))
    assert line("move.lands") not in said
    assert said.has_in_a_row(
        line("move.repeat", count=6),
        line("move.to_last", count=4, end=63),
        line("move.bounce", count=2, end=61),
    )


@pytest.mark.parametrize("style", ["brief", "normal", "guided"])
@pytest.mark.parametrize("numbered", ["true", "false"])
def test_no_bounce_sounds_like_a_win(numbered, style):
    events = 'events = { 7 = "forward 6", 9 = "repeat the move" }'
    board = typed(f"squares = 10\nnumbered = {numbered}\n{events}")
    narrator = RacePresenter(Race("", board), Narrator.of(Settings("en"), ())).narrator
    bounces = [legs for legs in every_move(board) if legs[-1].how == BOUNCE]
    said = [part for legs in bounces for part in sum(tell_legs(narrator, legs, style), ())]
    captions = [Caption.of(part) for part in said if isinstance(part, Sentence)]
    assert line("move.forward") in captions
    assert line("move.lands", at=narrator.at(10)) not in captions


def test_a_peg_that_is_turned_back_from_the_inn_is_not_told_to_miss_a_throw():
    said = goose_turn((12, 19), (3, 4))
    assert line("move.turned_back") in said
    assert line("move.miss") not in said


def test_a_peg_in_prison_is_neither_cheered_nor_one_roll_from_the_finish():
    assert "remark" in str([each.key for each in goose_turn((44, 47), (3, 4)).lines])
    assert goose_turn((44, 47), (4, 4)).closes_with(line("move.wait"), line("turn.next"))
    assert line("recap.close") in goose_turn((60, 52), (1, 2))
    assert line("recap.close") not in goose_turn((60, 52), (1, 2), waiting=((1, 52),))


@pytest.mark.parametrize(
    ("rule", "roll", "counted"),
    [
        ("rules = { start_on = 6 }", 3, False),
        ("rules = { start_on = 6 }", 6, False),
        ('first_throws = { "3" = 9 }', 3, False),
        ('first_throws = { "3" = 9 }', 4, True),
    ],
)
def test_untracked_play_gives_no_steps_that_a_rule_may_overrule(rule, roll, counted):
    board = typed(f"start = 0\nnumbered = false\n{rule}\n[places.1]\nsquare = 5")
    session = Session(Race("", board, tracked=False), (Player("Anna"),))
    assert (line("move.steps") in told(session.after(session.playing((roll,))))) == counted


def test_untracked_play_does_not_promise_to_tell_of_events():
    board, narrator = typed('events = { 5 = "miss a throw" }'), Narrator.of(Settings("en"), ())
    for tracked in (True, False):
        rules = RacePresenter(Race("", board, tracked=tracked), narrator).tell_rules()
        assert ("explain.events" in [each.key for each in rules]) == tracked


@pytest.mark.parametrize(
    ("board", "offered"), [("snakes-and-ladders", True), ("jungle-book", False)]
)
def test_the_start_can_be_moved_only_on_a_numbered_board(game, board, offered):
    box = game(board)
    box.menu(*HOUSE)
    assert (line("house.start") in box.on_offer) == offered


def test_a_peg_hears_when_it_has_no_throw_to_miss_after_all(ours):
    box = ours(WELL.replace("wait to be freed", "miss a throw"))
    box.roll(4)
    said = box.menu("menu.wrong", "correct.nothing", move_of("Anna", 5), "ask.yes")
    assert line("game.no_miss", name="Anna") in said
