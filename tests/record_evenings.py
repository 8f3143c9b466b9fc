"""Records seeded evenings, to show that a change of the code changes nothing at the table.

Run `python -m tests.record_evenings FOLDER` before and after, and compare with `diff -r`.
Each file has all that was said, played, shown and saved, with its time.
"""

import logging
import random
import sys
import tempfile
import zlib
from dataclasses import astuple
from functools import cache
from itertools import product
from pathlib import Path

from pidice.app.inbox import FilesChanged
from pidice.dialogue.inputs import Button, Notice, PhoneOpened, Trouble
from pidice.engine.screens import ChoiceScreen, DarkScreen
from pidice.narration.catalogue import LANGUAGES
from pidice.narration.script import Sentence
from pidice.screens import draw
from pidice.settings import STYLES
from pidice.storage.home import Home
from tests.support.evening import Box

BOARDS = ("my-own-board", "blank-100", "snakes-and-ladders", "classic-1943", "jungle-book", "pig")
GUESTS = ("", ', "Ben"', ', "Ben", { box = true }', ', { peg = "red", style = "guided" }, "Åse"')
SEEDS = 6  # for each language, style and board
ACTS = 160


@cache
def pixels(screen):
    return zlib.crc32(draw(screen).tobytes())


class RecordingBox(Box):
    def __init__(self, home, seed):
        self.lines = []
        super().__init__(home, seed)

    def note(self, *what):
        self.lines.append(" ".join([f"{self.now:9.2f}", *map(str, what)]))

    def say(self, ticket, script):
        parts = (f"{p.caption}|{p.spoken}" if isinstance(p, Sentence) else p for p in script)
        self.note("say", *parts)
        super().say(ticket, script)

    def play(self, sound):
        self.note("play", sound)

    def show(self, screen):
        self.note("show", astuple(screen), pixels(screen))
        super().show(screen)

    def light(self, lit):
        self.note("light", lit)
        super().light(lit)


def answer(box, chance):
    """Listens on to some option and takes it. It knows only what the screen shows."""
    box.wait(60, lambda: not isinstance(box.screen, ChoiceScreen) or box.screen.count)
    if isinstance(box.screen, ChoiceScreen):
        count = max(box.screen.count, 1)  # a question may have no options to count
        wanted = 2 if count == 3 and chance.random() < 0.6 else chance.randint(1, min(count, 12))
        box.wait(99, lambda: getattr(box.screen, "number", wanted) == wanted)
        box.wait(0.6)
        box.press()


def act(box, chance):
    luck = chance.random()
    if isinstance(box.screen, ChoiceScreen) and luck < 0.92:
        answer(box, chance)
    elif isinstance(box.screen, DarkScreen) and luck < 0.5:
        box.switch_on()
    elif luck < 0.62:
        box.wait(20, lambda: box.lit)
        box.press()
    elif luck < 0.78:
        box.wait(chance.choice([0.6, 3, 15]))
        box.press(*chance.choice([(3.1, Button.BIG), (1.1, Button.SMALL)]))
    elif luck < 0.93:
        box.wait(chance.choice([0, 0.4, 2, 10, 100, 400]))
        box.press(chance.choice([0.01, 0.2, 0.2, 2, 25]), chance.choice(list(Button)))
    else:
        disturb(box, chance)


def disturb(box, chance):
    match chance.randrange(5):
        case 0:
            box.switch_on()
        case 1:
            box.post(Notice(chance.choice(list(Trouble)), subject="ours"))
        case 2:
            box.post(FilesChanged(new_game=chance.random() < 0.3))
        case 3:
            box.post(PhoneOpened("10.0.0.7:8080", "402913", "http://10.0.0.7:8080/#402913"))
        case 4:
            for path in box.home.boards.glob("*.toml"):
                typed = f"[ladders]\n{chance.randint(2, 30)} = 45\n"
                path.write_text(path.read_text().replace("[ladders]\n", typed))


def evening(settings, seed):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        home.settings.write_text(settings)
        box, chance = RecordingBox(home, seed), random.Random(seed)
        for _ in range(ACTS):
            act(box, chance)
        box.close()
        files = sorted(path for path in home.folder.rglob("*") if path.is_file())
        return "\n".join([*box.lines, *(f"== {path.name}\n{path.read_text()}" for path in files)])


def main(folder, share=1):
    """`share`: record only every so many."""
    logging.getLogger("pidice").setLevel(logging.ERROR)
    Path(folder).mkdir(parents=True, exist_ok=True)
    evenings = list(enumerate(product(LANGUAGES, STYLES, BOARDS, range(SEEDS))))
    for seed, (language, style, board, n) in evenings[:: int(share)]:
        players = f'players = [{{ name = "Anna", style = "{style}" }}{GUESTS[seed % len(GUESTS)]}]'
        chosen = f'board = "{board}"\n' if n else ""  # without it, the first start asks
        text = evening(f'language = "{language}"\n{chosen}{players}\n', seed)
        Path(folder, f"{language}-{style}-{board}-{n}.txt").write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
