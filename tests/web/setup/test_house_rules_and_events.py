"""House rules, events and first throws in the editor."""

from dataclasses import replace

import pytest
from selenium.webdriver import Keys

from pidice.games.race.boards.board_file import read_board
from pidice.games.race.boards.collection import DEFAULT, Boards
from pidice.games.race.rules.board import Text
from pidice.web.setup.draft import Draft, form_of
from pidice.web.setup.review import finish, review
from tests.support.boards import bundled
from tests.support.page_lines import page as words
from tests.web.browsing import SMALL_PHONES, until

FARM = 'name = "Farm"\nsquares = 20\n\n[events]\n4 = "go to 9"  # the gate\n7 = "miss a throw"\n'
EVENT = {"was": "", "square": "5", "effect": "forward", "amount": "2", "name": "", "story": ""}
THROW = {"first": "6", "second": "", "to": "9"}


def draft_of(text, language="en", **changes):
    return {"text": text, "form": form_of(read_board(text.encode(), ""), language) | changes}


def test_the_settings_lead_to_the_house_rules_of_the_board_in_play(page, serve):
    box = serve(f'board = "{DEFAULT}"\nplayers = 1')
    page.open(box.url + "settings", SMALL_PHONES[0]).tap("[href='/editor#house']")
    page.find("#house[open] summary:focus")
    page.tab_to("[name=start_on]")
    page.type(Keys.END, Keys.TAB, Keys.DOWN, Keys.TAB, Keys.DOWN)
    page.tap("#save-and-play")
    page.see("#saved", words("saving.started"))
    usual = bundled(DEFAULT)
    rules = replace(usual.rules, start_on=6, three_sixes="lose the throw", meet="bump")
    until(lambda: box.session.game.board == replace(usual, start=0, rules=rules))
    assert box.session.game.id == DEFAULT


def test_a_game_with_no_board_has_no_link_to_some_other_boards_house_rules(serve):
    assert b"/editor#house" not in serve('board = "ludo"').get("/settings").body


def test_events_and_first_throws_are_added_changed_and_removed_by_keyboard(page, serve, home):
    Boards(home).save("farm", FARM.encode())
    page.open(serve('board = "farm"').url + "editor", SMALL_PHONES[0]).find("#events li")
    page.tap("#events summary")
    page.type(Keys.TAB, Keys.ENTER, Keys.TAB * 3, "12", Keys.TAB, "the gate")
    page.see("#events li summary", "Square 4: Go to square 12 (the gate)")
    page.tab_to("#events li + li summary")
    page.type(Keys.ENTER)
    page.tab_to("#events li + li .remove")
    page.type(Keys.ENTER, Keys.ENTER, "15", Keys.TAB, "Wait")
    page.tab_to("#first_throws summary")
    page.type(Keys.ENTER, Keys.TAB, Keys.ENTER, "6", Keys.TAB * 2, "10")
    assert page.violations() == []
    assert not page.scrolls_sideways()
    page.type(Keys.ENTER)
    page.see("#saved", "Saved.")
    assert page.has("[data-key=to]:focus")
    farm = Boards(home).load("farm")
    events = [(e.square, e.effect, e.amount, e.name.into("da")) for e in farm.events]
    assert events == [(4, "go_square", 12, "the gate"), (15, "wait", 0, "")]
    assert farm.first_throws == {(6,): 10}
    assert b"# the gate" in Boards(home).content("farm")


