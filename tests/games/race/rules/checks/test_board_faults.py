import random
from dataclasses import replace

import pytest

from pidice.games.race.rules.board import Board, Detour, Place, Rules
from pidice.games.race.rules.checks import dead_ends
from pidice.games.race.rules.checks.board_faults import Flaw, can_win_from, faults
from pidice.games.race.rules.effects import EFFECTS
from pidice.games.race.rules.landing import EndlessChainError, settle, travel

CHAIN = Rules(chain=True)
TWO_DICE_STAY = Rules(dice=2, finish="stay", roll_again="never")
WOODS = (Detour("woods", 10, 20, 8),)
WALL = dict.fromkeys(range(51, 57), 2)


def with_place(square, act="nothing", amount=0, **more):
    return Board(places=(Place(1, square, effect=act, amount=amount),), **more)


@pytest.mark.parametrize(
    ("board", "kind", "square", "path"),
    [
        (Board(squares=1001), Flaw.SIZE, None, "squares"),
        (Board(squares=1), Flaw.SIZE, None, "squares"),
        (Board(columns=0), Flaw.SIZE, None, "columns"),
        (Board(start=2), Flaw.SIZE, None, "start"),
        (Board(rules=Rules(dice=3)), Flaw.RULES, None, "rules.dice"),
        (Board(rules=Rules(dice=2)), Flaw.RULES, None, "rules.dice"),
        (Board(rules=Rules(roll_again="doubles")), Flaw.RULES, None, "rules.roll_again"),
        (Board(ladders={4: 101}), Flaw.OFF_BOARD, 101, "ladders.4"),
        (Board(start=0, ladders={0: 5}), Flaw.OFF_BOARD, 0, "ladders.0"),
        (Board(snakes={5: 0}), Flaw.OFF_BOARD, 0, "snakes.5"),
        (Board(start=0, ladders={5: 0}), Flaw.OFF_BOARD, 0, "ladders.5"),
        (Board(start=0, snakes=dict.fromkeys(range(1, 7), 0)), Flaw.DEAD_END, 0, "snakes.1"),
        (Board(ladders={14: 4}), Flaw.WRONG_WAY, 14, "ladders.14"),
        (Board(snakes={7: 17}), Flaw.WRONG_WAY, 7, "snakes.7"),
        (Board(snakes={7: 7}), Flaw.WRONG_WAY, 7, "snakes.7"),
        (Board(snakes={100: 7}), Flaw.LAST_SQUARE, 100, "snakes.100"),
        (with_place(100), Flaw.LAST_SQUARE, 100, "places.1.square"),
        (Board(ladders={9: 31}, snakes={9: 2}), Flaw.TAKEN, 9, "snakes.9"),
        (with_place(9, ladders={9: 31}), Flaw.TAKEN, 9, "places.1.square"),
        (Board(ladders={10: 31}, detours=WOODS), Flaw.TAKEN, 10, "detours.woods.from"),
        (with_place(10, "miss", detours=WOODS), Flaw.TAKEN, 10, "places.1.effect"),
        (
            Board(places=(Place(1, 10), Place(2, 10)), detours=WOODS),
            Flaw.TAKEN,
            10,
            "places.2.square",
        ),
        (with_place(9, "detour"), Flaw.MISSING, 9, "places.1.effect"),
        (with_place(9, "go_to", 2), Flaw.MISSING, 9, "places.1.effect"),
        (with_place(9, "forward", 0), Flaw.SIZE, 9, "places.1.effect"),
        (with_place("woods 9", detours=WOODS), Flaw.OFF_BOARD, "woods 9", "places.1.square"),
        (with_place("lake 1", detours=WOODS), Flaw.OFF_BOARD, "lake 1", "places.1.square"),
        (Board(detours=(Detour("a", 10, 10, 3),)), Flaw.WRONG_WAY, 10, "detours.a.to"),
        (Board(detours=(Detour("a", 10, 20, 0),)), Flaw.SIZE, 10, "detours.a.squares"),
        (Board(detours=(Detour("a", 10, 20, 901),)), Flaw.SIZE, 10, "detours.a.squares"),
        (Board(positions={0: (1, 1)}), Flaw.OFF_BOARD, 0, "positions.0"),
        (Board(rules=CHAIN, ladders={4: 14}, snakes={14: 4}), Flaw.LOOP, 4, "ladders.4"),
        (with_place(1, "restart", rules=CHAIN), Flaw.LOOP, 1, "places.1.effect"),
        (with_place(98, "forward", 4, rules=CHAIN), Flaw.LOOP, 98, "places.1.effect"),
        (Board(snakes=WALL), Flaw.DEAD_END, 50, "snakes.51"),
        (Board(rules=TWO_DICE_STAY), Flaw.DEAD_END, 99, "rules.finish"),
    ],
)
def test_each_fault_is_found_once_with_its_square_and_key(board, kind, square, path):
    assert [(f.kind, f.square, ".".join(f.path)) for f in faults(board)] == [(kind, square, path)]


