"""Short evenings, written down for proofreading in a folder for each language.

After changing a sentence, run `python -m tests.wording.evenings` and read the difference.
"""

import os
import tempfile
from pathlib import Path
from unittest import mock

from pidice.dialogue.inputs import (
    Button,
    Key,
    KeyPress,
    Notice,
    PhoneJoined,
    PhoneLate,
    PhoneOpened,
    Trouble,
    WifiOpened,
    WifiOpening,
)
from pidice.games.race.boards.collection import Boards
from pidice.narration.catalogue import LANGUAGES
from pidice.storage.home import Home
from tests.support.evening import ANNA_WINS, ENTER, Box
from tests.support.lines import (
    GO_ON,
    counted,
    ending_on,
    line,
    move_of,
    place,
    player,
    square,
    text,
)


class WrittenBox(Box):
    """Starts a new paragraph at every press and key."""

    def press(self, seconds=0.15, button=Button.BIG):
        gesture = {Button.SMALL: "tap the small button", Button.PAD: "Enter"}.get(button, "press")
        self.heard.append(f"\n> {'hold' if seconds > 1 else gesture}")
        super().press(seconds, button)

    def post(self, message):
        if isinstance(message, KeyPress):
            self.heard.append(f"\n> key {message.key}")
        super().post(message)

    def step(self, times):
        """Taps on through a list, hears each option out, and chooses the last."""
        for _ in range(times):
            self.hear_out()
            self.tap()
        self.hear_out()
        self.press()
        self.listen()

    def hear_out(self):
        self.wait(600, lambda: not self.is_speaking)
        self.wait(1)


def sit_down(home, language, board="snakes-and-ladders", style="normal"):
    players = f'[{{ name = "Anna", style = "{style}" }}, {{ name = "Ben", style = "{style}" }}]'
    home.settings.write_text(f'language = "{language}"\nboard = "{board}"\nplayers = {players}\n')
    box = WrittenBox(home)
    box.roll(5, 2)
    return box


def begin_on_their_own_board(home, language):
    box = WrittenBox(home)
    box.choose(text("language.offer", language), "setup.snakes_and_ladders", "setup.a_board")
    box.choose(line("setup.players", count=2), "setup.by_number")
    return box


def first_start(home, language):
    box = begin_on_their_own_board(home, language)
    box.choose("setup.explain")
    box.roll(5, 2, 2)
    box.menu("menu.wrong", "correct.jump_at", *ending_on(22), "ask.yes")
    box.roll(4)
    box.menu("menu.wrong", "menu.undo", "ask.yes")
    return box


def pad(home, language):
    box = begin_on_their_own_board(home, language)
    box.choose("setup.by_pad")
    for number in (17, 4):
        box.hear_out()
        box.type(number)
    for key in (Key.NEXT, ENTER, Key.NEXT, Key.NEXT, ENTER):
        box.hear_out()
        box.keys(key)
    box.roll(5, 2, 2)
    box.type(22)
    box.hear_out()
    box.keys(ENTER)
    box.listen()
    box.type(101)
    box.keys(Key.MENU)
    box.hear_out()
    box.type(2)
    box.hear_out()
    box.keys(ENTER)
    box.listen()
    box.keys(7)
    box.wait(15)
    return box


def stepping(home, language):
    box = sit_down(home, language)
    box.roll(4, 2)
    box.menu()
    box.step(1)
    box.step(0)
    box.menu()
    box.step(2)
    box.step(0)
    return box


def pig(home, language):
    box = sit_down(home, language)
    box.menu("menu.new_game", line("setup.a_board", board=text("pig.title", language)), "ask.yes")
    box.roll(5)
    box.rolls.append(4)
    box.choose("turn.roll_again", "pig.bank")
    box.roll(6)
    box.rolls.append(1)
    box.choose("turn.roll_again")
    box.menu("menu.wrong", "menu.undo")
    box.menu("menu.where")
    box.menu("menu.grown_ups", "settings.how_to_play")
    return box


def just_a_die(home, language):
    box = sit_down(home, language)
    box.menu("menu.new_game", "new.die", line("dice.count", count=2))
    box.roll(3)
    box.menu("menu.wrong")
    box.menu("menu.new_game", "menu.back_to_game")
    return box


def in_style(style):
    def evening(home, language):
        box = sit_down(home, language, style=style)
        for roll in (3, 3, 2, 1, 6, 1):
            box.roll(roll)
            while not box.lit:  # the guided style waits between legs
                box.press()
                box.listen()
        return box

    return evening


def menu(home, language):
    box = sit_down(home, language)
    box.roll(*ANNA_WINS)
    box.menu("menu.wrong", "menu.undo")
    box.menu("menu.where")
    box.menu("menu.grown_ups", "settings.volume", "settings.louder", "settings.keep")
    box.menu("menu.grown_ups", "settings.how_to_play")
    box.menu("menu.stop", "menu.off", "ask.yes")
    return box


def after_a_win(home, language):
    box = sit_down(home, language)
    box.roll(*ANNA_WINS)
    box.menu("menu.new_game", "menu.play_on", "ask.yes")
    box.roll(6, 1, 6, 6, 2, 1, 6, 6, 4)
    box.menu("menu.wrong", "menu.further", line("undo.count", count=2), "ask.yes")
    box.menu("menu.wrong", "menu.redo", "ask.yes")
    box.menu("menu.grown_ups", "menu.scores", "score.clear", "ask.yes")
    return box


