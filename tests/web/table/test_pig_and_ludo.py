"""Pig and Ludo on the smallest phone."""

import io

from PIL import Image

from pidice.dialogue.inputs import Typed
from tests.web.browsing import SMALL_PHONES, until

SETTINGS = 'language = "da"\nboard = "{}"\nplayers = ["Freja", "Bedstefar"]'


def has_ink(element):
    darkest, _ = Image.open(io.BytesIO(element.screenshot_as_png)).convert("L").getextrema()
    return darkest < 80


def test_the_globe_and_the_star_are_drawn_and_named(page, serve):
    box = serve(SETTINGS.format("ludo-danish"), [3, 5])
    page.open(box.url, SMALL_PHONES[0])
    for picture, word in (("globe", "Globus"), ("star", "Stjerne")):
        box.roll()
        until(lambda picture=picture: page.in_view(f".die .{picture}"))
        until(lambda: has_ink(page.driver.find_element("css selector", ".die b")))
        assert word in box.news()["screen"]["text"]
    assert page.violations() == []
    assert not page.scrolls_sideways()


def test_her_roll_and_her_stake_stay_in_view_while_she_chooses(page, serve):
    box = serve(SETTINGS.format("pig") + "\n[buttons]\nlists_wait = true", [4])
    page.open(box.url, SMALL_PHONES[0])
    box.roll()
    until(lambda: "4 på spil" in box.news()["screen"]["text"] and box.app.state.menu)
    assert box.news()["dice"] == [4]
    page.see("main", "0 + 4")


def test_after_ludo_the_large_die_names_the_winner(serve):
    box = serve(SETTINGS.format("ludo"))
    until(lambda: box.app.state.is_lit)
    box.inbox.post(Typed("home=2"))
    until(lambda: box.news()["dice"] == ["Bedstefar vinder!"])
