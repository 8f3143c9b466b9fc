"""Evenings of random gestures, after each of which the listener's wood must match the box.

`python -m tests.support.listened_evening 100000` plays so many gestures.
"""

import logging
import random
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import count, product
from pathlib import Path
from typing import get_args

from pidice.dialogue.inputs import Button, Key
from pidice.dialogue.phases import Counting
from pidice.games.race.boards.board_file import board_text
from pidice.games.race.boards.collection import BUNDLED, MY_OWN, Boards
from pidice.games.race.rules.board import Meet
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import STYLES
from pidice.storage.home import Home
from tests.support.evening import ENTER, Box
from tests.support.listener import Listener, Wood

GESTURES = 400  # in one evening
BOARDS = (MY_OWN, *sorted(path.stem for path in BUNDLED.glob("*.toml")))
_SHEET = "jungle-book"  # it is also played untracked, on the original sheet
TABLES = [
    *product(BOARDS, get_args(Meet), [""], [True]),
    (_SHEET, "share", "", False),
    *product(["goose"], get_args(Meet), ["three throws"], [True]),
]
_REPORTED = ("turn.wins", "turn.place", "turn.waited_out", "undo.done", "undo.redone")
_REPORTED += ("game.welcome_back",)
_GUESTS = ([], ['"Ben"'], ['"Ben"'], ['"Ben"', "{ box = true }"], ['"Ben"', '"Cleo"', '"Åse"'])

# How likely each option is to be chosen, where that is not 1.
_WEIGHTS = {
    **dict.fromkeys(("ask.yes", "menu.play_on", "menu.redo", "menu.wrong"), 8),
    **dict.fromkeys(("menu.undo", "menu.undo_lesson", "settings.house", "correct.reached"), 4),
    **dict.fromkeys(("menu.back_to_game", "teach.done"), 30),
    **dict.fromkeys(("menu.grown_ups", "settings.style", "new.same"), 2),
    **dict.fromkeys(("ask.back", "ask.leave", "menu.stop", "settings.own_die", "new.die"), 0.4),
    # The listener knows one board, one language and one set of players, and needs the box on.
    **dict.fromkeys(("setup.a_board", "setup.snakes_and_ladders", "new.players"), 0),
    **dict.fromkeys(("new.changed", "settings.language", "menu.other_dice", "dice.in_turns"), 0),
    **dict.fromkeys(("menu.off", "find.title", "settings.phone"), 0),
    **dict.fromkeys(("settings.volume", "settings.speed", "settings.screen"), 0),
}


class ListenedBox(Box):
    """Passes on whatever comes out of the speaker."""

    listener = None

    def listen_with(self, listener):
        self.listener = listener
        for caption in self.heard:
            listener.hears(caption)

    def sentence_ends(self, caption):
        super().sentence_ends(caption)
        if self.listener:
            self.listener.hears(caption)

    def say(self, ticket, script):
        self.hush()
        super().say(ticket, script)

    def hush(self):
        if self.listener:
            self.listener.voice_stops(cut_off=self.is_speaking)
        super().hush()

    def play(self, sound):
        super().play(sound)
        if self.listener:
            self.listener.hears_sound(sound)

    def switch_on(self):
        self.hush()
        super().switch_on()

    @property
    def is_at_rest(self):
        """Whether the box has said all that it has to say of a race."""
        state = self.state
        busy = state.menu or state.speech.beats or state.typing.digits or state.typing.is_mashing
        busy = busy or isinstance(state.phase, Counting)
        return not (busy or self.session.paused or self.dice or state.off)

    def check(self):
        game = self.session.game
        position, heard = self.position, self.listener.wood
        in_box = Wood(
            position.squares if game.tracked else heard.pegs,
            None if position.is_over else position.turn,
            frozenset(seat for seat, _ in position.waiting),
            tuple(max(-owed, 0) for owed in position.owed),
            position.places,
        )
        assert heard == in_box, f"\nwood {heard}\nbox  {in_box}\n{' '.join(self.heard[-70:])}"


def listened_box(home, board, players='"Anna", "Ben"', language="en", seed=1):
    home.settings.write_text(f'language = "{language}"\nboard = "{board}"\nplayers = [{players}]\n')
    box = ListenedBox(home, seed)
    box.listen_with(Listener(language, box.board, box.session.players))
    return box


