"""The answers so far outlast a power cut, and those that an earlier release stored still count."""

import json
import shutil

import pytest

from pidice.engine.actions import Updated
from pidice.games.race.boards.collection import Boards
from pidice.games.race.race import Race
from pidice.settings import Player
from tests.support.lines import line, move_of, on, place, player
from tests.support.paths import SAMPLES

OLD_SHELF = ["my-own-board", "snakes-and-ladders", "blank-100", "goose", "jungle-book"]


def resumed(box, topic, answers, about=0, asked_of=None):
    """What the box says after it has been switched on with these answers of format 1."""
    asked_of = box.session.changes if asked_of is None else asked_of
    stored = {"topic": topic, "about": about, "answers": answers}
    box.home.answers.write_text(json.dumps({"format": 1, "asked_of": asked_of, **stored}))
    box.switch_on()
    return box.listen()


def number(square):
    return line("ask.number", square=square)


@pytest.fixture
def learning(game):
    """Anna is on 5 and Ben, who has just rolled, on 3."""
    box = game("my-own-board")
    box.roll(4, 2)
    return box


@pytest.fixture
def untracked(game):
    box = game("jungle-book")
    box.files.save(Updated(Race("jungle-book", box.board, tracked=False)), box.session.game)
    box.switch_on()
    box.roll(4, 2)
    return box


def test_the_sample_of_format_2_goes_on_at_its_question_and_is_what_the_box_writes(learning, home):
    sample = SAMPLES / "answers-format-2.json"
    learning.menu("menu.wrong", "correct.jump", move_of("Anna", 5))
    learning.type(25)
    assert json.loads(home.answers.read_text()) == json.loads(sample.read_text())
    shutil.copy(sample, home.answers)
    learning.switch_on()
    assert line("correct.is_ladder", first_square=5, last_square=25) in learning.listen()
    learning.choose("ask.yes")
    assert (learning.squares, home.answers.exists()) == ([25, 3], False)


@pytest.mark.parametrize("change", [{"format": 3}, {"format": 0}, {"asked_of": 3}])
def test_answers_of_an_unknown_format_or_an_earlier_moment_are_dropped(learning, home, change):
    stored = json.loads((SAMPLES / "answers-format-2.json").read_text())
    home.answers.write_text(json.dumps(stored | change))
    learning.switch_on()
    assert learning.state.menu is None


@pytest.mark.parametrize(
    ("topic", "answers", "asked_of"),
    [
        ("different", [0, 1], 3),
        ("different", [], None),
        ("different", [2, 99], None),
        ("menu", [], None),
        ("first start", [0], [None, None, 0, *OLD_SHELF]),
    ],
)
def test_old_answers_that_no_longer_hold_are_dropped(learning, topic, answers, asked_of):
    resumed(learning, topic, answers, asked_of=asked_of)
    assert (learning.state.menu, learning.squares) == (None, [5, 3])


def test_an_old_peg_elsewhere_goes_on_at_its_read_back(learning):
    resumed(learning, "different", [0, 1, 1, 6])  # Anna, the second row, its seventh square
    assert learning.squares == [5, 3]
    learning.choose("ask.yes")
    assert learning.squares == [17, 3]


def test_an_old_nothing_here_goes_on_at_its_read_back(box):
    box.roll(3)
    assert line("correct.is_plain", at=on(4)) in resumed(box, "different", [1, 0])
    box.choose("ask.yes")
    assert box.squares == [4, 1]


ROW_3 = line("ask.row_span", row_first=21)


@pytest.mark.parametrize(
    ("topic", "about", "answers", "wishes"),
    [
        ("different", 0, [2], [move_of("Anna", 5), ROW_3, number(25)]),
        ("different", 0, [2, 1], [ROW_3, number(25)]),
        ("different", 0, [2, 1, 0], [ROW_3, number(25)]),
        ("different", 0, [2, 1, 0, 2], [number(25)]),
        ("different", 0, [2, 1, 0, 2, 4], []),
        ("unknown square", 1, [], [move_of("Anna", 5), ROW_3, number(25)]),
        ("unknown square", 1, [1], [ROW_3, number(25)]),
        ("unknown square", 1, [1, 1, 2, 4], []),
        # It offered one square, and today there are two, so nobody can tell which it was.
        ("unknown square", 0, [1, 2, 4], [move_of("Anna", 5), ROW_3, number(25)]),
    ],
)
def test_an_old_lesson_goes_on_from_where_it_had_got_to(learning, topic, about, answers, wishes):
    resumed(learning, topic, answers, about)
    assert learning.board.jumps == {}
    learning.choose(*wishes, "ask.yes")
    assert (learning.board.jumps, learning.squares) == ({5: 25}, [25, 3])