def test_undo_takes_back_every_kind_of_edit_in_order_even_after_saving(page, serve, home):
    Boards(home).save("farm", FARM.encode())
    page.open(serve('board = "farm"').url + "editor", SMALL_PHONES[0]).find("#events li")
    page.tap("[name=pairs]")
    page.type("2 12", Keys.ENTER)
    page.see("#counts", "1 ladder")
    for control in ("#events summary", "#events li summary", "#events .remove", "#events .undo"):
        page.tap(control)
    page.see("#events li summary", "Square 4: Go to square 9")
    page.tap("#events li summary")
    page.tap("#events .remove")
    for control in ("#clear", "[name=learning]", "[name=name]"):
        page.tap(control)
    page.type(Keys.END, "yard")
    page.tap("#undo")
    page.tap("#save")
    page.see("#saved", "Saved.")
    saved = Boards(home).load("farm")
    assert (saved.name.into("en"), saved.jumps, len(saved.events)) == ("Farm", {}, 1)
    for _ in range(3):
        page.tap("#undo")
    page.see("#events li summary", "Square 4")
    page.tap("#save")
    page.see("#saved", "Saved.")
    assert Boards(home).load("farm") == replace(read_board(FARM.encode(), ""), ladders={2: 12})
    assert b'4 = "go to 9"  # the gate' in Boards(home).content("farm")


def test_an_event_keeps_what_its_row_does_not_show(home):
    text, goose = Boards(home).content("goose").decode(), bundled("goose")
    draft = draft_of(text, "da")
    assert Draft.of(draft).written() == text
    bridge, inn = (row for row in draft["form"]["events"] if row["square"] in ("6", "19"))
    bridge["square"], inn["name"] = "7", "hotellet"
    changed = read_board(Draft.of(draft).written().encode(), "")
    assert changed.place_on[7] == replace(goose.place_on[6], square=7)
    names = Text({**goose.place_on[19].name.versions, "da": "hotellet"})
    assert changed.place_on[19] == replace(goose.place_on[19], name=names)
    assert names.into("en") != "hotellet"
    assert len(changed.events) == len(goose.events)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (
            {"events": [EVENT | {"square": ""}]},
            words("event.no_square", number=1, field="On square"),
        ),
        (
            {"events": [EVENT | {"square": "21"}]},
            words("event.off_board", square=21, field="On square", last=20),
        ),
        (
            {"events": [EVENT | {"amount": ""}]},
            words("event.amount", square=5, field="How many steps", most=1000),
        ),
        (
            {"events": [EVENT | {"effect": "go_square", "amount": "30"}]},
            words("event.amount", square=5, field="To square", most=20),
        ),
        ({"events": [EVENT, EVENT]}, words("fault.taken", square=5)),
        ({"first_throws": [THROW, THROW]}, words("throw.taken", roll=6)),
        ({"first_throws": [THROW | {"second": "3"}]}, words("throw.rules", roll="3 + 6")),
        (
            {"first_throws": [THROW | {"to": ""}]},
            words("throw.off_board", roll=6, field="Leads to square", last=20),
        ),
        ({"start_on": "6"}, words("house.start", rule=words("rule.start_on"))),
        (
            {"start_on": "6", "start": "0", "first_throws": [THROW]},
            words("house.first_throws", rule=words("rule.start_on")),
        ),
        (
            {"three_sixes": "back to start", "dice": "2", "roll_again": "never"},
            words("house.one_die", rule=words("rule.three_sixes")),
        ),
    ],
)
def test_a_fault_is_told_in_the_forms_words_and_stops_the_saving(changes, said):
    draft = draft_of(FARM, **changes)
    assert [fault["text"] for fault in finish(draft, "en")["faults"]] == [said]
    assert review(draft, "en")["picture"]


def test_a_hidden_character_in_an_events_name_is_not_blamed_on_the_boards():
    (fault,) = finish(draft_of(FARM, events=[EVENT | {"name": "a\0"}]), "en")["faults"]
    assert fault["text"] == words("event.bad_words", square=5, field=words("event.name"))


@pytest.mark.parametrize("before", ["", "until freed", "three throws"])
@pytest.mark.parametrize("wait", ["", "until freed", "three throws"])
def test_the_form_sets_and_clears_the_longest_wait(before, wait):
    text = FARM + f'\n[rules]\nwait = "{before}"\n' * bool(before)
    written = Draft.of(draft_of(text, wait=wait)).written()
    assert read_board(written.encode(), "").rules.wait == wait
