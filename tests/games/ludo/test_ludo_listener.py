"""Whatever is pressed, someone who only listens knows the turn, the tries and the places."""

import pytest

from tests.support.evening import Box
from tests.support.random_gestures import random_gestures, unprepared

GESTURES = 400
NAMES = ("Anna", "Ben", "Cleo", "Åse")
TRIES_USED = {"turn.next": 0, "ludo.roll_again": 0, "ludo.try_again": 1, "ludo.last_try": 2}


class ListeningBox(Box):
    """Notes what each sentence says, unless it is only an option in the menu."""

    out, places, turn, tries = frozenset(), (), None, 0

    def sentence_ends(self, caption):
        super().sentence_ends(caption)
        menu = self.state.menu
        if menu and len(self.state.speech.beats) == 1:
            return
        key, name = caption.key, getattr(caption.values.get("name"), "caption", None)
        if key == "ludo.beginning":
            self.out, self.places = frozenset(), ()
        elif key in ("ludo_6.rolls", "ludo_globe.rolls", "ludo.peg_out", "ludo.none_out"):
            self.out = self.out - {name} if key == "ludo.none_out" else self.out | {name}
            self.places = tuple(each for each in self.places if each != name)
        elif key in ("turn.wins", "turn.place"):
            place = caption.values["count"]
            self.places = (*self.places[: place - 1], name, *self.places[place:])
        elif key in TRIES_USED:
            self.turn, self.tries = name, TRIES_USED[key]
        elif key == "turn.play_again":
            self.turn = None

    def check(self):
        at, is_over = self.position, self.session.is_over
        story = " ".join(self.heard[-40:])
        assert self.places == tuple(NAMES[seat] for seat in at.home), story
        assert self.turn == (None if is_over else NAMES[at.seat]), story
        if not is_over:
            out = {NAMES[seat] for seat, is_out in enumerate(at.has_peg_out) if is_out}
            assert self.out - set(self.places) == out - set(self.places), story
            assert self.tries == at.failed_tries or not self.session.game.rules.three_tries, story


@pytest.mark.parametrize(
    ("seed", "game", "language", "players"),
    [(1, "ludo", "en", 2), (2, "ludo-danish", "da", 4), (3, "ludo-danish", "nb", 3)],
)
def test_the_listener_agrees_with_the_box(home, seed, game, language, players):
    names = ", ".join(f'"{name}"' for name in NAMES[:players])
    home.settings.write_text(f'language = "{language}"\nboard = "{game}"\nplayers = [{names}]\n')
    box = ListeningBox(home, seed)
    try:
        checks = len([box.check() for _ in random_gestures(box, seed, GESTURES)])
        heard = {caption.key for caption in box.heard}
        assert checks > 40
        assert heard >= {"turn.wins", "undo.done", "ludo.last_try", "game.welcome_back"}
        assert unprepared(box) == []
    finally:
        box.close()