def play_evening(home, seed, gestures=GESTURES):
    """Returns how often each sentence was heard, and under "checks" how often the wood was."""
    chance = random.Random(seed)
    board, meet, wait, tracked = TABLES[seed % len(TABLES)]
    loaded = Boards(home).load(board)
    with_rule = replace(loaded, rules=replace(loaded.rules, meet=meet, wait=wait))
    Boards(home).save("ours", board_text(with_rule).encode())
    anna = f'{{ name = "Anna", style = "{chance.choice(STYLES)}" }}'
    players = ", ".join([anna, *chance.choice(_GUESTS)])
    box = listened_box(home, "ours", players, chance.choice(LANGUAGES), seed)
    checks = 0
    try:
        if not tracked:
            box.menu("menu.new_game", loaded.name.into(box.language))
            box.choose("setup.other_sheet")
        for _ in range(gestures):
            _gesture(box, chance)
            if chance.random() < 0.3:  # the next gesture comes while the box is talking
                box.wait(chance.uniform(0.6, 5))
            else:
                box.listen()
            if box.is_at_rest:
                box.check()
                checks += 1
        assert not box.slipped()
    finally:
        box.close()
    return Counter(caption.key for caption in box.heard) + Counter(checks=checks)


def _gesture(box, chance):
    luck = chance.random()
    holds = 0.5 if box.state.locked or box.state.is_stopped or box.dice else 0.15
    if luck < 0.015 or box.switched_off:
        box.switch_on()
    elif luck < 0.02:
        box.wait(chance.choice([100, 200, 400]))
    elif luck < 0.05:
        box.press(*chance.choice([(2, Button.BIG), (0.2, Button.SMALL)]))
    elif luck > 0.92:
        _use_pad(box, chance)
    elif box.state.menu and luck > 0.07:
        _answer(box, chance)
    elif box.state.menu or luck < 0.05 + holds:
        box.press(*chance.choice([(3.1, Button.BIG), (1.1, Button.SMALL)]))
    elif box.lit and box.session.throws_own_die:
        _counts_as_throw(box, lambda: _count_dots(box, chance))
    else:
        box.press()


def _use_pad(box, chance):
    """A number, the menu's key, or a few keys that nobody meant."""
    menu, luck = box.state.menu, chance.random()
    if menu and menu.topic.name in ("menu", "volume", "speed"):  # a number could choose anything
        box.keys(chance.choice([Key.BACK, Key.REPEAT, Key.MENU]))
    elif luck < 0.2:
        box.keys(Key.MENU)
    elif luck < 0.3:
        box.keys(*chance.sample([*range(10), ENTER, Key.NEXT, Key.BACK], 9), gap=0.03)
        box.wait(2)
    else:
        _counts_as_throw(box, lambda: box.type(chance.randint(0, box.board.squares + 5), gap=0.8))


def _counts_as_throw(box, act):
    """The listener knows when she has thrown a real die, although nothing rattles."""
    rolls, say = len(box.session.steps), box.say

    def noting_say(ticket, script):
        nonlocal rolls
        if len(box.session.steps) > rolls and box.session.news:
            box.listener.throws_a_die()
        rolls = len(box.session.steps)
        say(ticket, script)

    box.say = noting_say
    act()
    del box.say


def _count_dots(box, chance):
    for _ in range(box.board.rules.dice):
        for _ in range(chance.randint(1, 6)):
            box.press()
            box.wait(0.3)
        box.wait(3)
    box.wait(200, lambda: not isinstance(box.state.phase, Counting))


def _answer(box, chance):
    menu, offered = box.state.menu, box.on_offer
    if box.session.paused:
        wanted = menu.question.prompt[0].values["count"] - 1
    else:
        weights = [_WEIGHTS.get(option[-1].key, 1) for option in menu.options]
        if offered[0].key == "ask.a_row":  # the finish is far away, and worth reaching
            weights[max(range(len(offered) - 1), key=lambda n: offered[n].values["row"])] = 3
        wanted = chance.choices(range(len(offered)), weights)[0]

    def is_offered():
        menu = box.state.menu
        return menu is None or (menu.current == wanted and menu.grace_until is None)

    if menu.waits or chance.random() < 0.3:
        _step_to(box, wanted, chance)
    box.wait(600, is_offered)
    if box.state.menu:
        box.press()


def _step_to(box, wanted, chance):
    box.listen()
    for _ in range(len(box.state.menu.options) + 1 if box.state.menu else 0):
        menu = box.state.menu
        if menu is None or (menu.waits and menu.current == wanted):
            return
        if chance.random() < 0.5:
            box.tap()
        else:
            box.keys(Key.NEXT, gap=0.8)


def main(gestures, first_seed=0):
    logging.getLogger("pidice").setLevel(logging.ERROR)
    heard = Counter()
    for seed in count(first_seed):
        with tempfile.TemporaryDirectory() as folder:
            try:
                heard += play_evening(Home(Path(folder)), seed)
            except Exception as error:
                error.add_note(f"That was in evening {seed}: {TABLES[seed % len(TABLES)]}")
                raise
        if (played := (seed - first_seed + 1) * GESTURES) >= gestures:
            break
    print(f"{played:,} gestures. The wood matched the box all {heard['checks']:,} times.")
    for key in _REPORTED:
        print(f"{heard[key]:7,} times {key}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
