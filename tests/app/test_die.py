import random
from collections import Counter
from itertools import count

import pytest

from pidice.app.loop import fair_die
from pidice.engine.dice import SIDES


@pytest.mark.parametrize("sides", SIDES)
def test_the_die_has_equal_faces_and_draws_on_the_oss_random_source(monkeypatch, sides):
    """Every pattern of bits comes equally often, so a bias would show exactly."""
    bits = count()
    monkeypatch.setattr(random.SystemRandom, "getrandbits", lambda source, n: next(bits) % 2**n)
    thrown = Counter(fair_die(sides) for _ in range(3 * sides))
    assert thrown == dict.fromkeys(range(1, sides + 1), 3)
