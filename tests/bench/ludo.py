"""How long it takes to tell the box about the pegs: `python -m tests.bench.ludo`.

A simulated player takes a second for each reaction or key, and hears the built-in voice. The time
runs from her first touch until the box has saved what she told it.
"""

import tempfile
from pathlib import Path

from pidice.devices.sound.clips import pause_after
from pidice.dialogue.inputs import Button
from pidice.settings import Voice
from pidice.storage.home import Home
from tests.support.evening import ENTER, Box
from tests.support.timed_games import Stopwatch


def big_button(box, is_home):
    box.hold()
    wishes = ("ludo.someone_home", "ludo.home", "ask.yes") if is_home else ("ludo.none_out",)
    box.choose("menu.wrong", *wishes, listens=False)


def two_buttons(box, is_home):
    box.press(1.1, Button.SMALL)
    _step_to(box, "menu.wrong")
    for key in ("ludo.someone_home", "ludo.home", "ask.yes") if is_home else ("ludo.none_out",):
        _step_to(box, key)


def _step_to(box, key):
    """She knows the menu, so she reacts as an option begins."""
    box.listen()
    box.wait(1)
    while box.on_offer[box.state.menu.current].key != key:
        box.tap()
        box.wait(1)
    box.press()


def pad(box, is_home):
    box.keys(9 if is_home else 0, gap=0)
    box.keys(ENTER)
    for key in ("ludo.home", "ask.yes") if is_home else ("ludo.none_out",):
        box.choose(key, listens=False)


def seconds(folder, language, hands, is_home):
    watch, home = Stopwatch(folder), Home(Path(tempfile.mkdtemp(dir=folder)))
    home.settings.write_text(f'language = "{language}"\nboard = "ludo"\nplayers = ["Freja", "Bo"]')
    box = Box(home, seconds=lambda part: watch.length(part) + pause_after(part, Voice()))
    box.roll(6, 1, 6, 1)
    begun = box.now
    hands(box, is_home)
    assert box.session.steps[-1].choice == ("home=2" if is_home else "none-out=1")
    box.close()
    watch.close()
    return box.now - begun


def main():
    with tempfile.TemporaryDirectory() as folder:
        for hands in (big_button, two_buttons, pad):
            for language in ("da", "en"):
                none_out, home = (seconds(Path(folder), language, hands, h) for h in (False, True))
                print(
                    f"{hands.__name__:12}{language}: none out {none_out:.1f} s, home {home:.1f} s"
                )


if __name__ == "__main__":
    main()
