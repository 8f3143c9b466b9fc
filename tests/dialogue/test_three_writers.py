"""The button, the pages and a text editor write in any order, and nothing that one wrote vanishes.

Each piece of work is a generator that looks, yields while the others go on, and then writes.
"""

import random
from contextlib import closing
from dataclasses import asdict, replace

import pytest
import tomlkit

from pidice.games.race.boards.collection import Boards
from pidice.storage.settings.settings_file import read_settings
from pidice.web.box_files import BoxFiles
from pidice.web.setup.editor import Editor
from pidice.web.setup.settings_page import Preferences
from tests.support.lines import line, square


class Family:
    def __init__(self, box, pages, chance):
        self.box, self.home, self.chance = box, box.home, chance
        self.editor, self.preferences = Editor(pages), Preferences(pages)
        self.board_file = Boards(box.home).path("ours")
        self.free = chance.sample(range(2, 20), 18)  # where pegs soon land
        self.taught = []  # the feet of the ladders that were taught by button, in order
        self.ladders, self.names, self.comments, self.voice = {}, {"Anna", "Ben"}, set(), {}

    def check(self):
        settings = read_settings(self.home.settings)
        assert Boards(self.home).load("ours").ladders == self.ladders
        assert self.names <= {player.name for player in settings.players + settings.others}
        assert self.voice.items() <= asdict(settings.voice).items()
        text = self.board_file.read_text() + self.home.settings.read_text()
        assert all(comment in text for comment in self.comments)

    def new(self, kind, things):
        things.add(thing := f"{kind} {self.chance.randrange(10**6)}")
        return thing

    def new_ladder(self):
        foot = self.free.pop()
        self.ladders[foot] = foot + 20
        return foot, foot + 20

    def type_a_ladder(self):
        if self.free:
            line = "{} = {}  {}\n".format(*self.new_ladder(), self.new("# by", self.comments))
            text = self.board_file.read_text()
            self.board_file.write_text(text.replace("[ladders]\n", f"[ladders]\n{line}"))

    def type_a_name(self):
        file = tomlkit.parse(self.home.settings.read_text())
        if isinstance(file["players"], list) and len(file["players"]) < 8:
            name, comment = self.new("Typed", self.names), self.new("# for", self.comments)
            file["players"].add_line(name, comment=comment)
            file["players"].add_line()
            self.home.settings.write_text(tomlkit.dumps(file))

    def draw_a_ladder(self):
        draft = self.editor.open({"board": "ours"})
        yield
        if self.free:
            foot, top = self.new_ladder()
            draft["form"]["jumps"][str(foot)] = top
            self.editor.save(draft)

    def fill_in_settings(self):
        seat, was = self.chance.choice(list(enumerate(read_settings(self.home.settings).players)))
        yield
        match self.chance.randrange(4):
            case 0:
                changes = {"seats": self.chance.randint(1, 4)}
            case 1:
                self.voice["speed"] = self.chance.randint(1, 5)
                changes = {"voice": {"speed": self.voice["speed"]}}
            case kind:
                now = replace(was, style="brief")
                if kind == 3:
                    now = replace(was, name=self.new("Renamed", self.names))
                    self.names.discard(was.name)
                changes = {"edits": [{"seat": seat, "was": asdict(was), "now": asdict(now)}]}
        self.preferences.save({"changes": changes})

    def open_menu(self, *wishes):
        """The text editor may write while it is open. A page's save would start it again."""
        box = self.box
        box.menu("menu.wrong")
        if line("menu.newer_board") in box.on_offer and self.chance.random() < 0.5:
            box.choose("menu.newer_board", "ask.yes")
            box.menu()
        else:
            box.choose("ask.back")
        box.choose(*wishes)
        self.chance.choice([self.type_a_ladder, self.type_a_name])()

    def press(self):
        box = self.box
        match self.chance.randrange(7):
            case 0:
                self.open_menu(
                    "menu.grown_ups",
                    "settings.board",
                    "teach.teach",
                    "teach.elsewhere",
                    "correct.ladder",
                )
                if self.free:
                    foot, top = self.new_ladder()
                    box.choose(*square(foot), *square(top), "ask.yes")
                    self.taught.append(foot)
            case 1:
                self.open_menu("menu.grown_ups", "settings.volume")
                self.voice["volume"] = box.state.table.settings.voice.volume - 1
                box.choose("settings.quieter")
            case 2:
                self.open_menu("menu.new_game", "new.players")
                box.choose(*["ask.yes"] * box.session.is_in_progress)
                box.choose(line("setup.players", count=2), "setup.by_number")
            case 3 if box.session.steps:
                self.open_menu("menu.wrong")
                is_lesson = line("menu.undo_lesson") in box.on_offer
                if line("ask.sure") in box.choose("menu.undo_lesson" if is_lesson else "menu.undo"):
                    box.choose("ask.yes")
                if is_lesson:
                    del self.ladders[self.taught.pop()]
            case _:
                box.roll(*(self.chance.randint(1, 4) for _ in range(3)))
        if box.state.menu:
            box.hold()
        box.listen()


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_anyone_wrote_vanishes(game, home, seed):
    Boards(home).save("ours", b'name = "Ours"\nlearning = true\n[ladders]\n')
    box, chance = game("ours", "[voice]\nvolume = 10\n"), random.Random(seed)
    with closing(BoxFiles(home, lambda message: box.post(message))) as pages:
        family, open_pages = Family(box, pages, chance), []
        for _ in range(30):
            luck = chance.random()
            if luck < 0.4:
                family.press()
            elif luck < 0.5:
                chance.choice([family.type_a_ladder, family.type_a_name, box.switch_on])()
            elif luck < 0.75 or not open_pages:
                open_pages.append(chance.choice([family.draw_a_ladder, family.fill_in_settings])())
                next(open_pages[-1])
            else:
                next(open_pages.pop(chance.randrange(len(open_pages))), None)
            family.check()
