import errno
import json
import os
import random
import resource
import shutil
import stat
from contextlib import contextmanager
from pathlib import Path

import pytest

from pidice.app.inbox import FilesChanged
from pidice.app.owners_files import OwnersFiles
from pidice.engine.rolls import write_actions
from pidice.errors import PidiceError
from pidice.games.race.boards.collection import Boards
from pidice.games.race.rules.edits import Jump
from pidice.saves import game_codec, game_file
from pidice.saves.game_file import read_game
from pidice.saves.renaming import with_boards_renamed
from pidice.settings import Player
from tests.support.evening import ANNA_AND_BEN, ANNA_WINS
from tests.support.lines import counted, line, move_of, text
from tests.support.paths import SAMPLES

BLOCK = 4096
NOT_SAVING = line("trouble.not_saving")
UNDO = ("menu.wrong", "menu.undo")
LADDER_FROM_5_TO_25 = (
    "menu.wrong",
    "correct.jump",
    move_of("Anna", 5),
    *counted(5, 25)[1:],
    "ask.yes",
)
MY_OWN_BOARD = ("setup.snakes_and_ladders", "My own")


@pytest.fixture
def order(box, monkeypatch):
    """What reaches the disk, the speaker and the screen from now on, in order."""
    events, fsync, rename = [], os.fsync, os.replace

    def noting_fsync(descriptor):
        status = os.fstat(descriptor)
        events.append("fsync folder" if stat.S_ISDIR(status.st_mode) else f"fsync {status.st_size}")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noting_fsync)
    monkeypatch.setattr(os, "replace", lambda *paths: (events.append("rename"), rename(*paths)))
    say, show = box.say, box.show
    box.say = lambda *what: (events.append("speak"), say(*what))
    box.show = lambda screen: (events.append("show"), show(screen))
    return events


def test_a_roll_is_written_then_synced_then_spoken_and_shown(box, home, order):
    before = home.game.stat().st_size
    box.press()
    assert home.game.stat().st_size > before
    assert order == [f"fsync {home.game.stat().st_size}", "speak", "show"]


def test_a_new_game_is_synced_renamed_and_its_folder_synced_before_it_is_spoken(box, home, order):
    box.menu("menu.new_game", "new.same")
    box.wait(60, lambda: box.heard[-1] == line("ask.yes"))
    order.clear()
    box.press()
    synced = f"fsync {home.game.stat().st_size}"
    assert order[-5:] == [synced, "rename", "fsync folder", "speak", "show"]
    assert order.count("speak") == 1


def test_a_second_box_on_the_same_save_is_refused_until_the_first_stops(box, home):
    with pytest.raises(PidiceError, match="Another pidice is already playing"):
        OwnersFiles(home, print)
    box.close()
    OwnersFiles(home, print).close()


def test_editing_or_deleting_the_board_file_moves_no_peg(game, home):
    path = Boards(home).save("ours", b"[ladders]\n4 = 40\n")
    box = game("ours")
    box.roll(3)
    path.unlink()
    box.switch_on()
    box.roll(3)
    assert box.squares == [40, 40]


def cut_short(content):
    return content[:-40]


def flipped_in_the_header(content):
    return content[:60] + b"#" + content[61:]


def missing_a_middle_line(content):
    lines = content.splitlines(keepends=True)
    return b"".join([*lines[:4], b"\0" * 300 + b"\n", *lines[5:]])


def with_a_changed_square(content):
    return content.replace(b'"squares":[16,', b'"squares":[96,').replace(b"[6,5]", b"[7,5]")


@pytest.mark.parametrize(
    ("damage", "squares"),
    [
        (cut_short, [14, 5]),
        (flipped_in_the_header, [6, 5]),
        (missing_a_middle_line, [6, 5]),
        (with_a_changed_square, [14, 5]),
        (lambda content: content + b"\xff\xfe junk", [6, 5]),
    ],
)
def test_a_damaged_save_is_set_aside_and_rescued_and_the_box_says_so(box, home, damage, squares):
    box.roll(3, 4, 2)
    damaged = damage(home.game.read_bytes())
    home.game.write_bytes(damaged)
    box.switch_on()
    assert line("trouble.damaged_save") in box.listen()
    assert box.squares == squares
    assert [path.read_bytes() for path in home.damaged.iterdir()] == [damaged]

    box.roll(1)
    box.switch_on()
    assert line("trouble.damaged_save") not in box.listen()


