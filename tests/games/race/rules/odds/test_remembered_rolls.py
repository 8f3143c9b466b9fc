"""The remembered rolls must give just what the rules give, roll by roll."""

import random
from dataclasses import replace

import pytest

from pidice.games.race.rules.board import Board, Place, Rules
from pidice.games.race.rules.moves import Position, RaceState, play
from pidice.games.race.rules.odds.remembered_rolls import RememberedRolls
from tests.support.boards import bundled

EVENTS = {3: ("wait", 0), 5: ("miss", 0), 7: ("extra", 0), 9: ("wait", 0), 10: ("miss_many", 3)}
CROWDED = Board(
    squares=16,
    start=0,
    snakes={14: 2},
    events=tuple(Place(0, at, effect=effect, amount=n) for at, (effect, n) in EVENTS.items()),
)
BOARDS = {
    "share": replace(CROWDED, rules=Rules(three_sixes="lose the throw")),
    "bump": replace(CROWDED, rules=Rules(meet="bump", start_on=6)),
    "swap": replace(CROWDED, rules=Rules(meet="swap", three_sixes="back to start", finish="stay")),
    "turn back": replace(CROWDED, rules=Rules(meet="turn back", three_sixes="back to start")),
    "short waits": replace(CROWDED, rules=Rules(meet="swap", wait="three throws")),
    "goose": bundled("goose"),
    "detours": replace(bundled("jungle-book"), rules=Rules(meet="swap")),
}


def seconds_for(move):
    return len(move.legs) + 10 * len(move.freed) + 100 * bool(move.again)


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("name", BOARDS)
def test_every_roll_does_what_the_rules_say(name, players):
    board, die = BOARDS[name], random.Random(1)
    remembered = RememberedRolls(board, players, seconds_for)
    start = RaceState(board, Position((board.start,) * players, 0, (0,) * players))
    game, state = start, remembered.start
    for _ in range(1500):
        roll = tuple(die.choices((1, 2, 3, 4, 5, 6, 6, 6), k=board.rules.dice))
        game, move = play(game, roll)
        state, rounds, seconds = remembered.play(state, roll)
        assert seconds == seconds_for(move)
        assert (state is None) == move.after.is_over
        if state is None:
            game, state = start, remembered.start
            continue
        seat, squares = move.after.turn, move.after.squares
        assert state[:2] == (seat, squares[seat:] + squares[:seat])
        assert rounds == (*move.skipped, seat)[bool(move.again) :].count(0)
