"""Each guest's fresh card, and its rig: what the test brings that is new at each run."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
PYTHONS = {"trixie": "3.13", "bookworm": "3.11"}
HOST_PACKAGES = {
    "amd64": ("qemu-system-x86", "dpkg-dev"),
    "arm64": ("qemu-system-arm", "qemu-user-static", "arch-test", "device-tree-compiler", "mtools"),
}
RECIPES = {
    "amd64": (HERE / "amd64.sh", HERE / "fake_oled.c", PROJECT / "systemd/packages"),
    "arm64": (HERE / "arm64.sh", HERE / "fake_oled.c", HERE / "wires.c"),
}
PI_DISK, PI_BOOT = "70696469", "8M"  # the disk's id and the first partition's start, in arm64.sh


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def download(folder, *arguments):
    run(sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, *arguments)


def debian_mirror():
    """The one that this computer uses."""
    listed = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not listed:
        sys.exit("apt knows no Debian mirror. Run 'sudo apt-get update', or give --mirror.")
    return listed[0]


def build_image(architecture, suite, mirror, folder):
    """Build the guest's system, unless the last run did so from the same recipe."""
    needed = ("mmdebstrap", "debian-archive-keyring", "e2fsprogs", "fdisk")
    run("sh", PROJECT / ".ci/system-packages", *needed, *HOST_PACKAGES[architecture])
    script = HERE / "build-image.sh"
    files = (script, *RECIPES[architecture])
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    stamp = folder / "recipe"
    if stamp.exists() and stamp.read_text() == recipe:
        return
    stamp.unlink(missing_ok=True)
    download(folder, "--no-deps", "--no-binary", "lgpio", "lgpio==0.2.2.0")
    sudo = ["sudo"] if os.geteuid() else []
    emulator = [PROJECT / "image/with-arm.sh"] if architecture == "arm64" else []
    run(*sudo, *emulator, "bash", script, architecture, suite, mirror or debian_mirror(), folder)
    stamp.write_text(recipe)


def download_wheels(python, folder):
    # pip would judge the lock's markers by this Python, not by the guest's.
    guest = {"python_version": python, "python_full_version": f"{python}.0"}
    locked = map(Requirement, (PROJECT / "requirements.lock").read_text().splitlines())
    wanted = [f"{r.name}{r.specifier}" for r in locked if not r.marker or r.marker.evaluate(guest)]
    wanted += tomllib.loads((PROJECT / "pyproject.toml").read_text())["build-system"]["requires"]
    platforms = [f"--platform=manylinux{glibc}_x86_64" for glibc in ("2014", "_2_28", "_2_34")]
    download(folder, "--only-binary=:all:", f"--python-version={python}", *platforms, *wanted)


def copy_checkout(folder):
    listed = run("git", "-C", PROJECT, "ls-files", "-z", "-co", "--exclude-standard")
    for name in listed.split("\0"):
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)


def make_rig(suite, image, folder):
    rig = folder / "rig"
    shutil.rmtree(rig, ignore_errors=True)
    shutil.copytree(image / "extras", rig)
    shutil.copytree(HERE / "guest", rig / "guest")
    download_wheels(PYTHONS[suite], rig / "wheels")
    copy_checkout(rig / "pidice")
    run("/sbin/mke2fs", "-qF", "-t", "ext4", "-d", rig, folder / "rig.img", "512M")
    shutil.rmtree(rig)


def make_card(image, folder):
    run("cp", "--sparse=always", image / "root.img", folder / "card.img")


def make_pi_image(image):
    """`make image` itself, from the stand-in and kept apart from any real image."""
    settings = [f"BASE={image}/base.img", f"WORK={image}/work", f"OUT={image}/dist", "XZ_OPT=-0"]
    # The test listens only to English. Mirrors often have only `main`, and the SHA-256 still holds.
    settings += ["VOICES=en", "VOICE_REVISION=main"]
    shutil.rmtree(image / "dist", ignore_errors=True)
    subprocess.run(["make", "-C", PROJECT, "--old-file=.venv/dev", "image", *settings], check=True)


def write_pi_card(source, folder):
    """As Imager would, to a card of 4 GiB: QEMU takes only a power of two."""
    with (folder / "card.img").open("wb") as card:
        subprocess.run(
            ["xz", "--decompress", "--stdout", "--force", source], stdout=card, check=True
        )
        card.truncate(4 << 30)


def put_on_boot_partition(folder, *files):
    run("mcopy", "-os", "-i", f"{folder}/card.img@@{PI_BOOT}", *files, "::")


def read_from_boot_partition(folder, name):
    """As another computer would, with the card taken out."""
    return run("mtype", "-i", f"{folder}/card.img@@{PI_BOOT}", f"::{name}")


def add_pi_rig(image, folder):
    rig = folder / "rig"
    shutil.copytree(image / "extras", rig, dirs_exist_ok=True)
    shutil.copytree(HERE / "guest", rig / "guest", dirs_exist_ok=True)
    put_on_boot_partition(folder, rig)
