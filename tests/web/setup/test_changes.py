"""Settings and boards that are saved from a page, and what they do to the running box."""

import base64
import signal
import threading
from contextlib import closing
from dataclasses import asdict

import pytest

from pidice.errors import PidiceError
from pidice.games.race.boards.collection import MY_OWN, Boards
from pidice.games.race.rules.edits import Jump
from pidice.printing.game_length import timed_stats
from pidice.settings import Player
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
from pidice.web.board_worker import SHEETS, BoardWorker
from tests.support.boards import BUNDLED_IDS, bundled
from tests.support.lines import seat, text
from tests.support.page_lines import ladder_goes_down, page
from tests.support.waiting import until
from tests.web.serving import served
from tests.web.setup.seating import seating

OURS = """\
# Grandad made this one.
name = "Ours"
squares = 30
columns = 6

[ladders]
3 = 12  # by the window

[snakes]
20 = 8  # the green one

[places.1]
square = 5
name = "The well"
effect = "miss a throw"
"""
OFF_BOARD = "“Ladder from 4 to 140”: Square 140 is not on the board."


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    """A box for tests that save nothing."""
    with served(Home(tmp_path_factory.mktemp("idle"))) as box:
        yield box


@pytest.fixture
def box(serve, home):
    Boards(home).save("ours", OURS.encode())
    return serve('# Mum\'s settings\nboard = "ours"\nplayers = ["Anna", "Ben"]')


def opened(box, board, **form):
    draft = box.ask("/editor/open", board=board)
    draft["form"] |= form
    return draft


def settings_of(box):
    return box.app.state.table.settings


def captions(box):
    return [part.get("caption") for speech in box.news()["said"] for part in speech["parts"]]


def test_a_setting_reaches_the_running_box_and_the_rest_of_the_file_stays(box):
    changes = {"language": "da", "voice": {"volume": "4"}, "timings": {"cool_down": "0,8"}}
    assert box.ask("/settings/save", changes=changes)["said"] == page("saving.saved", "da")
    until(lambda: settings_of(box).language == "da")
    assert (settings_of(box).voice.volume, settings_of(box).timings.cool_down) == (4, 0.8)
    assert "# Mum's settings" in box.home.settings.read_text()
    assert read_settings(box.home.settings).timings.hold_to_repeat == 900


def test_the_two_settings_for_stepping_reach_the_box_and_its_file(box):
    box.ask("/settings/save", changes={"buttons": {"switch_steps": True, "lists_wait": True}})
    until(lambda: settings_of(box).buttons.switch_steps and settings_of(box).buttons.lists_wait)
    assert read_settings(box.home.settings).buttons == settings_of(box).buttons


def test_a_game_in_progress_keeps_its_board_and_players_and_the_box_says_so(box):
    box.roll()
    before = box.session
    said = box.ask("/editor/save", **opened(box, "ours", jumps={"2": 29}))["said"]
    assert said == page("saving.older_board")
    said = box.ask("/settings/save", changes=seating("Cleo") | {"board": "jungle-book"})["said"]
    until(lambda: settings_of(box).board == "jungle-book")
    assert said == page("saving.waits")
    assert box.session == before
    until(lambda: text("game.changes_wait") in captions(box))


def test_ending_a_game_needs_a_yes_and_nothing_is_saved_before_it(box):
    box.roll()
    until(lambda: box.news()["move"])
    asked = {"changes": {"board": "jungle-book", "seats": 3}, "new_game": True}
    assert box.post("/settings/save", **asked).status == 428
    assert box.post("/editor/save", **opened(box, "ours", jumps={}), new_game=True).status == 428
    assert read_settings(box.home.settings).board == "ours"
    assert Boards(box.home).content("ours") == OURS.encode()

    box.ask("/settings/save", **asked, sure=True)
    until(lambda: box.session.game.id == "jungle-book")
    assert [player.name for player in box.session.players] == ["Anna", "Ben", ""]


def out_of_range(label, least, most):
    return page("problem.range", what=page(label), a=least, b=most)


def out_of_order(first, short, second, long):
    labels = {"a": page(f"timing.{first}"), "b": page(f"timing.{second}")}
    return page("problem.order", short=short, long=long, **labels)


def of_player_2(problem):
    return page(f"problem.{problem}", number=2, other=1)


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        (seating("Anna", "anna"), "players.1.name", of_player_2("same_name")),
        (
            {"timings": {"cool_down": "soon"}},
            "timings.cool_down",
            out_of_range("timing.cool_down", "0.1", 10),
        ),
        (
            {"timings": {"hold_for_menu": "2"}},
            "timings.hold_for_menu",
            out_of_order("hold_to_repeat", 900, "hold_for_menu", 2),
        ),
        (
            {"timings": {"menu_pause": "0.5"}},
            "timings.menu_pause",
            out_of_order("menu_grace", "0.5", "menu_pause", "0.5"),
        ),
        (seating("Anna", "\u200b"), "players.1.name", of_player_2("unseen_name")),
        (seating("Anna", "B\x07"), "players.1.name", of_player_2("hidden_letter")),
        (seating("B" * 41), "players.0.name", page("problem.long_name", number=1, most=40)),
        (seating(seat(2), ""), "players.1.name", of_player_2("same_name")),
        (seating({"box": True}, {"box": True}), "players.1.box", of_player_2("same_box")),
        (seating({"peg": "red"}, {"peg": "red"}), "players.1.peg", of_player_2("same_peg")),
    ],
)
def test_a_bad_setting_names_its_field(idle, changes, field, words):
    complaint = idle.post("/settings/save", changes=changes).complaint
    assert (complaint["field"], complaint["text"]) == (field, words)


