"""The table, in Chromium."""

from contextlib import closing
from dataclasses import replace

import pytest
from selenium.webdriver import ActionChains, Keys

from pidice.app.owners_files import OwnersFiles
from pidice.devices.speech.espeak import Espeak
from pidice.devices.speech.rendering import VoiceError
from pidice.dialogue.inputs import Told, Unheard
from pidice.dialogue.state import Speech
from pidice.engine.actions import SetAside
from pidice.engine.beats import Beat
from pidice.engine.dice import Dice
from pidice.engine.session import Session
from pidice.games.dice.just_a_die import JustADie
from pidice.games.race.boards.collection import Boards
from pidice.games.race.race import Race
from pidice.settings import Player
from tests.support.boards import bundled
from tests.support.lines import on, seat, text
from tests.web.browsing import PHONE, SMALL_PHONES, until
from tests.web.serving import FASTEST, served

SHORT = b'name = "Short"\nsquares = 12\ncolumns = 4\n[ladders]\n4 = 9'
WATCH_PEGS = """
    window.visited = [];
    const pegs = document.querySelector("#pegs");
    new MutationObserver((changes) => {
        for (const { target } of changes)
            if (visited.at(-1) !== target.dataset.square) visited.push(target.dataset.square);
    }).observe(pegs, { subtree: true, attributeFilter: ["data-square"] });
"""


def pegs(page):
    script = "return [...document.querySelectorAll('#pegs g')]"
    return dict(page.run(f"{script}.map(peg => [peg.dataset.seat, peg.dataset.square])"))


def answers_of(box, monkeypatch):
    """Records what the box is told about each speech, by the speech's first caption."""
    answers, handle = {}, box.app.handle

    def recording(message, now):
        state = box.app.state
        if (
            isinstance(message, Told | Unheard)
            and state.speech.beats
            and message.ticket == state.speech.ticket
        ):
            answers[state.speech.beats[0].script[0].caption] = type(message)
        handle(message, now)

    monkeypatch.setattr(box.app, "handle", recording)
    return answers


def test_a_game_is_played_to_a_win_by_tapping_on_a_phone(page, serve):
    # After the roll-off, Anna takes the ladders from 4, 28 and 80 while Ben meets a snake.
    dice = [5, 2, 3, 6, 6, 3, 6, 6, 2, 1, 6, 6, 4]
    box = serve('players = ["Anna", "Ben"]', dice, speed=FASTEST)
    page.open(box.url, PHONE).find("#pegs g")
    page.tap("#sound")
    page.play_to_a_win(box, lambda: page.touch("#big"))
    page.see("#captions", "Anna wins!")
    page.see("#players .winner", "Anna")
    until(lambda: pegs(page) == {"1": "100", "2": "7"})
    assert page.violations() == []
    page.run("document.querySelector('#picture').removeAttribute('alt')")
    assert [rule for rule, _ in page.violations()] == ["image-alt"]  # so axe does look


def test_a_board_and_players_are_chosen_and_a_game_is_over_by_keyboard_alone(page, serve):
    box = serve(dice=[6, 6, 6, 6, 6, 6, 6, 6, 1, 2, 3, 3, 4, 5], speed=FASTEST)
    page.open(box.url).tab_to("#sound")
    page.type(Keys.SPACE)
    page.tab_to("#new-game")
    page.type(Keys.ENTER)
    page.find("[name=board]:focus")
    page.arrow_to("[name=board][value=jungle-book]")
    page.tab_to("[name=seats]")
    page.type(Keys.LEFT, Keys.ENTER)
    until(lambda: box.session.game.id == "jungle-book" and not page.has("dialog[open]"))
    page.play_to_a_win(box, lambda: page.type([Keys.SPACE, Keys.ENTER][box.session.changes % 2]))
    page.see("#captions", text("turn.wins", name=seat(1)))
    assert any("lairs" in str(move.after.squares[0]) for move in box.session.steps)
    until(lambda: pegs(page) == {"1": "68"})


