"""What one page saves leaves alone what the box, a file or another page holds."""

import base64
from dataclasses import asdict

import pytest

from pidice.dialogue.notices import Notices
from pidice.games.race.boards.collection import DEFAULT, MY_OWN, Boards
from pidice.games.race.rules.edits import Jump
from pidice.settings import Player
from pidice.storage.settings.settings_file import read_settings
from pidice.web.board_worker import BoardWorker
from tests.support.boards import bundled
from tests.support.lines import text
from tests.support.page_lines import advice, ladder_goes_down, page
from tests.support.waiting import until

OURS = b'# Gran\'s\nname = "Ours"\nlearning = true\n[ladders]\n3 = 12\n'
CLEO = Player("Cleo", "star", "guided")


@pytest.fixture
def box(serve, home):
    Boards(home).save("ours", OURS)
    cleo = '{ name = "Cleo", peg = "star", style = "guided" }'
    return serve(f'board = "ours"\nplayers = ["Anna", "Ben", {cleo}]')


def opened(box, board, **form):
    draft = box.ask("/editor/open", board=board)
    draft["form"] |= form
    return draft


def edit(seat, was, **typed):
    return {"seat": seat, "was": asdict(was), "now": asdict(was) | typed}


def players(box):
    return read_settings(box.home.settings).players


def test_whoever_sits_out_a_new_game_comes_back(box):
    for seats in (2, 1, 3):
        box.ask("/settings/save", changes={"board": "ours", "seats": seats}, new_game=True)
        until(lambda seats=seats: len(box.session.players) == seats)
    assert box.session.players == (Player("Anna"), Player("Ben"), CLEO)


def test_two_pages_change_the_same_players(box):
    anna, ben = Player("Anna"), Player("Ben")
    box.ask("/settings/save", changes={"edits": [edit(0, anna, name="Åse\tMarie")]})
    box.ask("/settings/save", changes={"edits": [edit(1, ben, name="Bo")], "seats": 2})
    stale = [edit(0, anna, style="brief"), edit(2, CLEO, peg="red")]
    form = box.ask("/settings/save", changes={"edits": stale})["form"]
    assert players(box) == (Player("Åse Marie", style="brief"), Player("Bo"))
    assert (form["seats"], form["players.2.name"], form["players.2.peg"]) == ("2", "Cleo", "red")


def test_a_stored_file_with_two_boxes_can_still_be_changed(serve):
    box = serve("players = [{ box = true }, { box = true }]")
    box.ask("/settings/save", changes={"edits": [edit(1, Player(box=True), style="brief")]})
    assert players(box) == (Player(box=True), Player(box=True, style="brief"))


def test_a_lesson_that_is_filed_during_a_save_is_kept_with_the_comments(box, monkeypatch):
    draft, lessons = opened(box, "ours", jumps={"3": 12, "9": 31}), [[Jump(17, 7)]]
    ask = BoardWorker.ask

    def slowly(board_worker, job, *order):
        if job == "finish" and lessons:
            Boards(box.home).amend("ours", lessons.pop())
        return ask(board_worker, job, *order)

    monkeypatch.setattr(BoardWorker, "ask", slowly)
    box.ask("/editor/save", **draft)
    board = Boards(box.home).load("ours")
    assert board.jumps == {3: 12, 9: 31, 17: 7}
    assert b"# Gran's" in Boards(box.home).content("ours")


@pytest.mark.parametrize("end", [41, 2])
def test_two_ends_for_one_square_are_kept_apart(box, end):
    draft = opened(box, "ours", jumps={"4": end})
    Boards(box.home).amend("ours", [Jump(4, 14)])
    assert box.post("/editor/save", **draft).complaint["text"] == page("problem.stale")
    draft["form"]["name"] = "Mine"
    box.ask("/editor/save", **draft, copy=True)
    assert [Boards(box.home).load(id).jumps[4] for id in ("ours", "mine")] == [14, end]


@pytest.mark.parametrize(
    ("board", "changes", "how"),
    [
        ("ours", {"jumps": {"4": 14}}, {}),
        ("ours", {}, {"text": OURS.decode() + "# more\n"}),
        ("ours", {"name": "Attic"}, {"copy": True}),
        ("classic-1943", {"name": "Attic"}, {}),
    ],
)
def test_a_save_whose_reply_was_lost_can_be_sent_again(box, board, changes, how):
    draft = opened(box, board, **changes) | how | {"attempt": 1}
    id = box.ask("/editor/save", **draft)["board"]
    ids = Boards(box.home).ids()
    assert box.ask("/editor/save", **draft)["board"] == id
    draft["form"]["jumps"] = {"4": 15}
    assert box.ask("/editor/save", **draft)["board"] == id
    if "copy" not in how:  # a box that has restarted does not remember the attempt
        assert box.ask("/editor/save", **draft | {"attempt": 2})["board"] == id
    assert (Boards(box.home).ids(), Boards(box.home).load(id).jumps) == (ids, {4: 15})


