"""Dice for any other game, and the game that waits meanwhile."""

import json
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from pidice.app.inbox import FilesChanged
from pidice.cli import main
from pidice.dialogue.speech.repertoire import repertoire
from pidice.engine.dice import Dice
from pidice.engine.screens import DiceScreen, PegsScreen
from pidice.games.race.boards.collection import Boards
from pidice.saves import game_file
from pidice.saves.game_file import read_game
from tests.support.evening import ANNA_AND_BEN, ANNA_WINS
from tests.support.lines import ending_on, line, move_of, on, text
from tests.support.paths import PROJECT

SAMPLES = PROJECT / "tests/samples"
OWN = '[die]\nfaces = ["cat", "{roll} [a|b]", "red", 7]\n'


def dice(count):
    return line("dice.count", count=count)


def take_up(box, *wishes):
    return box.menu("menu.new_game", "new.die", *wishes or [dice(1)])


def throw(box, *roll):
    box.rolls.extend(roll[:-1])
    return box.roll(roll[-1])


def pidice(*arguments, presses=0):
    return CliRunner().invoke(main, arguments, input="\n" * presses, catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("wishes", "roll", "said", "shown"),
    [
        ([dice(1)], (5,), "5.", DiceScreen((5,))),
        ([dice(2)], (3, 4), "3 and 4. That makes 7.", DiceScreen((3, 4), total="7")),
        (
            ["dice.more", dice(6)],
            (6, 5, 4, 3, 2, 2),
            "6. 5. 4. 3. 2. 2. That makes 22.",
            DiceScreen((6, 5, 4, 3, 2, 2), total="22"),
        ),
        (["dice.one_two_three", dice(1)], (3,), "3.", DiceScreen((3,))),
        (
            ["dice.other_sides", line("roll.just_one", roll=20), dice(2)],
            (20, 3),
            "20 and 3. That makes 23.",
            DiceScreen(("20", "3"), total="23"),
        ),
        (["dice.colours", dice(2)], (1, 4), "Red. Yellow.", DiceScreen(words=("Red", "Yellow"))),
        (
            ["dice.own", dice(3)],
            (1, 2, 4),
            "cat. {roll} [a|b]. 7.",
            DiceScreen(words=("cat", "{roll} [a|b]", "7")),
        ),
    ],
)
def test_each_die_is_said_shown_rehearsed_and_saved(game, wishes, roll, said, shown):
    box = game(more=OWN)
    take_up(box, *wishes)
    box.sentences.clear()
    assert throw(box, *roll) == said
    assert box.screen == replace(shown, footer=text("screen.press"))
    assert box.sentences <= set(repertoire(box.state.table))
    box.switch_on()
    assert said in box.listen()


@pytest.mark.parametrize("language", ["en", "da", "nb"])
def test_the_screen_alone_leads_to_any_dice(switch_on, language):
    box = switch_on(f'language = "{language}"\nboard = "blank-100"\nplayers = 2\n')
    box.listen()
    box.hold()
    keys = ("menu.new_game", "new.die", "dice.other_sides")
    for answer in (*(text(k, language) for k in keys), "12", text("dice.count", language, count=3)):
        wanted = answer.removesuffix(".")
        assert box.wait(120, lambda wanted=wanted: getattr(box.screen, "answer", "") == wanted)
        box.wait(1)
        box.press()
    box.listen()
    assert text("dice.numbers", language, count=12) in box.screen.text
    throw(box, 12, 1, 9)
    assert (box.screen.dice, box.screen.total) == (("12", "1", "9"), "22")


def test_every_side_can_come_up_and_no_other(box):
    take_up(box, "dice.other_sides", line("roll.just_one", roll=8), dice(6))
    for _ in range(12):
        box.press()
        box.listen()
    assert {side for throw in box.state.table.session.steps for side in throw.roll} == set(
        range(1, 9)
    )


