"""Redraws every picture in docs/pictures from the real product. Run `make gallery`."""

import json
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from pidice import screens
from pidice.dialogue.inputs import Notice, PhoneOpened, Trouble, WifiOpened
from pidice.games.race.boards.collection import Boards
from pidice.storage.home import Home
from tests.printing.pictures import board_pictures
from tests.support.evening import Box
from tests.support.lines import counted, is_wish, line, place
from tests.web.pictures import page_pictures

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
FONT = Path(screens.__file__).parent / "fonts" / "DejaVuSans.ttf"
HEADLINE = ("A move", "A ladder", "A bounce onto a snake")
LAYOUTS = "setup.snakes_and_ladders"
EIGHT = '["Anna", "Ben", "Søren", "Åse", "Bedstefar", "Anne-Marie Østergård", "Bo", "Liv"]'


def scenes(folder):
    """Yields a title and a screen, for every kind of screen that the real dialogue asks for."""

    def switch_on(board="", players='["Anna", "Ben"]', language="en", file=""):
        home = Home(Path(tempfile.mkdtemp(dir=folder)))
        if file:
            Boards(home).save(board, file.encode())
        if board:
            home.settings.write_text(
                f'language = "{language}"\nboard = "{board}"\nplayers = {players}'
            )
        boxes.append(Box(home))
        boxes[-1].listen()
        return boxes[-1]

    def after(*rolls):
        boxes[-1].roll(*rolls)
        return boxes[-1].screen

    def after_pairs(*pairs):
        for first, second in pairs:
            boxes[-1].rolls.append(first)
            boxes[-1].roll(second)
        return boxes[-1].screen

    def offering(*wishes):
        boxes[-1].choose(*wishes[:-1])
        boxes[-1].wait(600, lambda: is_wish(boxes[-1].heard[-1], wishes[-1]))
        return boxes[-1].screen

    boxes = []
    yield "First start", switch_on().screen
    yield "First start: the board", offering("language.offer", LAYOUTS, "My own")

    box = switch_on("snakes-and-ladders")
    yield "A tie in the roll-off", after(4, 4)
    yield "Who starts", after(5, 2)
    yield "A ladder", after(3)
    yield "A move", after(4)
    yield "A six", after(6)
    yield "A bounce onto a snake", after(6, 2, 1, 6, 6, 1, 1, 5)
    box.edge(True)
    box.wait(2.4)
    yield "Holding the button", box.screen
    box.wait(0.7)
    box.edge(False)
    yield "The menu", offering("menu.wrong")
    box.choose("menu.wrong", "menu.undo")
    yield "Where everyone is", box.screen
    yield "A win", after(3)
    box.press(2)
    box.wait(60, lambda: box.heard[-1] == line("turn.wins"))
    box.wait(0.1)
    yield "The recap", box.screen
    box.listen()
    box.menu("menu.new_game", "menu.play_on", "ask.yes")
    box.menu("menu.stop", "menu.pause")
    yield "Paused", box.screen
    box.hold()
    yield "Going on", offering(line("roll.just_one", roll=4))
    box.hold()
    box.post(WifiOpened("PIDICE-47", "820571946338"))
    yield "The box's own Wi-Fi", box.screen
    box.post(PhoneOpened("192.168.1.23:8080", "402913", "http://192.168.1.23:8080/#402913"))
    yield "Set-up from a phone", box.screen
    box.post(Notice(Trouble.NO_SOUND))
    yield "A fault", box.screen
    box.wait(3600)
    yield "Asleep", box.screen

    box = switch_on("my-own-board", '[{ peg = "round", style = "guided" }]')
    yield "A square not yet known", after(4)
    box.hold()
    _, row, end = counted(5, 25)
    yield "Teaching: the row", offering("menu.wrong", "correct.jump_at", row)
    yield "Teaching: the answer", offering(row, end, "ask.yes")
    box.press()
    box.menu("menu.new_game", LAYOUTS, "ask.yes", "Snakes")
    yield "Guided: between legs", after(3)

    box = switch_on("snakes-and-ladders", '[{ name = "Anna", style = "counting" }]')
    yield "She counts for herself", after(4)
    box.menu("menu.new_game", "find.title")
    box.press()
    yield "Find the square", box.screen
    box = switch_on("snakes-and-ladders", '[{ name = "Anna", own_die = true }]')
    for _ in range(3):
        box.press()
        box.wait(0.5)
    yield "Her own die", box.screen
    box = switch_on("snakes-and-ladders")
    yield "A remark", after(5, 2, 3, 1, 1)
    yield "Eight players, in Danish", switch_on("snakes-and-ladders", EIGHT, "da").screen
    yield "A long name", after(1, 1, 1, 1, 1, 6, 1, 1, 2)

    switch_on("far", '["Anna"]', file='squares = 1000\nrules.finish = "stay"\nladders.2 = 998')
    yield "Too high a roll", after(1, 5)
    box = switch_on("two", '["Anna"]', file='rules = { dice = 2, roll_again = "doubles" }')
    box.rolls.append(3)
    yield "Two dice", after(5)
    box.menu("menu.new_game", "new.die", line("dice.count", count=2))
    yield "Just a die", after(2)
    for title, wishes, roll in (
        ("Six dice", ["dice.more"], (6, 2, 5, 3, 1, 4)),
        ("Twenty sides", ["dice.other_sides", line("roll.just_one", roll=20)], (17, 4, 20)),
        ("Colours", ["dice.colours"], (4, 1, 3, 2)),
    ):
        box.menu("menu.new_game", "menu.other_dice", *wishes, line("dice.count", count=len(roll)))
        box.rolls.extend(roll[:-1])
        yield title, after(roll[-1])

    box = switch_on("pig")
    box.rolls.append(5)
    box.press()
    box.wait(0.1)
    yield "Pig", box.screen
    yield "Pig: roll or bank", offering("pig.bank")

    switch_on("ludo-danish")
    yield "Ludo: a star", after(5)
    yield "Ludo: a globe", after(3)

    box = switch_on("yatzy")
    box.rolls.extend((3, 3, 5, 1))
    yield "Yatzy: what to keep", after(3)
    box.rolls.extend((3, 6))
    box.choose("Keep three threes.", listens=False)
    yield "Yatzy: the second throw", box.screen

    switch_on("bump", file='rules.meet = "bump"')
    yield "A bump", after(5, 2, 3, 3)
    switch_on("goose")
    yield "From goose to goose", after_pairs((6, 6), (1, 1), (4, 6), (3, 6), (2, 2))
    yield "The well", after_pairs((2, 3))

    box = switch_on("jungle-book", '["Mowgli"]')
    yield "A missed throw", after(3)
    yield "Between places", after(2)
    yield "Forward", after(6)
    yield "Back", after(6, 1)
    yield "An extra throw", after(5, 6, 3)
    yield "A detour", after(6, 6, 2)
    yield "One place leads to another", after(2)
    yield "On the detour", after(1)
    box.menu("menu.new_game", "The Jungle", "ask.yes", "setup.other_sheet")
    yield "Untracked", after(4)
    box.menu("menu.wrong", "correct.reached", *place(box.board, 6))
    yield "Untracked: a place", box.screen

    switch_on("jungle-book", '["Mowgli", "Baloo"]', "nb")
    yield "In Norwegian", after(5, 2, 3)
    after(6)
    boxes[-1].menu("menu.where")
    yield "Two on the trail", boxes[-1].screen
    for count in (4, 8):
        box = switch_on("jungle-book", json.dumps(json.loads(EIGHT)[:count]))
        after(6, *[1] * (count - 1), *(5, 6, 4, 2, 1, 3, 5, 6)[:count])
        box.menu("menu.where")
        yield f"{count} on the trail", box.screen
    for box in boxes:
        box.close()


