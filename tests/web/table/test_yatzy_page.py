"""Yatzy on the Table page, in a real browser on a small phone."""

from contextlib import closing

from pidice.app.owners_files import OwnersFiles
from pidice.engine.actions import Played
from tests.games.yatzy.games import BEST_TURNS, new_table, played
from tests.web.browsing import SMALL_PHONES, until

SETTINGS = 'language = "da"\nboard = "yatzy"\nplayers = [{}]'
SHEET = """return [...document.querySelectorAll("#score-sheet tr")].map((row) =>
    [...row.cells].map((cell) => (cell.scope ? `${cell.scope}: ` : "") + cell.textContent))"""


def mark(page, *places):
    for place in places:
        page.tap(f"#hand button:nth-child({place})")


def test_tapped_dice_are_kept_and_a_tapped_row_goes_on_the_sheet(page, serve):
    box = serve(SETTINGS.format('"Freja", "<b>Bo"'), dice=[3, 3, 5, 1, 3, 3, 6, 6])
    page.open(box.url, SMALL_PHONES[0]).find("#big.lit")
    page.tap("#big")
    page.see("#marked", "Slå dem alle om.")
    mark(page, 1, 2, 3, 3, 5)
    page.see("#marked", "Gem tre treere.")
    assert all(map(page.in_view, ("#hand", "#marked", "#big", "#screen")))
    assert not page.scrolls_sideways()
    assert page.violations() == []
    page.tap("#marked")
    page.see("#captions", "Fire treere og en sekser.")

    page.see("#marked", "Gem tre treere.")  # they stay kept until she says otherwise
    mark(page, 5)
    page.see("#captions p:last-child", "Gem tre treere og en sekser.")
    mark(page, 4, 5)
    page.see("#captions p:last-child", "Gem fire treere.")
    page.tap("#big")
    page.see("#offers button:first-child", "18 for chancen.")
    page.tap("#offers button:nth-child(2)")
    until(lambda: ["row: Treere", "12", ""] in page.run(SHEET))
    head, *rows = page.run(SHEET)
    assert head == ["col: Række", "col: Freja", "col: <b>Bo"]
    assert (len(rows), rows[-1]) == (18, ["row: I alt", "12", "0"])


def test_the_last_turns_are_tapped_and_the_sheet_is_full(page, serve, home):
    session, _ = played(" ".join(BEST_TURNS[:-2]), "Freja")
    with closing(OwnersFiles(home, print)) as files:
        files.begin(new_table("Freja").session)
        files.save(Played(0, tuple(session.steps)), session.game)
    box = serve(SETTINGS.format('"Freja"'), dice=[6] * 5 + [2] * 5)
    page.open(box.url, SMALL_PHONES[0]).tap("#sound")
    for _ in range(2):
        until(lambda: box.app.state.is_lit and page.has("#big.lit") and not page.has("#marked"))
        page.tap("#big")
        page.tap("#marked + button")
    page.see("#captions", "Blokken er fuld.")
    page.see("#score-sheet tr:last-child td", "354")
    page.see("#players small", "354")  # the list follows once the score has been told
    page.see("#no-board", "Freja vinder!")
