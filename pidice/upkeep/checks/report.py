"""Makes a bug report of the findings. docs/troubleshooting.md describes its format."""

import platform
from collections.abc import Sequence
from pathlib import Path

from pidice import __version__
from pidice.upkeep.checks.findings import Finding, Verdict

MODEL = Path("/proc/device-tree/model")


def pi_model() -> str | None:
    try:
        return MODEL.read_text(errors="replace").rstrip("\0")
    except OSError:
        return None


def report(findings: Sequence[Finding]) -> dict[str, object]:
    return {
        "ok": all(finding.outcome is not Verdict.FAULT for finding in findings),
        "version": __version__,
        "model": pi_model(),
        "system": platform.platform(),
        "python": platform.python_version(),
        "checks": [finding.as_reported() for finding in findings],
    }
