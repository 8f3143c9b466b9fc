"""The engine, with a game that it has never heard of.

Each player rolls once. She may then keep the roll or swap it for a 3, but a 1 must be swapped.
The highest number wins.
"""

from dataclasses import dataclass

import pytest

from pidice.cli.status import summary
from pidice.dialogue import game_beats
from pidice.dialogue.speech.transcript import transcript
from pidice.dialogue.table import GameKind, Table
from pidice.engine.actions import PutBack
from pidice.engine.dice import Dice
from pidice.engine.game import Game, Step, Turn
from pidice.engine.presenter import Presenter
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.narration.script import captions
from pidice.settings import Player, Settings


@dataclass(frozen=True)
class Numbers:
    players: int
    kept: tuple = ()
    rolled: int = 0


@dataclass(frozen=True)
class Swap(Game):
    id = "swap"

    def start(self, players):
        return Numbers(players)

    def turn(self, at):
        seat = len(at.kept)
        if seat == at.players:
            return None
        if not at.rolled:
            return Turn(seat, Dice())
        return Turn(seat, choices=("swap",) if at.rolled == 1 else ("keep", "swap"))

    def play(self, at, action):
        if isinstance(action, tuple):
            return Step(len(at.kept), action, Numbers(at.players, at.kept, action[0]))
        kept = (*at.kept, at.rolled if action == "keep" else 3)
        return Step(len(at.kept), (), Numbers(at.players, kept), choice=action)

    def ranking(self, at):
        numbers = [] if self.turn(at) else sorted(set(at.kept), reverse=True)
        return tuple(tuple(s for s, n in enumerate(at.kept) if n == best) for best in numbers)

    def can_have(self, step, players):
        return True


class SwapPresenter(Presenter):
    title = "Swap"

    def tell_step(self, before, step):
        return self.tell_as_past(step)

    def show_step(self, session, step):
        return self.show_position(session, step.after)

    def _nothing(self, *_):
        return ()

    tell_opening = tell_rules = tell_position = keys_in_play = _nothing


def table_after(*actions):
    session = Session(Swap(), (Player("Anna"), Player("Ben"), Player("Cleo")))
    for action in actions:
        session = session.after(session.playing(action))
    return Table((GameKind("swap", Swap, Step, SwapPresenter),), Settings("en"), {}, session)


def told(table):
    return " ".join(text for beat in game_beats.played(table) for text in captions(beat.script))


def test_a_forced_choice_plays_itself_and_is_told():
    table = table_after((1,))
    assert (table.session.position.kept, table.session.must_choose) == ((3,), False)
    assert told(table) == "Anna rolled 1. Anna made a choice. Ben's turn."


def test_an_undo_of_a_free_choice_keeps_the_roll_but_a_forced_one_goes_with_its_roll():
    free, forced = table_after((5,), "keep").session, table_after((1,)).session
    assert free.after(free.undoing(1)).position == Numbers(3, rolled=5)
    undone = forced.after(forced.undoing(1))
    assert undone.position == Numbers(3)
    back = undone.undone[-1]
    assert undone.after(PutBack(back.keep, back.steps)).steps == forced.steps


def test_a_tie_gives_both_a_win_until_it_is_undone():
    table = table_after((1,), (2,), "keep", (3,), "keep")
    session = table.session
    assert "It is a tie! Anna wins! Cleo wins! Ben comes" in told(table)
    assert [summary(session)[key] for key in ("winners", "turn")] == [[1, 3], None]
    assert {score.player.name: score.wins for score in session.scores} == {"Anna": 1, "Cleo": 1}
    assert table.presenter.show_result(session).footer == "A tie!"
    assert session.after(session.undoing(1)).scores == ()


def test_a_replay_lists_the_forced_choice_too():
    assert transcript(table_after(), "1 swap 4")[0].position == Numbers(3, (3,), 4)
    with pytest.raises(PidiceError, match="'keep'"):
        transcript(table_after(), "1 keep")
