"""Usage: licences.py ROOT. Lists what the system in that folder carries, with the licences."""

import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

INTRODUCTION = """\
What this pidice card carries, and under which licences

Much of it is under the GPL, so whoever passes the image on must also offer its source. Python
packages have theirs at pypi.org, and Raspberry Pi OS gives its own with `apt-get source PACKAGE`.
"""
# The licence of the recordings that each voice was made from, by the middle of its name.
VOICES = {"ljspeech": "public domain", "talesyntese": "CC0"}


def voices(root: Path) -> Iterator[str]:
    for label in root.glob("var/lib/pidice/voices/*/voice.json"):
        name = json.loads(label.read_text())["name"]
        yield f"{name}: {VOICES.get(name.split('-')[1], 'see its model card')}"


def python_packages(root: Path) -> Iterator[str]:
    folders = root.glob("opt/pidice/release-*/lib/python*/site-packages")
    for package in distributions(path=[str(folder) for folder in folders]):
        yield f"{package.name} {package.version}: {_declared_licence(package)}"


def _declared_licence(package: Distribution) -> str:
    fields = package.metadata
    classes = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    return (
        fields.get("License-Expression")
        or ", ".join(each.rpartition(" :: ")[2] for each in classes)
        or fields.get("License", "").partition("\n")[0]
        or "see its own files"
    )


def system_packages(root: Path) -> Iterator[str]:
    for entry in (root / "var/lib/dpkg/status").read_text().split("\n\n"):
        fields = dict(re.findall(r"(?m)^(Package|Status|Version): (.+)", entry))
        if fields.get("Status", "").endswith(" installed"):
            notice = root / "usr/share/doc" / fields["Package"] / "copyright"
            text = notice.read_text(errors="replace") if notice.is_file() else ""
            named = dict.fromkeys(re.findall(r"(?m)^License: *(\S.*)", text))
            yield f"{fields['Package']} {fields['Version']}: {', '.join(named) or 'see its notice'}"


PARTS = {
    "Natural voices, from huggingface.co/rhasspy/piper-voices": voices,
    "pidice and its Python packages. The full texts are under /opt/pidice.": python_packages,
    "Raspberry Pi OS. Each notice is in /usr/share/doc/PACKAGE/copyright.": system_packages,
}

if __name__ == "__main__":
    print(INTRODUCTION)
    for title, listed in PARTS.items():
        print(title, *sorted(listed(Path(sys.argv[1])), key=str.lower), sep="\n  ", end="\n\n")
