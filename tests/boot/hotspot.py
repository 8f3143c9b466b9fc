"""The box's own Wi-Fi, with the real NetworkManager on two of mac80211_hwsim's radios."""

import re

from PIL import Image

from pidice.dialogue.inputs import WifiOpened
from pidice.dialogue.interruptions import wifi_script
from pidice.screens import HEIGHT, WIDTH
from pidice.web.server.first_visit import LATE_AFTER
from tests.boot.box import HOME, SETTINGS_FILE, table_after
from tests.boot.ears import ALIKE
from tests.boot.menu import SET_UP_FROM_A_PHONE, choose
from tests.support.camera import scan

PHONE = "python3 /rig/guest/phone.py"
PHONE_SECONDS = 120
RADIOS = "modprobe mac80211_hwsim radios=2 && udevadm settle"
WIFI_CODE = re.compile(r"WIFI:S:(PIDICE-\d\d);T:WPA;P:(\d{12});;")
PAGE_CODE = re.compile(r"http://10\.42\.0\.1:8080/#\d{6}")


def own_wifi(box):
    narrator = table_after([]).narrator
    settings = f"{SETTINGS_FILE}[timings]\nphone = {PHONE_SECONDS}\n"
    box.ask("write", f"{HOME}/settings.toml", settings)
    start = _ask(box)
    box.wait_for("the failure", lambda: "journalctl -u pidice-hotspot" in _journal(box))
    box.wait_for_quiet()
    assert box.likeness(box.hear(start), narrator.say("trouble.no_wifi")) > ALIKE
    yield "With no radio, the box said that it could not open its Wi-Fi."

    box.run(f"{RADIOS} && {PHONE} arrive")
    _wait_for_radio_off(box)
    start, began = _ask(box), box.ask("clock")
    wifi = WifiOpened(*_scan(box, WIFI_CODE).groups())
    seconds = box.ask("clock") - began
    box.wait_for_quiet()
    likeness = box.likeness(box.hear(start), wifi_script(narrator, wifi))
    yield f"A QR code came in {seconds:.0f} s. The speech is {likeness:.2f} like its password."
    assert likeness > ALIKE

    on_air = box.run(f"{PHONE} scan")
    assert all(words in on_air for words in (wifi.name, "freq: 2437", "RSN:", "suites: PSK"))
    assert not re.search("WPA:|TKIP|MFP|WPS", on_air)
    assert "country 00" in box.run("iw reg get")
    box.run(f"grep -rqs {wifi.password} /etc /var", succeeds=False)
    assert "denied" in box.run("runuser -u nobody cat /run/pidice-hotspot/network", succeeds=False)
    box.run("runuser -u pidice -- nmcli radio wifi off", succeeds=False)
    yield "It is WPA2 on channel 6, with no country set. The password is not on the card."

    wrong = f"{int(wifi.password) ^ 1:012}"
    assert "WRONG_KEY" in box.run(f"{PHONE} join {wifi.name} {wrong}", succeeds=False)
    box.run(f"{PHONE} leave")
    assert _scan(box, WIFI_CODE)[2] == wifi.password
    before, after = _visit(box, wifi)
    yield "A wrong password failed. The right one brought a second QR code, and that the page."

    joined = narrator.say("phone.joined")
    assert box.likeness(before, narrator.say("phone.late")) > ALIKE
    assert box.likeness(after, joined) > max(ALIKE, box.likeness(before, joined))
    yield "The box advised on mobile data, and said that the phone had joined only at its request."

    box.ask("sleep", PHONE_SECONDS - LATE_AFTER - 15)
    _wait_for_radio_off(box)
    assert "SSID" not in box.run(f"{PHONE} scan && {PHONE} switch_off")
    assert ":8080" not in box.run("ss --listening --tcp --numeric")
    yield "When the time was up, the port and the network were gone and the radio was off."


def own_wifi_cut_short(box):
    passwords = set()

    def open_wifi():
        _ask(box)
        passwords.add(_scan(box, WIFI_CODE)[2])
        assert "type AP" in box.run("iw dev")

    box.run(RADIOS)
    endings = {
        "the box was killed": "systemctl kill --signal KILL pidice",
        "the box was restarted": "systemctl restart pidice",
        "root's script was killed": "systemctl kill --signal KILL pidice-hotspot",
    }
    for ending, command in endings.items():
        open_wifi()
        box.run(command)
        yield f"When {ending}, the radio was off in {_wait_for_radio_off(box):.0f} s."

    box.run("systemctl restart pidice")
    open_wifi()
    box.run("sync; grep WirelessEnabled=true /var/lib/NetworkManager/NetworkManager.state")
    box.pull_plug()
    box.switch_on()
    box.run(RADIOS)
    _wait_for_radio_off(box)
    assert len(passwords) == len(endings) + 1
    yield "After a power cut the radio was off too. Each opening had a new password."


def _ask(box):
    """Returns how far the recording had got."""
    choose(box, SET_UP_FROM_A_PHONE)
    return box.recording.stat().st_size


def _journal(box):
    box.ask("sleep", 1)
    return box.run("journalctl --boot --unit pidice")


def _scan(box, pattern):
    def read():
        box.ask("sleep", 0.5)
        return pattern.fullmatch(
            scan(Image.frombytes("1", (WIDTH, HEIGHT), box.look()), box.folder)
        )

    return box.wait_for(f"a QR code like {pattern.pattern}", read)


def _visit(box, wifi):
    """The phone is slow to ask for the page. Returns what is heard before and after it does."""
    start = box.recording.stat().st_size
    box.run(f"{PHONE} join {wifi.name} {wifi.password}")
    link = _scan(box, PAGE_CODE)[0]
    box.ask("sleep", LATE_AFTER + 2)
    box.wait_for_quiet()
    before, start = box.hear(start), box.recording.stat().st_size
    assert "Anna" in box.run(f"{PHONE} browse '{link}'")
    box.run(f"{PHONE} leave")
    box.wait_for_quiet()
    return before, box.hear(start)


def _wait_for_radio_off(box):
    """Returns how many seconds that took."""

    def is_off():
        box.ask("sleep", 1)
        return (
            box.run("cat /sys/class/net/wlan0/phy80211/rfkill*/soft") == "1\n"
            and box.run("nmcli radio wifi") == "disabled\n"
            and "pidice" not in box.run("nmcli connection; ls /run/NetworkManager/system-conn*")
            and not box.run("ls /var/lib/pidice-hotspot")
        )

    began = box.ask("clock")
    box.wait_for("the radio to go off", is_off, seconds=45)
    return box.ask("clock") - began
