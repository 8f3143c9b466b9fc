"""USB input devices for the real evdev. A node is a named pipe, and only its ioctls are faked."""

import os
import select
import shutil
import struct
from pathlib import Path

from evdev import _input, ecodes

from pidice.devices.pi import keypad
from tests.support.waiting import until

USB, HDMI = ecodes.BUS_USB, 0x1E
PAD = [name for name in ecodes.ecodes if name.startswith("KEY_KP")] + ["KEY_BACKSPACE"]
KEYBOARD = [name for name, code in ecodes.ecodes.items() if name.startswith("KEY_") and code < 128]
SPEAKER = ["KEY_VOLUMEUP", "KEY_VOLUMEDOWN", "KEY_MUTE"]


class UsbDevice:
    def __init__(self, node, entry, name, keys):
        self.node, self.entry, self.name, self.keys = node, entry, name, keys
        self.is_open = self.is_grabbed = False
        os.mkfifo(node)
        self._pipe = os.open(node, os.O_RDWR)

    def send(self, *events, made_up=False):
        """Each event is a key's name and a value: 1 for down, 2 for auto-repeat and 0 for up.

        `made_up` marks them as coming from Linux itself, and not from the device.
        """
        for name, value in events:
            kind = {"SYN": ecodes.EV_SYN, "REL": ecodes.EV_REL}.get(name[:3], ecodes.EV_KEY)
            event = struct.pack("llHHi", 0, 0, kind, ecodes.ecodes[name], value)
            os.write(self._pipe, event + struct.pack("llHHi", 0, 0, ecodes.EV_SYN, 0, made_up))

    def tap(self, *names):
        self.send(*((name, value) for name in names for value in (1, 0)))

    def opened(self):
        until(lambda: self.is_open)
        return self

    def is_read(self):
        return not select.select([self._pipe], [], [], 0)[0]

    def unplug(self):
        shutil.rmtree(self.entry)
        self.node.unlink()
        self.send(("SYN_REPORT", 0))  # this wakes the reader, as a hang-up does
        os.close(self._pipe)


class UsbSockets:
    def __init__(self, folder, monkeypatch):
        self._devices = {}
        for name in ("INPUT_CLASS", "INPUT_NODES"):
            (folder / name).mkdir()
            monkeypatch.setattr(keypad, name, folder / name)
        monkeypatch.setattr(keypad, "LOOK_EVERY", 0.02)
        self._read_pipe = _input.device_read_many
        answers = {
            "ioctl_devinfo": lambda fd: (USB, 1, 1, 1, self._at(fd).name, "", ""),
            "ioctl_capabilities": self._capabilities,
            "ioctl_EVIOCGVERSION": lambda fd: 0x10001,
            "ioctl_EVIOCGEFFECTS": lambda fd: 0,
            "ioctl_EVIOCGRAB": lambda fd, flag: setattr(self._at(fd), "is_grabbed", bool(flag)),
            "device_read_many": self._read,
        }
        for name, answer in answers.items():
            monkeypatch.setattr(_input, name, answer)

    def plug(self, keys=PAD, name="USB Keypad", bus=USB):
        """Like Linux, this takes the lowest number that is free."""
        nodes = (keypad.INPUT_NODES / f"event{number}" for number in range(32))
        node = next(node for node in nodes if not node.exists())
        entry = keypad.INPUT_CLASS / node.name
        self._devices[node] = device = UsbDevice(node, entry, name, keys)
        (entry / "device/id").mkdir(parents=True)
        (entry / "device/id/bustype").write_text(f"{bus:04x}\n")
        return device

    def _at(self, fd):
        device = self._devices.get(Path(f"/proc/self/fd/{fd}").readlink())
        if device is None:  # the link now ends in "(deleted)"
            raise OSError(19, "No such device")
        return device

    def _capabilities(self, fd):
        device = self._at(fd)
        device.is_open = True
        return {ecodes.EV_KEY: [ecodes.ecodes[name] for name in device.keys]}

    def _read(self, fd):
        self._at(fd)
        return self._read_pipe(fd)
