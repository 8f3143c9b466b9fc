"""Checks that systemd starts the box, and can switch the Pi off."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from pidice.upkeep.checks.findings import REINSTALL, RESTART, BoxPart, Finding, fault, ok
from pidice.upkeep.words import line

SERVICE, POWER_OFF = "pidice.service", "pidice-power-off.path"
MOUNTS = Path("/proc/self/mounts")
JOURNAL = "`journalctl -u pidice -b` says why."


def show(unit: str) -> dict[str, str]:
    """The unit's state from `systemctl show`, or an empty dict if there is no systemd."""
    wanted = "--property=LoadState,ActiveState,UnitFileState,NRestarts"
    try:
        shown = subprocess.run(
            ["systemctl", "show", wanted, unit], capture_output=True, errors="replace", timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return {}
    return dict(each.partition("=")[::2] for each in shown.stdout.splitlines())


def is_running() -> bool:
    """A service that is restarting counts as running, since it may take the pins at any moment."""
    return show(SERVICE).get("ActiveState") in ("active", "activating")


def check() -> Iterator[Finding]:
    service = show(SERVICE)
    if service.get("LoadState", "not-found") == "not-found":
        yield _will_not_start("It is not installed. On a Pi, run: sudo systemd/install.sh")
        return
    yield _service(service)
    if show(POWER_OFF).get("ActiveState") == "active":
        yield ok(BoxPart.switch_off, line("service.switches_off"))
    else:
        technical = f"{POWER_OFF} is not running. {REINSTALL}"
        yield fault(BoxPart.switch_off, line("service.stays_on"), technical=technical)


def _service(service: dict[str, str]) -> Finding:
    restarts = service.get("NRestarts", "0")
    if service.get("UnitFileState") != "enabled":
        return _will_not_start("It will not start at boot. Run: sudo systemctl enable --now pidice")
    if service.get("ActiveState") == "activating":
        if restarts == "0":
            return fault(BoxPart.service, line("service.starting"))
        return _will_not_start(f"It keeps failing. {JOURNAL}")
    if service.get("ActiveState") != "active":
        return _will_not_start(f"It is not running. Run: {RESTART}")
    if _root_is_overlay():
        technical = (
            "The overlay file system is on, so games are forgotten at every restart. "
            "Turn it off with `sudo raspi-config`, under Performance Options."
        )
        lines = line("service.forgets"), line("cure.rewrite")
        return fault(BoxPart.service, *lines, technical=technical)
    if restarts != "0":
        technical = f"It is running. Restarts since it began: {restarts}. {JOURNAL}"
        return ok(
            BoxPart.service, line("service.restarted", restarts=restarts), technical=technical
        )
    return ok(BoxPart.service, line("service.fine"), technical="It is running, and starts at boot.")


def _will_not_start(technical: str) -> Finding:
    return fault(BoxPart.service, line("service.absent"), line("cure.rewrite"), technical=technical)


def _root_is_overlay() -> bool:
    mounts = MOUNTS.read_text(errors="replace").splitlines()
    return any(mount.split()[1:3] == ["/", "overlay"] for mount in mounts)