def test_an_old_snake_on_the_only_unknown_square_goes_on_at_its_read_back(game):
    box = game("my-own-board")
    box.roll(4)
    said = resumed(box, "unknown square", [2, 1])  # one row lies below, so no row was asked for
    assert line("correct.is_snake", first_square=5, last_square=2) in said


def test_an_old_lesson_on_a_track_without_numbers_keeps_its_kind_and_its_steps(game):
    box = game("jungle-book")
    box.roll(1)
    start = box.squares[0]
    assert line("correct.ladder_starts") in resumed(box, "different", [2, 0, 0, 4])
    box.choose("ask.yes")
    assert box.board.jumps == {start: start + 5}


@pytest.mark.parametrize(
    ("answers", "jump"),
    [([0, 0, 8, 0, 0], {9: 10}), ([0, 0, 8, 0], {9: 10}), ([0, 0, 8, 1, 3], {9: 14})],
)
def test_an_old_answer_about_a_lone_square_is_not_taken_for_a_yes(learning, answers, jump):
    assert line("ask.right") in resumed(learning, "teach", answers)
    assert learning.board.jumps == {}
    learning.choose("ask.yes")
    assert learning.board.jumps == jump


def test_old_answers_while_counting_up_and_checking_are_unchanged(game):
    box = game()
    first = min(box.board.jumps)
    resumed(box, "check", [0])
    box.choose("correct.nothing")
    assert first not in box.board.jumps
    resumed(box, "count up", [1, 0])
    assert (box.state.menu.topic.name, box.state.menu.topic.answers) == ("count up", (1, 0))


def claimed(box):
    """The numbers of the places that Anna's move and Ben's have reached."""
    return [[box.board.place_on[s].number for s in m.claimed] for m in box.session.steps[-2:]]


@pytest.mark.parametrize("topic", ["claim", "place"])
def test_an_old_claim_keeps_its_player(untracked, topic):
    resumed(untracked, topic, [])
    assert player("Anna") in untracked.on_offer
    resumed(untracked, topic, [1])
    untracked.choose(*place(untracked.board, 2))
    assert claimed(untracked) == [[2], []]


def test_an_old_claim_keeps_its_group_of_places(untracked):
    resumed(untracked, "claim", [1, 1])
    untracked.choose(line("correct.place_number", number=2))
    assert claimed(untracked) == [[2], []]


def test_the_first_releases_place_is_taken_from_its_list_of_those_ahead(untracked):
    resumed(untracked, "place", [0, 1])
    assert claimed(untracked) == [[], [2]]


def test_the_first_releases_finish_is_still_read_back(untracked):
    said = resumed(untracked, "place", [0, len(untracked.board.place_numbered)])
    assert (line("ask.right") in said, untracked.session.is_over) == (True, False)
    untracked.choose("ask.yes")
    assert untracked.position.winner == 1


def first_start(switch_on, answers, settings="", asked_of=(None, None, 0)):
    box = switch_on(settings)
    resumed(box, "first start", answers, asked_of=[*asked_of, *OLD_SHELF])
    return box


@pytest.mark.parametrize(
    ("answers", "board", "tracked"),
    [
        ([1, 1, 0, 0, 0, 0], "snakes-and-ladders", True),
        ([1, 4, 0, 0, 0, 0, 0], "jungle-book", True),
        ([1, 4, 1, 0, 0, 0, 0], "jungle-book", False),
    ],
)
def test_an_old_first_start_keeps_its_language_board_and_players(
    switch_on, answers, board, tracked
):
    box = first_start(switch_on, answers)
    box.choose("setup.play")
    assert (box.language, box.session.game.id, box.session.game.tracked) == ("da", board, tracked)
    assert box.session.players == (Player(peg="round"), Player(peg="square"))


def test_an_old_first_start_on_a_board_that_is_no_longer_offered_keeps_its_language(switch_on):
    box = first_start(switch_on, [2, 2, 0])
    assert box.state.menu.topic.answers == (2,)


def test_an_old_first_start_with_the_board_in_the_settings_keeps_its_players(switch_on, home):
    Boards(home).save("my-own-board", b"")
    settings = 'language = "en"\nboard = "my-own-board"'
    box = first_start(switch_on, [0, 0, 0, 0], settings, ("en", "my-own-board", 0))
    box.choose("setup.play")
    assert box.session.players == (Player(peg="round"), Player(peg="square"))
