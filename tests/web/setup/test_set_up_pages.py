"""The code, the settings and the board editor, in Chromium."""

import pytest
from selenium.webdriver import Keys

from pidice.dialogue.current_screen import screen
from pidice.dialogue.inputs import Button, Edge, Tick
from pidice.dialogue.machine import deadline
from pidice.games.race.boards.collection import MY_OWN, Boards
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import Player
from pidice.storage.settings.settings_file import read_settings
from pidice.web.server.phone_access import PhonePage
from pidice.web.setup.draft import GRID, RULES
from pidice.web.setup.settings_page import TIMINGS
from pidice.web.words import words
from tests.support.boards import bundled
from tests.support.lines import text
from tests.web.browsing import BACK, LAPTOP, PHONE, until
from tests.web.serving import FASTEST
from tests.web.setup.seating import seating

LAYOUT = bundled("classic-1943").jumps  # 19 snakes and ladders
NARROWEST = (320, 568)
NOT_CONTROLS = ("link", "option", "status", "heading")
# Notes a clip that has been played to its end.
HEARING = """
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        const loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b));
        this.addEventListener("ended", () => (window.heard = [this.buffer.duration, loudest]));
        start.call(this);
    };
"""


@pytest.fixture
def phone(home):
    """Opens the page to a phone, as the menu item does."""
    pages = []

    def open_for(box, seconds=600):
        pages.append(PhonePage(home, box.inbox.post))
        pages[-1].open(seconds)
        return until(lambda: box.app.state.phone)

    yield open_for
    for page in pages:
        page.close()


def editor(page, box, size=LAPTOP):
    page.open(box.url + "editor", size).find("#squares button")
    return page


def choose_in_menu(app, *items):
    """With the loop stopped, so that the test is the box's only clock."""

    def wait_until(condition):
        while not condition(app.state):
            app.drain()
            app.handle(Tick(), deadline(app.state))

    app.handle(Edge(Button.SMALL, True, steady=True), app.state.now + 1)
    wait_until(lambda state: state.menu)
    app.handle(Edge(Button.SMALL, False, steady=True), app.state.now)
    for item in (text(key).removesuffix(".") for key in items):
        wait_until(lambda state, item=item: getattr(screen(state), "answer", "") == item)
        app.handle(Edge(Button.BIG, True, steady=True), app.state.now + 1)  # time to react
        app.handle(Edge(Button.BIG, False, steady=True), app.state.now + 0.1)


def test_the_menu_item_leads_by_its_link_to_names_that_reach_the_box(page, serve):
    box = serve(speed=1, running=False)
    choose_in_menu(box.app, "menu.grown_ups", "settings.phone")
    page.open(until(lambda: box.app.drain() or box.app.state.phone).link, PHONE)
    page.tap("body:has(#big) nav [href='/settings']")
    page.tap("[name='players.0.name']")
    assert "#" not in page.driver.current_url
    page.type("Åse")
    page.run(HEARING)
    page.tap(".say")
    seconds, loudest = until(lambda: page.run("return window.heard"))
    assert seconds > 0.5
    assert loudest > 0.1
    page.see(".heard", text("turn.next", name="Åse"))
    page.find("[name='players.0.style'] [value=guided]").click()
    page.find("[name='players.1.peg'] [value=round]").click()
    page.tap("#save")
    page.see("#saved", "Saved.")
    box.app.drain()
    assert box.session.players == (Player("Åse", style="guided"), Player(peg="round"))
    assert box.app.state.phone is None


