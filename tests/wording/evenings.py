"""Short evenings, written down for proofreading in a folder for each language.

After changing a sentence, run `python -m tests.wording.evenings` and read the difference.
"""

import os
import tempfile
from pathlib import Path
from unittest import mock

from pidice.dialogue.inputs import (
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
from tests.support.evening import ANNA_WINS, Box
from tests.support.lines import counted, line, move_of, place, player, square, text


class WrittenBox(Box):
    """Starts a new paragraph at every press."""

    def press(self, seconds=0.15):
        self.heard.append("\n> hold" if seconds > 1 else "\n> press")
        super().press(seconds)


def sit_down(home, language, board="snakes-and-ladders", style="normal"):
    players = f'[{{ name = "Anna", style = "{style}" }}, {{ name = "Ben", style = "{style}" }}]'
    home.settings.write_text(f'language = "{language}"\nboard = "{board}"\nplayers = {players}\n')
    box = WrittenBox(home)
    box.roll(5, 2)
    return box


def first_start(home, language):
    box = WrittenBox(home)
    box.choose(text("language.offer", language), "setup.a_board", line("setup.players", count=2))
    box.choose("setup.by_number", "setup.explain")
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
    box.menu("menu.undo", "ask.yes")
    box.menu("menu.where")
    box.menu("menu.settings", "settings.volume", "settings.louder", "settings.keep")
    box.menu("menu.settings", "settings.how_to_play")
    box.menu("menu.off", "ask.yes")
    return box


def after_a_win(home, language):
    box = sit_down(home, language)
    box.roll(*ANNA_WINS)
    box.menu("menu.play_on")
    box.roll(6, 1, 6, 6, 2, 1, 6, 6, 4)
    box.menu("menu.further", line("undo.count", count=2), "ask.yes")
    box.menu("menu.redo", "ask.yes")
    box.menu("menu.scores", "score.clear", "ask.yes")
    return box


def learning(home, language):
    box = sit_down(home, language, style="counting")
    box.roll(3)
    box.press()
    box.menu("menu.settings", "settings.own_die", "settings.everyone", "settings.real_die")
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
    box.menu("menu.settings", "settings.board", "teach.teach", *counted(2, 23), "teach.done")
    return box


def small_brother(home, language):
    box = sit_down(home, language)
    box.roll(4)
    box.wait(60)
    box.roll(*[1] * 8)
    box.menu("menu.further", "undo.to_break", "undo.earlier", "undo.later", "ask.yes")
    box.wait(600, lambda: box.heard[-1].startswith(text("pause.offer", language, button="")[:9]))
    box.menu("ask.yes")
    box.press()
    box.menu(*(line("roll.just_one", roll=number) for number in (4, 3, 5)))
    return box


def corrections(home, language):
    box = sit_down(home, language)
    box.roll(4, 2)
    ladder = ("correct.jump", move_of("Anna", 5, language), "correct.ladder", *square(25))
    box.menu("menu.different", *ladder, "ask.yes")
    box.menu("menu.undo", "ask.yes")
    box.menu("menu.redo", "ask.yes")
    box.menu("menu.different", "correct.elsewhere", player("Ben"), *square(12), "ask.yes")
    box.menu("menu.undo", "ask.yes")
    return box


def newer_board(home, language):
    path = Boards(home).save("ours", b"learning = true\n[ladders]\n9 = 31\n")
    box = sit_down(home, language, "ours")
    path.write_text(path.read_text() + "4 = 14\n")
    box.roll(3)
    box.menu("ask.yes")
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
    box.menu("menu.new_game", "new.board", "ask.yes", board, "setup.other_sheet")
    box.roll(5, 2, 4)
    box.menu(*place(box.board, 1))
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
    box.menu("menu.settings", "settings.how_to_play")
    return box


def house_rules(home, language):
    box, house = sit_down(home, language), ("menu.settings", "settings.house")
    box.menu(*house, "house.start", "house.start_on", "ask.yes")
    box.menu(*house, "house.meet", "house.swap")
    box.menu(*house, "house.three_sixes", "house.back_to_start")
    box.roll(5, 2, 3, 6, 2, 6, 2, 6, 6, 6)
    return box


def phone_and_screen(home, language):
    box = sit_down(home, language)
    box.menu("menu.settings", "settings.screen", "settings.noise", "settings.screen_fine")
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
