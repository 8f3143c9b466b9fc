"""How long things take at the table, in the built-in voice. docs/figures.md has the results.

Each time runs from the first touch until the box has taken it. `pytest -s` prints them.
"""

from statistics import fmean

import pytest

from pidice.dialogue.inputs import Key
from pidice.engine.actions import Corrected
from pidice.engine.session import Session
from pidice.games.race.boards.collection import Boards
from pidice.games.race.race import Race
from pidice.games.race.rules.corrections import put_peg
from tests.support.boards import bundled
from tests.support.evening import ENTER
from tests.support.lines import line, text
from tests.support.timed_player import TimedPlayer

LAYOUT = dict(sorted(bundled("snakes-and-ladders").jumps.items())[:18])

in_two_languages = pytest.mark.parametrize("language", ["en", "da"])
steady_and_hesitant = pytest.mark.parametrize("hesitant", [False, True], ids=["steady", "hesitant"])


@pytest.fixture
def table(switch_on, spoken_seconds, language):
    def table(board, players='"Anna", "Ben"'):
        settings = f'language = "{language}"\nboard = "{board}"\nplayers = [{players}]\n'
        return switch_on(settings, seconds=spoken_seconds)

    return table


def report(task, language, seconds):
    print(f"\n{task}, {language}: mean {fmean(seconds):.1f} s, longest {max(seconds):.1f} s")
    return fmean(seconds)


def keys_take(box, keys, is_done):
    """A key that is None stands for listening until the box has asked its question."""
    box.listen()
    began = box.now
    for n, key in enumerate(keys):
        if key is None:
            box.wait(9, lambda: box.state.menu and box.state.menu.offered >= 0)
        else:
            box.keys(key, gap=1.0 if n else 0)
    assert box.wait(9, is_done)
    return box.now - began


def digits(number):
    return [*map(int, str(number)), ENTER]


def wanting(*keys):
    """She also says yes when the box asks whether she meant one of these."""

    def wants(prompt, option):
        is_hers = any(sentence.key in keys for sentence in prompt)
        return option.key in keys or (option.key == "ask.yes" and is_hers)

    return wants


def leads_to(option, square):
    """Whether this option is that square, or a row that has it."""
    values = option.values
    if option.key in ("ask.row_span", "ask.a_row"):
        return values["row_first"] <= square <= values["row_last"]
    return option.key == "ask.number" and values["square"] == square


def landing_on(box, square):
    """Anna alone on an empty board, just after a roll of 1 onto this square."""
    (box.home.boards / "my-own-board.toml").unlink(missing_ok=True)
    race = Race("my-own-board", Boards(box.home).load("my-own-board"))
    put = put_peg(race.state(race.start(1)), 0, square - 1, 1)
    box.files.begin(Session(race, box.session.players))
    box.files.save(Corrected(0, (put,)), race)
    box.switch_on()
    box.roll(1)
    assert box.squares == [square]


@in_two_languages
@steady_and_hesitant
def test_one_lesson_during_play(table, language, hesitant):
    box, by_button, by_pad = table("my-own-board", '"Anna"'), [], []
    player = TimedPlayer(box, hesitant)
    for start, end in LAYOUT.items():

        def wants(prompt, option, end=end):
            is_right = prompt and prompt[0].values.get("last_square") == end
            on_the_way = option.key in ("menu.wrong", "correct.jump_at") or leads_to(option, end)
            return on_the_way or (option.key == "ask.yes" and is_right)

        landing_on(box, start)
        by_button.append(player.do(wants, lambda: box.board.jumps))
        assert (box.board.jumps, box.squares) == ({start: end}, [end])
        if not hesitant:
            landing_on(box, start)
            by_pad.append(keys_take(box, [*digits(end), None, ENTER], lambda: box.board.jumps))
            assert (box.board.jumps, box.squares) == ({start: end}, [end])

    mean = report(f"a lesson, hesitant={hesitant}", language, by_button)
    if hesitant:
        assert player.late_presses > 10
    else:
        assert report("a lesson by pad", language, by_pad) <= 10
        assert mean <= 35


def teaching(box):
    """She teaches the lowest jump that the box lacks, and puts right any that it has wrong."""

    def wants(prompt, option):
        known, asked = box.board.jumps, [sentence.key for sentence in prompt]
        wrong = {start for start, end in known.items() if LAYOUT.get(start) != end}
        start = next((start for start in LAYOUT if start not in known), None)
        topic = box.state.menu.topic
        if option.key in ("teach.ladder", "teach.snake"):
            return option.values.get("foot", option.values.get("head")) in wrong
        if wrong or "teach.what_wrong" in asked:
            return option.key == ("correct.nothing" if wrong else "teach.is_right")
        if start is None:
            is_last = option.key == "ask.yes" and asked == ["teach.complete"]
            return is_last or option.key in ("menu.wrong", "menu.teach", "teach.done")
        if topic.name == "menu":
            return option.key in ("menu.wrong", "menu.teach")
        if topic.name == "teach":
            kind = "correct.ladder" if LAYOUT[start] > start else "correct.snake"
            ends = [text("part.on", box.language, square=s) for s in (start, LAYOUT[start])]
            if "ask.right" in asked:
                heard = [
                    sentence.values["at"].caption for sentence in prompt if "at" in sentence.values
                ]
                return option.key == "ask.yes" and heard == ends
            return option.key == kind or leads_to(
                option, LAYOUT[start] if topic.answers[2:] else start
            )
        if topic.answers:
            return leads_to(option, LAYOUT[start])
        offered = [
            o[0].values["square"] for o in box.state.menu.options if o[0].key == "ask.number"
        ]
        if start in offered:
            return leads_to(option, start)
        is_ahead = offered and start > offered[-1]
        return option.key == ("teach.count_on" if is_ahead else "teach.elsewhere")

    return wants


