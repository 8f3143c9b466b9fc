"""The box's messages to systemd. They do nothing when the box is not run as a service."""

import contextlib
import logging
import os
import time
from pathlib import Path

log = logging.getLogger(__name__)


def notify(message: str) -> None:
    """Send one sd_notify message, such as READY=1. Never blocks and never raises."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # the abstract namespace
        address = "\0" + address[1:]
    import socket  # not needed before the first word

    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.setblocking(False)
        line.sendto(message.encode(errors="replace"), address)


def watchdog_interval() -> float | None:
    """Seconds between WATCHDOG=1 messages, or None if nobody is watching this process."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    if not microseconds.isdecimal() or int(microseconds) == 0:
        return None
    if os.environ.get("WATCHDOG_PID", str(os.getpid())) != str(os.getpid()):
        return None
    return int(microseconds) / 1e6 / 4  # so that a slow card can delay a few messages


def power_off(patience: float = 5.0) -> bool:
    """Ask for the Pi to be switched off, and say whether it will be.

    The service has no privileges. It makes the file that its unit names in PIDICE_POWER_OFF;
    pidice-power-off.path sees it, and root removes the file and shuts down.
    """
    name = os.environ.get("PIDICE_POWER_OFF")
    if not name:
        return False
    request = Path(name)
    try:
        request.touch()
        deadline = time.monotonic() + patience
        while request.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        # An unanswered request would switch the Pi off by surprise when the path unit next starts.
        request.unlink()
    except FileNotFoundError:
        return request.parent.is_dir()
    except OSError as error:
        log.warning("Cannot ask to switch off: %s", error)
        return False
    log.warning("Cannot switch off: pidice-power-off.path is not running")
    return False