def test_a_move_is_heard_and_the_peg_goes_leg_by_leg(page, serve, home, monkeypatch):
    Boards(home).save("short", SHORT)
    box = serve('board = "short"\nplayers = 1\n[voice]\nspeed = 5', dice=[3], speed=1.5)
    answers = answers_of(box, monkeypatch)
    page.allow_motion(True)
    page.open(box.url).find("#pegs [data-square='1']")
    page.run(WATCH_PEGS)
    page.find("#big.lit")
    assert page.find("#captions").get_attribute("aria-live") == "polite"
    page.tap("#big")
    until(lambda: text("roll.one", name=seat(1), roll=3) in answers, 40)
    assert answers[text("roll.one", name=seat(1), roll=3)] is Told
    assert page.find("#captions").get_attribute("aria-live") == "off"
    until(lambda: page.run("return visited.at(-1)") == "9")
    assert page.run("return visited")[-4:] == ["2", "3", "4", "9"]


def test_between_a_guided_players_legs_all_of_the_page_agrees_with_the_wood(page, serve):
    players = '[{ name = "Anna", style = "guided" }, { name = "Ben" }]'
    box = serve(f'board = "snakes-and-ladders"\nplayers = {players}', dice=[6, 1, 3])
    page.open(box.url).find("#pegs g")

    def anna_is_on(square, next):
        until(lambda: pegs(page) == {"1": square, "2": "1"})
        until(lambda: page.text("#players small") == on(square))
        assert page.text("#players .next b") == next

    for _ in range(3):
        box.roll()
    until(lambda: box.app.state.speech.paused)
    anna_is_on("4", next="Anna")
    assert "14" not in page.find("#screen").get_attribute("alt")
    page.open(box.url)
    anna_is_on("4", next="Anna")
    box.press("small", seconds=1.1)
    page.see("#captions", text("menu.title"))
    page.open(box.url)
    anna_is_on("4", next="Anna")
    until(lambda: box.app.state.speech.paused and not box.app.state.menu)  # nobody answers
    page.tap("#sound")
    page.tap("#big")
    page.see("#players .next", "Ben")
    anna_is_on("14", next="Ben")


@pytest.mark.parametrize(
    "game", [Race("jungle-book", bundled("jungle-book"), tracked=False), JustADie(Dice())]
)
def test_a_game_whose_pegs_the_box_does_not_follow_shows_no_board(page, serve, home, game):
    with closing(OwnersFiles(home, print)) as files:
        session = Session(game, (Player(),))
        files.begin(session)
        files.save(session.playing((2,)), game)
    page.open(serve().url).find("#no-board:not([hidden])")
    page.find("#big.lit")
    page.tap("#big")
    page.see("#captions", "3.")
    assert page.has("#board[hidden]")


def test_with_no_voice_the_page_says_so_and_a_timer_stands_in(page, serve, monkeypatch, caplog):
    render = Espeak.render

    def missing(self, recipe):
        raise VoiceError("Install espeak-ng.")

    monkeypatch.setattr(Espeak, "render", missing)
    box = serve(speed=4)
    answers = answers_of(box, monkeypatch)
    page.open(box.url).find("#big.lit")
    page.tap("#big")
    until(lambda: page.text("#complaints") == "The voice is not working, so read the captions.")
    until(
        lambda: (
            answers.get(text("roll.one", name=seat(1), roll=3)) is Unheard and box.app.state.is_lit
        )
    )
    assert caplog.text.count("Install espeak-ng.") == 1
    monkeypatch.setattr(Espeak, "render", render)
    page.tap("#big")
    until(lambda: page.text("#complaints") == "")


def test_holding_a_repeating_key_opens_the_menu_and_does_not_roll(page, serve):
    box = serve("[timings]\nhold_to_repeat = 0.5\nhold_for_menu = 1", speed=1)
    page.open(box.url).find("#captions p")
    key = {"key": " ", "code": "Space", "windowsVirtualKeyCode": 32}

    def hold():
        repeats = bool(box.app.state.hands.presses)
        event = {"type": "keyDown", "autoRepeat": repeats, **key}
        page.driver.execute_cdp_cmd("Input.dispatchKeyEvent", event)
        return box.app.state.menu

    until(hold)
    page.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "keyUp", **key})
    until(lambda: not box.app.state.hands.presses)
    page.see("#captions", text("menu.title"))
    assert box.session.steps == ()


