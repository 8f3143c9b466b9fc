"""What `make image` decides as an ordinary user. `make boot-test` runs root's part for real."""

import hashlib
import lzma
import subprocess

import pytest

from pidice import __version__
from pidice.devices.speech.install import USUAL
from tests.image.workshop import Workshop
from tests.support.paths import PROJECT


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path)


@pytest.mark.parametrize("pack", [bytes, lzma.compress])
def test_a_base_becomes_an_image_with_more_room_and_is_itself_untouched(shop, pack):
    base = pack(shop.base.read_bytes())
    shop.base.write_bytes(base)
    assert shop.make(shop.base), shop.error
    assert shop.images() == [f"dist/pidice-{__version__}.img.xz"]
    card = lzma.decompress((shop.folder / shop.images()[0]).read_bytes())
    start, length = (int.from_bytes(card[at : at + 4], "little") for at in (470, 474))
    assert (start + length) * 512 == len(card) > 2**20
    assert shop.base.read_bytes() == base


def test_every_language_is_prepared_and_checked_unless_fewer_are_asked_for(shop):
    for settings, languages in (({}, " ".join(USUAL)), ({"VOICES": "da"}, "da")):
        assert shop.make(shop.base, **settings)
        assert f"/voices.py {languages}\n" in shop.calls
        assert shop.calls.endswith(f"/voices {languages}\n")  # the call of fill.sh


def test_a_missing_voice_fails_the_build(shop):
    assert not shop.make(shop.base, fails="*voices.py*")
    assert "natural voice is missing" in shop.error
    assert not shop.images()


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


def test_a_failure_inside_the_image_leaves_no_half_made_one(shop):
    assert not shop.make(shop.base, fails="sudo*")
    assert not shop.images()


def test_the_scripts_pass_shellcheck():
    scripts = [*PROJECT.glob("image/*.sh"), *PROJECT.glob(".ci/*")]
    result = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
