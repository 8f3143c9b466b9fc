"""How long a turn of Yatzy takes in the built-in voice: `python -m tests.bench.yatzy_turns`."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from statistics import fmean, median

from pidice.devices.sound.clips import Clips, pause_after
from pidice.devices.speech.pcm import duration
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import Voice
from pidice.storage.home import Home
from tests.games.yatzy.timed_turns import timed_turn
from tests.support.evening import Box

GAMES = 8


def timed_game(language, has_pad, seed, seconds):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        settings = f'language = "{language}"\nboard = "yatzy"\nplayers = ["Anna", "Ben"]\n'
        home.settings.write_text(settings)
        with closing(Box(home, seed, seconds)) as box:
            box.listen()
            return [timed_turn(box, has_pad) for _ in range(30)]


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Clips(Home(Path(folder)))) as clips:
        voice = Voice()
        seconds = cache(
            lambda part: duration(clips.samples(part, voice)) + pause_after(part, voice)
        )
        for language in LANGUAGES:
            for keys, has_pad in (("the pad", True), ("two buttons", False)):
                games = (timed_game(language, has_pad, seed, seconds) for seed in range(GAMES))
                taken, whole = zip(*(turn for game in games for turn in game), strict=True)
                print(
                    f"{language}, {keys}: median {median(taken):.1f} s, mean {fmean(taken):.1f} s; "
                    f"median until the next player's press {median(whole):.1f} s"
                )


if __name__ == "__main__":
    main()
