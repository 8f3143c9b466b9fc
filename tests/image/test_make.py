"""What `make image` decides as an ordinary user. `make boot-test` runs root's part for real."""

import hashlib
import lzma
import os
import re
import shutil
import subprocess
import sys

import pytest

from pidice.narration.catalogue import LANGUAGES
from tests.support.paths import PROJECT

BOARDS = sorted(path.stem for path in (PROJECT / "boards").glob("*.toml"))
# A stand-in notes its call in $LOG, fails if the call matches $FAILS, and then runs its line.
STAND_INS = {
    "curl": 'cp "$SERVED" "$5"',
    "id": "echo 1000",
    "pidice": "",
    "python": f'PYTHONPATH="{PROJECT}" exec "{sys.executable}" "$@"',
    "sudo": "",
}


class Workshop:
    def __init__(self, folder):
        self.folder, self.base = folder, folder / "Pi OS.img"
        self.base.write_bytes(bytes(2**20))
        partitions = "64,64,c\n128,,83\n"
        subprocess.run(["/sbin/sfdisk", "-q", self.base], input=partitions, text=True, check=True)
        for name in ("image", "boards"):
            shutil.copytree(PROJECT / name, folder / name)
        (folder / "pidice").mkdir()
        (folder / "pidice/__init__.py").write_text('__version__ = "1.2.3"\n')
        self.change("ROOM", "1")
        (folder / "tools").mkdir()
        for name, line in STAND_INS.items():
            (folder / "tools" / name).write_text(
                f'#!/bin/sh\necho "{name} $*" >>"$LOG"\n'
                f'case "{name} $*" in $FAILS) exit 1;; esac\n{line}\n'
            )
            (folder / "tools" / name).chmod(0o755)

    def change(self, constant, value):
        script = self.folder / "image/make.sh"
        script.write_text(
            re.sub(rf"(?m)^{constant}=\S+", f"{constant}={value}", script.read_text())
        )

    def make(self, base="", fails="nothing"):
        log = self.folder / "log"
        log.write_text("")
        path = f"{self.folder / 'tools'}:{os.environ['PATH']}"
        result = subprocess.run(
            ["bash", self.folder / "image/make.sh", base],
            env={"PATH": path, "LOG": log, "FAILS": fails, "SERVED": self.base, "XZ_OPT": "-0"},
            capture_output=True,
            text=True,
        )
        self.calls, self.said, self.error = log.read_text(), result.stdout, result.stderr
        return result.returncode == 0

    def images(self):
        return [str(path.relative_to(self.folder)) for path in self.folder.glob("*/**/*.img*")]


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path)


@pytest.mark.parametrize("pack", [bytes, lzma.compress])
def test_a_base_becomes_an_image_with_more_room_and_is_itself_untouched(shop, pack):
    base = pack(shop.base.read_bytes())
    shop.base.write_bytes(base)
    assert shop.make(shop.base), shop.error
    assert shop.images() == ["dist/pidice-1.2.3.img.xz"]
    card = lzma.decompress((shop.folder / shop.images()[0]).read_bytes())
    start, length = (int.from_bytes(card[at : at + 4], "little") for at in (470, 474))
    assert (start + length) * 512 == len(card) > 2**20
    assert shop.base.read_bytes() == base
    assert "NO natural voice" not in shop.said


def test_every_board_is_prepared_and_a_language_that_cannot_be_had_is_named_last(shop):
    assert shop.make(shop.base, fails="pidice voice install da")
    prepared = re.findall(r"prepare --language (\S+) --board (\S+)", shop.calls)
    assert sorted(prepared) == sorted((c, b) for c in LANGUAGES if c != "da" for b in BOARDS)
    assert "NO natural voice for: da." in shop.said.splitlines()[-1]


def test_the_download_is_used_and_kept_only_if_its_checksum_is_the_pinned_one(shop):
    assert not shop.make()
    assert "checksum" in shop.error
    assert not shop.images()

    shop.change("BASE_SHA256", hashlib.sha256(shop.base.read_bytes()).hexdigest())
    assert not shop.make(fails="curl*")
    assert "BASE=FILE" in shop.error
    assert shop.make()
    assert shop.make(fails="curl*")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no file"),
        (b"<html>Not found</html>", "not a Raspberry Pi OS image"),
        (lzma.compress(bytes(9999))[:-20], "damaged"),
    ],
)
def test_a_wrong_base_is_refused_before_any_work(shop, content, cause):
    shop.base.unlink()
    if content:
        shop.base.write_bytes(content)
    assert not shop.make(shop.base)
    assert cause in shop.error
    assert not shop.calls


@pytest.mark.parametrize("step", ["pidice voice prepare*", "sudo*"])
def test_a_failure_leaves_no_half_made_image(shop, step):
    assert not shop.make(shop.base, fails=step)
    assert not shop.images()


def test_the_scripts_pass_shellcheck():
    scripts = (PROJECT / "image").glob("*.sh")
    result = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
