from dataclasses import replace
from pathlib import Path

import pytest

from pidice.app.inbox import FilesChanged
from pidice.dialogue.inputs import Button, Notice, Trouble
from pidice.engine.screens import (
    DarkScreen,
    Icon,
    PegsScreen,
    TextScreen,
)
from pidice.games.race.boards.collection import Boards
from pidice.settings import Player
from pidice.storage.settings.settings_file import read_settings
from tests.support.evening import ANNA_WINS
from tests.support.lines import MENU, grid, line, on, player, text


def test_a_menu_left_alone_reads_its_items_twice_and_changes_nothing(box):
    box.roll(3)
    before, box.heard = box.session, []
    box.hold()
    box.wait(80)
    items = [*MENU, line("ask.leave")]
    assert box.heard == [
        line("menu.title"),
        *items,
        *items,
        line("ask.closed"),
        line("turn.next", name="Ben"),
    ]
    assert (box.session, box.lit) == (before, True)


@pytest.mark.parametrize(
    ("late", "key", "said"),
    [
        (0.3, "menu.where", line("game.is_at", name="Anna", at=on(3))),
        (0.7, "menu.wrong", line("game.rolled_one", name="Anna", roll=2)),
    ],
)
def test_a_press_just_after_the_next_item_begins_means_the_one_before(box, late, key, said):
    box.roll(2)
    box.hold()
    box.wait(60, lambda: box.state.menu.offered == 1)
    box.wait(late)
    assert box.screen.answer == text(key).removesuffix(".")
    box.press()
    box.heard.clear()
    box.wait(5)
    assert box.heard[0] == said


def test_a_hold_in_the_menu_asks_again_and_a_longer_one_leaves(box):
    box.menu("menu.grown_ups")
    box.wait(4)
    box.press(2)
    assert box.wait(5, lambda: box.heard[-1] == line("settings.phone"))
    box.hold()
    assert box.listen().lines == [line("ask.closed"), line("turn.next", name="Anna")]


def test_every_list_leads_back_to_the_question_before(box):
    assert box.menu("menu.grown_ups", "ask.back").lines == [line("menu.title")]


def test_where_is_everyone_tells_what_lies_within_one_roll(box):
    box.roll(3, 4)
    assert box.menu("menu.where").lines == [
        line("game.is_at", name="Anna", at=on(14)),
        line("game.on_grid", grid=grid(2, 7)),
        line("game.is_at", name="Ben", at=on(5)),
        line("game.on_grid", grid=grid(1, 5)),
        line("turn.next", name="Anna"),
        line("game.snake_ahead", total=2, head=16),
    ]
    assert box.screen == PegsScreen(
        (("Anna", "14"), ("Ben", "5")), text("screen.next", name="Anna")
    )


def test_undo_goes_back_any_number_of_rolls_even_through_a_win_and_the_roll_off(box):
    assert line("turn.wins", name="Anna") in box.roll(*ANNA_WINS)
    assert box.menu("menu.wrong", "menu.undo").lines == [
        line("undo.done"),
        line("undo.back", name="Anna", end=96),
        line("turn.next", name="Anna"),
        line("turn.exactly", total=4),
    ]
    while box.session.steps:
        box.menu("menu.wrong", "menu.undo")
    assert box.position == box.session.position_after(0)
    box.menu("menu.wrong")
    assert box.on_offer[0] == line("menu.redo")


@pytest.mark.parametrize(
    "wishes",
    [("menu.wrong", "menu.further"), ("menu.new_game", "new.same"), ("menu.stop", "menu.off")],
)
def test_silence_means_no(box, wishes):
    box.roll(3)
    before = box.session
    box.menu(*wishes)
    box.wait(60)
    assert (box.session, box.switched_off, box.lit) == (before, False, True)


