"""How long things take at the table, on the test's clock; docs/figures.md has the results."""

from functools import cache
from statistics import fmean

import pytest

from pidice.devices.sound.clips import PAUSE, Clips
from pidice.devices.speech.pcm import RATE
from pidice.games.race.boards.collection import Boards
from pidice.narration.script import Sentence
from pidice.settings import Voice
from pidice.storage.home import Home
from tests.dialogue.test_journeys import LAYOUT_OF_1943, NEVER_SEEN
from tests.support.evening import ANNA_AND_BEN
from tests.support.lines import counted, line, place, text

MISSED = pytest.mark.xfail(strict=True, reason="Reading back first takes it past its limit.")


@pytest.fixture(scope="module")
def spoken_seconds(tmp_path_factory):
    """How long the default voice really takes, so that the times below are not guesses."""
    clips, voice = Clips(Home(tmp_path_factory.mktemp("home"))), Voice()
    yield cache(
        lambda part: (
            len(clips.samples(part, voice)) / 2 / RATE
            + (PAUSE[voice.speed] if isinstance(part, Sentence) else 0)
        )
    )
    clips.close()


def teach(box, start, end):
    while line("ask.number", square=start) not in box.on_offer:
        box.choose("teach.count_on")
    box.choose(*counted(start, end))


@pytest.mark.parametrize("layout", [LAYOUT_OF_1943, NEVER_SEEN], ids=["1943", "another"])
def test_teaching_takes_at_most_10_minutes_for_18(switch_on, home, spoken_seconds, layout):
    box = switch_on(ANNA_AND_BEN.format(board="my-own-board"), seconds=spoken_seconds)
    box.listen()
    began = box.now
    box.menu("menu.teach")
    for start, end in sorted(layout.items()):
        teach(box, start, end)
    assert line("teach.learned") in box.choose("teach.done", "ask.yes")

    print(f"teaching {len(layout)}: {(box.now - began) / 60:.2f} minutes")
    assert box.now - began <= 10 * 60 * len(layout) / 18
    learnt = Boards(home).load("my-own-board")
    assert (learnt.jumps, learnt.learning) == (layout, False)


@MISSED
def test_undo_takes_at_most_15_seconds(game, spoken_seconds):
    box = game(seconds=spoken_seconds)
    box.roll(3, 4, 2)
    began = box.now
    box.hold()
    box.choose("menu.undo", "ask.yes", until=line("undo.back", name="Anna", end=14))

    print(f"undo: {box.now - began:.2f} s")
    assert box.now - began <= 15
    assert box.squares == [14, 5]


@MISSED
def test_undoing_five_rolls_takes_at_most_25_seconds(game, spoken_seconds):
    box = game(seconds=spoken_seconds)
    box.roll(3, 4, 1, 2, 3, 1, 2)
    began = box.now
    box.hold()
    box.choose(
        "menu.further", line("undo.count", count=5), "ask.yes", until=line("undo.back", name="Ben")
    )

    print(f"undo five: {box.now - began:.2f} s")
    assert box.now - began <= 25
    assert box.squares == [14, 5]


@MISSED
def test_a_real_throw_takes_at_most_6_seconds_on_average(game, spoken_seconds):
    box = game(seconds=spoken_seconds)
    box.menu("menu.settings", "settings.own_die", "settings.everyone", "settings.real_die")

    def seconds(dots, listens):
        box.listen()
        began, rolls = box.now, len(box.session.steps)
        for dot in range(dots):
            if dot and listens:
                box.wait(9, lambda: not box.state.speech.beats)
            box.wait(1 if dot else 0)
            box.press()
        box.wait(15, lambda: len(box.session.steps) > rolls)
        assert box.session.steps[rolls].roll == (dots,)
        return box.now - began

    steady, listening = (fmean(seconds(n, each) for n in range(1, 7)) for each in (False, True))
    print(f"a real throw: {steady:.2f} s, or {listening:.2f} s if each number is heard out first")
    assert steady <= 6


def test_any_place_or_the_finish_is_reported_within_20_seconds(game, spoken_seconds):
    box = game("jungle-book", seconds=spoken_seconds)
    box.menu("menu.new_game", "new.board", "ask.yes", "The Jungle", "setup.other_sheet")
    box.roll(5, 2, 1)
    board, took = box.board, {}
    for number in (*board.place_numbered, None):
        square = board.place_numbered[number].square if number else board.squares
        wishes = place(board, number) if number else ["correct.finish"]
        box.listen()
        began = box.now
        box.hold()
        box.choose(*wishes, listens=False)
        took[number or "finish"] = round(box.now - began, 1)
        assert box.session.steps[-1].claimed[-1] == square

    print("places:", took)
    assert len(took) == 17
    assert max(took.values()) <= 20


def test_a_first_start_reaches_the_first_roll_within_a_minute(switch_on, spoken_seconds):
    box = switch_on(seconds=spoken_seconds)
    box.choose(
        "language.offer",
        "My own",
        line("setup.players", count=2),
        "setup.by_shape",
        text("peg.round"),
        text("peg.square"),
        "setup.play",
    )
    box.wait(1)
    box.press()

    print(f"first start: {box.now:.1f} s")
    assert box.now <= 60
    assert len(box.session.steps) == 1
