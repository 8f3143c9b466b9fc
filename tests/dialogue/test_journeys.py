"""Whole evenings, from a first start to a win."""

import pytest

from pidice.dialogue.speech.repertoire import repertoire
from pidice.games.race.boards.collection import Boards
from tests.support.players import Listener, Watcher

LAYOUT_OF_1943 = {
    4: 14,
    9: 31,
    21: 42,
    28: 84,
    36: 44,
    51: 67,
    71: 91,
    80: 100,
    16: 6,
    47: 26,
    49: 11,
    56: 53,
    62: 19,
    64: 60,
    87: 24,
    93: 73,
    95: 75,
    98: 78,
}
NEVER_SEEN = {
    3: 22,
    5: 8,
    11: 26,
    20: 29,
    33: 52,
    40: 59,
    57: 76,
    61: 79,
    72: 90,
    88: 100,
    17: 4,
    19: 7,
    27: 1,
    35: 13,
    46: 25,
    54: 34,
    66: 45,
    74: 53,
    83: 63,
    97: 77,
    99: 41,
}


def play_an_evening(box, sense, wood, board):
    checks = []

    def check(pegs):
        checks.append(list(pegs.values()))
        assert checks[-1] == box.squares

    player = sense(box, wood, board, check)
    player.play()
    assert player.pegs[player.winner] == 100
    assert list(player.pegs).index(player.winner) == box.position.winner
    assert len(checks) >= len(box.session.steps)
    return player


@pytest.mark.parametrize(("sense", "seed"), [(Listener, 1), (Watcher, 2)])
def test_one_sense_is_enough_to_win_on_a_bundled_board(switch_on, home, sense, seed):
    box = switch_on(seed=seed)
    name = Boards(home).load("snakes-and-ladders").name.into("en")
    play_an_evening(box, sense, LAYOUT_OF_1943, name)
    assert box.session.game.id == "snakes-and-ladders"
    assert box.sentences <= set(repertoire(box.state.table))


@pytest.mark.parametrize(("sense", "seed"), [(Listener, 1), (Watcher, 2)])
def test_one_sense_is_enough_on_a_board_that_the_box_must_learn(switch_on, home, sense, seed):
    box = switch_on(seed=seed)
    player = play_an_evening(box, sense, NEVER_SEEN, "My own board")

    learnt = Boards(home).load("my-own-board")
    assert len(learnt.jumps) == player.taught > 2
    assert learnt.jumps.items() <= NEVER_SEEN.items()