def test_an_undo_can_be_put_back_until_someone_rolls(box):
    box.roll(*ANNA_WINS)
    won = box.position
    box.menu("menu.wrong", "menu.further", line("undo.count", count=4), "ask.yes")
    box.menu("menu.wrong", "menu.undo")
    box.switch_on()
    assert line("game.put", name="Anna", at=on(84)) in box.menu(
        "menu.wrong", "menu.redo", "ask.yes"
    )
    assert line("turn.wins", name="Anna") in box.menu("menu.wrong", "menu.redo", "ask.yes")
    assert box.position == won
    box.menu("menu.wrong", "menu.undo")
    box.roll(1)
    box.menu("menu.wrong")
    assert line("menu.redo") not in box.on_offer


def test_the_result_stays_until_someone_chooses_to_play_again(box, home):
    box.roll(*ANNA_WINS)
    won = box.session
    box.press()
    assert box.listen().lines == [
        line("turn.wins", name="Anna"),
        line("turn.play_on", button=text("part.button")),
    ]
    box.switch_on()
    assert line("turn.wins", name="Anna") in box.listen()
    assert (box.session, box.lit, box.screen.icon) == (won, False, Icon.WIN)

    assert box.menu("menu.new_game", "new.same").opens_with(
        line("game.pegs", start_at=on(text("part.square", square=1)), count=2)
    )
    assert (box.session.steps, len(list(home.archive.iterdir()))) == ((), 1)


def test_settings_persist_and_the_owners_comments_survive(game, home):
    box = game(more="# Grandfather likes it loud\n[voice]\nvolume = 8 # not at night\n")
    assert box.menu("menu.grown_ups", "settings.volume", "settings.louder").lines == [
        line("settings.volume_is", volume=9)
    ]
    box.choose("settings.keep")
    box.menu("menu.grown_ups", "settings.speed", "settings.slower", "settings.keep")
    box.menu("menu.grown_ups", "settings.style", player("Ben"), "settings.guided")
    said = box.menu("menu.grown_ups", "settings.language", text("language.name", "da"))
    assert said == f"{text('ask.saved', 'da')} {text('turn.next', 'da', name='Anna')}"

    settings, typed = read_settings(home.settings), home.settings.read_text()
    assert (settings.voice.volume, settings.voice.speed) == (9, 2)
    assert (settings.language, settings.players[1].style) == ("da", "guided")
    assert "# Grandfather likes it loud" in typed
    assert "# not at night" in typed
    box.switch_on()
    assert box.listen().startswith(text("game.welcome_back", "da"))
    assert box.session.players[1].style == "guided"


def test_how_to_play_is_on_the_screen_sentence_by_sentence(box):
    said = box.menu("menu.grown_ups", "settings.how_to_play")
    shown = " ".join(screen.text for screen in box.screens if isinstance(screen, TextScreen))
    assert line("explain.six") in said
    assert shown.endswith(said.removesuffix(" " + text("turn.next", name="Anna")))


def test_switch_off_says_goodbye_first(box):
    assert box.menu("menu.stop", "menu.off", "ask.yes").lines == [line("menu.goodbye")]
    assert box.switched_off


def test_after_the_goodbye_nothing_rolls_speaks_or_lights(box):
    box.menu("menu.stop", "menu.off", "ask.yes")
    before = box.session, len(box.heard), len(box.sounds)
    box.press()
    box.hold()
    box.post(Notice(Trouble.NO_DISPLAY))
    box.post(FilesChanged(new_game=True))
    box.wait(200)
    assert (box.session, len(box.heard), len(box.sounds)) == before
    assert (box.lit, box.screen) == (False, DarkScreen())


def test_a_box_that_cannot_switch_off_says_so_and_plays_on(box):
    box.app.devices = replace(box.app.devices, power_off=lambda: False)
    assert line("trouble.no_power_off") in box.menu("menu.stop", "menu.off", "ask.yes")
    assert box.roll(1).opens_with(line("roll.one", name="Anna", roll=1))