def test_settings_whose_reply_was_lost_can_be_sent_again(box):
    edits = [edit(0, Player("Anna"), name="Ben"), edit(1, Player("Ben"), name="Bo")]
    for _ in range(2):
        box.ask("/settings/save", changes={"edits": edits})
        assert players(box) == (Player("Ben"), Player("Bo"), CLEO)


def test_deleting_the_board_in_play_asks_twice_and_leaves_a_box_that_plays(box):
    box.roll()
    until(lambda: box.news()["move"])
    assert box.post("/editor/delete", board="ours").complaint["field"] == "delete"
    question = box.post("/editor/delete", board="ours", delete=True).complaint["text"]
    assert question == page("editor.ends_game", name="Ours")
    assert Boards(box.home).content("ours") == OURS
    box.ask("/editor/delete", board="ours", delete=True, sure=True)
    until(lambda: "ours" not in box.app.state.table.shelf)
    assert (box.session.game.id, read_settings(box.home.settings).board) == (DEFAULT, DEFAULT)
    box.roll()
    assert box.app.state.notices == Notices()

    (deleted,) = box.ask("/editor/boards")["deleted"]
    box.ask("/editor/restore", number=deleted["number"])
    assert Boards(box.home).content("ours") == OURS


def test_deleting_ones_own_version_gives_the_bundled_board_back(box):
    boards = Boards(box.home)
    assert box.post("/editor/delete", board=DEFAULT, delete=True).status == 400
    for end in (41, 42):
        boards.amend(DEFAULT, [Jump(5, end)])
        box.ask("/editor/delete", board=DEFAULT, delete=True)
        assert boards.load(DEFAULT) == bundled(DEFAULT)
    newer, older = box.ask("/editor/boards")["deleted"]
    box.ask("/editor/restore", number=older["number"])
    refusal = box.post("/editor/restore", **newer).complaint["text"]
    assert refusal == page("problem.in_the_way", name=bundled(DEFAULT).name.into("en"))
    assert boards.load(DEFAULT).jumps[5] == 41


def test_a_copy_keeps_a_name_that_the_board_had_in_another_language(box):
    id = box.ask("/editor/save", **opened(box, "jungle-book", name="Junglebogen"))["board"]
    assert Boards(box.home).load(id).name.into("en") == "Junglebogen"


def test_a_fault_on_a_map_names_a_landmark_and_its_text_opens(box):
    draft = opened(box, "jungle-book", jumps={"4": 9})
    (fault,) = box.ask("/editor/review", **draft)["faults"]
    place = text("part.place", number=1, title=bundled("jungle-book").places[0].name.into("en"))
    assert fault["text"] == page("fault.taken", square=f"4 ({text('part.at', landmark=place)})")
    draft = opened(box, "jungle-book", squares="41")
    (fault,) = box.ask("/editor/review", **draft)["faults"]
    assert fault["field"] == "squares"
    assert "squares = 41" in box.ask("/editor/text", **draft)["text"]


def test_a_snake_leads_to_the_start_and_a_ladder_on_it_is_warned_of(box):
    (warning,) = box.ask("/editor/length", **opened(box, MY_OWN, jumps={"1": 38}))["warnings"]
    assert warning["text"] == page("fault.on_start")
    draft = opened(box, MY_OWN, jumps={"1": 38, "13": 0}, start="0")
    assert "0" in box.ask("/editor/review", **draft)["squares"]
    assert box.ask("/editor/length", **draft)["warnings"] == []
    box.ask("/editor/save", **draft)
    assert Boards(box.home).load(MY_OWN).snakes == {13: 0}


def test_faults_are_in_the_pages_language(serve):
    box = serve('language = "da"')

    def upload(content):
        return box.post(
            "/editor/open",
            files=[{"name": "a.toml", "content": base64.b64encode(content).decode()}],
        )

    draft = box.ask("/editor/open", text="[ladders]\n5 = +12")
    pairs = box.post("/editor/pairs", text="Slanger: 7-17")
    timing = box.post("/settings/save", changes={"timings": {"cool_down": "0"}})
    told = {
        page("problem.empty_file", "da"): upload(b" # nothing\n").complaint,
        advice("file.not_text", "da"): upload(b"%PDF").complaint,
        ladder_goes_down(14, 4, 2, "da"): upload(b"[ladders]\n14 = 4").json["faults"][0],
        advice("pairs.snake_up", "da", part="7-17"): pairs.complaint,
        advice("jump.plus", "da", steps=12): box.ask("/editor/length", **draft)["warnings"][0],
        page(
            "problem.range", "da", what=page("timing.cool_down", "da"), a="0,1", b=10
        ): timing.complaint,
    }
    for words, complaint in told.items():
        assert words in complaint["text"]
        assert not complaint["detail"]
