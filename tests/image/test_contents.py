"""Checks the changes to the image and its list of licences, in a folder that stands in for it."""

import re
import subprocess
import sys

import pytest

from pidice.devices.speech.install import USUAL
from tests.support.paths import PROJECT

SECRETS = ("etc/ssh/ssh_host_ed25519_key", "var/lib/systemd/random-seed", "var/lib/dbus/machine-id")
FRESH = {
    "etc/shadow": "root:*:1::::::\npi:!:1::::::\n",
    "etc/machine-id": "uninitialized\n",
    "etc/hosts": "127.0.1.1\traspberrypi\n",
    "usr/lib/systemd/system/ssh.service": "[Install]\nWantedBy=multi-user.target\n",
    **dict.fromkeys(SECRETS, "shared"),
}


def fill(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def run(*command):
    return subprocess.run(command, capture_output=True, text=True)


def test_the_image_shares_no_secret_and_keeps_ssh_off_until_it_is_asked_for(tmp_path):
    def ssh_after(*action):
        assert run("systemctl", "--root", tmp_path, *action).returncode == 0
        return run("systemctl", "--root", tmp_path, "is-enabled", "ssh.service").stdout.strip()

    fill(tmp_path, FRESH)
    assert ssh_after("preset-all") == "enabled"
    assert run("bash", PROJECT / "image/first-start.sh", tmp_path).returncode == 0
    assert not [name for name in SECRETS if (tmp_path / name).exists()]
    assert (tmp_path / "etc/machine-id").read_text() == FRESH["etc/machine-id"]
    assert ssh_after("preset-all", "--preset-mode=enable-only") == "disabled"  # a first start
    assert ssh_after("enable", "ssh.service") == "enabled"


@pytest.mark.parametrize(
    "sign",
    [
        {"etc/shadow": "root:*:1::::::\npi:$y$j9T$salt$hash:1::::::\n"},
        {"etc/shadow": "root::1::::::\n"},
        {"etc/machine-id": "0123456789abcdef" * 2 + "\n"},
    ],
)
def test_a_system_that_has_had_an_owner_is_refused(tmp_path, sign):
    fill(tmp_path, FRESH | sign)
    result = run("bash", PROJECT / "image/first-start.sh", tmp_path, "--check")
    assert result.returncode != 0
    assert "as it was downloaded" in result.stderr


@pytest.fixture
def installed(tmp_path):
    """Returns what licences.py prints for a small system, given the script's options."""
    site = "opt/pidice/release-1/lib/python3.13/site-packages"
    entry = "Package: {}\nStatus: install ok installed\nVersion: 2\n{}\n".format
    packages = [
        entry("gpl", ""),
        entry("libold", "Source: old (1:1.5)\n"),
        entry("old-data", "Source: old (1:1.5)\n"),
        entry("no-notice", "Source: kernel\n"),
        entry("static", "Built-Using: glibc (= 2.41-1), gcc-14 (= 14.2)\n"),
        "Package: removed\nStatus: deinstall ok config-files\nVersion: 2\n",
    ]
    files = {
        f"{site}/a.dist-info/METADATA": "Name: a\nVersion: 1\nLicense-Expression: MIT\n",
        f"{site}/b.dist-info/METADATA": "Name: b\nVersion: 1\nClassifier: License :: x :: LGPLv3\n",
        f"{site}/av.dist-info/METADATA": "Name: av\nVersion: 1\nLicense: BSD\n",
        "var/lib/dpkg/status": "".join(packages),
        "usr/share/doc/gpl/copyright": "License: GPL-3+\n text\nLicense: ISC\nLicense: GPL-3+\n",
        "usr/share/doc/libold/copyright": "Under the GNU Lesser General\nPublic License.\n",
        "usr/share/doc/static/copyright": "License: ISC\n NO IMPLIED WARRANTIES\n",
    }
    for language, name in USUAL.items():
        files[f"var/lib/pidice/voices/{language}/voice.json"] = f'{{"name": "{name}"}}'
    fill(tmp_path, files)
    script = PROJECT / "image/licences.py"
    return lambda *options: run(sys.executable, script, tmp_path, *options).stdout.splitlines()


def test_the_licences_cover_the_voices_the_python_packages_and_the_system(installed):
    found = dict(line.strip().split(": ") for line in installed() if line.startswith("  "))
    assert found[USUAL["en"]].startswith("Public domain")
    for language in ("da", "nb"):
        assert re.search("recordings.* CC0.*lessac.*not.* commercial", found[USUAL[language]])
    assert re.match("BSD.*FFmpeg.* GPL", found["av 1"])
    assert [found[name] for name in ("a 1", "b 1", "gpl 2")] == ["MIT", "LGPLv3", "GPL-3+, ISC"]
    assert "removed 2" not in found


def test_source_is_listed_once_for_whatever_may_be_under_the_gpl(installed):
    assert installed("--sources") == [
        "debian gcc-14 14.2",
        "debian glibc 2.41-1",
        "debian gpl 2",
        "debian kernel 2",
        "debian old 1:1.5",
        "python av 1",
        "python b 1",
    ]