def test_all_the_mistakes_in_the_settings_are_named_at_once_by_the_pages_labels(idle):
    nobody, long = asdict(Player()), "x" * 25
    names = ("B\x07", "Anna", "anna")
    changes = {
        "seats": 3,
        "edits": [{"seat": n, "was": nobody, "now": {"name": names[n]}} for n in range(3)],
        "timings": {"cool_down": "soon", "menu_pause": "0.5"},
        "die": {"faces": f"{long}\nc\x07t\n" + "hen\n" * 19},
        "voice": {"volume": "11"},
    }
    complaints = idle.post("/settings/save", changes=changes).json["complaints"]
    texts = {complaint["field"]: complaint["text"] for complaint in complaints}
    fields = "players.0.name players.2.name timings.cool_down timings.menu_pause voice.volume"
    assert set(texts) == {*fields.split(), "die.faces"}
    assert not any(field in text for field, text in texts.items())
    assert texts["voice.volume"].startswith("“Volume, 1 to 10” must be")
    for part in (f'“{page("settings.faces")}”: The face "{long}" has 25', r"c\x07t", "has 21"):
        assert part in texts["die.faces"]


def test_all_the_mistakes_in_a_board_are_named_at_once(idle):
    draft = opened(idle, "classic-1943", name="", columns="0", jumps={"4": 140})
    texts = [each["text"] for each in idle.post("/editor/save", **draft).json["complaints"]]
    assert texts == [
        out_of_range("editor.columns", 1, 1000),
        OFF_BOARD,
        page("problem.no_name"),
    ]


def test_a_broken_settings_file_is_named_and_left_alone(box):
    box.home.settings.write_text("volume = = 3")
    assert b"Anna" in box.get("/settings").body
    file, fault = box.post("/settings/save", changes={"language": "da"}).json["complaints"]
    assert file["text"] == page("problem.settings_file")
    assert fault["text"].startswith(page("fault.line", line=1, fault=""))
    assert box.home.settings.read_text() == "volume = = 3"


def test_say_it_uses_the_forms_language_and_speed(idle):
    def say(speed):
        changes = {"language": "da", "players": ["Søren {0}"], "voice": {"speed": speed}}
        return idle.ask("/settings/say", seat=0, changes=changes)

    slow, fast = say(1), say(5)
    assert "Søren {0}" in slow["caption"]
    assert slow["language"] == "da"
    assert len(slow["wav"]) > 1.2 * len(fast["wav"]) > 10_000


def test_an_edit_keeps_comments_and_whatever_the_editor_does_not_show(box):
    box.ask("/editor/save", **opened(box, "ours", jumps={"3": 12, "25": 2}, finish="pass"))
    board, text = Boards(box.home).load("ours"), Boards(box.home).content("ours").decode()
    assert (board.ladders, board.snakes, board.rules.finish) == ({3: 12}, {25: 2}, "pass")
    assert board.places[0].name.into("en") == "The well"
    for comment in ("# Grandad made this one.", "3 = 12  # by the window", "# the green one"):
        assert comment in text


def test_what_the_box_learns_while_the_editor_is_open_is_kept(box):
    draft = opened(box, MY_OWN, jumps={"4": 14})
    Boards(box.home).amend(MY_OWN, [Jump(17, 7)])
    box.ask("/editor/save", **draft)
    assert Boards(box.home).load(MY_OWN).jumps == {4: 14, 17: 7}


def test_a_change_of_language_while_editing_renames_nothing(box):
    draft, name = opened(box, MY_OWN), Boards(box.home).load(MY_OWN).name
    box.ask("/settings/save", changes={"language": "nb"})
    box.ask("/editor/save", **draft)
    assert Boards(box.home).load(MY_OWN).name == name


def test_a_retyped_name_keeps_its_other_languages(box):
    box.ask("/editor/save", **opened(box, MY_OWN, name="Attic"))
    name = Boards(box.home).load(MY_OWN).name
    assert (name.into("en"), name.into("da")) == ("Attic", "Mit eget bræt")


def test_a_board_with_no_name_takes_one(box):
    Boards(box.home).save("bare", b"squares = 20")
    box.ask("/editor/save", **opened(box, "bare", jumps={"2": 9}))
    box.ask("/editor/save", **opened(box, "bare", name="Attic"))
    board = Boards(box.home).load("bare")
    assert (board.name.into("en"), board.ladders) == ("Attic", {2: 9})