def sheet(titled, columns, scale=2):
    width, height = screens.WIDTH * scale + 28, screens.HEIGHT * scale + 50
    rows = -(-len(titled) // columns)
    image = Image.new("RGB", (width * columns, height * rows), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 14)
    for count, (title, screen) in enumerate(titled):
        x, y = count % columns * width, count // columns * height
        glow = ImageOps.colorize(screens.draw(screen).convert("L"), "black", "#dff4ff")
        pen.rounded_rectangle((x + 6, y + 6, x + width - 7, y + height - 29), 8, "black")
        image.paste(ImageOps.scale(glow, scale, Image.Resampling.NEAREST), (x + 14, y + 14))
        pen.text((x + width // 2, y + height - 15), title, "black", font, anchor="mm")
    return image.quantize(32)


def screen_pictures(scratch):
    everything = dict(scenes(scratch))
    yield "screens", sheet([*everything.items()], 5)
    yield "turns", sheet([(title, everything[title]) for title in HEADLINE], 3)


def main():
    undrawn = {path.name for path in PICTURES.iterdir()}
    with tempfile.TemporaryDirectory() as scratch:
        for pictures in (screen_pictures, board_pictures, page_pictures):
            for name, picture in pictures(scratch):
                picture.save(PICTURES / f"{name}.png", optimize=True)
                undrawn.discard(f"{name}.png")
    if undrawn:
        raise SystemExit(f"Nothing draws {', '.join(sorted(undrawn))}.")


if __name__ == "__main__":
    main()