def test_the_code_is_typed_and_settings_are_changed_by_keyboard_alone(page, serve, phone):
    box = serve('players = ["Anna", "Ben"]')
    opened = phone(box)
    page.open(f"http://{opened.address}/", PHONE).tab_to("[name=code]")
    page.type("12", Keys.ENTER)
    page.see("#note-code", "The code has six digits.")
    page.replace(opened.code + Keys.ENTER)
    page.find("#settings")
    page.tab_to("[name='players.1.name']")
    page.type("anna", Keys.ENTER)
    page.see(".player .note", "Player 2 would be called the same")
    assert page.has("[name='players.1.name'][aria-invalid]:focus")
    page.replace("Bo")
    page.tab_to("[name='voice.volume']")
    page.type(Keys.LEFT)
    page.tab_to("summary")
    page.type(Keys.ENTER)
    page.tab_to("[name='timings.menu_pause']")
    page.type("4", Keys.ENTER)
    page.see("#saved", "Saved.")
    saved = read_settings(box.home.settings)
    assert (saved.players[1].name, saved.voice.volume, saved.timings.menu_pause) == ("Bo", 6, 4)


def test_a_complaint_stays_by_its_field_until_that_is_mended(page, serve):
    page.open(serve().url + "settings", NARROWEST).tap("summary")
    page.run("document.querySelectorAll('.timing input').forEach((field) => (field.value = 'x'))")
    page.tap("#save")
    page.find("[name='timings.cool_down']:focus")
    assert page.in_view("[name='timings.cool_down']")
    assert page.in_view("[id='note-timings.cool_down'] li")
    assert not page.text("#complaints")
    page.replace("1")
    assert not page.has("[id='note-timings.cool_down'], [name='timings.cool_down'][aria-invalid]")
    assert page.has("[id='note-timings.sleep']")


def test_a_settings_page_keeps_what_was_changed_elsewhere_and_whoever_sits_out(page, serve):
    box = serve('players = ["Anna", "Ben", { name = "Cleo", peg = "star" }]')
    page.open(box.url + "settings", PHONE)
    box.ask("/settings/save", changes=seating("Åse", "Bo", was=("Anna", "Ben")) | {"seats": 3})
    page.find("[name='players.1.style'] [value=brief]").click()
    page.tap("[name=seats][value='2']")
    page.tap("#save")
    page.see("#saved", "Saved.")
    assert page.find("[name='players.0.name']").get_property("value") == "Åse"
    assert [player.name for player in read_settings(box.home.settings).players] == ["Åse", "Bo"]
    page.open(box.url + "settings", PHONE).tap("[name=seats][value='3']")
    assert page.find("[name='players.2.name']").get_property("value") == "Cleo"
    page.tap("#save")
    page.see("#saved", "Saved.")
    assert read_settings(box.home.settings).players[2] == Player("Cleo", "star")


def test_a_new_game_from_an_older_tab_keeps_the_board_that_another_tab_saved(page, serve):
    box = serve('board = "classic-1943"\nplayers = 2')
    page.open(box.url + "settings", PHONE)
    box.ask("/settings/save", changes={"board": "goose"})
    page.tap("#save-and-play")
    page.see("#saved", "a new game has begun")
    assert read_settings(box.home.settings).board == "goose"
    assert page.find("[name=board]").get_property("value") == "goose"


def test_a_moment_offline_is_not_a_closed_page(page, serve, phone):
    page.open(phone(serve()).link, PHONE).find("#settings")
    scrolled = page.run("return scrollY")  # the code page may have left some
    with page.offline():
        page.run("document.querySelector('#save').click()")
        page.see("#complaints", "cannot reach the box just now")
        assert page.in_view("#complaints li")
        assert page.run("return scrollY") == scrolled
    page.see("#complaints", "found the box again")
    page.tap("#save")
    page.see("#saved", "Saved.")
    assert not page.text("#complaints")


