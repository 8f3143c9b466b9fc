"""A computer in QEMU with a plug to pull."""

import json
import shlex
import socket
import subprocess
from pathlib import Path

PATIENCE = 3600  # real seconds for any one answer; emulation on a busy host is slow
KERNEL_OPTIONS = (
    "ro fsck.repair=yes quiet "
    "mitigations=off cryptomgr.notests systemd.mask=modprobe@drm.service"  # these only save time
)


class Machine:
    """A PC with a sound card. `pi.Pi` is the same rig on an emulated Raspberry Pi."""

    emulator = "qemu-system-x86_64"
    kernel_options = "root=/dev/vda console=ttyS0 modprobe.blacklist=lpc_ich,pcspkr"

    def __init__(self, image: Path, folder: Path):
        self.image, self.folder = image, folder
        self.recording = folder / "sound.wav"  # of the current boot
        self.console = folder / "console.log"
        self.qemu = None

    def hardware(self):
        """QEMU's options, which must use the back ends `speaker`, `console` and `rig`."""
        return {
            "-machine": ["q35,smbus=off,sata=off,i8042=off,accel=tcg"],
            "-cpu": ["Nehalem"],  # the oldest that numpy's wheels run on
            "-m": ["512"],
            "-drive": [
                f"file={self.folder}/card.img,format=raw,if=virtio",
                f"file={self.folder}/rig.img,format=raw,if=virtio,readonly=on",
            ],
            "-serial": ["chardev:console"],
            "-device": [
                "intel-hda,addr=8",
                # On its own timer it drops 43 ms of sound whenever the host holds QEMU up.
                "hda-output,audiodev=speaker,use-timer=off",
                "qemu-xhci",
                "virtio-rng-pci",
                "virtio-serial-pci",
                "virtserialport,chardev=rig,name=rig",
            ],
        }

    def switch_on(self, more_options=""):
        ours, theirs = socket.socketpair()
        our_monitor, their_monitor = socket.socketpair()
        options = {
            # A working guest's clock counts instructions, so a slow host causes no time-outs.
            # An idle guest's follows the host's.
            "-icount": ["shift=0"],
            "-display": ["none"],
            "-kernel": [self.image / "vmlinuz"],
            "-initrd": [self.image / "initrd.img"],
            "-append": [f"{KERNEL_OPTIONS} {self.kernel_options} {more_options}"],
            "-audiodev": [f"wav,id=speaker,path={self.recording},out.frequency=48000"],
            "-chardev": [
                f"socket,id=rig,fd={theirs.fileno()}",
                f"socket,id=monitor,fd={their_monitor.fileno()}",
                f"file,id=console,path={self.console}",
            ],
            "-mon": ["chardev=monitor,mode=control"],
            **self.hardware(),
        }
        # No default devices means no network either.
        command = [self.emulator, "-nodefaults", "-no-reboot"]
        command += [word for key, values in options.items() for v in values for word in (key, v)]
        with ours, theirs, our_monitor, their_monitor:
            self.qemu = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno(), their_monitor.fileno()],
            )
            ours.settimeout(PATIENCE)
            our_monitor.settimeout(PATIENCE)
            self.line, self._monitor = ours.makefile("rw"), our_monitor.makefile("rw")
        self._answer()
        self.tell_qemu("qmp_capabilities")

    def tell_qemu(self, command, **arguments):
        """Give QEMU's monitor a command, and skip its greeting and its events until it answers."""
        request = {"execute": command, "arguments": arguments}
        print(json.dumps(request), file=self._monitor, flush=True)
        while "return" not in (message := json.loads(self._monitor.readline())):
            assert "error" not in message, message["error"]

    def pull_plug(self):
        """Whatever the guest has not yet sent to its disk is lost."""
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()

    def wait_for_shutdown(self, last_words):
        assert self.qemu.wait(PATIENCE) == 0
        assert f"reboot: {last_words}" in self.console.read_text(errors="replace")

    def restart(self):
        self.run("systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl reboot")
        self.wait_for_shutdown("Restarting system")
        self.switch_on()

    def ask(self, *request):
        print(json.dumps(request), file=self.line, flush=True)
        return self._answer()

    def _answer(self):
        line = self.line.readline()
        assert line, "The guest has stopped. See console.log."
        message = json.loads(line)
        assert "error" not in message, message["error"]
        return message["result"]

    def run(self, command, succeeds=True):
        """Run a shell command as root. `succeeds=None` accepts either outcome."""
        status, output = self.ask("run", command)
        with (self.folder / "commands.log").open("a") as log:
            print(f"$ {command}\n{output}", file=log)
        assert succeeds in (None, status == 0), f"{command} gave status {status}:\n{output}"
        return output

    def type(self, command, succeeds=True):
        """Run a command as the owner would after logging in."""
        return self.run(f"runuser --login parent --command {shlex.quote(command)}", succeeds)

    def read(self, path, offset=0):
        return bytes.fromhex(self.ask("read", path, offset))

    def wait_for(self, what, condition, seconds=120):
        """Return the condition's first true value, within so many of the guest's seconds."""
        deadline = self.ask("clock") + seconds
        while not (value := condition()):
            assert self.ask("clock") < deadline, f"Waited in vain for {what}."
            self.ask("sleep", 0.05)
        return value
