"""Random gestures in any game, and a check that the voices could say all that was heard."""

import random
from dataclasses import replace

from pidice.dialogue.inputs import Button, Key
from pidice.dialogue.phases import Counting
from pidice.dialogue.speech.recording_script import recording_script
from pidice.dialogue.speech.repertoire import repertoire
from tests.support.evening import ENTER

# How likely each option is to be chosen, where that is not 1.
_WEIGHTS = {
    **dict.fromkeys(("menu.wrong", "ask.yes", "menu.redo", "turn.roll_again"), 5),
    **dict.fromkeys(("ask.back", "ask.leave", "menu.stop", "menu.new_game"), 0.4),
    # The game, its players and its language stay the same, and the box stays on.
    **dict.fromkeys(("setup.a_board", "setup.snakes_and_ladders", "ludo_name.both"), 0),
    **dict.fromkeys(("new.players", "new.changed", "new.die", "settings.language"), 0),
    **dict.fromkeys(("menu.off", "settings.phone", "settings.screen"), 0),
}


def random_gestures(box, seed, count):
    """Makes so many gestures, and yields whenever the box has said all that it has to say."""
    chance = random.Random(seed)
    for _ in range(count):
        _gesture(box, chance)
        if chance.random() < 0.3:  # the next gesture comes while the box is talking
            box.wait(chance.uniform(0.6, 3))
            continue
        box.listen()
        state = box.state
        is_busy = state.speech.beats or state.typing.digits or state.typing.is_mashing
        in_menu = state.menu and state.menu.topic.name != "choice"
        is_counting = isinstance(state.phase, Counting)
        if not (is_busy or in_menu or is_counting or box.session.paused or state.off):
            yield
    assert not box.slipped()


def _gesture(box, chance):
    luck, menu = chance.random(), box.state.menu
    if luck < 0.02 or box.switched_off:
        box.switch_on()
    elif luck < 0.03:
        box.wait(chance.choice([100, 400]))
    elif luck < 0.07:
        box.press(*chance.choice([(2, Button.BIG), (0.2, Button.SMALL)]))
    elif luck < 0.14 and (menu is None or menu.topic.name == "choice"):
        box.keys(chance.choice([0, 0, 9, 3, 6]), ENTER)
    elif luck < 0.16:
        box.keys(chance.choice([Key.MENU, Key.BACK, Key.REPEAT]))
    elif menu and luck > 0.22:
        _answer(box, chance)
    elif menu or luck < (0.8 if box.state.is_stopped else 0.3):
        box.press(*chance.choice([(3.1, Button.BIG), (1.1, Button.SMALL)]))
    else:
        box.press()


def _answer(box, chance):
    menu = box.state.menu
    if box.session.paused:
        wanted = menu.question.prompt[0].values["count"] - 1
    else:
        weights = [_WEIGHTS.get(option[-1].key, 1) for option in menu.options]
        wanted = chance.choices(range(len(weights)), weights)[0]
    box.listen()
    for _ in range(len(menu.options) + 1):
        if box.state.menu is None:
            return
        if box.state.menu.waits and box.state.menu.current == wanted:
            box.press()
            return
        box.keys(Key.NEXT, gap=0.8)


def unprepared(box):
    """The sentences that the box has said, and that a voice or a family was never asked for."""
    table = replace(box.state.table, shelf=box.files.shelf(None))
    rendered = {part.spoken for sentence in repertoire(table) for part in sentence.parts}
    recorded = {line.id for line in recording_script(table)}
    return sorted(
        sentence.caption
        for sentence in box.sentences
        if not all(part.id in recorded for part in sentence.parts)
        or not any(
            all(part.spoken in rendered for part in cut.parts)
            for cut in (sentence, sentence.phrased())
        )
    )
