from pidice.devices.pi import keypad
from pidice.dialogue.inputs import Button
from pidice.settings import Pins
from pidice.upkeep.checks import pad, wires
from pidice.upkeep.checks.findings import BoxPart, Verdict


def test_no_pad_is_no_fault(usb):
    assert [found.outcome for found in pad.check()] == [Verdict.UNTESTED]


def test_a_stuck_key_is_blamed_on_the_pad_and_not_on_a_wire(usb):
    usb.plug()
    assert [found.outcome for found in pad.check(is_stuck=True)] == [Verdict.FAULT]
    assert wires.before_a_press(BoxPart.big, Pins(), {}, [Button.PAD]) is None


def test_a_pad_that_may_not_be_read_is_a_fault_that_names_the_group(usb, monkeypatch):
    def refuse(path, flags):  # file modes would not stop root, who runs the tests in CI
        raise PermissionError(13, "Permission denied", path)

    usb.plug()
    with monkeypatch.context() as patch:
        patch.setattr(keypad.os, "open", refuse)
        (found,) = pad.check()
    assert found.outcome is Verdict.FAULT
    assert "`input`" in found.detail
