"""The real app and its real files, on a clock that only moves when a test waits."""

import math
import random
from collections import deque

from pidice.app.game_at_start import resume
from pidice.app.inbox import Inbox
from pidice.app.loop import App
from pidice.app.outputs import Devices
from pidice.app.owners_files import OwnersFiles
from pidice.devices.standins import Mute
from pidice.dialogue.inputs import Button, Edge, KeyPress, Tick, Told, Trouble
from pidice.dialogue.machine import deadline
from pidice.narration.script import Sentence, seconds_to_say
from tests.support.lines import Caption, Said, is_wish

ANNA_AND_BEN = 'language = "en"\nboard = "{board}"\nplayers = ["Anna", "Ben"]\n'
ENTER = Button.PAD
ANNA_WINS = (3, 1, 6, 6, 2, 1, 6, 6, 4)  # by the ladders on 4 and 28


def estimated(part):
    return seconds_to_say((part,))


class Box(Mute):
    """`heard` holds what has been said to its end; `screens` everything shown."""

    def __init__(self, home, seed=1, seconds=estimated):
        self.home, self.seconds = home, seconds
        self.now = 0.0
        self.rolls = deque()  # the die gives these first
        self.heard, self.sentences, self.sounds, self.screens = [], set(), [], []
        self.told_sounds = []  # those that came between sentences
        self.lit = False
        self._random = random.Random(seed)
        self.files = None
        self.switch_on()

    def switch_on(self):
        """Again, after pulling the plug."""
        self.close()
        self._speaking, self.switched_off = deque(), False
        self.inbox = Inbox(lambda: self.now)
        self.files = OwnersFiles(self.home, self.inbox.post)
        devices = Devices(self, self, self, power_off=self._power_off)
        self.app = App(self.files, self.inbox, devices, self._die)
        self.app.start(resume(self.files, self.files.settings(strict=False)))
        self.app.look_at_files()
        self.app.drain()

    def close(self):
        if self.files:
            self.files.close()

    @property
    def state(self):
        return self.app.state

    @property
    def session(self):
        """The one with players, even while the box is just a die."""
        return self.state.table.saved and self.state.table.saved.main

    @property
    def dice(self):
        """The dice that the box is just now, if it is just a die."""
        return getattr(self.state.table.session.game, "dice", None)

    @property
    def position(self):
        return self.session.position

    @property
    def board(self):
        return self.session.game.board

    @property
    def language(self):
        return self.state.table.narrator.language

    @property
    def squares(self):
        return list(self.position.squares)

    @property
    def pegs(self):
        """As they stand on the wood."""
        return self.state.as_told.squares

    @property
    def screen(self):
        return self.screens[-1]

    @property
    def on_offer(self):
        return [Caption.of(option[0]) for option in self.state.menu.options]

    # The devices.

    def say(self, ticket, script):
        self._speaking, ends = deque(), self.now
        for part in script:
            ends += self.seconds(part)
            self._speaking.append((ends, part))
        self._speaking.append((ends, Told(ticket)))
        self.sentences.update(part for part in script if isinstance(part, Sentence))

    def sentence_ends(self, caption):
        self.heard.append(caption)

    @property
    def is_speaking(self):
        return bool(self._speaking)

    def hush(self):
        self._speaking = deque()

    def play(self, sound):
        self.sounds.append(sound)

    def show(self, screen):
        self.screens.append(screen)

    def light(self, lit):
        self.lit = lit

    def _die(self, sides):
        return self.rolls.popleft() if self.rolls else self._random.randint(1, sides)

    def _power_off(self):
        self.switched_off = True
        return True

    # Time and hands.

    def post(self, message):
        self.inbox.post(message)
        self.app.drain()

    def wait(self, seconds, until=lambda: False):
        """Returns whether `until` came true first."""
        end = self.now + seconds
        while not until():
            due = deadline(self.state)
            spoken = self._speaking[0][0] if self._speaking else math.inf
            moment = min(spoken, math.inf if due is None else due)
            if moment > end:
                self.now = end
                return False
            self.now = max(self.now, moment)
            if moment < spoken:
                self.post(Tick())
            elif isinstance(part := self._speaking.popleft()[1], Told):
                self.post(part)
            elif isinstance(part, Sentence):
                self.sentence_ends(Caption.of(part))
            else:
                self.sounds.append(part)
                self.told_sounds.append(part)
        return True

    def edge(self, down, button=Button.BIG):
        self.post(Edge(button, down))

    def press(self, seconds=0.15, button=Button.BIG):
        self.edge(True, button)
        self.wait(seconds)
        self.let_go(button)

    def let_go(self, button=Button.BIG):
        self.edge(False, button)
        self.wait(1, lambda: not self.state.hands.unsettled)

    def hold(self):
        self.press(3.1)

    def tap(self):
        self.press(button=Button.SMALL)

    def keys(self, *keys, gap=1.0):
        """On the number pad, each after `gap` seconds. A key is a digit, a `Key` or ENTER."""
        for key in keys:
            self.wait(gap)
            if key is ENTER:
                self.press(0.1, Button.PAD)
            else:
                self.post(KeyPress(key))

    def type(self, number, gap=1.0):
        """The digits and Enter. Returns what is said once the box has taken them."""
        self.keys(*map(int, str(number)), ENTER, gap=gap)
        start = len(self.heard)
        self.wait(5, lambda: not self.state.typing.digits)
        self.listen()
        return Said.of(self.heard[start:])

    def listen(self):
        """Everything said from now until the box falls quiet or starts offering choices."""
        start = len(self.heard)

        def quiet():
            offering = self.state.menu and self.state.menu.offered >= 0
            return offering or not self._speaking

        self.wait(600, quiet)
        if not self.state.menu:
            self.wait(0.6)  # the cool-down
        return Said.of(self.heard[start:])

    def roll(self, *rolls):
        """What is said for the last of these rolls."""
        said = ""
        for roll in rolls:
            self.listen()
            self.rolls.append(roll)
            self.press()
            said = self.listen()
        return said

    def choose(self, *wishes, until=None, listens=True):
        """Press a second after hearing each wish. Returns what is said after the last."""
        for wish in wishes:
            start = len(self.heard)

            def offered(wish=wish, start=start):
                menu = self.state.menu
                told = menu and menu.next_at is not None and len(self.heard) > start
                return told and is_wish(self.heard[-1], wish)

            assert self.wait(600, offered), f"{wish!r} was not among {self.heard[start:]}"
            self.wait(1)
            self.press()
        if until:
            assert self.wait(600, lambda: self.heard[-1] == until), f"nobody said {until!r}"
            return until
        return self.listen() if listens else None

    def menu(self, *wishes):
        self.listen()
        self.hold()
        return self.choose(*wishes)

    def slipped(self):
        """Whether the app caught a fault in its own code."""
        notices = (*self.state.notices.waiting, *self.state.notices.told)
        return any(notice.trouble is Trouble.SLIP for notice in notices)
