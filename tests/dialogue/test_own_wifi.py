"""The two steps onto the box's own Wi-Fi, which come while the game goes on."""

import pytest

from pidice.dialogue.inputs import (
    Notice,
    PhoneClosed,
    PhoneJoined,
    PhoneLate,
    PhoneOpened,
    Trouble,
    WifiOpened,
    WifiOpening,
)
from pidice.dialogue.interruptions import wifi_script
from pidice.dialogue.speech.repertoire import repertoire
from pidice.engine.screens import PhoneScreen, WifiScreen
from tests.support.lines import line

WIFI = WifiOpened("PIDICE-07", "001234567890")
PAGE = PhoneOpened("10.42.0.1:8080", "402913", "http://10.42.0.1:8080/#402913", WIFI)
GROUPS = ("0012", "3456", "7890")
PASSWORD = [line("phone.digits", code=group) for group in GROUPS]


def test_the_password_comes_first_and_the_address_when_a_phone_answers(box):
    box.post(WifiOpening())
    assert line("phone.opening") in box.listen()
    box.post(WIFI)
    assert box.listen().has_in_a_row(
        line("phone.name", code="07"), line("phone.password"), *PASSWORD
    )
    assert box.screen == WifiScreen("PIDICE-07", GROUPS)
    box.post(PAGE)
    assert box.listen().closes_with(
        line("phone.next"),
        line("phone.address", address=PAGE.address),
        line("phone.code", code=PAGE.code),
    )
    assert box.screen == PhoneScreen(PAGE.address, PAGE.code, PAGE.link)


def test_the_password_can_be_heard_again_until_the_wifi_closes(box):
    box.post(WIFI)
    box.listen()
    box.heard.clear()
    box.press(2)
    assert box.listen().has_in_a_row(*PASSWORD)
    box.post(PhoneClosed())
    assert not isinstance(box.screen, WifiScreen)


def test_the_wifis_code_can_be_heard_and_scanned_again_until_the_phone_has_joined(box):
    box.post(PAGE)
    assert line("phone.joined") not in box.listen()
    box.heard.clear()
    box.press(2)
    assert box.screen == WifiScreen("PIDICE-07", GROUPS)
    assert box.listen().has_in_a_row(*PASSWORD, line("phone.stay"), line("phone.next"))
    assert isinstance(box.screen, PhoneScreen)

    box.post(PhoneJoined())
    assert box.listen().closes_with(line("phone.joined"))
    box.heard.clear()
    box.press(2)
    assert line("phone.code", code=PAGE.code) in box.listen()
    assert line("phone.password") not in box.heard


def test_the_advice_about_mobile_data_leaves_the_pages_code_on_the_screen(box):
    box.post(PAGE)
    box.listen()
    box.post(PhoneLate())
    assert isinstance(box.screen, PhoneScreen)
    assert box.listen().closes_with(line("phone.late"), line("phone.again"))


def test_after_a_roll_the_advice_does_not_promise_that_a_hold_gives_the_password(box):
    box.post(PAGE)
    box.listen()
    box.press()
    box.listen()
    box.post(PhoneLate())
    assert box.listen().closes_with(line("phone.late"))


@pytest.mark.parametrize("quiet", [280, 400], ids=["nearly asleep", "asleep"])
def test_a_phone_that_joins_late_is_told_the_address_and_has_time_to_scan_it(box, quiet):
    box.post(WIFI)
    box.listen()
    box.wait(quiet)
    box.post(PAGE)
    assert line("phone.code") in box.listen()
    box.wait(200)
    assert isinstance(box.screen, PhoneScreen)


def test_a_move_is_told_once_and_to_its_end_before_the_password(box):
    box.rolls.append(1)
    box.press()
    box.post(WIFI)
    assert box.listen().opens_with(line("roll.one"), line("move.walk"), line("phone.join"))


def test_an_open_menu_asks_again_after_the_address(box):
    box.hold()
    box.post(PAGE)
    box.choose("menu.where")
    assert box.heard[box.heard.index(line("phone.code")) + 1] == line("menu.title")


def test_any_password_is_said_from_parts_that_the_voice_has_prepared(box):
    def parts(sentences):
        return {(part.id, part.closes) for sentence in sentences for part in sentence.parts}

    table = box.state.table
    prepared = parts(repertoire(table))
    for digit in "0123456789":
        wifi = WifiOpened(f"PIDICE-{digit * 2}", digit * 12)
        assert parts(wifi_script(table.narrator, wifi)) <= prepared


def test_each_failure_is_spoken(box):
    for _ in range(2):
        box.heard.clear()
        box.post(Notice(Trouble.NO_WIFI))
        assert line("trouble.no_wifi") in box.listen()
