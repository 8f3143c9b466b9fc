"""Someone who keeps her own sheet from what she hears agrees with the box, whatever happens."""

import random
import re

import pytest

from pidice.dialogue.inputs import Key
from pidice.dialogue.menu.topics import CHOICE
from pidice.games.yatzy.sheet import filled_rows
from tests.support.evening import ENTER

NAMES = ("Anna", "The box")
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


class Listener:
    """She has only the words of the sentences that were said to their end."""

    def __init__(self):
        self.sheets, self.totals_checked, self.rows_rubbed_out = {name: {} for name in NAMES}, 0, 0

    def hear(self, caption):
        name = next((name for name in NAMES if caption.startswith(f"{name} ")), None)
        if name is None:
            return
        sheet, words = self.sheets[name], caption.removeprefix(f"{name} ").lower()
        if found := re.fullmatch(r"(?:gets|got) (\d+) for (.+)\.", words):
            sheet[found[2]] = int(found[1])
        elif found := re.fullmatch(r"(?:strikes|struck) out (.+)\.", words):
            sheet[found[1]] = 0
        elif found := re.fullmatch(r"needs (.+) again\.", words):
            self.rows_rubbed_out += sheet.pop(found[1], None) is not None
        elif found := re.fullmatch(r"has (\d+)\.", words):
            bonus = 50 * (sum(sheet.get(row, 0) for row in UPPER) >= 63)
            assert int(found[1]) == sum(sheet.values()) + bonus, caption
            self.totals_checked += 1


def gesture(box, chance):
    """Anything at any moment, except the plug in the middle of an undo's words."""
    box.wait(chance.choice([0.3, 1, 2, 4, 8]))
    luck = chance.random()
    if luck < 0.05:
        box.switch_on()
    elif luck < 0.10:
        box.press(1.6)  # a repeat
    elif luck < 0.20:
        box.hold()
        box.choose(
            "menu.wrong" if box.session.steps and luck < 0.16 else "menu.where", listens=False
        )
        if box.session.steps and luck < 0.16:
            box.choose("menu.redo" if box.session.undone and luck < 0.13 else "menu.undo")
            if box.state.menu and box.state.menu.topic.name != CHOICE:
                box.choose("ask.yes")
    elif luck < 0.30:
        box.tap()
    elif luck < 0.35:
        box.keys(Key.PREVIOUS)
    elif luck < 0.40:
        box.keys(chance.randint(0, 6), ENTER)
    else:
        box.press()


@pytest.mark.parametrize("seed", range(3))
def test_her_sheet_is_the_box_s_sheet(yatzy, seed):
    box, chance, listener = (
        yatzy('"Anna", { box = true }', seed=seed),
        random.Random(seed),
        Listener(),
    )
    box.sentence_ends = lambda caption: (box.heard.append(caption), listener.hear(caption))
    for _ in range(2000):
        gesture(box, chance)
        if box.state.as_told == box.position and not box.state.locked:
            sheets = [filled_rows(sheet) for sheet in box.position.sheets]
            in_words = [{row.replace("-", " "): n for row, n in s.items()} for s in sheets]
            assert list(listener.sheets.values()) == in_words, box.heard[-20:]
            if box.session.is_over:
                break
    assert box.session.is_over
    assert listener.totals_checked > 10
    assert listener.rows_rubbed_out
