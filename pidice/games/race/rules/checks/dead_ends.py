"""Finds endless chains, and squares from which a peg can never win."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from functools import lru_cache

from pidice.advice.phrase import Value, phrase
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.checks.fault import BoardFault, Flaw, key_of
from pidice.games.race.rules.effects import effect_of
from pidice.games.race.rules.landing import going_after, rolls_from, set_out, settle
from pidice.games.race.rules.track import HELD, LOST, walk

_Moves = Mapping[Square, Set[Square]]
_Arrival = tuple[Square, int]  # with the way that the peg is going, where that matters


def can_win_from(board: Board, *squares: Square) -> bool:
    """Whether some run of rolls wins for a peg, whichever of these squares it stands on."""
    moves = _moves_and_loops(board)[0]
    return all(board.squares in _reached(moves, square) for square in squares)


def route_faults(board: Board) -> Iterator[BoardFault]:
    moves, loops = _moves_and_loops(board)
    yield from (_loop(board, loop) for loop in loops)

    origins: dict[Square, set[Square]] = defaultdict(set)
    for square, ends in moves.items():
        for end in ends:
            origins[end].add(square)
    stuck = _reached(moves, board.start) - _reached(origins, board.squares)
    # The squares that lead to a dead end are stuck for the same reason, so only it is named.
    for square in sorted(stuck, key=lambda square: _how_far(board, square), reverse=True):
        if square in stuck:
            yield _dead_end(board, square)
            stuck -= _reached(origins, square)


@lru_cache(maxsize=16)  # one lesson has the same board checked several times
def _moves_and_loops(board: Board) -> tuple[_Moves, list[list[Square]]]:
    """The squares that one roll can reach from each square, and the endless chains."""
    unchained = replace(board, rules=replace(board.rules, chain=False))
    repeats = any(place.effect == "repeat" for place in board.place_on.values())
    rests: dict[_Arrival, Square] = {}
    loops: dict[frozenset[Square], list[Square]] = {}

    def rest(square: Square, going: int) -> Square:
        chain: dict[_Arrival, int] = {}
        while (at := (square, going if repeats else 0)) not in rests:
            if at in chain:
                loop = list(chain)[chain[at] :]
                route = [link for link, _ in loop]
                loops.setdefault(frozenset(route), route)
                rests.update({link: link[0] for link in loop})  # as if mended, to go on checking
                break
            legs = settle(unchained, square, going=going)
            if not (legs and effect_of(legs[0]).sends and board.rules.chain):
                rests[at] = legs[-1].end if legs else square
                break
            chain[at] = len(chain)
            square, going = legs[-1].end, going_after(legs, going)
        for link in chain:
            rests.setdefault(link, rests[at])
        return rests[next(iter(chain), at)]

    def end_of(square: Square, roll: tuple[int, ...]) -> Square:
        legs = set_out(board, square, roll)
        stays = legs[-1].how in (LOST, HELD)
        return square if stays else rest(legs[-1].end, going_after(legs, sum(roll)))

    for square in (*board.jumps, *board.place_on):  # a correction can put a peg on any of them
        for total in board.rules.totals:
            rest(square, total)
    usual = rolls_from(board, board.squares)
    moves = {
        square: {end_of(square, roll) for roll in (usual if n else rolls_from(board, square))}
        for n, square in enumerate(board.track)
        if square != board.squares
    }
    return moves, list(loops.values())


def _reached(moves: _Moves, start: Square) -> set[Square]:
    reached, waiting = {start}, [start]
    while waiting:
        for square in moves.get(waiting.pop(), ()):
            if square not in reached:
                reached.add(square)
                waiting.append(square)
    return reached


def _how_far(board: Board, square: Square) -> tuple[int, int]:
    if isinstance(square, int):
        return square, 0
    detour, step = board.side_squares[square]
    return detour.fork, step


def _loop(board: Board, loop: list[Square]) -> BoardFault:
    shown = loop if len(loop) <= 8 else [*loop[:6], "...", loop[-1]]
    route: Value = loop[0]
    for square in reversed(shown):
        route = phrase("route.to", start=square, end=route)
    return BoardFault(Flaw.LOOP, loop[0], key_of(board, loop[0]), phrase("route.loop", route=route))


def _dead_end(board: Board, square: Square) -> BoardFault:
    path: tuple[str, ...] = ("rules", "finish")
    mend = phrase("route.pass")
    if (board.rules.dice, board.rules.finish, square) == (2, "stay", board.squares - 1):
        mend = phrase("route.no_one")
    else:
        legs = [walk(board, square, steps)[-1] for steps in board.rules.totals]
        ends = [leg.end for leg in legs if leg.how != LOST]
        if blocked := list(dict.fromkeys(end for end in ends if key_of(board, end))):
            path = key_of(board, blocked[0])
            mend = phrase("route.blocked", squares=tuple(map(str, blocked)))
    return BoardFault(
        Flaw.DEAD_END, square, path, phrase("route.dead_end", square=square).then(mend)
    )
