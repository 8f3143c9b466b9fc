"""The guest as a player meets it: a button, a light, a screen and a speaker."""

import json
import shlex

from pidice.devices.speech.espeak import WORDS_A_MINUTE
from pidice.dialogue import game_beats
from pidice.dialogue.table import Table
from pidice.engine.rolls import split_actions
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.boards.board_file import read_board
from pidice.games.race.race import Race
from pidice.narration.script import Sentence
from pidice.screens import draw
from pidice.settings import Player, Settings
from tests.boot import ears
from tests.boot.machine import Machine
from tests.support.bus import Glass

HOME = "/var/lib/pidice"
BOARD = 'name = "Ours"\n[rules]\nfirst_player = "in-order"\n'  # so each roll has one screen
SETTINGS_FILE = 'language = "en"\nboard = "ours"\nplayers = ["Anna", "Ben"]\n'
SETTINGS = Settings("en", "ours", (Player("Anna"), Player("Ben")))
BUTTON, LIGHT = "button", "light"  # guest/listen.py knows where they are
DOWN, UP = "pull-down", "pull-up"
FACES = range(1, 7)
BYTES_A_SECOND = 48000 * 2 * 2


def table_after(rolls):
    session = Session(Race("ours", read_board(BOARD.encode(), "ours")), SETTINGS.players)
    for roll in rolls:
        session = session.after(session.playing((roll,)))
    return Table(KINDS, SETTINGS, {}, session)


def screen_after(rolls):
    table = table_after(rolls)
    return table.presenter.show_step(table.session, table.session.steps[-1])


class Box(Machine):
    def switch_on(self, more_options=""):
        self._glass, self._decoded = Glass(), 0
        super().switch_on(more_options)

    def press(self, seconds=0.2):
        self.ask("write", BUTTON, DOWN, seconds, UP)

    def wait_for_light(self):
        self.wait_for("the button to light", lambda: self.read(LIGHT) == b"1\n")

    def look(self):
        """What glows, worked out from the bytes that have crossed the I2C bus."""
        writes = self.read("/proc/fake_oled", self._decoded)
        self._decoded += len(writes)
        while writes:
            end = 2 + int.from_bytes(writes[:2])
            self._glass.write(writes[2:end])
            writes = writes[end:]
        self._glass.image.save(self.folder / "screen.png")
        return self._glass.image.tobytes()

    def forget_picture(self):
        """As a panel does when it loses power."""
        self.look()
        self._glass = Glass()

    def wait_for_screen(self, screen):
        pixels = draw(screen).tobytes()
        self.wait_for(screen, lambda: self.look() == pixels)

    def wait_for_roll(self, earlier):
        """Read the roll from the screen alone, which must be right to the pixel."""
        faces = {draw(screen_after([*earlier, face])).tobytes(): face for face in FACES}
        return self.wait_for("a roll on the screen", lambda: faces.get(self.look()))

    def wait_for_quiet(self):
        def quiet():
            self.ask("sleep", 1)
            return ears.is_silent(self.recording.read_bytes()[-2 * BYTES_A_SECOND :])

        self.wait_for("two seconds of quiet", quiet)

    def hear(self, start):
        return ears.loudness(self.recording.read_bytes(), start)

    def likeness(self, heard, script):
        """That of the sentence heard worst, against what the espeak-ng command makes of it."""
        speak = f"espeak-ng -v en -s {WORDS_A_MINUTE[SETTINGS.voice.speed]} -w /run/said.wav"
        found = []
        for sentence in (part for part in script if isinstance(part, Sentence)):
            self.run(f"{speak} {shlex.quote(sentence.spoken)}")
            found.append(ears.likeness(heard, ears.loudness(self.read("/run/said.wav"))))
        return min(found)

    def saved_rolls(self):
        rolls = json.loads(self.run("pidice status --json"))["rolls"]
        return [int(face) for face in split_actions(rolls)]

    def service(self, name):
        return self.run(f"systemctl show --value --property {name} pidice").strip()


def script_after(rolls):
    return [part for beat in game_beats.played(table_after(rolls)) for part in beat.script]