@pytest.mark.parametrize(
    "board",
    [
        Board(squares=2),
        Board(squares=1000),
        Board(start=0, rules=CHAIN, snakes={13: 0}),
        Board(ladders={1: 38, 80: 100}),
        Board(ladders={4: 14}, snakes={14: 4}),  # no loop without chain
        Board(snakes=dict.fromkeys(range(51, 56), 2)),  # a six clears five snakes
        Board(snakes=WALL, ladders={40: 60}),
        Board(snakes=WALL, detours=(Detour("round", 45, 60, 3),)),
        Board(rules=TWO_DICE_STAY, snakes={99: 2}),  # no peg can rest on 99
        with_place(10, "detour", detours=WOODS),
    ],
)
def test_an_odd_board_that_can_be_played_passes(board):
    assert faults(board) == []


def test_a_dead_end_is_found_beside_the_faults_of_the_layout():
    board = Board(ladders={4: 140}, snakes=WALL)
    assert [fault.kind for fault in faults(board)] == [Flaw.OFF_BOARD, Flaw.DEAD_END]
    assert [fault.kind for fault in faults(board, playable=False)] == [Flaw.OFF_BOARD]


def test_a_square_that_no_roll_reaches_can_still_be_hopeless():
    board = Board(rules=TWO_DICE_STAY, snakes={99: 2})
    assert [can_win_from(board, square) for square in (98, 99, 100)] == [True, False, True]


def test_each_link_of_a_long_chain_is_followed_once(monkeypatch):
    legs = []

    def counted(board, square, going):
        legs.extend(found := settle(board, square, going=going))
        return found

    monkeypatch.setattr(dead_ends, "settle", counted)
    board = Board(squares=1000, rules=CHAIN, ladders={n: n + 1 for n in range(2, 1000)})
    assert faults(board) == []
    assert len(legs) == 998


def random_board(rng):
    last = rng.randint(6, 16)
    fork = rng.randint(1, last - 2)
    detour = Detour("side", fork, rng.randint(fork + 1, last), 3)
    free = [*(n for n in range(1, last) if n != fork), "side 1", "side 2", "side 3"]
    ladders, snakes, places = {}, {}, []
    for square in rng.sample(free, rng.randint(0, len(free))):
        end = rng.randint(1, last // rng.choice((1, 3)))
        if isinstance(square, int) and end != square and rng.random() < 0.7:
            (ladders if end > square else snakes)[square] = end
        else:
            act = rng.choice([name for name, e in EFFECTS.items() if e.typed not in ("", "detour")])
            number = len(places) + 1
            amount = rng.randint(1, min(number, 9, last))
            act = "nothing" if (act, amount) == ("go_square", square) else act
            places.append(Place(number, square, effect=act, amount=amount))
    finish = rng.choice(("bounce", "stay", "pass"))
    rules = Rules(rng.randint(1, 2), finish, "never", chain=rng.random() < 0.5)
    board = Board(squares=last, start=rng.randint(0, 1), rules=rules, detours=(detour,))
    snakes = {head: board.start if tail == 1 else tail for head, tail in snakes.items()}
    return replace(board, ladders=ladders, snakes=snakes, places=tuple(places))


def flaws_found_by_playing(board):
    def reached(squares):
        totals = range(board.rules.dice, 6 * board.rules.dice + 1)
        ends = {travel(board, s, n)[-1].end for s in squares - {board.squares} for n in totals}
        return squares if ends <= squares else reached(squares | ends)

    try:
        for square in board.track:
            for total in board.rules.totals:
                settle(board, square, going=total)
        reached({*board.track})
    except EndlessChainError:
        return {Flaw.LOOP}
    winnable = all(board.squares in reached({square}) for square in reached({board.start}))
    return set() if winnable else {Flaw.DEAD_END}


def test_loops_and_dead_ends_agree_with_trying_every_roll():
    rng, seen = random.Random(1943), set()
    for _ in range(250):
        board = random_board(rng)
        expected, found = flaws_found_by_playing(board), {f.kind for f in faults(board)}
        assert (found - {Flaw.DEAD_END} if Flaw.LOOP in expected else found) == expected, board
        seen.add(frozenset(expected))
    assert len(seen) == 3
