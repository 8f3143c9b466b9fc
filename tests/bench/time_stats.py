"""Times `pidice board stats` in processor time, start-up included.

`bundled` tries every bundled board under every house rule that it accepts, which takes about ten
minutes. `large` tries hard boards of 100 and 1,000 squares.
"""

import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import product
from pathlib import Path

import click
import tomlkit

from tests.support.paths import PROJECT

MEETINGS = ("share", "bump", "swap", "turn back")
THREE_SIXES = ("play on", "lose the throw", "back to start")
WAITS = ("until freed", "three throws")
# The slowest cases of each kind, which `make bench` times: board, players and house rules.
SLOWEST = [
    ("goose", 8, "swap", "play on", 0),
    ("goose", 8, "swap", "play on", 0, "three throws"),
    ("blank-100", 2, "turn back", "lose the throw", 6),
    ("snakes-and-ladders", 2, "swap", "lose the throw", 0),
]


def seconds(board_text, players=2):
    """Processor time changes much less than the clock's when the machine is busy."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "board.toml").write_text(board_text, encoding="utf-8")
        command = ["pidice", "board", "stats", path, f"--players={players}", "--language=en"]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-m", *command], capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def bundled_seconds(name, players, meet, three_sixes, start_on, wait=WAITS[0]):
    board = tomlkit.parse((PROJECT / "boards" / f"{name}.toml").read_bytes()).unwrap()
    board.setdefault("rules", {}).update(meet=meet, three_sixes=three_sixes, wait=wait)
    if start_on:
        board["start"], board["rules"]["start_on"] = 0, start_on
    return seconds(tomlkit.dumps(board), players)


def hard_boards(size):
    """Names and texts of board files, from an ordinary one to the slowest kinds that are known."""
    two_dice = f'squares = {size}\n[rules]\ndice = 2\nroll_again = "doubles"\nchain = true\n'

    def snakes(heads, tail):
        return "[snakes]\n" + "".join(f"{head} = {tail(head)}\n" for head in heads)

    yield "ordinary", f"squares = {size}\n" + snakes(range(17, size, 10), lambda head: head - 9)
    yield "astronomical", f"squares = {size}\n" + snakes(range(7, size, 5), lambda head: 1)
    yield "long chains", two_dice + snakes(range(4, size, 2), lambda head: head - 2)
    yield "aimless", f"squares = {size}\n" + snakes(range(20, size, 3), lambda head: head - 10)
    house = f"squares = {size}\n[rules]\n"
    ordinary = snakes(range(17, size, 10), lambda head: head - 9)
    yield "three sixes", house + 'three_sixes = "back to start"\n' + ordinary
    yield "bumping", house + 'meet = "bump"\nthree_sixes = "lose the throw"\n' + ordinary
    yield "endless bumping", house + 'meet = "bump"\n' + snakes(range(7, size, 3), lambda _: 1)
    misses = (
        f'[places.{square}]\nsquare = {square}\neffect = "miss a throw"\n'
        for square in range(2, size)
        if square % 30 != 7
    )
    yield "all missed throws", two_dice + snakes(range(7, size, 30), lambda _: 1) + "".join(misses)


@click.group(help=__doc__)
def main():
    pass


@main.command()
def bundled():
    names = sorted(path.stem for path in (PROJECT / "boards").glob("*.toml"))
    cases = [*product(names, (2, 8), MEETINGS, THREE_SIXES, (0, 6))]
    cases += product(["goose"], (2, 8), MEETINGS, THREE_SIXES[:1], [0], WAITS[1:])
    for case in cases:
        with suppress(subprocess.CalledProcessError):  # not every rule fits every board
            click.echo(f"{bundled_seconds(*case):.2f} s  {case}")


@main.command()
def large():
    for size in (100, 1000):
        for name, text in hard_boards(size):
            try:
                click.echo(f"{size:>5} squares, {name:<18} {seconds(text):.2f} s")
            except subprocess.CalledProcessError as refusal:
                click.echo(f"{size:>5} squares, {name:<18} {refusal.stderr.decode().strip()}")


if __name__ == "__main__":
    main()