def test_retyped_text_never_overwrites_a_newer_file(box):
    draft = opened(box, "ours")
    Boards(box.home).amend("ours", [Jump(17, 7)])
    assert box.post("/editor/save", **draft | {"text": OURS + "# more"}).status == 409
    assert 17 in Boards(box.home).load("ours").snakes


def test_a_bundled_board_is_saved_as_a_copy_under_a_name_of_its_own(box):
    assert box.post("/editor/save", **opened(box, "jungle-book")).complaint["field"] == "name"
    assert box.post("/editor/save", **opened(box, "jungle-book", name="ours")).status == 400
    id = box.ask("/editor/save", **opened(box, "jungle-book", name="Ours!"))["board"]
    boards = Boards(box.home)
    assert id == "ours-2"
    assert boards.load(id).name.into("da") == "Ours!"
    assert boards.load(id).places == boards.load("jungle-book").places
    assert boards.content(id).splitlines()[0] == boards.content("jungle-book").splitlines()[0]
    assert not boards.is_own("jungle-book")


@pytest.mark.parametrize("id", BUNDLED_IDS)
def test_an_untouched_board_is_exported_as_it_is(idle, id):
    draft = opened(idle, id)
    assert idle.ask("/editor/export", **draft)["text"].encode() == Boards(idle.home).content(id)
    review = idle.ask("/editor/review", **draft)
    assert review["faults"] == []
    assert set(review["squares"]) <= set(review["picture"]["centres"])


@pytest.mark.parametrize(
    ("form", "words", "is_drawn"),
    [
        ({"jumps": {"4": 140}}, OFF_BOARD, True),
        ({"jumps": {"100": 4}}, page("fault.last_square", square=100), True),
        ({"jumps": {"7": 7}}, page("fault.wrong_way", square=7), True),
        ({"jumps": {str(n): 2 for n in range(11, 17)}}, page("fault.dead_end", square=10), True),
        ({"jumps": {"4": 14, "14": 4}, "chain": True}, page("fault.loop", square=4), True),
        ({"jumps": {"13": 0}}, page("fault.no_zero"), True),
        ({"dice": "2"}, page("fault.rules"), True),
        ({"squares": "lots"}, out_of_range("editor.squares", 2, 1000), False),
        ({"columns": "0"}, out_of_range("editor.columns", 1, 1000), False),
    ],
)
def test_a_fault_is_shown_as_you_go_and_stops_a_save(idle, form, words, is_drawn):
    draft = opened(idle, MY_OWN, **form)
    review = idle.ask("/editor/review", **draft)
    assert review["faults"][0]["text"] == words
    assert bool(review["picture"]) == is_drawn
    assert idle.post("/editor/save", **draft).complaint == review["faults"][0]
    assert not Boards(idle.home).is_own(MY_OWN)


def test_the_length_is_that_of_the_known_answer(idle):
    length = idle.ask("/editor/length", **opened(idle, "classic-1943"))["length"]
    assert length == page(
        "editor.length",
        count=round(timed_stats(bundled("classic-1943"), 2, "en").mean_minutes),
        rolls=39,
    )


def test_a_file_from_notepad_is_imported_and_a_faulty_one_gives_its_lines(idle):
    def upload(content):
        return idle.ask(
            "/editor/open",
            files=[{"name": "a.toml", "content": base64.b64encode(content).decode()}],
        )

    assert upload('name = "Blåbær"\r\n'.encode("utf-16"))["form"]["name"] == "Blåbær"
    (fault,) = upload(b"\n[ladders]\n14 = 4")["faults"]
    assert fault["text"] == ladder_goes_down(14, 4, line=3)


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_draft_is_printed(idle, sheet):
    reply = idle.post("/editor/print", **idle.ask("/editor/open", text=OURS), sheet=sheet)
    assert reply.body.startswith(b"%PDF")


def test_an_unforeseen_fault_in_the_workshop_is_named():
    with (
        closing(BoardWorker()) as board_worker,
        pytest.raises(PidiceError, match=r"KeyError.*juggle"),
    ):
        board_worker.make("juggle", "en", {})


def test_a_frozen_workshop_does_not_hold_up_a_roll_and_a_dead_one_is_replaced(serve, monkeypatch):
    workers, replies = [], []
    monkeypatch.setattr("pidice.web.box_files.BoardWorker", lambda: workers[0])
    workers.append(BoardWorker())
    box, child = serve(), workers[0].worker.start()
    child.send_signal(signal.SIGSTOP)
    waiting = [
        threading.Thread(target=lambda: replies.append(box.post("/editor/open", text="").status))
        for _ in range(20)
    ]
    for thread in waiting:
        thread.start()
    until(lambda: len(replies) == 12)  # those that found no room
    box.roll()
    child.kill()
    for thread in waiting:
        thread.join()
    assert sorted(replies) == [200] * 7 + [400] * 13