def test_a_screen_readers_bare_click_rolls_and_opens_the_menu(page, serve):
    box = serve(speed=4)
    page.open(box.url).find("#big.lit")
    page.run("document.querySelector('#big').click()")
    page.see("#captions", text("roll.one", name=seat(1), roll=3))
    page.find("#big.lit")
    page.run("document.querySelector('#menu').click()")
    page.see("#captions", text("menu.where"))
    assert len(box.session.steps) == 1


def test_leaving_the_page_releases_the_button(page, serve, monkeypatch):
    monkeypatch.setattr("pidice.web.table.browser.TAB_TIMEOUT", 999)
    box = serve(speed=1.5)
    page.open(box.url).find("#captions p")
    ActionChains(page.driver, duration=0).click_and_hold(page.find("#big")).perform()
    until(lambda: box.app.state.hands.presses)
    page.driver.get("about:blank")
    until(lambda: not box.app.state.hands.presses)
    ActionChains(page.driver).reset_actions()


def test_another_board_can_be_chosen_and_a_game_is_not_ended_unasked(page, serve):
    box = serve()
    page.open(box.url)
    box.roll()
    for number, id in enumerate(("goose", "classic-1943")):
        page.tap("#new-game")
        page.tap(f"[name=board][value={id}]")
        page.tap("#chooser .main")
        if number == 0:
            page.tap("#confirm[open] [value=no]")
            page.next_frame()
            assert len(box.session.steps) == 1
            page.tap("#chooser .main")
            page.tap("#confirm[open] [value=yes]")
        name = Boards(box.home).load(id).name.into("en")
        until(lambda name=name: page.find("#picture").get_attribute("alt") == name)
        until(lambda: set(pegs(page).values()) == {str(box.session.game.board.start)})


def test_the_new_game_dialog_opens_on_the_board_and_the_count_of_the_moment(page, serve, home):
    box = serve()
    page.open(box.url).tap("#new-game")
    page.tap("[name=board][value=blank-100]")
    page.tap("[name=seats][value='7']")
    page.tap("#cancel")
    assert page.has("#big:focus")
    Boards(home).save("short", SHORT)
    box.ask("/settings/save", changes={"board": "short", "seats": 3}, new_game=True)
    page.tap("#new-game")
    page.find("[name=board][value=short]:checked:focus")
    assert page.has("[name=seats][value='3']:checked")


def test_space_rolls_after_a_click_on_another_control(page, serve):
    box = serve()
    page.open(box.url)
    for rolls, control in enumerate(["#sound", "#small", "#close-up", "#languages [value=da]"], 1):
        released = box.app.state.hands.released
        page.tap(control)
        if control == "#small":  # the box is still lit until the tap reaches it
            until(lambda released=released: box.app.state.hands.released != released)
        elif "languages" in control:
            page.find("html[lang=da]")
        until(lambda: not box.app.state.hands.busy and box.app.state.is_lit)
        assert page.has("#big:focus")
        page.type(Keys.SPACE)
        until(lambda rolls=rolls: len(box.session.steps) == rolls)
    assert page.has("#sound[aria-pressed=false]")


@pytest.mark.parametrize("by_keyboard", [True, False])
def test_space_rolls_after_choosing_a_language(page, serve, by_keyboard):
    box = serve()
    page.open(box.url, PHONE).tap("#sound")
    if by_keyboard:
        page.tab_to("#languages [value=da]")
        page.type(Keys.SPACE)
    else:
        page.touch("#languages [value=da]")
    page.see("#captions", seat(1, "da"))
    until(lambda: box.app.state.is_lit)
    page.type(Keys.SPACE)
    until(lambda: box.session.steps)


def test_a_lost_box_is_reported_in_view_until_it_is_back(page, serve):
    box = serve('language = "da"')
    page.open(box.url, SMALL_PHONES[0]).find("#pegs g")
    page.tap("#how")  # which is below the fold
    with page.offline():
        box.roll()
        page.see("#complaints", "mistet forbindelsen")
        assert page.in_view("#complaints li")
    until(lambda: page.text("#complaints") == "")


