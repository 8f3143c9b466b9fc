"""What the natural voice costs to prepare, beside rendering every sentence whole. Linux only."""

import os
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import click

from pidice.cli.preparing import parts_for, parts_of_game, table_for
from pidice.devices.process.worker import Worker
from pidice.devices.speech.preparer import PATIENCE, Preparer
from pidice.dialogue.speech.repertoire import in_play, repertoire
from pidice.settings import Player, Settings
from tests.bench.figures import judge
from tests.bench.rig import Contender, children, cpu_seconds, make_home, peak_megabytes
from tests.support.piper_voice import model_file, put_voice_in

SAMPLED = 12  # one in so many whole sentences is rendered, since all would take minutes
RELEASE_SIZE = 205.5 * 2**20  # of release 1.0's set for this game; Piper's time goes by the length
CAP = 220  # MB
CGROUPS = Path("/sys/fs/cgroup")


def preparing(folder, sink, rounds):
    home = make_home(folder / "preparing", 0, natural=False)
    voice, table = put_voice_in(home.voices), table_for(home, Settings("en"))
    sentences = [sentence for sentence in repertoire(table) if sentence.language == "en"]
    parts, sample = parts_of_game(voice, table), sentences[::SAMPLED]
    # Each with the sentences that cannot be said yet.
    stages = {
        "Until a game can be played to its win": [each for each in sentences if each.in_phrases],
        "Until it can be resumed as well": list(in_play(table)),
    }
    reached, size, whole_size = {}, 0, 0
    with (
        closing(Preparer(voice, hold=lambda: False)) as preparer,
        closing(Worker("tests.bench.whole_sentences", str(model_file()))) as whole,
    ):
        whole.ask({"text": "1"}, PATIENCE)
        loaded = cpu_seconds(whole.pid)
        for count, part in enumerate(parts.values(), 1):
            size += preparer.prepare(part)
            spent = cpu_seconds(preparer.worker.pid)
            for stage, unsaid in stages.items():
                if unsaid:
                    reached[stage] = count, spent
                while unsaid and voice.say(unsaid[-1], 3):
                    unsaid.pop()
            # The two take turns, so that a busy spell slows both.
            while len(sample) * SAMPLED > len(sentences) * (1 - count / len(parts)):
                whole_size += len(whole.ask({"text": sample.pop().spoken}, PATIENCE))
        baseline = (cpu_seconds(whole.pid) - loaded) * RELEASE_SIZE / whole_size
    click.echo(f"  Release 1.0's whole sentences, estimated from a sample: {baseline:.0f} s")
    reached["With the menu"] = len(parts), spent
    for (stage, (count, seconds)), target in zip(reached.items(), (0.08, 0.08, 0.2), strict=True):
        click.echo(f"  {stage}: {count} parts, {seconds:.1f} s")
        judge("  / release 1.0", seconds / baseline, target)
    judge("Disk", size / 2**20, 40, " MiB")
    renamed = replace(table.record, players=(Player("Anna"), Player("Tova")))
    new = parts_for(voice, repertoire(replace(table, saved=renamed))).keys() - parts.keys()
    judge("A new name", len(new), 3, " parts")


def memory(folder, sink, rounds):
    """The box prepares a whole new voice under a cap, with no swap. It needs root."""
    home = make_home(folder / "memory", 0, natural=False)
    voice = put_voice_in(home.voices)
    wanted = parts_of_game(voice, table_for(home, Settings("en")))
    with _capped() as enter, Contender("probed_box", home=home, wrapper=enter) as box:
        box.answer()
        began, own, peaks = time.monotonic(), 0, {}
        while not all(map(voice.clips.size_of, list(wanted)[::-1])):
            assert time.monotonic() - began < 1800, "it did not finish"
            with suppress(OSError, IndexError):  # a process has just ended
                processes = [box.pid, *children(box.pid)]
                own = max(own, sum(map(_anonymous_megabytes, processes)))
                peaks |= {pid: peak_megabytes(pid) for pid in processes}
            time.sleep(0.02)
    click.echo(
        f"  All {len(wanted)} parts under a cap of {CAP} MB: {time.monotonic() - began:.0f} s"
    )
    click.echo(
        f"  Each process's peak, with files: {', '.join(f'{p:.0f}' for p in peaks.values())} MB"
    )
    judge("Processes lost", len(peaks) - 3, 0)
    judge("Memory that cannot be read again from a file", own, CAP, " MB")


@contextmanager
def _capped():
    """Gives the words that start a command inside the cap."""
    if (CGROUPS / "cgroup.controllers").exists():
        group, limits = CGROUPS / "pidice-bench", {"max": CAP * 10**6, "swap.max": 0}
    else:
        ours = Path("/proc/self/cgroup").read_text().partition(":memory:/")[2].split("\n")[0]
        group = CGROUPS / "memory" / ours / "pidice-bench"
        limits = {"limit_in_bytes": CAP * 10**6, "swappiness": 0}
    if os.geteuid():
        raise click.ClickException("Only root can cap memory. Run this part with sudo.")
    group.mkdir(exist_ok=True)
    try:
        for name, limit in limits.items():
            (group / f"memory.{name}").write_text(str(limit))
        yield ["sh", "-c", f'echo $$ > {group}/cgroup.procs && exec "$@"', "sh"]
    finally:
        time.sleep(1)
        group.rmdir()


def _anonymous_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("RssAnon:")[2].split()[0]) * 1024 / 1e6