def test_the_owners_numbers_are_added_up(game):
    box = game(more="[die]\nfaces = [0, 0, 10, 64]\n")
    take_up(box, "dice.own", dice(2))
    assert throw(box, 2, 4) == "0 and 64. That makes 64."


@pytest.mark.parametrize("language", ["da", "nb"])
def test_colours_are_translated_and_typed_faces_are_not(switch_on, language):
    box = switch_on(f'language = "{language}"\nboard = "blank-100"\nplayers = 2\n{OWN}')
    take_up(box, "dice.colours", dice(1))
    assert box.roll(1) == "Rød."
    box.menu("menu.new_game", "menu.other_dice", "dice.own", dice(1))
    assert box.roll(3) == "red."


def test_faces_that_are_changed_apply_at_once(game, home):
    box = game(more=OWN)
    take_up(box, "dice.own", dice(1))
    box.roll(4)
    home.settings.write_text(home.settings.read_text().replace(OWN, 'die.faces = ["up", "down"]'))
    box.post(FilesChanged())
    assert box.roll(2) == "down."


def test_the_game_waits_through_a_power_cut_and_a_restore(box, home, tmp_path):
    box.roll(*ANNA_WINS)
    box.menu("menu.new_game", "new.same")
    box.roll(5, 2, 3, 1)
    before = box.session
    assert take_up(box, dice(2)).opens_with(line("dice.kept"), line("dice.chosen"))
    throw(box, 6, 6)
    box.close()
    pidice("backup", str(tmp_path / "backup.zip"))
    home.game.unlink()
    pidice("restore", str(tmp_path / "backup.zip"))
    box.switch_on()
    box.menu("menu.new_game")
    assert box.on_offer[:2] == [line("menu.back_to_game"), line("menu.other_dice")]
    said = box.choose("menu.back_to_game")
    assert said.opens_with(line("game.is_at", name="Anna", at=on(14)))
    assert said.closes_with(line("turn.next", name="Anna"))
    assert isinstance(box.screen, PegsScreen)
    assert box.session == before == read_game(home.game).session
    assert box.session.scores[0].wins == 1
    box.menu("menu.wrong", "menu.undo")
    assert box.squares == [14, 1]


def test_a_lesson_that_could_not_be_filed_waits_too(game, home):
    Boards(home).save("ours", b"[ladders]\n50 = 60\n")
    box = game("ours")
    box.roll(3)
    (home.boards / "ours.toml").write_text("[broken")
    box.menu(
        "menu.wrong",
        "correct.jump",
        move_of("Anna", 4),
        *ending_on(14),
        "ask.yes",
    )
    take_up(box)
    assert read_game(home.game).session.main.game.unsaved_lessons
    (home.boards / "ours.toml").write_text("[ladders]\n50 = 60\n")
    box.switch_on()
    assert Boards(home).load("ours").ladders == {4: 14, 50: 60}


def test_a_board_that_changed_meanwhile_is_offered_on_the_way_back(game, home):
    Boards(home).save("ours", b"[ladders]\n50 = 60\n")
    box = game("ours")
    take_up(box)
    Boards(home).save("ours", b"[ladders]\n50 = 70\n")
    box.post(FilesChanged())
    assert line("newer.changed") not in box.listen()
    assert line("newer.use") in box.menu("menu.new_game", "menu.back_to_game")
    box.choose("ask.yes")
    assert (box.board.ladders, box.dice) == ({50: 70}, None)


def test_another_game_asks_first_and_archives_the_one_that_waits(box, home):
    box.roll(3)
    take_up(box)
    assert box.menu("menu.new_game", "new.same").opens_with(line("new.waiting"), line("new.sure"))
    box.choose("ask.no")
    assert (box.squares, box.dice) == ([14, 1], Dice())
    box.menu("menu.new_game", "new.same", "ask.yes")
    assert (box.squares, box.dice) == ([1, 1], None)
    (archived,) = home.archive.iterdir()
    assert read_game(archived).session.main.position.squares == (14, 1)