def test_each_control_has_its_label_for_a_name(page, serve, phone):
    def names():
        return sorted(name.strip() for role, name in page.controls() if role not in NOT_CONTROLS)

    def labels(keys):
        return [words("en").text(key, a=1, b=10 - 5 * ("speed" in key)) for key in keys.split()]

    box = serve(f'board = "{MY_OWN}"\nplayers = 1')
    page.open(box.url + "settings").tap("summary")
    settings = "language board name say peg style box volume speed digit_echo natural timings"
    settings += " own_die remarks die switch_steps lists_wait"
    assert names() == sorted(
        labels(" ".join(f"settings.{key}" for key in f"{settings} hold_rolls screen".split()))
        + labels(" ".join(f"timing.{key}" for key in TIMINGS) + " saving.save saving.and_play")
        + list("12345678")
    )

    editor(page, box).tap("summary")
    page.tap("[name=pairs]")
    page.type("4 14", Keys.ENTER)
    page.find("#jumps button")
    own = "which open pairs add undo clear rules squares columns name learning import export"
    assert names() == sorted(
        labels(" ".join(f"editor.{key}" for key in f"{own} as_text sheet print".split()))
        + labels(" ".join(f"rule.{key}" for key in ("chain", *GRID, *RULES)))
        + labels("editor.house event.title throw.title")
        + labels("saving.save saving.and_play saving.copy")
        + ["Remove: Ladder from 4 to 14", "Square 4. Ladder from 4 to 14"]
        + [f"Square {n}" for n in range(1, 101) if n != 4]
    )

    page.open(f"http://{phone(box).address}/").find("#admission")
    assert names() == ["Code", "Open"]


def test_the_page_warns_before_it_closes_and_gives_more_time(page, serve, phone, monkeypatch):
    extended = []
    monkeypatch.setattr(
        "pidice.web.server.admission.Admission.extend", lambda admission: extended.append(admission)
    )
    page.open(phone(serve(), seconds=44).link, PHONE).find("#time[open]")
    assert page.violations() == []
    page.type(Keys.ENTER)
    until(lambda: extended)


def test_nineteen_snakes_and_ladders_are_tapped_in_on_a_phone_and_played_on(page, serve):
    box = serve(f'board = "{MY_OWN}"\nplayers = 1', dice=[3, 6, 6, 2, 6, 6, 4], speed=FASTEST)
    editor(page, box, PHONE)
    for start, end in LAYOUT.items():
        page.tap(f"#squares [value='{start}']")
        page.tap(f"#squares [value='{end}']")
    page.see("#counts", "9 ladders, 10 snakes")
    page.see("#length", "44 rolls")
    page.tap("[name=learning]")
    page.tap("#save-and-play")
    page.see("#saved", "a new game has begun")
    assert (page.taps, page.keystrokes) == (40, 0)  # as docs/figures.md has it
    until(lambda: box.session.game.board.jumps == LAYOUT)
    assert not box.session.game.board.learning

    for _ in range(7):
        box.roll()
    assert box.session.is_over
    assert [move.after.squares[0] for move in box.session.steps] == [14, 20, 26, 84, 90, 96, 100]


def test_nineteen_snakes_and_ladders_are_typed_in(page, serve):
    box = serve(f'board = "{MY_OWN}"')
    editor(page, box).tap("[name=pairs]")
    page.type(*(f"{start} {end}{Keys.ENTER}" for start, end in LAYOUT.items()))
    page.tap("[name=learning]")
    page.tap("#save")
    page.see("#saved", "Saved.")
    assert (page.taps, page.keystrokes) == (3, 111)  # as docs/figures.md has it
    assert Boards(box.home).load(MY_OWN).jumps == LAYOUT


