"""A language is added with its catalogues alone, as docs/languages.md says."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.paths import PROJECT

# Each language's own keys stand above the first heading, and all of them may be left out.
OWN_KEYS = re.compile(r"\A.*?(?=^\[)", re.DOTALL | re.MULTILINE)
PAGES = """
from pidice.storage.home import Home
from tests.web.serving import served

with served(Home.find(), 'language = "svenska"') as box:
    for path in ("/", "/settings", "/editor", "/voice", "/help"):
        print(box.get(path).body.decode())
"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """A copy of the package with "Swedish", which is the English with a few words changed."""
    folder = tmp_path_factory.mktemp("package")
    for name in ("pidice", "boards"):
        shutil.copytree(PROJECT / name, folder / name)
    for english in folder.glob("pidice/**/catalogues/en.toml"):
        text = english.read_text().replace("{name} rolls", "{name} slår")
        text = text.replace('"My own board"', '"Mitt eget bräde"').replace("English.", "Svenska.")
        if english.parent.parent.name == "narration":
            text = OWN_KEYS.sub('names = ["Svenska"]\n', text)
        english.with_stem("sv").write_text(text)
    return folder


@pytest.fixture
def python(package):
    def python(*arguments, lines=""):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=package,
            env=os.environ | {"PYTHONPATH": f"{package}{os.pathsep}{PROJECT}"},
            input=lines,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return python


def test_the_box_plays_and_speaks_in_it(python, tmp_path):
    play = "play --language svenska --board my-own-board --players 2 --mute"
    assert " slår " in python("-m", "pidice", *play.split(), lines="\n")
    replay = f"replay goose --language sv --rolls 3+4 --json --audio {tmp_path}/said.wav"
    assert json.loads(python("-m", "pidice", *replay.split()))["voices"]["built-in"] > 2


def test_boards_are_named_timed_and_printed_in_it(python, tmp_path):
    assert "Mitt eget bräde" in python("-m", "pidice", "board", "list", "--language", "sv")
    python("-m", "pidice", "board", "print", "blank-100", "--language", "sv", "-o", tmp_path)
    assert (tmp_path / "blank-100-sv-rules.pdf").exists()  # it states the length of a game


def test_every_page_is_served_in_it(python):
    html = python("-c", PAGES)
    assert (html.count('<html lang="sv">'), "Svenska" in html) == (5, True)
