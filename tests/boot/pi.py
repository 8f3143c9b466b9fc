"""The box on QEMU's Raspberry Pi 3, with a Zero 2 W's memory and a USB speaker."""

from tests.boot import disks
from tests.boot.box import Box

# While it counts instructions, QEMU before 8.1 can starve a core for good, and the start hangs. So
# three cores sleep in `wfi; b .-4`, in a page that Linux leaves alone. All four share one clock
# anyway, so the guest is no slower for it.
ONE_CORE = [
    "loader,addr=0x800,data=0x17ffffffd503207f,data-len=8",
    *(f"loader,addr=0x800,cpu-num={core}" for core in (1, 2, 3)),
]


class Pi(Box):
    emulator = "qemu-system-aarch64"
    # Of a Zero 2 W's 512 MB, its firmware keeps 64.
    kernel_options = (
        f"root=PARTUUID={disks.PI_DISK}-02 rootwait console=ttyS1,115200 mem=448M nosmp"
    )

    has_speaker = True

    def hardware(self):
        # QEMU's USB controller takes sound faster than it plays, and drops the excess.
        speaker = f"usb-audio,audiodev=speaker,buffer={192 * 60_000}"  # a minute
        return {
            "-machine": ["raspi3b"],
            "-dtb": [self.image / "pi.dtb"],
            "-drive": [f"file={self.folder}/card.img,format=raw,if=sd"],
            "-serial": ["chardev:rig", "chardev:console"],
            "-device": [speaker, *ONE_CORE] if self.has_speaker else ONE_CORE,
        }

    def switch_on(self, more_options=""):
        disks.add_pi_rig(self.image, self.folder)
        super().switch_on(more_options)

    def start_with_new_card(self, source, more_options=""):
        self.pull_plug()
        disks.write_pi_card(source, self.folder)
        self.switch_on(more_options)