def test_new_players_in_the_settings_do_not_take_the_die_away(switch_on, home):
    settings = ANNA_AND_BEN.format(board="blank-100")
    box = switch_on(settings)
    assert line("dice.kept") not in take_up(box)
    home.settings.write_text(settings.replace("Ben", "Bo"))
    box.post(FilesChanged())
    box.switch_on()
    assert box.roll(4) == "4."
    box.menu("menu.new_game", "menu.back_to_game")
    assert box.session.players[1].name == "Bo"


def test_status_and_piped_play(box):
    box.roll(3)
    take_up(box, "dice.colours", dice(2))
    throw(box, 1, 2)
    box.close()
    assert "Rolls: red+blue\n" in pidice("status")
    assert text("game.is_at", name="Anna", at=on(14)) in pidice("status")
    pidice("play", "--mute", presses=2)
    status = json.loads(pidice("status", "--json"))
    assert (status["rolls_used"], status["dice"]["count"]) == (3, 2)
    assert (status["kept"]["squares"], status["kept"]["rolls"]) == ([14, 1], "5 2 3")
    pidice("play", "--mute", "--board", "snakes-and-ladders")
    assert json.loads(pidice("status", "--json")) == status["kept"]


def test_the_die_does_not_end_with_the_won_game_that_waits(box):
    box.roll(*ANNA_WINS)
    take_up(box)
    box.close()
    pidice("play", "--mute", presses=2)
    status = json.loads(pidice("status", "--json"))
    assert (status["rolls_used"], status["winner"], status["kept"]["winner"]) == (2, None, 1)


def test_the_sample_opens_and_no_lost_line_lets_a_throw_move_a_peg(home):
    lines = (SAMPLES / "game-format-2-dice.jsonl").read_bytes().splitlines(keepends=True)
    session = read_game(SAMPLES / "game-format-2-dice.jsonl").session
    assert session.game.dice == Dice(2, ("cat", "dog", "hen"), "own")
    assert [throw.roll for throw in session.steps] == [(3, 1)]
    for lost in (n for n, entry in enumerate(lines) if b'"kind":"dice"' in entry):
        home.game.write_bytes(b"".join(lines[:lost] + lines[lost + 1 :]))
        assert read_game(home.game).session.main.position.squares == (14, 3)


@pytest.mark.parametrize(
    "entry",
    [
        {"kind": "throw", "roll": [4, 1]},
        {"kind": "throw", "roll": [1]},
        {"kind": "dice", "dice": {"count": 7, "faces": ["1", "2"], "kind": "numbers"}},
        {"kind": "dice", "dice": {"count": 1, "faces": [1, 2], "kind": "numbers"}},
        {"kind": "dice", "dice": {"count": 1, "faces": ["red", "mauve"], "kind": "colours"}},
    ],
)
def test_a_line_that_does_not_fit_is_left_out(home, entry):
    sample = SAMPLES / "game-format-2-dice.jsonl"
    home.game.write_bytes(sample.read_bytes() + game_file._line(entry))
    found = read_game(home.game)
    assert (found.damaged, found.session) == (True, read_game(sample).session)


def test_a_die_that_the_first_release_saved_rolls_on(switch_on, home):
    shutil.copy(SAMPLES / "game-format-1-die.jsonl", home.game)
    box = switch_on(ANNA_AND_BEN.format(board="snakes-and-ladders"))
    assert "3 and 4. That makes 7." in box.listen()
    assert throw(box, 6, 5) == "6 and 5. That makes 11."
    box.menu("menu.new_game", "menu.other_dice", "dice.colours", dice(1))
    assert box.roll(2) == "Blue."
    box.menu("menu.new_game")
    assert line("menu.back_to_game") not in box.on_offer
    assert box.choose("new.changed").opens_with(line("game.pegs", count=2))