@in_two_languages
@steady_and_hesitant
def test_all_18_snakes_and_ladders(table, home, language, hesitant):
    box = table("my-own-board")
    seconds = TimedPlayer(box, hesitant).do(teaching(box), lambda: not box.board.learning)
    assert Boards(home).load("my-own-board").jumps == LAYOUT
    assert report(f"all 18, hesitant={hesitant}", language, [seconds]) <= 600 or hesitant


@in_two_languages
def test_all_18_by_pad(table, home, language):
    box = table("my-own-board")
    keys = [Key.MENU, *digits(2), ENTER]
    for start, end in LAYOUT.items():
        keys += [*digits(start), *digits(end), "read back"]
    box.listen()
    began = box.now
    for key in keys:
        if key == "read back":
            box.wait(9, lambda: box.heard[-1].key in ("teach.ladder", "teach.snake"))
        else:
            box.keys(key)
    assert Boards(home).load("my-own-board").jumps == LAYOUT
    assert report("all 18 by pad", language, [box.now - began]) <= 180


@in_two_languages
@steady_and_hesitant
def test_undo_pause_and_going_on(table, language, hesitant):
    box, took = table("snakes-and-ladders"), {"undo": [], "pause": [], "go on": []}
    box.roll(5, 2, 3)
    player, before = TimedPlayer(box, hesitant), box.session.steps

    def waits_for_number(prompt, option):
        return option.values.get("roll") == prompt[0].values["count"]

    for _ in range(8 if hesitant else 1):
        box.roll(4)
        undo, pause = wanting("menu.wrong", "menu.undo"), wanting("menu.stop", "menu.pause")
        took["undo"].append(player.do(undo, lambda: len(box.session.steps) < 4))
        took["pause"].append(player.do(pause, lambda: box.session.paused))
        took["go on"].append(player.do(waits_for_number, lambda: not box.session.paused))
        assert (box.session.steps, box.switched_off) == (before, False)

    means = [report(f"{task}, hesitant={hesitant}", language, took[task]) for task in took]
    assert player.late_presses if hesitant else max(means) <= 15


@in_two_languages
def test_undo_pause_and_going_on_by_pad(table, language):
    box = table("snakes-and-ladders")
    box.roll(5, 2, 3, 4)
    took = {
        "undo": keys_take(box, [Key.MENU, *digits(2), ENTER], lambda: box.squares == [14, 1]),
        "pause": keys_take(box, [Key.MENU, *digits(3), ENTER], lambda: box.session.paused),
        "go on": keys_take(box, [Key.MENU, None, *digits(4)], lambda: not box.session.paused),
    }
    assert max([report(f"{task} by pad", language, [took[task]]) for task in took]) <= 6


@in_two_languages
def test_a_real_throw_of_two_dice_by_pad(table, language):
    box = table("goose", '{ name = "Anna", own_die = true }')
    seconds = keys_take(box, [3, 4], lambda: box.session.steps)
    assert box.session.steps[0].roll == (3, 4)
    assert report("two dice by pad", language, [seconds]) <= 2


@in_two_languages
@steady_and_hesitant
def test_a_place_on_the_original_sheet(table, language, hesitant):
    box, by_button, by_pad = table("jungle-book", '"Anna"'), [], []
    box.menu("menu.new_game", box.board.name.into(language), "setup.other_sheet")
    player = TimedPlayer(box, hesitant)
    for number, place in box.board.place_numbered.items():

        def wants(prompt, option, number=number):
            if option.key == "correct.places":
                return option.values["first_place"] <= number <= option.values["last_place"]
            is_it = option.key == "correct.place_number" and option.values["number"] == number
            return is_it or option.key in ("menu.wrong", "correct.reached")

        def withdraws_first(prompt, option, wants=wants):
            is_wrong = box.session.steps[-1].claimed and box.state.menu.topic.name == "last place"
            return option.key == "correct.no_place" if is_wrong else wants(prompt, option)

        def is_there(square=place.square):
            return box.session.steps[-1].claimed == (square,)

        box.roll(1)
        by_button.append(player.do(withdraws_first, is_there))
        if not hesitant:
            box.roll(1)
            by_pad.append(keys_take(box, digits(number), is_there))

    mean = report(f"a place, hesitant={hesitant}", language, by_button)
    if not hesitant:
        assert report("a place by pad", language, by_pad) <= 4
        assert mean <= 20


def test_a_first_start_reaches_the_first_roll_within_a_minute(switch_on, spoken_seconds):
    box = switch_on(seconds=spoken_seconds)
    box.choose("language.offer", "setup.snakes_and_ladders", "My own")
    box.choose(line("setup.players", count=2), "setup.by_number", "setup.as_you_play")
    box.wait(1)
    box.press()
    assert len(box.session.steps) == 1
    assert report("a first start", "en", [box.now]) <= 60
