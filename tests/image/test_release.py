"""What `make release` makes of a stand-in image, and the workflows that publish it."""

import hashlib
import json
import lzma
import re
import subprocess
import zipfile
from datetime import date

import pytest

from pidice import __version__
from pidice.narration.catalogue import LANGUAGES
from tests.image.workshop import Workshop
from tests.support.paths import PROJECT

TAG, NAME = f"v{__version__}", f"pidice-{__version__}"
REPOSITORY = "https://example.invalid/owner/dice"
# What Imager requires, by doc/json-schema/os-list-schema.json in raspberrypi/rpi-imager.
ENTRY_NEEDS = {
    **dict.fromkeys(("name", "description", "icon", "url", "extract_sha256", "release_date"), str),
    "extract_size": int,
    "image_download_size": int,
    "devices": list,
}
DEVICE_NEEDS = {"name": str, "description": str, "tags": list}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    shop = Workshop(tmp_path_factory.mktemp("shop"))
    assert shop.run("release.sh", TAG, REPOSITORY, shop.base, VOICES="en"), shop.error
    return shop.folder / "dist/release"


@pytest.fixture
def manifest(release):
    return json.loads((release / "pidice.rpi-imager-manifest").read_text())


def test_a_release_has_every_file_and_language_with_their_checksums(release):
    endings = [".img.xz", "-stl.zip", "-licences.txt", "-source-list.txt", "-source-1.tar"]
    endings += [f"-{language}-game.wav" for language in LANGUAGES]
    names = {NAME + ending for ending in endings} | {"pidice.whl", "pidice.rpi-imager-manifest"}
    assert {path.name for path in release.iterdir()} == names | {"SHA256SUMS"}
    checked = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=release, text=True)
    assert {line.removesuffix(": OK") for line in checked.splitlines()} == names
    with zipfile.ZipFile(release / f"{NAME}-stl.zip") as archive:
        assert set(archive.namelist()) == {path.name for path in PROJECT.glob("hardware/stl/*.stl")}


def test_the_manifest_has_what_imager_requires(manifest):
    (entry,) = manifest["os_list"]
    assert {key: type(entry[key]) for key in ENTRY_NEEDS} == ENTRY_NEEDS
    assert date.fromisoformat(entry["release_date"])
    assert entry["init_format"] == "none"
    # Imager's source goes no further without devices, and hides an entry that lacks their tags.
    assert len(manifest["imager"]["devices"]) == 4
    for device in manifest["imager"]["devices"]:
        assert {key: type(device[key]) for key in DEVICE_NEEDS} == DEVICE_NEEDS
        assert set(device["tags"]) & set(entry["devices"])


def test_the_manifest_describes_the_image_that_is_released(release, manifest):
    (entry,) = manifest["os_list"]
    download = (release / f"{NAME}.img.xz").read_bytes()
    card = lzma.decompress(download)
    assert (entry["image_download_size"], entry["extract_size"]) == (len(download), len(card))
    assert entry["extract_sha256"] == hashlib.sha256(card).hexdigest()
    assert entry["url"] == f"{REPOSITORY}/releases/download/{TAG}/{NAME}.img.xz"
    assert (PROJECT / entry["icon"].removeprefix(f"{REPOSITORY}/raw/{TAG}/")).is_file()


def test_the_notes_lead_to_the_image_and_to_pages_that_exist(release, manifest):
    image, *pages = re.findall(r"\]\(([^)#]+)", release.with_name("release-notes.md").read_text())
    assert image == manifest["os_list"][0]["url"]
    paths = [page.removeprefix(f"{REPOSITORY}/blob/{TAG}/") for page in pages]
    assert [path for path in paths if not (PROJECT / path).is_file()] == []


@pytest.mark.parametrize(
    ("tag", "repository", "cause"), [("v0.9", REPOSITORY, f"must be {TAG}"), (TAG, "", "address")]
)
def test_a_wrong_tag_or_address_is_refused_before_any_work(tmp_path, tag, repository, cause):
    shop = Workshop(tmp_path)
    assert not shop.run("release.sh", tag, repository, shop.base)
    assert cause in shop.error
    assert not (tmp_path / "dist").exists()


def test_without_its_source_there_is_nothing_to_publish(tmp_path):
    shop = Workshop(tmp_path)
    assert not shop.run("release.sh", TAG, REPOSITORY, shop.base, fails="*sources.py*")
    assert "sources.py" in shop.calls
    assert not (tmp_path / "dist/release").exists()


def test_the_workflows_hold_no_address_and_use_targets_that_exist():
    workflows = "".join(path.read_text() for path in PROJECT.glob(".github/workflows/*.yml"))
    assert not re.search(r"https?://|github\.com", workflows)
    used = set(re.findall(r"run: make (?:--\S+ )*(\S+)", workflows))
    assert used == {"release", "bench-clarity"}
    assert used <= set(re.findall(r"(?m)^([\w-]+):", (PROJECT / "Makefile").read_text()))
