"""A copy of image/ with a tiny base, and stand-ins for the network, root and the slow steps."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.paths import PROJECT

# A stand-in notes its call in $LOG, fails if the call matches $FAILS, and then runs its lines.
STAND_INS = {
    "curl": 'cp "$SERVED" "$5"',
    "id": "echo 1000",
    "python": f"""case $* in
        *voices.py*) ;;
        *sources.py*) cp "$2" "$3-1.tar" ;;
        '-m build'*) touch "$5/pidice.whl" ;;
        *) PYTHONPATH="{PROJECT}" exec "{sys.executable}" "$@" ;;
    esac""",
    "sudo": """reports=$6 && shift 7
    touch "$reports/licences.txt" "$reports/source-list.txt"
    for language; do touch "$reports/$language-game.wav"; done""",
}


class Workshop:
    def __init__(self, folder):
        self.folder, self.base = folder, folder / "Pi OS.img"
        self.base.write_bytes(bytes(2**20))
        partitions = "64,64,c\n128,,83\n"
        subprocess.run(["/sbin/sfdisk", "-q", self.base], input=partitions, text=True, check=True)
        shutil.copytree(PROJECT / "image", folder / "image")
        for name in ("pidice", "hardware"):
            (folder / name).symlink_to(PROJECT / name)
        self.change("ROOM", "1")
        (folder / "tools").mkdir()
        for name, lines in STAND_INS.items():
            (folder / "tools" / name).write_text(
                f'#!/bin/sh\necho "{name} $*" >>"$LOG"\n'
                f'case "{name} $*" in $FAILS) exit 1;; esac\n{lines}\n'
            )
            (folder / "tools" / name).chmod(0o755)

    def change(self, constant, value):
        script = self.folder / "image/make.sh"
        script.write_text(
            re.sub(rf"(?m)^{constant}=\S+", f"{constant}={value}", script.read_text())
        )

    def make(self, base="", **settings):
        return self.run("make.sh", base, **settings)

    def run(self, script, *arguments, fails="nothing", **settings):
        """Returns whether the script succeeded."""
        log = self.folder / "log"
        log.write_text("")
        path = f"{self.folder / 'tools'}:{os.environ['PATH']}"
        usual = {"PATH": path, "LOG": log, "FAILS": fails, "SERVED": self.base, "XZ_OPT": "-0"}
        result = subprocess.run(
            ["bash", self.folder / "image" / script, *arguments],
            env=usual | settings,
            capture_output=True,
            text=True,
        )
        self.calls, self.said, self.error = log.read_text(), result.stdout, result.stderr
        return result.returncode == 0

    def images(self):
        files = (path for top in ("build", "dist") for path in self.folder.glob(f"{top}/**/*.img*"))
        return [str(path.relative_to(self.folder)) for path in files]
