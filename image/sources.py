"""Usage: sources.py LIST PREFIX

Downloads each source package in LIST, which `licences.py --sources` writes, into the files
PREFIX-1.tar, PREFIX-2.tar and so on. It fails if any of them cannot be had in its exact version.
"""

import hashlib
import json
import re
import subprocess
import sys
import tarfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

COMPONENTS = ("main", "non-free-firmware", "contrib", "non-free")
POOLS = [
    "https://archive.raspberrypi.com/debian/pool/main",
    *(f"https://deb.debian.org/debian/pool/{component}" for component in COMPONENTS),
    "https://deb.debian.org/debian-security/pool/updates/main",
]
SNAPSHOT = "https://snapshot.debian.org"  # keeps the versions that Debian has since replaced
PYPI = "https://pypi.org"
LARGEST_TAR = 1900 * 2**20  # GitHub refuses a file of 2 GiB


class UnavailableError(Exception):
    """A file could not be downloaded, or is not the one that was asked for."""


def download(address: str, path: Path, sha256: str | None = None) -> Path:
    curl = ["curl", "--fail", "--silent", "--location", "--retry", "5", "--output", str(path)]
    if subprocess.run([*curl, address]).returncode:
        raise UnavailableError(f"{address} could not be downloaded")
    with path.open("rb") as file:
        if sha256 not in (None, hashlib.file_digest(file, "sha256").hexdigest()):
            raise UnavailableError(f"{address} has the wrong checksum")
    return path


def python_source(name: str, version: str, folder: Path) -> list[Path]:
    index = download(f"{PYPI}/pypi/{name}/{version}/json", folder / "index.json")
    for file in json.loads(index.read_bytes())["urls"]:
        if file["packagetype"] == "sdist":
            return [download(file["url"], folder / file["filename"], file["digests"]["sha256"])]
    raise UnavailableError("PyPI has no source for it")


def debian_source(name: str, version: str, folder: Path) -> list[Path]:
    description = f"{name}_{version.split(':')[-1]}.dsc"  # a file's name leaves out the epoch
    initial = name[:4] if name.startswith("lib") else name[0]
    for pool in POOLS:
        with suppress(UnavailableError):
            address = f"{pool}/{initial}/{name}/{{}}"
            return _described_files(folder / description, address.format)
    listing = f"{SNAPSHOT}/mr/package/{quote(name)}/{quote(version)}/srcfiles?fileinfo=1"
    known = json.loads(download(listing, folder / "index.json").read_bytes())["fileinfo"]
    hashes = {file["name"]: sha1 for sha1, files in known.items() for file in files}
    return _described_files(folder / description, lambda file: f"{SNAPSHOT}/file/{hashes[file]}")


def _described_files(description: Path, address_of: Callable[[str], str]) -> list[Path]:
    """Downloads a .dsc file, and the files that it lists."""
    text = download(address_of(description.name), description).read_text("utf-8")
    listed = re.findall(r"(?m)^ ([0-9a-f]{64}) +\d+ (\S+)$", text)
    if not listed:
        raise UnavailableError(f"{description.name} lists no files")
    files = [download(address_of(name), description.with_name(name), sha) for sha, name in listed]
    return [description, *files]


def main(listing: Path, prefix: str) -> None:
    fetchers = {"python": python_source, "debian": debian_source}
    number, missing = 1, []
    for kind, name, version in map(str.split, listing.read_text().splitlines()):
        print(name, version, flush=True)
        with TemporaryDirectory(dir=Path(prefix).parent) as folder:
            try:
                files = fetchers[kind](name, version, Path(folder))
            except UnavailableError as error:
                missing.append(f"  {name} {version}: {error}")
                continue
            tar = Path(f"{prefix}-{number}.tar")
            if tar.exists() and sum(path.stat().st_size for path in (tar, *files)) > LARGEST_TAR:
                number += 1
            with tarfile.open(f"{prefix}-{number}.tar", "a") as archive:
                for path in files:
                    archive.add(path, f"{kind}/{name}/{path.name}")
    if missing:
        sys.exit(
            "\n".join(["Error: The image may not be published without this source:", *missing])
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