def learning(home, language):
    box = sit_down(home, language, style="counting")
    box.roll(3)
    box.press()
    box.menu("menu.grown_ups", "settings.own_die", "settings.everyone", "settings.real_die")
    for _ in range(2):
        box.press()
        box.listen()
    box.wait(15)
    box.press()
    box.menu("menu.new_game", "find.title")
    for _ in range(3):
        box.wait(6)
        box.press()
    box.hold()
    box.menu("menu.grown_ups", "settings.board", "teach.teach", *counted(2, 23), "teach.done")
    return box


def small_brother(home, language):
    box = sit_down(home, language)
    box.roll(4)
    box.wait(60)
    box.roll(*[1] * 8)
    box.menu("menu.wrong", "menu.further", "undo.to_break", "undo.earlier", "undo.later", "ask.yes")
    box.wait(200)
    box.menu("menu.stop", "menu.pause")
    box.press()
    box.menu(line("roll.just_one", roll=5))
    box.wait(60)
    box.menu(GO_ON)
    return box


def corrections(home, language):
    box = sit_down(home, language)
    box.roll(4, 2)
    ladder = ("correct.jump", move_of("Anna", 5, language), *ending_on(25))
    box.menu("menu.wrong", *ladder, "ask.yes")
    box.menu("menu.wrong", "menu.undo_lesson")
    box.menu("menu.wrong", "menu.redo", "ask.yes")
    box.menu("menu.wrong", "correct.elsewhere", player("Ben"), *square(12), "ask.yes")
    box.menu("menu.wrong", "menu.undo")
    return box


def newer_board(home, language):
    path = Boards(home).save("ours", b"learning = true\n[ladders]\n9 = 31\n")
    box = sit_down(home, language, "ours")
    path.write_text(path.read_text() + "4 = 14\n")
    box.roll(3)
    box.menu("menu.wrong", "menu.newer_board", "ask.yes")
    return box


def jungle_book(home, language):
    box = sit_down(home, language, "jungle-book")
    box.roll(4, 2, 5, 3, 6, 1, 4, 5, 2, 3)
    box.menu("menu.where")
    return box


def jungle_book_untracked(home, language):
    box = sit_down(home, language, "jungle-book")
    name = box.board.name.into(language)
    board = line("setup.a_board", board=name)
    box.menu("menu.new_game", board, "ask.yes", "setup.other_sheet")
    box.roll(5, 2, 4)
    box.menu("menu.wrong", "correct.reached", *place(box.board, 1))
    box.roll(3)
    return box


def goose(home, language):
    home.settings.write_text(
        f'language = "{language}"\nboard = "goose"\nplayers = ["Anna", "Ben"]\n'
    )
    box = WrittenBox(home)
    for first, second in ((6, 6), (1, 1), (3, 6), (6, 3), (2, 3), (1, 5), (1, 1), (2, 3), (6, 6)):
        box.listen()
        box.rolls.append(first)
        box.roll(second)
    box.menu("menu.grown_ups", "settings.how_to_play")
    return box


def house_rules(home, language):
    box, house = sit_down(home, language), ("menu.grown_ups", "settings.house")
    box.menu(*house, "house.start", "house.start_on", "ask.yes")
    box.menu(*house, "house.meet", "house.swap")
    box.menu(*house, "house.three_sixes", "house.back_to_start")
    box.roll(5, 2, 3, 6, 2, 6, 2, 6, 6, 6)
    return box


def phone_and_screen(home, language):
    box = sit_down(home, language)
    box.menu("menu.grown_ups", "settings.screen", "settings.noise", "settings.screen_fine")
    wifi = WifiOpened("PIDICE-47", "820571946338")
    page = PhoneOpened("10.42.0.1:8080", "402913", "", wifi)
    for step in (WifiOpening(), wifi, page, PhoneLate(), PhoneJoined()):
        box.post(step)
        box.listen()
    return box


def faults(home, language):
    box = sit_down(home, language)
    for trouble in [each for each in Trouble if each is not Trouble.SLIP]:
        box.post(Notice(trouble, subject="ours"))
        box.listen()
    return box


EVENINGS = {
    "first-start": first_start,
    **{f"turns-{style}": in_style(style) for style in ("brief", "normal", "guided")},
    "menu": menu,
    "stepping": stepping,
    "pad": pad,
    "pig": pig,
    "just-a-die": just_a_die,
    "after-a-win": after_a_win,
    "learning": learning,
    "small-brother": small_brother,
    "corrections": corrections,
    "newer-board": newer_board,
    "jungle-book": jungle_book,
    "jungle-book-untracked": jungle_book_untracked,
    "goose": goose,
    "house-rules": house_rules,
    "phone-and-screen": phone_and_screen,
    "faults": faults,
}


def path_of(name, language):
    return Path(__file__).parent / language / f"{name}.txt"


def transcript(name, language):
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, PIDICE_HOME=folder):
        box = EVENINGS[name](Home.find(), language)
        box.close()
    assert not box.slipped()
    return "\n".join(box.heard) + "\n"


if __name__ == "__main__":
    for language in LANGUAGES:
        for name in EVENINGS:
            path_of(name, language).parent.mkdir(exist_ok=True)
            path_of(name, language).write_text(transcript(name, language), encoding="utf-8")