def test_a_box_that_is_switched_off_is_not_called_lost(page, home):
    with served(home, 'language = "da"') as box:
        page.open(box.url, SMALL_PHONES[0]).find("#pegs g")
        until(lambda: not box.app.state.speech.beats)
        goodbye = Beat(box.app.state.table.narrator.say("menu.goodbye"), switches_off=True)
        box.app.state = replace(box.app.state, speech=Speech((goodbye,)))
        box.inbox.post(Told(box.app.state.speech.ticket))
        until(lambda: box.app.state.off)
    page.run("window.tries = 0; fetch = () => Promise.reject(tries++)")
    until(lambda: page.run("return tries") > 1)
    assert page.text("#complaints") == "Boksen er slukket, og spillet er gemt."
    assert page.in_view("#complaints li")
    assert page.has("#big:disabled")


def test_names_and_board_text_stay_text_on_every_page(page, serve, home):
    name = "<img src=x onerror=a()>\"'{{0}}&lt;"
    Boards(home).save("odd", f"name = '''{name} '''\nsquares = 6".encode())
    box = serve(f"board = 'odd'\nplayers = ['''{name} ''']")
    page.open(box.url).see("#players", name)
    page.see("#captions", name)
    until(lambda: page.find("#picture").get_attribute("alt") == name)
    until(lambda: page.run("return document.querySelector('#picture').naturalWidth"))
    assert not page.has("img[src=x]")
    page.open(box.url + "settings").see("[name=board]", name)
    assert page.find("[name='players.0.name']").get_attribute("value") == name
    page.open(box.url + "editor").see("#summary", "No faults")
    assert page.find("[name=name]").get_attribute("value") == name
    assert not page.has("img[src=x]")
    with pytest.raises(Exception, match="TrustedHTML"):
        page.run("document.body.innerHTML = '<b>markup</b>'")
    assert all("TrustedHTML" in error for error in page.errors())


def test_both_pegs_move_when_they_meet_and_a_waiting_one_is_marked(page, serve, home):
    rules = 'rules = { meet = "swap", first_player = "in-order" }\nevents.5 = "wait to be freed"'
    Boards(home).save("pond", f"squares = 12\ncolumns = 4\n{rules}".encode())
    box = serve('board = "pond"\nplayers = ["Anna", "Ben"]', dice=[2, 2, 4, 2])
    page.open(box.url).find("#pegs g")
    page.tap("#sound")
    box.roll()
    until(lambda: pegs(page) == {"1": "3", "2": "1"})
    box.roll()
    until(lambda: pegs(page) == {"1": "1", "2": "3"})
    legs = box.news()["move"]["legs"]
    assert [(leg["seat"], leg["path"]) for leg in legs] == [(1, [2, 3]), (0, [1])]
    for seat_number, name in enumerate(("Anna", "Ben"), 1):
        box.roll()
        page.see("#players .waits b", name)
        page.find(f"#pegs .waits[data-seat='{seat_number}']")
    assert page.text("#players .next b") == "Anna"


def test_with_just_a_die_the_large_dice_show_each_roll(page, serve, home):
    with closing(OwnersFiles(home, print)) as files:
        files.begin(race := Session(Race("jungle-book", bundled("jungle-book")), (Player(),)))
        files.save(SetAside(JustADie(Dice(2))), race.game)
    box = serve(dice=[1, 2, 3, 4, 5, 6])
    page.open(box.url, PHONE).see("#no-board", "?")
    pips = "return [...document.querySelectorAll('.die')].map(d => d.querySelectorAll('i').length)"
    for roll in ([1, 2], [3, 4], [5, 6]):
        until(lambda: box.app.state.is_lit)
        box.press()
        until(lambda roll=roll: page.run(pips) == roll)
    assert page.in_view(".die:last-child")


def test_the_board_is_put_away_while_the_box_is_just_a_die(page, serve, home):
    with closing(OwnersFiles(home, print)) as files:
        files.begin(race := Session(Race("jungle-book", bundled("jungle-book")), (Player(),)))
        files.save(SetAside(JustADie(Dice(1, ("<b>hen",) * 6, "own"))), race.game)
    page.open(serve().url).find("#no-board:not([hidden])")
    page.find("#big.lit")
    page.tap("#big")
    page.see("#captions", "<b>hen.")
    page.see("#no-board .die", "<b>hen")
    assert page.has("#board[hidden]")
