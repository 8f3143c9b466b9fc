"""onnxruntime reports to Microsoft unless ORT_DISABLE_TELEMETRY is 1 when it loads."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.paths import PROJECT

LOADERS = {
    "pidice/devices/speech/piper_child.py": ["model.onnx"],
    "tests/bench/baselines.py": ["piper", "model.onnx"],
}
# Ends the program at the import itself, so that even a failing test sends nothing.
WATCHED = """
import os, runpy, sys

def watch(event, details):
    if event == "import" and details[0].startswith("onnxruntime"):
        os.write(2, f"loading with {os.environ.get('ORT_DISABLE_TELEMETRY')}".encode())
        os._exit(0)

sys.addaudithook(watch)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.parametrize("program", LOADERS)
def test_telemetry_is_off_before_onnxruntime_loads_whatever_the_environment_says(program):
    done = subprocess.run(
        [sys.executable, "-c", WATCHED, program, *LOADERS[program]],
        cwd=PROJECT,
        env=os.environ | {"ORT_DISABLE_TELEMETRY": "0"},
        input="",
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stderr.endswith("loading with 1")


def test_nothing_else_loads_onnxruntime():
    loads = re.compile(r"^\s*(import|from) (onnxruntime|piper)\b", re.MULTILINE)
    sources = [*PROJECT.glob("pidice/**/*.py"), *PROJECT.glob("tests/**/*.py")]
    found = {str(path.relative_to(PROJECT)) for path in sources if loads.search(path.read_text())}
    assert found == {*LOADERS, "tests/devices/speech/test_nordic_phonemes.py"}
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"  # for that test, by conftest.py
