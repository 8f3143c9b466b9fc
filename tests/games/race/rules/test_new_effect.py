"""A new effect is one entry in the table and its sentences. Nothing else has to know of it."""

import pytest

from pidice.games.race.boards.board_file import board_text
from pidice.games.race.boards.collection import Boards
from pidice.games.race.rules.effects import EFFECTS, Effect
from pidice.games.race.rules.odds.stats import stats
from pidice.games.race.rules.track import Leg, walk
from pidice.narration.catalogue import catalogue
from pidice.printing.colour.signs import signs
from pidice.saves.game_file import read_game
from tests.support.lines import line, on

BOARD = 'squares = 20\n[places.1]\nsquare = 4\neffect = "{}"\n'


def add(monkeypatch, name, effect, **sentences):
    monkeypatch.setitem(EFFECTS, name, effect)
    for key, sentence in sentences.items():
        monkeypatch.setitem(catalogue("en").entries, key.replace("_", ".", 1), sentence)


@pytest.fixture
def leap(monkeypatch, home):
    """The goose's own move: once more by the same roll."""
    effect = Effect(
        "move again",
        sends=lambda at: walk(at.board, at.square, sum(at.turn.roll), at.how),
        along=1,
        icon="forward",
        colour="green",
    )
    add(monkeypatch, "leap", effect, move_leap="Fly {count} more.", effect_leap="fly on")
    Boards(home).save("ours", BOARD.format("move again").encode())
    return Boards(home).load("ours")


def test_it_is_played_told_shown_and_saved(leap, game, home):
    box = game("ours")
    box.roll(3)
    assert box.heard[-4:-1] == [
        line("move.place"),
        line("move.leap", count=3),
        line("move.lands", at=on(7)),
    ]
    assert (box.screen.stops[-1].icon, box.screen.note) == ("forward", "1: fly on")
    assert read_game(home.game).session.position.squares == (7, 1)


def test_it_is_written_counted_and_printed(leap, home):
    assert 'effect = "move again"' in board_text(leap)
    Boards(home).save("plain", BOARD.format("nothing").encode())
    assert stats(leap).mean_rolls < stats(Boards(home).load("plain")).mean_rolls
    assert (signs(leap, "en")[1].effect, signs(leap, "en")[1].colour) == ("fly on", "#1b7a34")


def test_an_effect_can_move_another_peg(monkeypatch, game, home):
    def swap(at):
        others = [(seat, peg) for seat, peg in enumerate(at.turn.pegs) if seat != at.turn.seat]
        for seat, square in others:
            return Leg(at.how, square, at.square, seat=seat), *at.to(square)
        return at.to(at.square)

    told = {"move_swap": "You stand {at}.", "move_swap_other": "{name} stands {at}."}
    add(monkeypatch, "swap", Effect("swap", sends=swap), effect_swap="swap", **told)
    Boards(home).save("ours", BOARD.format("swap").encode())
    box = game("ours")
    box.roll(1, 5, 2)
    assert line("move.swap_other", name="Ben", at=on(4)) in box.heard
    assert line("move.swap", at=on(6)) in box.heard
    assert read_game(home.game).session == box.session
    assert box.squares == [6, 4]
