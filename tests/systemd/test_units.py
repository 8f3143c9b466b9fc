import re
import shutil
import subprocess

import pytest

from pidice.devices.pi.hotspot import ANSWER
from tests.support.paths import PROJECT

SYSTEMD = PROJECT / "systemd"
UNITS = sorted(path.name for kind in ("service", "path") for path in SYSTEMD.glob(f"*.{kind}"))
SERVICE = (SYSTEMD / "pidice.service").read_text()


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


def verify(folder, service):
    for name in UNITS:
        shutil.copy(SYSTEMD / name, folder)
    # The program has to exist, and it is not installed here.
    service = service.replace("/opt/pidice/current/bin/pidice", "/bin/true")
    (folder / "pidice.service").write_text(service)
    # Without --recursive-errors, a misspelt key is only a warning.
    return run("systemd-analyze", "verify", "--recursive-errors=no", *(folder / n for n in UNITS))


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    result = verify(tmp_path, SERVICE)
    assert result.returncode == 0, result.stderr


def test_a_misspelt_key_would_be_found(tmp_path):
    result = verify(tmp_path, SERVICE.replace("WatchdogSec", "WatchdogSecs"))
    assert result.returncode != 0
    assert "WatchdogSecs" in result.stderr


@pytest.mark.parametrize(
    "unit", ["pidice.service", "pidice-hotspot.service", "pidice-check-page.service"]
)
def test_the_exposure_is_at_most_four(unit):
    result = run("systemd-analyze", "security", "--offline=true", "--threshold=40", SYSTEMD / unit)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    "line", ["Type=notify", "Restart=always", "StartLimitIntervalSec=0", "User=pidice"]
)
def test_the_service_is_watched_restarted_and_not_root(line):
    assert line in SERVICE.splitlines()


@pytest.mark.parametrize(
    "key",
    ["PrivateDevices", "DeviceAllow", "ProtectClock", "ProcSubset", "MemoryDenyWriteExecute"],
)
def test_no_hardening_shuts_out_the_devices(key):
    assert not re.search(rf"^{key}=", SERVICE, re.MULTILINE)


def test_the_service_waits_for_nothing():
    assert not re.search(r"^(After|Wants|Requires)=", SERVICE, re.MULTILINE)


def test_all_three_units_mean_the_same_request_to_switch_off():
    request = re.search(r"PIDICE_POWER_OFF=(\S+)", SERVICE)[1]
    assert f"PathExists={request}\n" in (SYSTEMD / "pidice-power-off.path").read_text()
    assert f"rm {request}\n" in (SYSTEMD / "pidice-power-off.service").read_text()


def test_the_box_the_units_and_the_script_mean_the_same_files_for_the_wifi():
    request = re.search(r"PIDICE_HOTSPOT=(\S+)", SERVICE)[1]
    script, path, service = (
        (SYSTEMD / f"pidice-hotspot.{kind}").read_text() for kind in ("sh", "path", "service")
    )
    files = dict(re.findall(r"^(\w+)=\$ROOT(\S+)", script, re.MULTILINE))
    assert (files["REQUEST"], files["ANSWER"]) == (request, str(ANSWER))
    assert re.findall(r"PathExists=(\S+)", path) == [request, files["RADIO_WAS_OFF"]]
    assert f"RuntimeDirectory={ANSWER.parent.name}\n" in service


def test_the_box_the_unit_and_the_script_mean_the_same_file_for_the_check_page():
    offer = re.search(r"PIDICE_CHECK_PAGE=(\S+)", SERVICE)[1]
    assert f"PathExists={offer}\n" in (SYSTEMD / "pidice-check-page.path").read_text()
    assert f"OFFER=$ROOT{offer}\n" in (SYSTEMD / "pidice-check-page.sh").read_text()


def test_a_request_for_the_wifi_cannot_outlast_the_box():
    folder = re.search(r"^RuntimeDirectory=(\S+)", SERVICE, re.MULTILINE)[1]
    assert f"PIDICE_HOTSPOT=/run/{folder}/" in SERVICE
    assert "RuntimeDirectoryPreserve" not in SERVICE


def test_the_shell_scripts_pass_shellcheck():
    result = run("shellcheck", *SYSTEMD.glob("*.sh"), *(PROJECT / "tests/boot").rglob("*.sh"))
    assert result.returncode == 0, result.stdout
