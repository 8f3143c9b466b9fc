"""Usage: licences.py ROOT [--sources]

Lists what the system in the folder ROOT carries, with the licences. With --sources, it lists the
source packages that must be published with it, in the form that sources.py reads.
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

INTRODUCTION = """\
What this pidice card carries, and under which licences

Much of it is under the GPL, so whoever passes the image on must also offer its source. A release
has that source beside the image, in the files named pidice-VERSION-source-N.tar.
"""
VOICES = tomllib.loads(Path(__file__).with_name("voices.toml").read_text("utf-8"))["voices"]
# These wheels carry other people's libraries, which their declared licence leaves out.
BUNDLED = {
    "av": "It carries FFmpeg and its libraries, which are under the LGPL and, with x264 and x265, "
    "the GPL. Their patches, and the address of each one's source, are in the release of "
    "github.com/PyAV-Org/pyav-ffmpeg that this version of github.com/PyAV-Org/PyAV names.",
    "numpy": "It carries GCC's libgfortran, under the GPL with GCC's runtime exception, whose "
    "source is at gcc.gnu.org.",
    "piper-tts": "It carries espeak-ng, under the GPL. Its build script, CMakeLists.txt in "
    "github.com/OHF-Voice/piper1-gpl, names the commit of github.com/espeak-ng/espeak-ng.",
}
ASKS_FOR_SOURCE = re.compile(r"GPL|General\s+Public|\bMPL|Mozilla\s+Public")


def voices(root: Path) -> Iterator[str]:
    for label in root.glob("var/lib/pidice/voices/*/voice.json"):
        name = json.loads(label.read_text())["name"]
        yield f"{name}: {VOICES[name]['lineage']}"


def python_packages(root: Path) -> Iterator[str]:
    for package in _python_packages(root):
        yield f"{package.name} {package.version}: {_licence(package)}"


def system_packages(root: Path) -> Iterator[str]:
    for fields, notice in _system_packages(root):
        named = dict.fromkeys(re.findall(r"(?m)^License: *(\S.*)", notice))
        yield f"{fields['Package']} {fields['Version']}: {', '.join(named) or 'see its notice'}"


def sources(root: Path) -> Iterator[str]:
    """Each line is `python NAME VERSION` or `debian NAME VERSION`."""
    for package in _python_packages(root):
        if ASKS_FOR_SOURCE.search(_licence(package)):
            yield f"python {package.name} {package.version}"
    for fields, notice in _system_packages(root):
        if not notice or ASKS_FOR_SOURCE.search(notice):
            # "Source" is absent, or "NAME", or "NAME (VERSION)", as far as these differ.
            name, _, version = fields.get("Source", fields["Package"]).partition(" ")
            yield f"debian {name} {version.strip('()') or fields['Version']}"
        # Debian names the packages that were built into this one, where their licence demands it.
        for name, version in re.findall(r"([^\s,]+) \(= (\S+)\)", fields.get("Built-Using", "")):
            yield f"debian {name} {version}"


def _python_packages(root: Path) -> Iterator[Distribution]:
    folders = root.glob("opt/pidice/release-*/lib/python*/site-packages")
    yield from distributions(path=[str(folder) for folder in folders])


def _licence(package: Distribution) -> str:
    fields = package.metadata
    classes = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    declared: str = (
        " ".join(fields.get_all("License-Expression", []))
        or ", ".join(each.rpartition(" :: ")[2] for each in classes)
        or " ".join(fields.get_all("License", [])).partition("\n")[0]
        or "see its own files"
    )
    return f"{declared}. {BUNDLED[package.name]}" if package.name in BUNDLED else declared


def _system_packages(root: Path) -> Iterator[tuple[dict[str, str], str]]:
    """The fields of each installed package, and its copyright notice, which may be empty."""
    for entry in (root / "var/lib/dpkg/status").read_text("utf-8").split("\n\n"):
        fields = dict(re.findall(r"(?m)^([\w-]+): (.+)", entry))
        if fields.get("Status", "").endswith(" installed"):
            notice = root / "usr/share/doc" / fields["Package"] / "copyright"
            yield fields, notice.read_text(errors="replace") if notice.is_file() else ""


PARTS = {
    "Natural voices, from huggingface.co/rhasspy/piper-voices": voices,
    "pidice and its Python packages. The full texts are under /opt/pidice.": python_packages,
    "Raspberry Pi OS. Each notice is in /usr/share/doc/PACKAGE/copyright.": system_packages,
}

if __name__ == "__main__":
    system = Path(sys.argv[1])
    if "--sources" in sys.argv:
        print(*sorted(set(sources(system))), sep="\n")
    else:
        print(INTRODUCTION)
        for title, listed in PARTS.items():
            print(title, *sorted(listed(system), key=str.lower), sep="\n  ", end="\n\n")