@pytest.mark.parametrize("content", [b"", b"\0" * 4096, b"{}\n[]\n"])
def test_a_save_beyond_rescue_is_set_aside_and_a_new_game_begins(box, home, content):
    home.game.write_bytes(content)
    box.switch_on()
    assert line("trouble.lost_save") in box.listen()
    assert [path.read_bytes() for path in home.damaged.iterdir()] == [content]
    assert box.roll(1).opens_with(line("roll.one", name="Anna", roll=1))


def test_random_damage_never_gives_a_position_that_the_game_did_not_have(box, home):
    box.roll(3, 4, 2, 5, 6, 1)
    content, chance = home.game.read_bytes(), random.Random(1)
    positions = {box.session.position_after(0), *(move.after for move in box.session.steps)}
    for _ in range(300):
        start = chance.randrange(len(content))
        junk = chance.randbytes(chance.randrange(9))
        home.game.write_bytes(content[:start] + junk + content[start + chance.randrange(1, 400) :])
        session = read_game(home.game).session
        assert session is None or session.position in positions


def test_a_game_from_a_later_release_is_kept_and_named_as_such(
    switch_on, home, monkeypatch, caplog
):
    with monkeypatch.context() as later:
        later.setattr(game_codec, "FORMAT", game_codec.FORMAT + 1)
        box = switch_on(ANNA_AND_BEN.format(board="blank-100"))
    content = home.game.read_bytes()
    box.switch_on()
    assert "Upgrade pidice" in caplog.text
    assert [path.read_bytes() for path in home.damaged.iterdir()] == [content]


def test_only_the_newest_games_are_archived(box, home, monkeypatch):
    monkeypatch.setattr(game_file, "ARCHIVED_GAMES", 2)
    for face in (1, 2, 3):
        box.menu("menu.new_game", "new.same", "ask.yes")
        box.roll(face)
    games = [read_game(path).session for path in sorted(home.archive.iterdir())]
    assert [session.steps[0].roll for session in games] == [(1,), (2,)]


