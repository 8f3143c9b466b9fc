"""The box and root's script together, in a folder. `make boot-test` has the real NetworkManager.

The script's PATH holds only harmless tools and stand-ins, so no real radio is touched.
"""

import configparser
import re
import shutil
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pidice.devices.pi.hotspot import ANSWER, Hotspot, HotspotError
from tests.support.paths import PROJECT
from tests.support.waiting import until

HARMLESS = ("cat", "mkdir", "mv", "rm", "sed", "shuf", "touch", "tr")
STAND_INS = {
    "sync": "",
    "sleep": "/bin/sleep 0.005",
    "nmcli": """cd "$PIDICE_ROOT"; echo "$*" >>calls
        case "$*" in
        $FAILS) exit 4;;
        "radio wifi") cat radio;;
        "radio wifi on") echo enabled >radio;;
        "radio wifi off") echo disabled >radio;;
        *device) echo loopback:connected; echo "$DEVICE";;
        *"connection up"*) touch on-air;;
        "connection delete"*) rm on-air;;
        esac""",
}
RUNNING = threading.Event()  # never set


class Pi:
    """Plays systemd's part."""

    def __init__(self, root):
        self.root, self.radio, self.on_air = root, root / "radio", root / "on-air"
        self.hotspot = Hotspot(root / "run/pidice/hotspot", root / ANSWER.relative_to("/"))
        self.profile = root / "run/NetworkManager/system-connections/pidice-hotspot.nmconnection"
        self.unfinished = root / "var/lib/pidice-hotspot/radio-was-off"
        self.environment = {"FAILS": "nothing", "DEVICE": "wifi:disconnected"}
        for folder in (root / "bin", self.hotspot.request.parent, self.unfinished.parent):
            folder.mkdir(parents=True)
        for name in HARMLESS:
            (root / "bin" / name).symlink_to(shutil.which(name))
        for name, lines in STAND_INS.items():
            (root / "bin" / name).write_text(f"#!/bin/sh\n{lines}\n")
            (root / "bin" / name).chmod(0o755)
        self.radio.write_text("disabled\n")

    def script(self, action, **more):
        environment = {"PATH": self.root / "bin", "PIDICE_ROOT": self.root, **self.environment}
        command = ["/bin/bash", PROJECT / "systemd/pidice-hotspot.sh", action]
        return subprocess.run(command, env=environment | more, timeout=60, check=False).returncode

    def service(self):
        until(lambda: self.hotspot.request.exists() or self.unfinished.exists())
        self.hotspot.answer.parent.mkdir()
        self.script("close", SERVICE_RESULT="exit-code" if self.script("open") else "success")
        shutil.rmtree(self.hotspot.answer.parent)

    def use_wifi(self, meanwhile=lambda: None):
        with ThreadPoolExecutor() as pool:
            pool.submit(self.service)
            with self.hotspot.opened(RUNNING) as wifi:
                meanwhile()
            assert not self.on_air.exists()
        return wifi

    @property
    def is_as_found(self):
        left = (self.on_air, self.profile, self.unfinished, self.hotspot.request)
        return self.radio.read_text() == "disabled\n" and not any(path.exists() for path in left)


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_the_box_is_told_the_password_of_a_wpa2_network_on_a_channel_that_needs_no_country(pi):
    profile = configparser.ConfigParser()

    def look():
        assert pi.on_air.exists()
        assert pi.radio.read_text() == "enabled\n"
        assert pi.profile.stat().st_mode & 0o777 == 0o600
        assert pi.hotspot.answer.stat().st_mode & 0o777 == 0o640
        profile.read(pi.profile)

    wifi = pi.use_wifi(look)
    assert re.fullmatch(r"PIDICE-\d\d \d{12} 10.42.0.1", " ".join(wifi))
    assert dict(profile["wifi"]) == {"mode": "ap", "ssid": wifi.name, "band": "bg", "channel": "6"}
    security = profile["wifi-security"]
    assert (security["psk"], security["proto"], security["pmf"]) == (wifi.password, "rsn", "1")
    assert profile["ipv4"]["address1"] == f"{wifi.address}/24"
    assert wifi.password not in (pi.root / "calls").read_text()
    assert pi.is_as_found


def test_the_box_may_look_for_the_answer_before_systemd_has_given_its_folder_a_group():
    unit = configparser.ConfigParser()
    unit.read(PROJECT / "systemd/pidice-hotspot.service")
    assert int(unit["Service"]["RuntimeDirectoryMode"], 8) & stat.S_IXOTH


def test_each_opening_has_a_new_password(pi):
    assert pi.use_wifi().password != pi.use_wifi().password


def test_a_radio_that_was_on_stays_on(pi):
    pi.radio.write_text("enabled\n")
    pi.use_wifi()
    assert pi.radio.read_text() == "enabled\n"


def test_it_closes_when_systemd_clears_up_after_the_box(pi):
    def crash():
        shutil.rmtree(pi.hotspot.request.parent)
        until(lambda: pi.is_as_found)

    pi.use_wifi(crash)


def test_after_a_power_cut_the_radio_is_switched_off_again(pi):
    kept = []
    pi.use_wifi(lambda: kept.append(pi.unfinished.read_bytes()))
    pi.unfinished.write_bytes(*kept)
    pi.radio.write_text("enabled\n")
    pi.service()
    assert pi.is_as_found


@pytest.mark.parametrize(
    "fault",
    [
        {"FAILS": "*"},
        {"FAILS": "connection load*"},
        {"FAILS": "*connection up*"},
        {"DEVICE": "ethernet:unavailable"},
        {"DEVICE": "wifi:unavailable"},
    ],
    ids=str,
)
def test_a_failure_reaches_the_box_and_leaves_nothing_behind(pi, fault):
    pi.environment |= fault
    with pytest.raises(HotspotError, match="journalctl"):
        pi.use_wifi()
    assert pi.is_as_found


def test_a_request_that_nobody_hears_is_taken_back(tmp_path):
    hotspot = Hotspot(tmp_path / "request", tmp_path / "answer", patience=0)
    with pytest.raises(HotspotError, match=r"pidice-hotspot\.path"), hotspot.opened(RUNNING):
        pass
    assert not hotspot.request.exists()


def test_the_last_networks_password_is_never_passed_off_as_new(tmp_path):
    hotspot = Hotspot(tmp_path / "request", tmp_path / "answer", patience=0)
    hotspot.answer.write_text("PIDICE-47 123456789012 10.42.0.1\n")
    with pytest.raises(HotspotError, match="not closed"), hotspot.opened(RUNNING):
        pass
