"""What is in view on the table, on the smallest phones."""

from itertools import combinations

import pytest

from pidice.games.race.boards.collection import Boards
from tests.support.lines import text
from tests.web.browsing import LAPTOP, SMALL_PHONES, until

SIZES = (*SMALL_PHONES, (667, 375), LAPTOP)
BOXES = "return [...document.querySelectorAll(arguments[0])].map(e => e.getBoundingClientRect())"
BROKEN_WORDS = """
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode())
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const seen = !texts.currentNode.parentElement.closest(".unseen");
            if (seen && range.getClientRects().length > 1) broken.push(word[0]);
        }
    return broken;
"""


def is_inside(page, inner, outer):
    (a,), (b,) = page.run(BOXES, inner), page.run(BOXES, outer)
    before = all(a[side] >= b[side] - 1 for side in ("left", "top"))
    return before and all(a[side] <= b[side] + 1 for side in ("right", "bottom"))


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0 and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])


@pytest.mark.parametrize("board", ["snakes-and-ladders", "jungle-book"])
def test_the_peg_the_whole_turn_and_the_button_are_in_view_together(page, serve, board):
    # Bedstefar starts, and takes the ladder from 4 or lands at the woodcutters' fire.
    box = serve(f'language = "da"\nboard = "{board}"\nplayers = ["Bedstefar", "Bo"]', [6, 1, 3])
    for _ in range(3):
        box.roll()
    until(lambda: not box.app.state.speech.beats)
    page.open(box.url).find("#pegs g")
    assert page.text("#captions p:nth-last-child(2)").startswith(
        text("roll.one", "da", name="Bedstefar", roll=3)
    )
    for size in SIZES:
        page.resize(size)
        until(lambda: is_inside(page, "[data-seat='1']", ".stage"))
        until(lambda: page.in_view("#captions p:last-child"))
        for part in ("#captions p:nth-last-child(2)", "#big", "#screen", "#sound", ".stage"):
            assert page.in_view(part), (size, part)
        assert page.run(BROKEN_WORDS) == []
        assert not page.scrolls_sideways()


def test_a_close_up_of_the_map_follows_the_peg_and_the_whole_map_is_a_tap_away(page, serve):
    box = serve('board = "jungle-book"\nplayers = 1', dice=[6])
    page.open(box.url, SMALL_PHONES[0]).find("#close-up[aria-pressed=true]")
    assert page.run(BOXES, "#picture")[0]["width"] > 4 * SMALL_PHONES[0][0]
    for _ in range(2):
        box.roll()
        page.find(f"[data-square='{box.session.position.squares[0]}']")
        until(lambda: is_inside(page, "[data-seat]", ".stage"))
    assert page.text("#pegs text") == "P1"  # and not a place's number
    page.tap("#close-up")
    until(lambda: is_inside(page, "#picture", ".stage"))
    page.open(box.url, LAPTOP).find("#pegs g")
    assert is_inside(page, "#picture", ".stage")


@pytest.mark.parametrize("board", ["snakes-and-ladders", "jungle-book"])
def test_eight_players_on_one_square_can_all_be_seen(page, serve, board):
    names = ["Anna", "Ben", "Bedstefar", "Oldemor Kirstine", "Åse", "Bo", "Mohammed", "Christoffer"]
    box = serve(f'language = "da"\nboard = "{board}"\nplayers = {names}')
    page.open(box.url, SMALL_PHONES[0]).find("[data-seat='8']")
    for parts in ("#pegs .body", "#players li", "#players :is(b, em, small, svg)"):
        assert not any(overlap(a, b) for a, b in combinations(page.run(BOXES, parts), 2)), parts
    assert all(is_inside(page, f"[data-seat='{n}'] .body", ".stage") for n in range(1, 9))
    assert page.run(BROKEN_WORDS) == []


def test_the_close_up_button_is_clear_of_the_board_and_so_of_every_peg(page, serve):
    page.open(serve('board = "goose"').url).find("#pegs g")
    for size in SIZES:
        page.resize(size)
        until(lambda: page.in_view("#close-up"))
        (button,) = page.run(BOXES, "#close-up")
        others = page.run(BOXES, ".stage, .bubble, .box")
        assert not any(overlap(button, other) for other in others), size


def test_the_danish_new_game_dialog_fits_and_keeps_its_buttons_in_view(page, serve, home):
    box = serve('language = "da"')
    page.open(box.url, SMALL_PHONES[0]).find("#big.lit")
    page.tap("#new-game")
    page.find("#chooser[open]")
    for part in ("#chooser-title", "#chooser .shelf", "#chooser .chips", "#chooser a", "#cancel"):
        assert page.in_view(part), part
    page.tap("#cancel")
    for number in range(12):
        Boards(home).save(f"board-{number}", b"squares = 6")
    page.tap("#new-game")
    page.find("#chooser[open]")
    for size in SIZES:
        page.resize(size)
        until(lambda: page.in_view("#chooser .main") and page.in_view("#chooser-title"))
    page.tap("[name=seats][value='3']")
