"""The menu, worked with the big button alone by someone who watches the screen."""

from pidice.dialogue.menu.topics.main_menu import main_menu
from pidice.dialogue.questions import written
from pidice.dialogue.table import Table
from pidice.engine.screens import ChoiceScreen
from pidice.games.all_games import KINDS
from pidice.saves.game_file import read_game
from tests.boot.box import HOME, SETTINGS

SET_UP_FROM_A_PHONE = ("menu.grown_ups", "settings.phone")
SWITCH_OFF = ("menu.stop", "menu.off", "ask.yes")


def choose(box, keys):
    box.wait_for_light()
    game = box.folder / "game.jsonl"
    game.write_bytes(box.read(f"{HOME}/game.jsonl"))
    box.press(3.5)
    for screen in screens_to_press_at(game, keys):
        box.wait_for_screen(screen)
        box.ask("sleep", SETTINGS.timings.cool_down)  # a first option comes straight after a press
        box.press()


def screens_to_press_at(saved_game, keys):
    table = Table(KINDS, SETTINGS, {}, read_game(saved_game).session)
    asking, chosen = main_menu(table, 0), None
    for key in keys:
        question = asking.send(chosen)
        way = question.way_out if chosen is None else question.way_back
        chosen = question.options.index(table.narrator.say(key))
        title = question.title or written(question.prompt)
        count = len(question.options) + bool(way)
        yield ChoiceScreen(title, written(question.options[chosen]), chosen + 1, count)
