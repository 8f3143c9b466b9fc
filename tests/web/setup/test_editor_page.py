"""The board editor loses nothing that was entered, and holds still under a finger."""

import pytest
from selenium.webdriver import Keys

from pidice.games.race.boards.collection import MY_OWN, Boards
from tests.web.browsing import SMALL_PHONES, until

PLACES = """
    const controls = document.querySelectorAll("#editor :is(button, input, select, textarea)");
    return [...controls].filter((control) => !control.closest("#squares, #jumps, [hidden]"))
        .map((control) => Math.round(control.getBoundingClientRect().top + scrollY));
"""
TOOLS_ON_SCREEN = "return document.querySelector('.tools').getBoundingClientRect().top"


@pytest.fixture
def box(serve, home):
    Boards(home).save("attic", b'name = "Attic"\n[ladders]\n2 = 22\n3 = 33\n5 = 55\n')
    return serve('board = "attic"')


def opened(page, box):
    page.open(box.url + "editor", SMALL_PHONES[0]).find("#squares button")
    return page


def enter(page, field, *keys):
    page.tap(f"[name={field}]")
    page.replace("".join(keys))


def test_choosing_a_new_board_opens_it_and_typed_pairs_need_no_add(page, box):
    opened(page, box).find("#opener [value=blank-100]").click()
    page.see("#counts", "0 ladders")
    enter(page, "pairs", "4 14 9-")
    enter(page, "name", "Cellar")
    page.tap("#save")
    page.see("#note-pairs", "“9-”")
    assert page.in_view("#note-pairs li")
    page.type(Keys.END, "31")
    assert not page.has("#note-pairs")
    page.type(" (long)")
    page.tap("#save")
    page.see("#left-out", "“(long)”")
    page.see("#saved", "The box goes on playing “Attic”")
    assert page.in_view("#saved")
    assert Boards(box.home).load("cellar").jumps == {4: 14, 9: 31}
    assert Boards(box.home).load("attic").jumps == {2: 22, 3: 33, 5: 55}


def test_lists_are_imported_from_files_and_a_pasted_size_is_used(page, box, tmp_path):
    (tmp_path / "Cellar.csv").write_text("Our board 1-90\nfrom,to\n4,14")
    (tmp_path / "snakes.csv").write_text("7,17")
    both = f"{tmp_path}/Cellar.csv\n{tmp_path}/snakes.csv"
    opened(page, box).find("#upload").send_keys(both)
    page.see("#files .complaints", "may be two boards")
    (tmp_path / "snakes.csv").write_text("17,7")
    page.find("#upload").send_keys(both)
    page.see("#files .done", "Left out “Our board 1-90”")
    page.tap("#save")
    page.see("#saved", "Saved.")
    board = Boards(box.home).load("cellar")
    assert (board.squares, board.jumps) == (90, {4: 14, 17: 7})
    enter(page, "pairs", '{"rows": 5, "columns": 6, "ladders": {"2": 9}}', Keys.ENTER)
    until(lambda: page.run("return document.querySelectorAll('#squares button').length") == 30)


def test_a_board_is_copied_deleted_and_got_back(page, box):
    enter(opened(page, box), "name", "Loft")
    page.tap("#save")
    page.see("#confirm[open]", "This replaces “Attic”")
    page.tap("#confirm [value=no]")
    page.tap("#save-copy")
    page.see("#saved", "Saved.")
    page.tap("#delete")
    page.tap("#confirm[open] [value=yes]")
    page.see("#bin .done", "“Loft” is deleted.")
    assert "loft" not in Boards(box.home).ids()
    page.tap("#deleted button")
    page.see("#bin .done", "“Loft” is back.")
    assert page.find("#opener select").get_property("value") == "loft"
    assert Boards(box.home).load("loft").jumps == Boards(box.home).load("attic").jumps


def test_undo_takes_back_a_mistap_first_and_a_double_tap_removes_one(page, box):
    opened(page, box)
    for square in (4, 14, 8):
        page.tap(f"#squares [value='{square}']")
    page.tap("#undo")
    assert not page.has("#squares [aria-pressed=true]")
    page.see("#counts", "4 ladders")
    page.tap("#jumps li:first-child button")
    page.see("#counts", "3 ladders")
    page.tap("#jumps li:first-child button")
    page.tap("#squares [value='8']")
    page.tap("#save")
    page.see("#saved", "Saved.")
    assert not page.has("#squares [aria-pressed=true]")
    assert Boards(box.home).load("attic").jumps == {3: 33, 4: 14, 5: 55}


def test_text_outlives_escape_and_the_page_and_opens_despite_a_fault(page, box):
    enter(opened(page, box), "pairs", "7 700")
    page.tap("#as-text")
    page.see("#source-faults", "Line 6: ")
    page.tap("#source textarea")
    page.type(Keys.PAGE_DOWN, "# mine", Keys.ESCAPE)
    page.see("#confirm[open]", "Throw away")
    page.type(Keys.ESCAPE)
    page.find("#source[open]")
    opened(page, box).find("#source[open]")
    assert "# mine" in page.find("#source textarea").get_property("value")


def test_a_second_tab_leaves_the_first_ones_draft(page, box):
    enter(opened(page, box), "pairs", "4 14", Keys.ENTER, "9 3")
    page.see("#counts", "4 ladders")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    try:
        opened(page, box).find(f"#opener [value={MY_OWN}]").click()
        page.tap("#confirm[open] [value=yes]")
        page.see("#counts", "0 ladders")
        enter(page, "pairs", "17 7", Keys.ENTER)
        page.see("#counts", "1 snake")
    finally:
        page.driver.close()
        page.driver.switch_to.window(first)
    until(lambda: page.run("return localStorage.length") == 2)
    opened(page, box).see("#counts", "4 ladders, 0 snakes")
    assert page.find("[name=pairs]").get_property("value") == "9 3"


def test_no_answer_from_the_box_moves_a_control(page, box):
    before = opened(page, box).run(PLACES)
    page.see("#length", "minutes")
    assert page.run(PLACES) == before
    enter(page, "pairs", " ".join(f"{n} {n + 40}" for n in range(50, 66)))
    on_screen = page.run(TOOLS_ON_SCREEN)
    page.type(Keys.ENTER)
    page.see("#summary", "5 faults")
    assert page.run(TOOLS_ON_SCREEN) == pytest.approx(on_screen, abs=1)
    page.run("document.querySelector('#summary').scrollIntoView()")
    assert all(page.in_view(f"#faults li:nth-child({n})") for n in range(1, 6))
    page.find("#opener [value=jungle-book]").click()
    page.tap("#confirm[open] [value=yes]")
    page.find("#squares.unnumbered")
    assert page.run(PLACES) == before


def test_choosing_the_numbering_moves_the_squares_and_is_saved(page, box):
    def spot(square):
        style = f"""document.querySelector("#squares [value='{square}']").style"""
        return page.run(f"return [{style}.left, {style}.top].map(parseFloat)")

    opened(page, box).tap("#draft summary")
    page.find("[name=corner]").send_keys(Keys.END)
    page.find("[name=numbering]").send_keys(Keys.END)
    until(lambda: spot(1)[0] == spot(10)[0] > spot(19)[0] and spot(1)[1] < spot(10)[1])
    page.tap("#save")
    page.see("#saved", "Saved.")
    board = Boards(box.home).load("attic")
    assert (board.corner, board.numbering) == ("top right", "clockwise spiral")
    assert board.jumps == {2: 22, 3: 33, 5: 55}
