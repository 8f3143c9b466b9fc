"""The table, in Chromium."""

from contextlib import closing

import pytest
from selenium.webdriver import ActionChains, Keys

from pidice.devices.speech.espeak import Espeak
from pidice.devices.speech.rendering import VoiceError
from pidice.dialogue.buttons import rolled
from pidice.dialogue.inputs import Told, Unheard
from pidice.dialogue.record import Record
from pidice.dialogue.showing import is_lit
from pidice.rules.game import Mode
from pidice.settings import Player
from pidice.storage.boards import Boards
from pidice.storage.keeper import Keeper
from tests.support.boards import BUNDLED_IDS, bundled
from tests.web.browsing import PHONE, until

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
    return dict(page.run(f"{script}.map(peg => [peg.textContent.trim(), peg.dataset.square])"))


def answers_of(box, monkeypatch):
    """Records what the box is told about each speech, by the speech's first caption."""
    answers, handle = {}, box.app.handle

    def recording(message, now):
        state = box.app.state
        if isinstance(message, Told | Unheard) and state.beats and message.ticket == state.ticket:
            answers[state.beats[0].script[0].caption] = type(message)
        handle(message, now)

    monkeypatch.setattr(box.app, "handle", recording)
    return answers


def test_a_game_is_played_to_a_win_by_tapping_on_a_phone(page, serve):
    # After the roll-off, Anna takes the ladders from 4, 28 and 80 while Ben meets a snake.
    box = serve('players = ["Anna", "Ben"]', dice=[5, 2, 3, 6, 6, 3, 6, 6, 2, 1, 6, 6, 4])
    page.open(box.url, PHONE).find("#pegs g")
    page.tap("#sound")
    page.play_to_a_win(box, lambda: page.touch("#big"))
    page.see("#captions", "Anna wins!")
    page.see("#players .winner", "Anna")
    until(lambda: pegs(page) == {"1": "100", "2": "7"})
    assert page.violations() == []
    page.run("document.querySelector('#picture').removeAttribute('alt')")
    assert [rule for rule, _ in page.violations()] == ["image-alt"]  # so axe does look


def test_a_board_and_players_are_chosen_and_a_game_is_won_by_keyboard_alone(page, serve):
    box = serve(dice=[6, 6, 6, 6, 6, 6, 6, 6, 1, 2, 3, 3, 4, 5])
    page.open(box.url).tab_to("#sound")
    page.type(Keys.SPACE)
    page.tab_to("#new-game")
    page.type(Keys.ENTER)
    page.tab_to("[name=board]")
    page.arrow_to("[name=board][value=jungle-book]")
    page.tab_to("[name=seats]")
    page.type(Keys.LEFT, Keys.ENTER)
    until(lambda: box.record.board_ref == "jungle-book" and not page.has("dialog[open]"))
    page.play_to_a_win(box, lambda: page.type([Keys.SPACE, Keys.ENTER][box.record.changes % 2]))
    page.see("#captions", "Player 1 wins!")
    assert any("lairs" in str(move.after.squares[0]) for move in box.record.moves)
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
    until(lambda: "Player 1 rolls 3." in answers, 40)
    assert answers["Player 1 rolls 3."] is Told
    assert page.find("#captions").get_attribute("aria-live") == "off"
    until(lambda: page.run("return visited")[-1] == "9")
    assert page.run("return visited")[-4:] == ["2", "3", "4", "9"]


def test_a_guided_players_peg_waits_at_the_foot_of_the_ladder(page, serve, home):
    Boards(home).save("short", SHORT)
    box = serve('board = "short"\nplayers = [{ style = "guided" }]', dice=[3], speed=4)
    page.open(box.url).tap("#sound")
    page.find("#pegs g")
    page.find("#big.lit")
    page.tap("#big")
    until(lambda: box.app.state.waiting and pegs(page) == {"1": "4"})
    page.tap("#big")
    until(lambda: pegs(page) == {"1": "9"})


@pytest.mark.parametrize("mode", [Mode.UNTRACKED, Mode.DIE])
def test_a_game_whose_pegs_the_box_does_not_follow_shows_no_board(page, serve, home, mode):
    with closing(Keeper(home, print)) as keeper:
        record = Record.begin("jungle-book", bundled("jungle-book"), (Player(),), mode=mode)
        keeper.begin(record)
        keeper.save(rolled(record, (2,)))
    page.open(serve().url).find("#no-board:not([hidden])")
    page.find("#big.lit")
    page.tap("#big")
    page.see("#captions", "3.")
    assert page.has("#board[hidden]")


def test_with_no_voice_the_page_says_so_and_a_timer_stands_in(page, serve, monkeypatch):
    def missing(self, recipe):
        raise VoiceError("Install espeak-ng.")

    monkeypatch.setattr(Espeak, "render", missing)
    box = serve(speed=4)
    answers = answers_of(box, monkeypatch)
    page.open(box.url).find("#big.lit")
    page.tap("#big")
    page.see("#complaints", "Install espeak-ng.")
    until(lambda: answers.get("Player 1 rolls 3.") is Unheard and is_lit(box.app.state))


def test_holding_a_repeating_key_opens_the_menu_and_does_not_roll(page, serve):
    box = serve(speed=1)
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
    page.see("#captions", "Menu.")
    assert box.record.moves == ()


def test_a_screen_readers_bare_click_rolls_and_opens_the_menu(page, serve):
    box = serve(speed=4)
    page.open(box.url).find("#big.lit")
    page.run("document.querySelector('#big').click()")
    page.see("#captions", "Player 1 rolls 3.")
    page.find("#big.lit")
    page.run("document.querySelector('#menu').click()")
    page.see("#captions", "Say that again.")
    assert len(box.record.moves) == 1


def test_leaving_the_page_lets_go_of_the_button(page, serve, monkeypatch):
    monkeypatch.setattr("pidice.web.browser.LEASE", 999)
    box = serve(speed=1.5)
    page.open(box.url).find("#captions p")
    ActionChains(page.driver, duration=0).click_and_hold(page.find("#big")).perform()
    until(lambda: box.app.state.hands.presses)
    page.driver.get("about:blank")
    until(lambda: not box.app.state.hands.presses)
    ActionChains(page.driver).reset_actions()


def test_every_bundled_board_can_be_chosen_and_a_game_is_not_ended_unasked(page, serve):
    box = serve()
    page.open(box.url)
    box.roll()
    for number, id in enumerate(BUNDLED_IDS):
        page.tap("#new-game")
        page.tap(f"[name=board][value={id}]")
        page.tap("#chooser .main")
        if number == 0:
            page.tap("#confirm[open] [value=no]")
            assert len(box.record.moves) == 1
            page.tap("#chooser .main")
            page.tap("#confirm[open] [value=yes]")
        name = Boards(box.home).load(id).name.into("en")
        until(lambda name=name: page.find("#picture").get_attribute("alt") == name)
        until(lambda: set(pegs(page).values()) == {str(box.record.game.board.start)})


def test_the_language_changes_in_the_middle_of_a_game(page, serve):
    box = serve()
    box.roll()
    page.open(box.url).find("#captions p")
    page.tap("#languages [value=da]")
    page.see("#new-game", "Nyt spil")
    page.see("#players", "Spiller 2")
    assert len(box.record.moves) == 1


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
