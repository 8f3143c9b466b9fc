"""Records the lines of ordinary play through the Voice page, and scores the joined moves.

Chromium's microphone plays Piper's John in a room, and Space is pressed after each line. The
recogniser and the noise are those of `clarity`. It records in real time.
"""

import tempfile
from contextlib import closing, suppress
from pathlib import Path

import click
from huggingface_hub import hf_hub_download
from selenium.webdriver import Keys

from pidice.games.race.menu.race_table import RaceTable
from pidice.settings import Voice
from pidice.storage.home import Home
from pidice.web.box_files import BoxFiles
from pidice.web.voice.reading import next_table
from tests.bench import clarity
from tests.bench.baselines import load_piper
from tests.bench.recogniser import Recogniser
from tests.support.microphone import in_a_room, key_click, pause, wav
from tests.web.browsing import Page, chromium, until
from tests.web.serving import served
from tests.web.voice.reader import EAVESDROP

READER = "en/en_US/john/medium/en_US-john-medium.onnx"
SETTINGS = 'language = "en"\nboard = "blank-100"\nplayers = ["Anna", "Ben"]'
END_OF_LINE = 0.45  # seconds of silence
TRIES = 3


def readings(lines):
    """A file to each line: the tune that the page asks for, and then the click of the key."""
    model, config = (hf_hub_download("rhasspy/piper-voices", READER + end) for end in ("", ".json"))
    voice = load_piper(model, config)
    for line in lines:
        text = line["text"].replace(" …", ",") + "." * line["text"].isdigit()
        sounds = [0.5 * chunk.audio_float_array for chunk in voice.synthesize(text)]
        click = 0.5 * key_click()
        yield wav(in_a_room(pause(0.6), *sounds, pause(0.1), click, pause(3), hiss=0.001))


def read_aloud(page, text):
    """The microphone is opened anew, since on a busy machine one long file outruns the page."""
    for _ in range(TRIES):
        page.run("ear.words = 0")
        page.type(Keys.SPACE)
        with suppress(AssertionError):  # the page heard no start of the line, so it gets another
            until(lambda: page.run("return ear.words"), timeout=12)
            break
        page.type(Keys.ESCAPE)
    page.type(Keys.SPACE)
    until(lambda: page.text("#line") != text or page.has("#studio:not(.on)"))
    page.type(Keys.ESCAPE)


def record(home):
    microphone = home.folder / "reading.wav"
    with served(home, SETTINGS, running=False) as box, chromium(f"{microphone}%noloop") as driver:
        pages = box.ask("/voice/lines", language="en")["pages"]
        lines = [line for page in pages for line in page["lines"] if line["play"]]
        page = Page(driver).open(box.url + "voice")
        page.find("#voice:not([aria-busy])")
        page.run(EAVESDROP, END_OF_LINE)
        page.tab_to("#record")
        for line, reading in zip(lines, readings(lines), strict=True):
            assert page.text("#line") == line["text"]
            microphone.write_bytes(reading)
            read_aloud(page, line["text"])
        click.echo(f"{len(lines)} lines were read. The page says: {page.text('#summary')}")


def moves(home):
    with closing(BoxFiles(home, lambda message: None)) as box:
        narrator = RaceTable.of(next_table(box)).narrator
        sentences = [sentence for _, sentence in clarity.moves_to_each_square(narrator)]
        voices, clips = zip(*(box.clips.speak(each, Voice()) for each in sentences), strict=True)
    assert set(voices) == {"family"}, voices
    return clips


@click.command(help=__doc__)
@click.option("--home", type=click.Path(path_type=Path), help="Keep the recordings in this folder.")
def main(home):
    with tempfile.TemporaryDirectory() as scratch:
        record(home := Home((home or Path(scratch)).absolute()))
        clips = moves(home)
    recogniser, trial = Recogniser("openai/whisper-base", "en"), clarity.TRIALS["destinations"]
    for room, seed in {"quiet": None, "noise": clarity.SCORING_SEED}.items():
        heard = trial.listen(recogniser, clarity.in_a_room(clips, seed), "en")
        clarity.report(room, clarity.DESTINATIONS, heard)


if __name__ == "__main__":
    main()
