"""Tries a button, the light, the picture or the sound, with the owner to press, look or listen.

`pidice doctor` runs a trial on devices that it opens itself. The Help page runs the same trial on
devices that it borrows from the running box.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from pidice.app.outputs import Devices
from pidice.dialogue.inputs import Button, Edge
from pidice.engine.screens import TextScreen
from pidice.errors import PidiceError
from pidice.narration.script import Sound
from pidice.settings import Display, Pins
from pidice.upkeep.checks import sound, wires
from pidice.upkeep.checks.findings import BoxPart, Finding, fault, ok
from pidice.upkeep.words import line

STEP_SECONDS = 0.5
_STEPS_PER_CHIME = 4
PICTURE = TextScreen("pidice", "1 2 3")

# The answers that the owner can give for each part. The catalogues have the question under
# `trial.PART`, and each answer under `trial.ANSWER`.
ANSWERS = {
    **dict.fromkeys(wires.BUTTONS.values(), ("nothing",)),
    BoxPart.light: ("blinks", "dark", "always"),
    BoxPart.picture: ("clear", "turned", "specks", "hopeless"),
    BoxPart.sound: ("heard", "silent"),
}
# After these answers, the trial goes on with other settings for the screen. If "auto" gives specks,
# it has most likely taken an SH1106 for an SSD1306.
SCREEN_FIXES: dict[str, Callable[[Display], Display]] = {
    "turned": lambda old: replace(old, upside_down=not old.upside_down),
    "specks": lambda old: replace(
        old, controller="ssd1306" if old.controller == "sh1106" else "sh1106"
    ),
}


class Trial:
    """The trial of one part. The caller adds each press and release to `edges`."""

    def __init__(self, part: BoxPart, pins: Pins, held_down: Iterable[Button] = ()) -> None:
        self.part, self._pins = part, pins
        self.edges = [Edge(button, down=True) for button in held_down]
        self._steps = 0

    def step(self, devices: Devices) -> Finding | None:
        """Blinks, draws or chimes. Call it every STEP_SECONDS until the owner has answered.

        In the trial of a button, it returns a finding as soon as any button has been pressed.
        """
        step, self._steps = self._steps, self._steps + 1
        if self.part in wires.BUTTONS.values():
            return wires.after_a_press(self.part, self._pins, self.edges)
        if self.part is BoxPart.light:
            devices.controls.light(step % 2 == 0)
        elif self.part is BoxPart.picture:
            devices.panel.show(PICTURE)
        elif step % _STEPS_PER_CHIME == 0:
            devices.speaker.play(Sound.CHIME)
        return None

    def conclude(self, answer: str) -> Finding:
        """The finding that follows from an answer, which must not be one of SCREEN_FIXES."""
        part, pins = self.part, self._pins
        match answer:
            case "nothing":
                pressed = wires.after_a_press(part, pins, self.edges)
                return pressed or wires.with_no_press(part, pins, self.edges)
            case "blinks":
                return ok(part, line("light.fine", pin=wires.pin_of(part, pins)))
            case "dark":
                pin, ground = wires.pin_of(part, pins), wires.WIRES[part].ground_pin
                return fault(part, line("light.dark", pin=pin, ground=ground), line("cure.unplug"))
            case "always":
                always_on = line("light.always", pin=wires.pin_of(part, pins))
                return fault(part, always_on, line("cure.unplug"))
            case "clear":
                return ok(part, line("screen.clear"))
            case "hopeless":
                return fault(part, line("screen.unclear"), line("cure.unplug"))
            case "heard":
                return ok(part, line("sound.heard"))
            case "silent":
                return sound.no_sound(line("sound.unheard"))
        raise PidiceError(f"The answer {answer!r} does not end a trial.")
