"""The browser as devices: tabs that send a press again, fall silent or vanish."""

import base64
import io
import wave
from contextlib import closing

import pytest
from PIL import Image

from pidice.app.inbox import TimedPress
from pidice.devices.sound.clips import Clips
from pidice.dialogue.current_screen import screen
from pidice.dialogue.inputs import Button, Told, Unheard
from pidice.games.race.rules.landing import travel
from pidice.narration.script import Sound
from pidice.screens import draw
from pidice.settings import Player
from pidice.web.table.browser import TAB_TIMEOUT, Browser
from pidice.web.table.page_data import peg_colours
from pidice.web.table.race_data import path
from tests.support.boards import BUNDLED_IDS, bundled
from tests.support.lines import seat, text
from tests.support.waiting import until

DOWN, UP = TimedPress(Button.BIG), TimedPress(Button.BIG, 0.1, released=True)


@pytest.fixture
def browser(home):
    posted, now = [], [0.0]
    with closing(Browser(posted.append, Clips(home), lambda: now[0])) as browser:
        browser.posted, browser.now = posted, now
        yield browser


def presses(browser):
    """How long each press lasted that the app has been told of."""
    return [p.held for p in browser.posted if isinstance(p, TimedPress) and p.released]


@pytest.mark.parametrize("reports", [(DOWN, UP), (DOWN, DOWN, UP, UP), (UP,), (UP, DOWN, UP)])
def test_a_press_counts_once_however_its_reports_are_lost_repeated_or_reordered(browser, reports):
    for report in reports:
        browser.press("a", 1, report)
    browser.leave("a")
    browser.press("a", 1, UP)
    assert (browser.posted[0], browser.posted[-1], presses(browser)) == (DOWN, UP, [0.1])


def test_the_next_press_ends_one_whose_release_was_lost(browser):
    browser.press("a", 1, DOWN)
    browser.press("a", 2, UP)
    assert presses(browser) == [0, 0.1]


def test_one_tab_cannot_release_the_button_for_another(browser):
    browser.press("a", 1, DOWN)
    browser.press("b", 1, UP)
    browser.leave("b")
    assert presses(browser) == []


def test_a_tab_that_vanishes_releases_the_button_and_hands_its_speech_to_the_timer(browser):
    browser.listen("a", True)
    browser.press("a", 1, DOWN)
    browser.say(7, (Sound.CHIME,))
    assert presses(browser) == []
    browser.now[0] += TAB_TIMEOUT + 1
    until(lambda: browser.posted[-1] == Unheard(7))
    assert presses(browser) == [0]


def test_with_nobody_listening_a_timer_stands_in(browser):
    browser.say(1, (Sound.CHIME,))
    assert browser.posted == [Unheard(1)]


def test_only_the_listening_tab_answers_and_only_for_the_newest_speech(browser):
    browser.listen("a", True)
    browser.say(1, (Sound.CHIME,))
    browser.say(2, (Sound.CHIME,))
    browser.answer("a", 1, True)
    browser.answer("b", 2, True)
    assert browser.posted == []
    browser.answer("a", 2, True)
    browser.answer("a", 2, True)
    assert browser.posted == [Told(2)]


def test_the_page_gets_the_screens_real_pixels_and_the_real_clips(serve):
    box = serve()
    box.roll()
    until(lambda: not box.app.state.speech.beats)
    news = box.news()
    image = Image.open(io.BytesIO(base64.b64decode(news["screen"]["image"].partition(",")[2])))
    assert image.tobytes() == draw(screen(box.app.state)).tobytes()
    assert f"{seat(1)}, 3" in news["screen"]["text"]
    for clip in ("rattle", f"{news['said'][-1]['number']}.0"):
        with wave.open(io.BytesIO(box.post("/table/clip", clip=clip).body)) as sound:
            assert sound.getnframes() > sound.getframerate() / 4
    assert box.post("/table/clip", clip="999.0").status == 400


def test_each_leg_sets_off_at_words_that_are_really_said(serve):
    box = serve('players = 1\nboard = "snakes-and-ladders"', dice=[3])
    box.roll()
    news = until(lambda: (news := box.news())["move"] and news)
    legs = news["move"]["legs"]
    assert [(leg["cue"], leg["path"]) for leg in legs] == [
        (text("move.walk", start=1, end=4), [2, 3, 4]),
        ("ladder", [14]),
    ]
    said = {part["cue"] for speech in news["said"] for part in speech["parts"]}
    assert {leg["cue"] for leg in legs} <= said


@pytest.mark.parametrize("id", BUNDLED_IDS)
def test_every_path_stays_on_the_track_and_ends_where_its_leg_does(id):
    board = bundled(id)
    moves = (travel(board, s, n) for s in board.track if s != board.squares for n in range(1, 7))
    for leg in (leg for legs in moves for leg in legs if leg.start != leg.end):
        assert path(board, leg)[-1] == leg.end
        assert set(path(board, leg)) <= set(board.track)


def test_nobody_is_given_a_colour_that_another_player_chose():
    players = (Player(peg="round"), Player(peg="red"), *[Player()] * 6)
    colours = peg_colours(players)
    assert colours[1] == "red"
    assert len(set(colours)) == 8
