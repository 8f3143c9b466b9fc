"""Letting go too soon rolls for the next player, so every order to hold says until when."""

import re
import tomllib

import pytest

from pidice.narration.catalogue import LANGUAGES
from tests.support.paths import PROJECT

# The word is the same in all three languages. The Norwegian "hold deg på" means "keep to".
HOLD = re.compile(r"\bhold\b(?! deg)", re.IGNORECASE)
UNTIL = {"en": r"\buntil\b", "da": r"\b(ind)?til\b", "nb": r"\b(inn)?til\b"}
SPOKEN = ("narration/catalogues/{}.toml", "games/*/catalogues/{}.toml")


def sentences(entry):
    if isinstance(entry, str):
        return re.split(r"(?<=[.?!]) ", entry)
    parts = entry.values() if isinstance(entry, dict) else entry if isinstance(entry, list) else ()
    return [sentence for part in parts for sentence in sentences(part)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_spoken_order_to_hold_says_until_when(language):
    orders = []
    for pattern in SPOKEN:
        for path in (PROJECT / "pidice").glob(pattern.format(language)):
            tables = tomllib.loads(path.read_text(encoding="utf-8"))
            tables.pop("screen", None)  # the screen gives the seconds, and shows a filling bar
            orders += [sentence for sentence in sentences(tables) if HOLD.search(sentence)]
    assert len(orders) > 8
    after_hold = {order: HOLD.split(order)[-1] for order in orders}
    assert [order for order in orders if not re.search(UNTIL[language], after_hold[order])] == []
