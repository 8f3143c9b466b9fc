"""The menu, worked with the big button alone by someone who watches the screen."""

from pidice.dialogue.menu.topics import TOPICS
from pidice.dialogue.questions import written
from pidice.dialogue.table import Table
from pidice.engine.screens import ChoiceScreen
from pidice.games.all_games import KINDS
from pidice.saves.game_file import read_game
from tests.boot.box import HOME, SETTINGS


def choose(box, *keys):
    box.wait_for_light()
    game = box.folder / "game.jsonl"
    game.write_bytes(box.read(f"{HOME}/game.jsonl"))
    table = Table(KINDS, SETTINGS, {}, read_game(game).session)
    box.press(3.5)
    _answer(box, table, "menu", keys)


def _answer(box, table, topic, keys):
    asking, chosen = TOPICS[topic](table, 0), None
    for key in keys:
        question = asking.send(chosen)
        way = question.way_out if chosen is None else question.way_back
        chosen = question.options.index(table.narrator.say(key))
        title = question.title or written(question.prompt)
        count = len(question.options) + bool(way)
        box.wait_for_screen(
            ChoiceScreen(title, written(question.options[chosen]), chosen + 1, count)
        )
        box.press()
