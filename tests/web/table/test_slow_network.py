"""A press means the same however late its reports reach the box."""

import pytest

from pidice.app.inbox import Inbox, TimedPress
from pidice.dialogue.inputs import Button, Edge, Tick
from tests.support.lines import text
from tests.web.browsing import until
from tests.web.serving import WAKEFUL

DOWN, UP = Edge(Button.BIG, True, steady=True), Edge(Button.BIG, False, steady=True)

# Spoils the first report of a release in one of four ways, and counts the replies to such reports.
SPOIL_RELEASE = """
    const [how, send] = [arguments[0], fetch];
    let spoilt = false;
    window.replies = 0;
    window.fetch = async (path, options) => {
        if (!options?.body?.includes('"released":true')) return send(path, options);
        if (spoilt) return send(path, options).finally(() => replies++);
        spoilt = true;
        if (how === "reply lost") await send(path, options);
        if (how === "late") setTimeout(() => send(path, { ...options, signal: null })
            .finally(() => replies++), 1600);
        if (how === "late" || how === "no reply")
            await new Promise((resolve) => options.signal.addEventListener("abort", resolve));
        throw new TypeError("Failed to fetch");
    };
"""


@pytest.mark.parametrize("how", ["late", "lost", "no reply", "reply lost"])
def test_a_tap_whose_release_is_late_or_lost_is_one_roll(page, serve, how):
    box = serve(timings=WAKEFUL)  # by its own fast clock, 0.2 s would be a hold for the menu
    page.open(box.url).tap("#sound")
    page.run(SPOIL_RELEASE, how)
    until(lambda: box.app.state.is_lit)
    page.tap("#big")
    until(lambda: page.run("return replies") == (2 if how == "late" else 1))
    until(lambda: box.session.steps and box.app.state.is_lit)
    assert len(box.session.steps) == 1
    assert text("menu.title") not in page.text("#captions")


def arriving(*reports):
    """Posts each report at its time, and returns what the loop gets, with the app's times."""
    now = [0.0]
    inbox = Inbox(lambda: now[0])
    for now[0], report in reports:
        inbox.post(report)
    now[0] += 1
    return [*iter(lambda: inbox.take(0), None)], inbox.clock()


def test_the_clock_waits_for_a_release_and_then_goes_on_from_it():
    down = (10, TimedPress(Button.BIG))
    assert arriving(down) == ([(DOWN, 10)], 10)
    late = (14, TimedPress(Button.BIG, 0.25, released=True))
    assert arriving(down, late) == ([(DOWN, 10), (UP, 10.25)], 11.25)


def test_a_hold_whose_reports_arrive_together_is_still_a_hold():
    reports = [(10, TimedPress(Button.BIG, held)) for held in (0, 3.5, 2)]
    assert arriving(*reports)[0] == [(DOWN, 10), (Tick(), 13.5), (Tick(), 13.5)]


def test_taps_that_arrive_together_keep_their_spacing():
    tap = [(10, TimedPress(Button.BIG, pause=0.5)), (10, TimedPress(Button.BIG, 0.25, True))]
    assert arriving(*tap, *tap)[0] == [(DOWN, 10), (UP, 10.25), (DOWN, 10.75), (UP, 11)]
