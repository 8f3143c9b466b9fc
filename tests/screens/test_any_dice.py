import pytest

from pidice.engine.dice import COUNTS, LONGEST_FACE
from pidice.engine.screens import DiceScreen
from pidice.screens import draw


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize(
    ("field", "one", "other", "total"),
    [
        ("dice", 6, 5, "36"),
        ("dice", "99", "98", "594"),
        ("words", "W" * LONGEST_FACE, "W" * (LONGEST_FACE - 1) + "i", ""),
    ],
)
def test_every_die_fits_and_shows_in_a_place_of_its_own(count, field, one, other, total):
    throws = [tuple(other if n == odd else one for n in range(count)) for odd in range(count + 1)]
    screens = (DiceScreen(**{field: each}, total=total, footer="Press to roll") for each in throws)
    assert len({draw(screen).tobytes() for screen in screens}) == count + 1
