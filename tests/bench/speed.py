"""Measures the box beside a plain pyttsx3 script and live Piper, and prints a Markdown table.

The table is the one in docs/figures.md, which also has the method. Linux only.
"""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median, quantiles
from timeit import timeit

import click
import platformdirs

from pidice.api import load_board
from pidice.devices.sound.clips import Clips
from pidice.narration.catalogue import LANGUAGES
from pidice.saves.game_file import read_game
from pidice.storage.home import Home
from tests.bench import time_stats
from tests.bench.probed_box import BOARD
from tests.bench.processes import Program, megabytes, with_children
from tests.support.piper_voice import model_file, put_voice_in
from tests.support.plain_turns import LIMIT, plain_turns, seconds_spoken
from tests.support.pulse import NullSink

USUAL_ROLLS, LONG_ROLLS = 60, 600  # the first is about the mean for two players on this board
WARM_UP = 3  # rounds of presses that are not counted
SETTINGS = f"""language = "en"
board = "{BOARD}"
players = ["Anna", "Ben"]
[timings]
cool_down = 0.01
"""


def row(measure, value, unit, at_most=None):
    target = f"≤ {at_most} {unit}: {'met' if value <= at_most else 'MISSED'}" if at_most else ""
    click.echo(f"| {measure} | {value:.3g} {unit} | {target} |")


def home_with_game(folder, rolls, voices):
    home = Home(folder)
    folder.mkdir()
    home.settings.write_text(SETTINGS)
    home.voices.symlink_to(voices)
    with Program("probed_box", 0, "play", "--mute", home=folder) as game:
        game.run_to_the_end("\n" * rolls)
    return home


def prepare_and_watch_memory(home):
    """Has the box prepare the natural voice. Returns the seconds, and the most memory held."""
    began, most = time.monotonic(), 0
    with (
        ThreadPoolExecutor() as pool,
        Program("probed_box", USUAL_ROLLS, "run", home=home.folder) as box,
    ):
        ready = pool.submit(box.answer)
        while not ready.done():
            with suppress(OSError, IndexError):  # a process has just ended
                most = max(most, sum(megabytes(pid, "RssAnon") for pid in with_children(box.pid)))
            time.sleep(0.02)
        ready.result()
    return time.monotonic() - began, most


def longest_plain_turn(voice, language):
    board = load_board(BOARD)
    turns = plain_turns(board, language, range(1, board.squares))
    return max(seconds_spoken(turn, voice) for turn in turns)


def measure_voices(home):
    with ThreadPoolExecutor() as pool, closing(Clips(home)) as clips:
        preparing = pool.submit(prepare_and_watch_memory, home)
        for language in LANGUAGES:  # no stopwatch is running, so this can share the machine
            longest = longest_plain_turn(clips.built_in, language)
            row(f"Longest plain turn, built-in voice, `{language}`", longest, "s", LIMIT)
        seconds, memory = preparing.result()
        longest = longest_plain_turn(clips.natural, "en")
    row("Longest plain turn, natural voice, `en`", longest, "s", LIMIT)
    row("Preparing the natural voice on the box", seconds, "s")
    size = sum(path.stat().st_size for path in home.voices.glob("en/clips/*"))
    row("Its clips on disk", size / 2**20, "MiB")
    row("Memory of all processes while it is prepared", memory, "MB", 220)


def measure_presses(homes, sink, rounds):
    """The two boxes and the two peers take turns, so that a busy spell slows them all alike."""
    with ExitStack() as stack:
        boxes = [
            stack.enter_context(Program("probed_box", rolls, "run", home=home.folder))
            for rolls, home in homes.items()
        ]
        peers = [
            stack.enter_context(Program("baselines", *arguments))
            for arguments in (["plain"], ["piper", model_file()])
        ]
        for box in boxes:
            box.answer()
        sound, speech, peer_times = [], ([], []), ([], [])
        for _ in range(WARM_UP + rounds):
            for box, times in zip(boxes, speech, strict=True):
                sink.clear()
                press = box.ask()
                sound.append(sink.first_sound(press["pressed"]) - press["pressed"])
                times.append(press["speech"] - press["settled"])
            for peer, times in zip(peers, peer_times, strict=True):
                times.append(peer.ask(press["said"]))
        main_memory = megabytes(boxes[0].pid, "VmHWM")

    sound = sound[2 * WARM_UP :]
    usual, long, plain, piper = (median(filter(None, t[WARM_UP:])) for t in (*speech, *peer_times))
    row("Memory of the main process in play", main_memory, "MB")
    row("Press to sound, median", 1e3 * median(sound), "ms")
    slow = quantiles(sound, n=100, method="inclusive")[98]
    row("Press to sound, 99th percentile", 1e3 * slow, "ms", 60)
    row("Plain script: press to speech", 1e3 * plain, "ms")
    row("Live Piper: press to speech", 1e3 * piper, "ms")
    row("The box: release to speech", 1e3 * usual, "ms")
    row("The box beside the plain script", usual / plain, "×")
    row("The box beside live Piper", usual / piper, "×", 0.02)
    row("Release to speech, in a game ten times as long", long / usual, "×", 1.25)


def measure_reading(homes):
    runs = [
        [timeit(lambda home=home: read_game(home.game), number=1) for home in homes.values()]
        for _ in range(30)
    ]
    usual, long = map(median, zip(*runs, strict=True))
    row("Reading a saved game ten times as long", long / usual, "×", 10)


@click.command(help=__doc__)
@click.option("--rounds", default=100, type=click.IntRange(5, 1000), help="Presses for each box.")
def main(rounds):
    began = time.monotonic()
    on_a_real_disk = platformdirs.user_cache_path("pidice-tests", ensure_exists=True)
    with tempfile.TemporaryDirectory(dir=on_a_real_disk) as name, NullSink() as sink:
        os.environ.update(sink.environment)
        folder = Path(name)
        put_voice_in(folder / "voices")
        homes = {
            rolls: home_with_game(folder / str(rolls), rolls, folder / "voices")
            for rolls in (USUAL_ROLLS, LONG_ROLLS)
        }
        click.echo("| Measure | Result | Target |\n|---|---|---|")
        measure_voices(homes[USUAL_ROLLS])
        measure_reading(homes)
        measure_presses(homes, sink, rounds)
    slowest = max(time_stats.bundled_seconds(*case) for case in time_stats.SLOWEST)
    row("`pidice board stats`, slowest bundled board and house rules", slowest, "s", 3)
    minutes, load = (time.monotonic() - began) / 60, os.getloadavg()[0]
    click.echo(f"\nTook {minutes:.1f} minutes, at a load of {load:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
