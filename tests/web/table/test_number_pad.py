"""The number pad on the Table page, from a keyboard and on a touch screen."""

from contextlib import closing

import pytest
from selenium.webdriver import Keys

from pidice.app.inbox import Inbox, TimedKey, TimedPress
from pidice.devices.sound.clips import Clips
from pidice.dialogue.inputs import Button, Edge, Key, KeyPress
from pidice.web.table.browser import Browser
from tests.web.browsing import LAPTOP, SMALL_PHONES, until

ENTER = [Edge(Button.PAD, down, steady=True) for down in (True, False)]
LOSE_FIRST_REPLY = """
    const send = fetch;
    window.keysSent = 0;
    window.fetch = async (path, options) => {
        const reply = await send(path, options);
        if (path === "/table/key" && !keysSent++) throw new TypeError("Failed to fetch");
        return reply;
    };
"""


def keys_reaching(box):
    """Returns a list that collects the keys and presses, which the game then does not get."""
    got = []

    def collect(event):
        if is_wanted := isinstance(event, Edge | KeyPress):
            got.append(event)
        return is_wanted

    box.app.intercept = collect
    return got


def expect(got, *inputs):
    until(lambda: len(got) >= len(inputs))
    assert got == list(inputs)
    got.clear()


def key_down(page, **event):
    page.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "rawKeyDown", **event})


def test_a_keyboard_has_the_keys_of_the_box_and_each_counts_once(page, serve):
    box = serve()
    page.open(box.url).find("#players li")
    got = keys_reaching(box)
    page.run(LOSE_FIRST_REPLY)
    page.run("document.querySelector('nav a').focus()")
    page.type("rm17", Keys.ENTER)  # letters count only while the big button has the focus
    expect(got, KeyPress(1), KeyPress(7), *ENTER)
    assert page.run("return keysSent") == 3
    for key, typed in {
        Key.NEXT: (Keys.ADD, Keys.RIGHT, Keys.DOWN),
        Key.PREVIOUS: (Keys.SUBTRACT, Keys.LEFT, Keys.UP),
        Key.BACK: (Keys.BACKSPACE, Keys.DECIMAL, Keys.ESCAPE),
        Key.REPEAT: (Keys.MULTIPLY, "r"),
        Key.MENU: (Keys.DIVIDE, "m"),
    }.items():
        page.type(*typed)
        expect(got, *[KeyPress(key)] * len(typed))
    page.type(Keys.PAGE_DOWN, Keys.PAGE_UP)
    expect(got, *ENTER, *(Edge(Button.SMALL, down, steady=True) for down in (True, False)))

    key_down(page, key="5", code="Digit5", autoRepeat=True)
    key_down(page, key="0", code="Digit0", modifiers=2)  # Ctrl-0 is the browser's
    key_down(page, key="PageDown", code="Numpad3")  # with Num Lock off
    page.tap("#new-game")
    page.find("#chooser[open]")
    page.type("4", Keys.DOWN, Keys.ESCAPE)
    until(lambda: not page.has("#chooser[open]"))
    page.run("document.body.appendChild(document.createElement('input')).focus()")
    page.type("6m ")
    assert page.run("return document.activeElement.value") == "6m "
    page.run("document.activeElement.remove()")
    page.type("9")
    expect(got, KeyPress(3), KeyPress(9))


def test_the_pad_fits_the_smallest_phones_and_takes_a_finger(page, serve):
    box = serve('language = "da"\nboard = "snakes-and-ladders"\nplayers = 2')
    page.open(box.url, SMALL_PHONES[0]).find("#pegs g")
    got = keys_reaching(box)
    page.touch("#show-pad")
    for key in ("[value='2']", "[value='2']", "#pad", "[value=back]"):
        page.touch(f"#number-pad {key}")
    expect(got, KeyPress(2), KeyPress(2), *ENTER, KeyPress(Key.BACK))
    assert page.violations() == []
    for size in (*SMALL_PHONES, (667, 375), LAPTOP):
        page.resize(size)
        for part in ("#number-pad", "#show-pad", "#captions", "#big"):
            assert page.in_view(part), (size, part)
        assert not page.scrolls_sideways()


def test_an_unknown_key_is_refused(serve):
    reply = serve().post("/table/key", tab="a", number=1, key="10", pause_ms=0)
    assert reply.status == 400


@pytest.mark.parametrize(("holder", "keys"), [("a", [TimedKey(5, 0.3)]), ("b", [])])
def test_a_key_ends_no_press_and_is_dropped_while_another_tab_holds_a_button(home, holder, keys):
    posted = []
    with closing(Browser(posted.append, Clips(home))) as browser:
        browser.press(holder, 1, TimedPress(Button.BIG))
        posted.clear()
        browser.key("a", 2, TimedKey(5, 0.3))
        browser.press(holder, 1, release := TimedPress(Button.BIG, 0.5, released=True))
    assert posted == [*keys, release]


def test_keys_that_arrive_together_keep_their_spacing():
    inbox = Inbox(lambda: 10)
    for report in (TimedKey(1, 60), TimedKey(7, 0.5), TimedPress(Button.PAD, pause=0.25)):
        inbox.post(report)
    assert [*iter(lambda: inbox.take(0), None)] == [
        (KeyPress(1), 10),
        (KeyPress(7), 10.5),
        (ENTER[0], 10.75),
    ]
