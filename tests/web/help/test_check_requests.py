"""Check the box, while it runs on its pins."""

import gpiozero

from pidice.devices.recordings.store import Recordings
from pidice.dialogue.current_screen import screen
from pidice.dialogue.inputs import Tick
from pidice.narration.script import Sound
from pidice.screens import draw
from pidice.settings import Pins
from pidice.storage.settings.settings_file import read_settings
from pidice.upkeep.checks import borrowed_devices, trial
from pidice.upkeep.words import words
from tests.support.bus import Bus
from tests.support.usb_keys import SPEAKER
from tests.support.waiting import until

PINS = Pins()
text = words("en").text


def check(phone):
    return {found["part"]: found for found in phone.ask("/help/check")["findings"]}


def faults(phone):
    found = check(phone).items()
    return {part: each["lines"] for part, each in found if each["check"]["outcome"] == "fault"}


def beat(phone, part):
    return phone.ask("/help/beat", part=part)["finding"]


def answer(phone, part, answer):
    found = phone.ask("/help/answer", part=part, answer=answer)["finding"]
    return found and (found["check"]["outcome"], found["lines"][0])


def press(pi, gpio):
    pi.pins.pin(gpio).drive_low()
    pi.pins.pin(gpio).drive_high()


def test_a_sound_box_is_left_undisturbed_and_each_part_can_be_tried(pi):
    phone = pi.open()
    pi.heard()
    session, streams = pi.session, pi.cards.opened
    found = check(phone)
    assert {part for part in found if found[part]["check"]["outcome"] != "ok"} == {
        *(tried := ("big", "small", "switch", "light", "picture", "sound")),
        "natural",
        "pad",
    }
    assert (tuple(part for part in found if found[part]["trial"]), faults(phone)) == (tried, {})
    assert (pi.heard(), pi.cards.opened) == ([], streams)

    for part, gpio, pin in (("big", 17, 11), ("small", 22, 15), ("switch", 23, 16)):
        assert beat(phone, part) is None
        press(pi, gpio)
        assert beat(phone, part)["lines"] == [text("wires.pressed", pin=pin)]
    beat(phone, "big")
    press(pi, PINS.small_button)
    assert beat(phone, "big")["lines"][0] == text("wires.crossed", wrong=15, pin=11)
    beat(phone, "switch")
    assert answer(phone, "switch", "nothing") == ("fault", text("wires.loose", pin=16, ground=20))

    assert [beat(phone, "light") or pi.lit for _ in range(4)] == [True, False, True, False]
    assert (answer(phone, "light", "blinks")[0], pi.lit) == ("ok", True)
    assert answer(phone, "light", "dark") == ("fault", text("light.dark", pin=13, ground=14))
    beat(phone, "sound")
    until(lambda: Sound.CHIME in pi.cards.parts())
    assert answer(phone, "sound", "silent") == ("fault", text("sound.unheard"))

    assert pi.session == session
    pi.roll()


def test_a_page_that_goes_away_does_not_leave_the_box_deaf(pi, monkeypatch):
    phone = pi.open()
    monkeypatch.setattr(borrowed_devices, "TIMEOUT", 0.2)
    beat(phone, "picture")
    until(lambda: pi.press() or pi.session.steps)
    pi.wait_for_picture()


def test_a_screen_with_specks_or_on_its_head_is_put_right(pi, monkeypatch):
    pi.bus = Bus("sh1106", keep=4).install(monkeypatch)
    pi.bus.plug(status=6, readable=False)  # passes for an SSD1306
    phone = pi.open()
    assert not pi.bus.shows(draw(screen(pi.app.state)))
    for said, turn in (("specks", 0), ("turned", 180)):
        assert answer(phone, "picture", said) is None
        picture = draw(trial.PICTURE).rotate(turn)
        until(lambda picture=picture: beat(phone, "picture") or pi.bus.shows(picture))
    assert answer(phone, "picture", "clear") == ("ok", text("screen.clear"))
    display = read_settings(pi.home.settings).display
    assert (display.controller, display.upside_down) == ("sh1106", True)