def test_a_new_board_is_entered_mended_and_played_on_by_keyboard_alone(page, serve):
    box = serve("players = 1", dice=[1, 5, 4, 1, 5, 3], speed=FASTEST)
    editor(page, box).tab_to("#opener select")
    page.type("A new")
    page.see("#counts", "0 ladders, 0 snakes")
    page.tab_to("#squares button")
    page.type(Keys.RIGHT, Keys.ENTER)
    page.see("#hint", "From 2")
    page.type(Keys.UP, Keys.SPACE)
    page.see("#hint", "Added: Ladder from 2 to 19.")
    page.tab_to("[name=pairs]")
    page.type("24 12 7", Keys.ENTER)
    page.see("#note-pairs", "needs two numbers")
    page.type(" 50", Keys.ENTER)
    page.tab_to("#draft summary")
    page.type(Keys.ENTER, Keys.TAB, "25")
    page.see("#faults", "Square 50 is not on the board.")
    page.tab_to("#jumps [aria-label='Remove: Ladder from 7 to 50']", BACK)
    page.type(Keys.ENTER)
    page.see("#summary", "No faults.")
    assert page.has("#jumps :focus")
    page.tab_to("[name=name]")
    page.type("Our attic board")
    page.tab_to("#save-and-play")
    page.type(Keys.ENTER)
    page.see("#saved", "a new game has begun")

    page.tab_to("nav [href='/table']", BACK)
    page.type(Keys.ENTER)
    page.find("#big:focus")
    page.tab_to("#sound")
    page.type(Keys.ENTER)
    page.tab_to("#big", BACK)
    page.play_to_a_win(box, lambda: page.type(Keys.SPACE))
    assert box.session.game.id == "our-attic-board"
    assert [move.after.squares[0] for move in box.session.steps] == [19, 12, 16, 17, 22, 25]


def test_a_slip_is_undone_and_an_unsaved_draft_outlives_the_page(page, serve):
    box = serve(f'board = "{MY_OWN}"')
    editor(page, box).tap("[name=pairs]")
    page.type("4 14", Keys.ENTER, "4 41", Keys.ENTER)
    page.see("#confirm[open]", "Square 4 leads to 14. Change that to 41?")
    page.tap("#confirm [value=yes]")
    page.see("#hint", "Changed to: Ladder from 4 to 41.")
    page.tap("#undo")
    editor(page, box).see("#jumps", "Ladder from 4 to 14")
    page.tap("#start-over")
    page.tap("#confirm[open] [value=yes]")
    page.see("#counts", "0 ladders")


def test_a_faulty_file_is_imported_mended_exported_and_printed(page, serve, tmp_path):
    (upload := tmp_path / "upload.toml").write_text('name = "Gran"  # hers\n[snakes]\n7 = 17')
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    editor(page, serve()).find("#upload").send_keys(str(upload))
    page.see("#source[open]", "Line 3: The snake from 7 to 17 goes up.")
    assert page.violations() == []
    page.tap("#source textarea")
    page.type(Keys.BACKSPACE * 2, "2")
    page.tap("#source .main")
    page.see("#jumps", "Snake from 7 to 2")
    page.tap("#export")
    until((tmp_path / "gran.toml").exists)
    assert (tmp_path / "gran.toml").read_text() == 'name = "Gran"  # hers\n[snakes]\n7 = 2\n'
    page.tap("#printer button")
    until((tmp_path / "gran-a4.pdf").exists, 60)
    assert (tmp_path / "gran-a4.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("language", "size"), list(zip(LANGUAGES, (LAPTOP, NARROWEST, NARROWEST), strict=False))
)
def test_axe_finds_nothing_and_no_page_scrolls_sideways(page, serve, phone, language, size):
    def check():
        if language in LANGUAGES[:2]:  # axe is slow, and two languages give it both sizes
            assert page.violations() == []
        assert not page.scrolls_sideways()
        assert page.run("return document.documentElement.lang") == language

    box = serve(f'language = "{language}"\nplayers = ["{"W" * 40}", "Ben", {{ box = true }}]')
    box.roll()
    page.open(box.url, size).find("#pegs g")
    check()
    page.tap("#new-game")
    check()
    page.tap("#chooser .main")
    page.find("#confirm[open]")
    check()

    page.open(box.url + "settings", size).tap("summary")
    page.tap("[name='timings.sleep']")
    page.type("x", Keys.ENTER)
    page.find(".note li")
    check()

    editor(page, box, size).tap("summary")
    page.tap("[name=pairs]")
    page.type("5 500", Keys.ENTER)
    page.find("#faults li")
    check()

    page.open(f"http://{phone(box).address}/", size).tap("#admission button")
    page.find(".note li")
    check()
