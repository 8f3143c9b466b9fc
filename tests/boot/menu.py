"""The menu, worked with the big button alone by someone who watches the screen."""

from pidice.dialogue.display.screens import ChoiceScreen
from pidice.dialogue.menu.questions import written
from pidice.dialogue.menu.topics import TOPICS
from pidice.sitting.table import Table
from pidice.storage.saves.game_file import read_game
from tests.boot.box import HOME, SETTINGS


def choose(box, *keys):
    box.wait_for_light()
    # The menu's items depend on the whole saved game, even on how hastily it was played.
    game = box.folder / "game.jsonl"
    game.write_bytes(box.read(f"{HOME}/game.jsonl"))
    table = Table(SETTINGS, {}, read_game(game).record)
    menu, chosen = TOPICS["menu"](table, 0), None
    box.press(3.5)
    for key in keys:
        question = menu.send(chosen)
        chosen = question.options.index(table.narrator.say(key))
        title = question.title or written(question.prompt)
        count = len(question.options) + bool(question.way_back)
        box.wait_for_screen(
            ChoiceScreen(title, written(question.options[chosen]), chosen + 1, count)
        )
        box.press()
