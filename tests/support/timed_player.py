"""A simulated player who takes one second for each reaction. A hesitant one is sometimes late."""

import random

REACTION = 1.0
_LATE = 0.6  # seconds into the next option, by which time a press chooses that one
_WAYS_OUT = ("ask.back", "ask.no", "ask.leave")


class TimedPlayer:
    """With the big button alone. After a wrong turn she goes back, or begins again."""

    def __init__(self, box, hesitant=False, seed=1):
        self.box, self.late_presses = box, 0
        self._chance = random.Random(seed) if hesitant else None

    def do(self, wants, is_done):
        """`wants(prompt, option)` is given sentences. Returns the seconds from her first touch."""
        box = self.box
        box.listen()
        began = box.now
        box.hold()
        while not is_done():
            assert box.now - began < 3600, f"she is getting nowhere: {box.heard[-30:]}"
            if box.state.menu:
                self._answer(wants)
            else:
                box.listen()
                box.wait(REACTION)
                box.hold()
        return box.now - began

    def _answer(self, wants):
        box, menu = self.box, self.box.state.menu
        said = [
            option[-1] if option[-1].key != "move.echo" else option[0] for option in menu.options
        ]
        fitting = [n for n, option in enumerate(said) if wants(menu.question.prompt, option)]
        wanted = (fitting or [n for n, option in enumerate(said) if option.key in _WAYS_OUT])[:1]

        def is_told():
            now = box.state.menu
            return not now or (now.next_at and [now.offered % len(said)] == wanted)

        box.wait(600, is_told)
        if not box.state.menu:
            return
        if self._chance and self._chance.random() < 0.2:
            self.late_presses += 1
            box.wait(box.state.menu.next_at - box.now + _LATE)
        else:
            box.wait(REACTION)
        box.press()