def test_faults_come_first_in_the_owner_s_language_and_name_no_command(pi):
    pi.home.settings.write_text(pi.home.settings.read_text().replace('"en"', '"da"'))
    other = gpiozero.LED(PINS.switch)  # so that the box cannot have that pin
    phone, danish = pi.open(), words("da").text
    pi.bus.unplug()
    pi.cards.unplug()
    until(lambda: pi.speaker.stream.card is None)
    pi.home.boards.mkdir(exist_ok=True)
    (pi.home.boards / "vores.toml").write_text("[snakes]\n7 = 17")
    pi.home.settings.write_text("\n[voice]\nvolum = 3")

    found = faults(phone)
    other.close()
    assert list(check(phone))[:5] == list(found)
    assert list(found) == ["switch", "screen", "sound", "settings", "boards"]
    assert found["switch"][0] == danish("wires.taken", pin=16)
    assert found["screen"][0] == danish("screen.silent")
    assert found["sound"][0] == danish("sound.none")
    assert found["settings"][0].startswith("settings.toml, linje 3: ")
    assert found["boards"][0].startswith("vores.toml, linje 2: Slangen fra 7 til 17")
    assert not [line for lines in found.values() for line in lines if "/" in line or "`" in line]


def test_a_button_that_is_stuck_down_is_named(pi):
    phone = pi.open()
    pi.pins.pin(PINS.switch).drive_low()
    until(lambda: pi.app.state.hands.presses)
    pi.inbox._offset += 60
    pi.inbox.post(Tick())
    assert faults(phone) == {"switch": [text("wires.stuck", pin=16), text("cure.unplug")]}
    beat(phone, "switch")
    assert answer(phone, "switch", "nothing") == ("fault", text("wires.stuck", pin=16))


def test_in_a_browser_only_the_voice_and_the_files_are_checked(serve):
    files = ["storage", "settings", "boards", "game", "recordings"]
    assert list(check(serve())) == ["voice", "natural", *files]


def test_damaged_recordings_are_a_fault_and_are_named(serve):
    box = serve('language = "en"')
    recordings = Recordings(box.home.recordings)
    for language, id in (("en", "6"), ("en", "7"), ("da", "8")):
        recordings.put(language, id, b"\1\2" * 800)
    assert check(box)["recordings"]["lines"] == [text("recordings.fine", recordings=3)]

    spoilt = box.home.recordings / "en/7.wav"
    spoilt.write_bytes(spoilt.read_bytes().replace(b"\1\2", b"\1\3", 1))
    (box.home.recordings / "da/8.wav").write_bytes(b"")
    damaged = text("recordings.damaged", damaged=2, recordings=3, files="7.wav (en), 8.wav (da)")
    assert faults(box) == {"recordings": [damaged, text("recordings.cure")]}


def test_an_answer_to_no_question_is_refused(serve):
    box = serve()
    for part, said in (("storage", "clear"), ("light", "turned"), ("light", 1)):
        assert box.post("/help/answer", part=part, answer=said).status == 400


def test_a_pad_that_is_plugged_in_mid_game_is_found_spoils_no_trial_and_rolls(usb, pi):
    phone = pi.open()
    usb.plug(SPEAKER, "USB Speaker")
    assert check(phone)["pad"]["lines"] == [text("pad.none")]
    pad = usb.plug(name="Little pad").opened()
    assert check(phone)["pad"]["lines"] == [text("pad.found", name="Little pad")]

    beat(phone, "big")
    pad.tap("KEY_KPSLASH", "KEY_KPENTER")
    until(pad.is_read)
    assert beat(phone, "big") is None
    assert answer(phone, "big", "nothing") == ("fault", text("wires.loose", pin=11, ground=9))
    assert (pi.session.steps, pi.app.state.menu) == ((), None)

    until(lambda: pi.app.state.is_lit)
    pad.tap("KEY_KPENTER")
    until(lambda: pi.session.steps)