def test_a_new_game_with_other_players_and_the_box_in_a_seat(box, home):
    box.menu(
        "menu.new_game",
        "new.players",
        "ask.yes",
        "setup.against_box",
        "setup.by_colour",
        text("peg.green"),
    )
    assert read_settings(home.settings).players == (Player(peg="green"), Player(box=True))
    assert line("game.for_box") in box.heard
    assert box.roll(1).lines == [line("roll.one", name=text("peg.green"), roll=1), line("turn.box")]
    box.roll(4)
    assert box.roll(2).lines == [
        line("roll.one", name=text("part.box"), roll=2),
        line("move.walk", start=1, end=3),
        line("turn.next", name=text("peg.green")),
    ]


def test_a_visitor_or_a_game_alone_costs_nobody_a_typed_name_or_a_style(switch_on, home):
    anna, ben = Player("Anna", style="guided"), Player("Ben")
    players = 'players = [{ name = "Anna", style = "guided" }, "Ben"]'
    box = switch_on(f'language = "en"\nboard = "blank-100"\n{players}\n')
    box.menu(
        "menu.new_game",
        "new.players",
        line("setup.players", count=3),
        "setup.by_name",
        "Anna",
        text("peg.star"),
        "Ben",
    )
    assert box.session.players == (anna, Player(peg="star"), ben)
    box.menu("menu.new_game", "new.players", line("setup.players", count=1), "setup.by_number")
    box.switch_on()
    box.menu(
        "menu.new_game",
        "new.players",
        line("setup.players", count=2),
        "setup.by_name",
        "Ben",
        "Anna",
    )
    assert (box.session.players, read_settings(home.settings).others) == ((ben, anna), ())


def test_anticlockwise_reverses_the_order(switch_on):
    box = switch_on('language = "en"\nboard = "jungle-book"\nplayers = ["A", "B", "C"]\n')
    assert line("game.anticlockwise") in box.menu("menu.new_game", "new.order", "new.anticlockwise")
    box.roll(6, 1, 1, 1, 1, 1)
    assert [move.player for move in box.session.steps] == [0, 2, 1, 0, 2, 1]


def test_a_snake_can_lead_back_to_the_start(game, home):
    Boards(home).save("ours", b"start = 0\n[snakes]\n3 = 0\n")
    assert (
        game("ours")
        .roll(3)
        .closes_with(
            line("move.snake"),
            line("move.lands", at=text("part.beside")),
            line("turn.next", name="Ben"),
        )
    )


def test_a_second_undo_does_not_swallow_what_the_first_had_to_say(box):
    box.roll(4, 2)
    box.hold()
    box.choose("menu.wrong", "menu.undo", listens=False)
    box.wait(0.1)
    box.press(1.1, Button.SMALL)
    assert box.choose("menu.wrong", "menu.undo").has_in_a_row(
        line("undo.back", name="Ben", end=1),
        line("undo.done"),
        line("undo.back", name="Anna", end=1),
    )


def test_the_language_in_use_is_offered_first(switch_on):
    box = switch_on('language = "da"\nboard = "blank-100"\nplayers = 2\n')
    box.menu("menu.grown_ups", "settings.language")
    assert box.screen.answer == text("language.name", "da").removesuffix(".")


def test_the_menu_reads_no_other_board_until_a_new_game_is_asked_for(box, home, monkeypatch):
    Boards(home).save("ours", b'name = "Added meanwhile"\n')
    opened, real_open = set(), Path.open

    def noting_open(path, *rest, **named):
        opened.add(path.name)
        return real_open(path, *rest, **named)

    monkeypatch.setattr(Path, "open", noting_open)
    box.menu()
    boards = {name for name in opened if name.endswith(".toml") and "settings" not in name}
    assert boards <= {"snakes-and-ladders.toml"}
    box.choose("menu.new_game")
    assert "ours.toml" in opened
    box.choose("setup.snakes_and_ladders", "ask.yes", "Added meanwhile")
