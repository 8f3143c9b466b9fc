"""Types on QEMU's USB keyboard, which is plugged in while the game runs."""

from tests.boot.box import LIGHT


def _set_key(box, name, down):
    key = {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": name}}}
    box.tell_qemu("input-send-event", events=[key])
    box.ask("sleep", 0.2)


def _type(box, *names):
    for name in names:
        _set_key(box, name, down=True)
        _set_key(box, name, down=False)


def _has_keys_open(box):
    return "/dev/input/event" in box.run(f"ls -l /proc/{box.service('MainPID')}/fd", succeeds=None)


def number_pad(box):
    box.wait_for_light()
    earlier = box.saved_rolls()
    box.tell_qemu("device_add", driver="usb-kbd", id="pad")
    box.wait_for("the service to open the keyboard", lambda: _has_keys_open(box))
    _type(box, "kp_enter")
    rolls = [*earlier, box.wait_for_roll(earlier)]
    yield "A keyboard was plugged in during the game, and its Enter rolled."

    box.wait_for_light()
    _type(box, "kp_divide")
    box.wait_for("the menu", lambda: box.read(LIGHT) == b"0\n")
    _type(box, "kp_1", "kp_enter")
    box.wait_for_light()
    assert box.saved_rolls() == rolls
    yield "The pad opened the menu and chose its first item by number."

    _set_key(box, "kp_enter", down=True)
    box.tell_qemu("device_del", id="pad")
    box.wait_for("the service to close the keyboard", lambda: not _has_keys_open(box))
    box.wait_for_light()
    box.wait_for_quiet()
    assert box.saved_rolls() == rolls
    yield "The cable was pulled while Enter was down, and nothing was rolled."
