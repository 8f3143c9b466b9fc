"""Starts the benchmark's programs, and reads how much memory they hold. Linux only."""

import json
import os
import subprocess
import sys
from pathlib import Path


class Program:
    """One of this folder's modules in a process of its own, on mock pins."""

    def __init__(self, module, *arguments, home=None):
        self._process = subprocess.Popen(
            [sys.executable, "-m", f"tests.bench.{module}", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "PIDICE_HOME": str(home or "")},
            text=True,
        )
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()

    def answer(self):
        line = self._process.stdout.readline()
        assert line, f"{self._process.args} ended early"
        return json.loads(line)

    def ask(self, question=None):
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return self.answer()

    def run_to_the_end(self, typed):
        self._process.communicate(typed)
        assert self._process.returncode == 0, f"{self._process.args} failed"


def with_children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for path in lists for child in path.read_text().split())]


def megabytes(pid, field):
    """`field` names a line of the process's status, such as VmHWM for its peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6