@contextmanager
def full_disk(home, monkeypatch):
    """The kernel lets a few more bytes into the file, then refuses, as a full disk does."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (home.game.stat().st_size + 25, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_disk(home, monkeypatch):
    def refusing(real, writes):
        def opener(path, *rest, **named):
            if writes(named.get("mode", rest[0] if rest else "r")):
                raise OSError(errno.EROFS, "Read-only file system", str(path))
            return real(path, *rest, **named)

        return opener

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refusing(Path.open, lambda mode: set(mode) & set("wax+")))
        patch.setattr(os, "open", refusing(os.open, lambda flags: flags & os.O_ACCMODE))
        yield


@pytest.mark.parametrize("failing", [full_disk, read_only_disk])
def test_a_failing_disk_is_told_of_once_and_the_save_catches_up(box, home, monkeypatch, failing):
    with failing(home, monkeypatch):
        first, second = box.roll(3), box.roll(4)
    assert (NOT_SAVING in first, NOT_SAVING in second) == (True, False)
    assert line("trouble.saving_again") in box.roll(1)
    assert read_game(home.game).session == box.session
    assert not read_game(home.game).damaged


def test_a_save_that_is_deleted_in_play_is_written_again_whole(box, home):
    home.game.unlink()
    assert NOT_SAVING not in box.roll(3)
    assert read_game(home.game).session == box.session


def test_a_first_start_on_a_read_only_disk_still_plays(switch_on, home, monkeypatch):
    with read_only_disk(home, monkeypatch):
        box = switch_on()
        said = box.choose(
            "language.offer",
            *MY_OWN_BOARD,
            line("setup.players", count=2),
            "setup.by_number",
            "setup.as_you_play",
        )
        assert NOT_SAVING in said
        assert line("move.walk", start=1, end=4) in box.roll(5, 2, 3)


def test_broken_settings_are_told_of_left_alone_and_the_last_good_ones_used(box, home, caplog):
    box.menu("menu.grown_ups", "settings.language", text("language.name", "nb"))
    broken = home.settings.read_text() + "[voice]\nvolum = 3\n"
    home.settings.write_text(broken)
    box.switch_on()
    assert text("trouble.bad_settings", "nb") in box.listen()
    assert "volum" in caplog.text
    box.menu("menu.grown_ups", "settings.volume", "settings.louder")
    assert (home.settings.read_text(), box.state.table.settings.voice.volume) == (broken, 8)


def test_a_broken_board_is_named_left_alone_and_another_offered(switch_on, home):
    home.boards.mkdir()
    (home.boards / "our-board.toml").write_text("[snakes]\n4 = 14\n")
    box = switch_on(ANNA_AND_BEN.format(board="our-board"))
    assert line("trouble.bad_board", subject="our board") in box.listen()
    assert line("game.pegs") in box.choose(*MY_OWN_BOARD, "setup.as_you_play")
    assert (home.boards / "our-board.toml").read_text() == "[snakes]\n4 = 14\n"


def test_a_lesson_for_a_broken_board_is_kept_and_filed_once_it_is_mended(game, home):
    path = Boards(home).save("ours", b"")
    box = game("ours")
    box.roll(4)
    path.write_text("squares = = 100\n")
    box.menu(*LADDER_FROM_5_TO_25)
    box.menu("menu.new_game", "new.same", "ask.yes")
    assert (box.board.jumps, path.read_text()) == ({5: 25}, "squares = = 100\n")
    path.write_text("squares = 100\n")
    box.switch_on()
    assert Boards(home).load("ours").jumps == {5: 25}


def test_the_sample_of_format_1_opens_whole(switch_on, home):
    found = read_game(SAMPLES / "game-format-1.jsonl")
    session = found.session
    assert not found.damaged
    assert session.players == (
        Player("Søren"),
        Player(peg="round", style="brief"),
        Player(box=True),
    )
    assert [move.roll[0] for move in session.steps] == [2, 6, 1, 4, 6, 2, 3]
    assert (session.position.squares, session.position.turn) == ((4, 25, 9), 1)
    assert session.game.board.ladders == {5: 25}

    shutil.copy(SAMPLES / "game-format-1.jsonl", home.game)
    shutil.copy(SAMPLES / "answers-format-1.json", home.answers)
    box = switch_on()
    box.choose(line("ask.number", square=7), line("ask.number", square=3), "ask.yes")
    assert box.board.snakes == {7: 3}


def test_the_sample_of_format_2_opens_whole():
    found = read_game(SAMPLES / "game-format-2.jsonl")
    session = found.session
    assert not found.damaged
    assert [move.roll[0] for move in session.steps] == [5, 2, 3, 2, 1]
    assert (session.position.squares, session.position.turn) == ((15, 3), 1)
    assert session.game.board.jumps == {4: 14, 9: 40}


def test_a_lesson_that_format_1_carried_into_just_a_die_is_still_filed(box, home):
    first, _, throw = (SAMPLES / "game-format-1-die.jsonl").read_bytes().splitlines(keepends=True)
    header = json.loads(first)[1] | {"unfiled": [["jump", 5, 25]]}
    home.game.write_bytes(game_file._line(header) * 2 + throw)
    box.switch_on()
    assert Boards(home).load("snakes-and-ladders").ladders[5] == 25
    assert (box.dice.count, box.state.table.session.steps[-1].roll) == (2, (3, 4))
    assert not home.damaged.exists()


def test_the_sample_of_format_3_with_a_lesson_and_dice_opens_whole(switch_on, home):
    found = read_game(SAMPLES / "game-format-3.jsonl")
    assert not found.damaged
    assert (found.session.game.dice.count, found.session.steps[-1].roll) == (2, (6, 3))
    shutil.copy(SAMPLES / "game-format-3.jsonl", home.game)
    Boards(home).amend("my-own-board", [Jump(5, 25)])
    box = switch_on(ANNA_AND_BEN.format(board="my-own-board"))
    box.menu("menu.new_game", "menu.back_to_game")
    assert [move.roll[0] for move in box.session.steps] == [5, 2, 4, 2]
    assert (box.squares, box.position.turn, box.board.jumps) == ([25, 3], 0, {5: 25})
    box.menu("menu.wrong", "menu.redo", "ask.yes")
    assert box.squares == [26, 3]


def test_the_sample_of_format_3_with_pig_opens_whole():
    found = read_game(SAMPLES / "game-format-3-pig.jsonl")
    session = found.session
    assert not found.damaged
    assert (session.game.id, session.players) == ("pig", (Player("Søren"), Player(box=True)))
    assert write_actions(session.steps) == ["4", "5", "bank", "6", "1", "3"]
    assert (session.position.banked, session.position.at_stake) == ((9, 0), 3)
    assert [(score.player.name, score.wins) for score in session.scores] == [("Søren", 2)]


ODD = [None, -1, 99, 10**400, float("inf"), float("nan"), 1.5, True, "", "x", [], [[]], {}, [0] * 9]


def with_an_odd_value(value, chance):
    if not (isinstance(value, list | dict) and value) or chance.random() < 0.1:
        return chance.choice(ODD)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_an_odd_value(value[key], chance)
    return value


@pytest.mark.parametrize("sample", [path.name for path in sorted(SAMPLES.glob("game-format-*"))])
def test_no_value_in_a_saved_game_stops_the_box(box, home, sample):
    chance = random.Random(1)
    lines = list(filter(None, (SAMPLES / sample).read_bytes().splitlines()))
    for _ in range(15):
        entries = [json.loads(line)[1] for line in lines]
        line = chance.choice([0, -1, chance.randrange(len(entries))])
        entries[line] = with_an_odd_value(entries[line], chance)
        home.game.write_bytes(b"".join(map(game_file._line, entries)))
        box.switch_on()
        box.listen()
        rolls = len(box.state.table.session.steps)
        box.roll(1)
        box.wait(15)  # a real die's count must settle
        assert len(box.state.table.session.steps) > rolls or box.state.is_stopped


def giant(path):
    path.touch()
    os.truncate(path, 2**40)


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, giant])
def test_something_else_in_place_of_the_last_good_settings_does_not_stop_the_box(box, home, make):
    home.good_settings.unlink()
    make(home.good_settings)
    box.switch_on()
    assert box.roll(1).opens_with(line("roll.one", name="Anna", roll=1))


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, giant])
def test_something_else_in_the_saved_games_place_does_not_stop_the_box(box, home, make):
    home.game.unlink()
    make(home.game)
    box.switch_on()
    assert line("trouble.lost_save") in box.listen()
    assert box.roll(1).opens_with(line("roll.one", name="Anna", roll=1))


def test_a_lesson_reaches_the_board_when_the_disk_works_again(box, home, monkeypatch):
    box.roll(4)
    with read_only_disk(home, monkeypatch):
        box.menu(*LADDER_FROM_5_TO_25)
    box.roll(1)
    assert Boards(home).load("snakes-and-ladders").ladders[5] == 25


def spoil_line(home, number):
    lines = home.game.read_bytes().splitlines(keepends=True)
    lines[number] = b"junk\n"
    home.game.write_bytes(b"".join(lines))


def test_undo_across_a_lost_roll_tells_every_peg_that_moves(box, home):
    box.roll(4, 2, 1)
    spoil_line(home, -2)
    box.switch_on()
    said = box.menu(*UNDO)
    assert line("undo.back", name="Anna", end=5) in said
    assert line("undo.back", name="Ben", end=1) in said
    assert box.squares == [5, 1]


def test_a_lost_undo_does_not_mislead_a_later_one(box, home):
    box.roll(4, 2, 1)
    box.menu(*UNDO)
    box.roll(2)
    spoil_line(home, -2)
    box.switch_on()
    assert box.squares == [7, 3]
    assert line("undo.back", name="Anna", end=5) in box.menu(*UNDO)
    assert box.squares == [5, 3]


@pytest.mark.parametrize("board", ["snakes-and-ladders", "jungle-book"])
@pytest.mark.parametrize("filling", [b"\0", b"\xff"])
def test_any_one_bad_block_keeps_the_game_and_the_scores(box, home, board, filling):
    box.roll(*ANNA_WINS)
    home.settings.write_text(ANNA_AND_BEN.format(board=board))
    box.post(FilesChanged(new_game=True))
    box.roll(5, 2, *[1, 2] * 10)
    whole, content = box.session, home.game.read_bytes()
    assert whole.scores
    assert (len(content.splitlines()[0]) > BLOCK) == (board == "jungle-book")
    last_line = content.rindex(b"\n", 0, -1)
    for start in range(0, len(content), BLOCK):
        end = min(start + BLOCK, len(content))
        home.game.write_bytes(content[:start] + filling * (end - start) + content[end:])
        found = read_game(home.game)
        assert found.damaged
        assert (found.session.scores, found.session.game.board) == (whole.scores, whole.game.board)
        if end <= last_line:
            assert found.session.position == whole.position
        else:
            assert found.session.position in [move.after for move in whole.steps]


def test_a_game_whose_board_is_renamed_keeps_its_headers_in_separate_blocks(box, home):
    box.roll(3)
    renamed = with_boards_renamed(home.game.read_bytes(), {"snakes-and-ladders": "ours" * 30})
    for content in (renamed, bytes(BLOCK) + renamed[BLOCK:], renamed[:BLOCK] + bytes(BLOCK)):
        home.game.write_bytes(content)
        assert read_game(home.game).session.game.id == "ours" * 30


@pytest.mark.parametrize("sample", [path.name for path in sorted(SAMPLES.glob("game-format-*"))])
def test_an_old_game_is_rewritten_in_todays_format_and_stays_the_same(home, sample):
    old = read_game(SAMPLES / sample)
    assert not old.damaged
    shutil.copy(SAMPLES / sample, home.game)
    file = game_file.GameFile(home)
    file.open()
    file.catch_up()
    assert json.loads(home.game.read_bytes().splitlines()[0])[1]["format"] == game_codec.FORMAT
    new = read_game(home.game)
    assert (new.session, new.damaged, new.is_current) == (old.session, False, True)


def test_the_sample_with_scores_places_and_a_pause_opens_whole():
    found = read_game(SAMPLES / "game-format-2-played-on.jsonl")
    session, position = found.session, found.session.position
    assert not found.damaged
    assert session.players[2] == Player("Cleo", style="counting", own_die=True)
    assert (position.places, position.is_over, session.paused) == ((1, 0), False, True)
    assert [(score.player.name, score.wins) for score in session.scores] == [
        ("Anna", 1),
        ("Ben", 1),
    ]
    assert len(session.undone) == 1


def test_the_sample_with_a_house_rule_and_a_waiting_peg_opens_whole():
    found = read_game(SAMPLES / "game-format-2-goose.jsonl")
    game, position = found.session.game, found.session.position
    assert not found.damaged
    assert (position.squares, position.waiting) == ((31, 0), ((0, 31),))
    assert (game.board.rules.meet, len(game.board.events)) == ("bump", 19)
    assert game.board.first_throws == {(3, 6): 26, (4, 5): 53}


def test_the_sample_with_a_peg_put_elsewhere_before_its_first_move_opens_whole(switch_on, home):
    shutil.copy(SAMPLES / "game-format-2-elsewhere.jsonl", home.game)
    box = switch_on(ANNA_AND_BEN.format(board="snakes-and-ladders"))
    assert [move.roll[0] for move in box.session.steps if move.roll] == [5, 2, 4, 2, 1]
    assert (box.squares, box.position.turn) == ([6, 57], 1)
    for squares in ([5, 57], [5, 55], [1, 55]):
        box.menu(*UNDO)
        assert box.squares == squares


def test_the_sample_with_unsaved_lessons_of_every_kind_brings_them_to_the_file(switch_on, home):
    bog = b'[places.1]\nsquare = 3\nname = "the bog"\neffect = "miss a throw"\n'
    Boards(home).save("ours", b"[ladders]\n9 = 31\n" + bog)
    shutil.copy(SAMPLES / "game-format-2-unsaved-lessons.jsonl", home.game)
    box = switch_on(ANNA_AND_BEN.format(board="ours"))
    assert box.squares == [2, 0]
    for board in (box.board, Boards(home).load("ours")):
        rules = board.rules
        assert (board.jumps, board.places[0].effect) == ({6: 26, 8: 30}, "nothing")
        assert (board.learning, board.start, rules.start_on) == (False, 0, 6)
        assert (rules.meet, rules.three_sixes) == ("swap", "back to start")
