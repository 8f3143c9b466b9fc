"""Whether a board makes sense: everything in its place, and a game that can always be won."""

from collections.abc import Iterator
from dataclasses import replace

from pidice.advice.phrase import Phrase, phrase
from pidice.games.race.rules.board import MOST_SQUARES, Board, Detour, Place, Square
from pidice.games.race.rules.checks.dead_ends import can_win_from, route_faults
from pidice.games.race.rules.checks.fault import BoardFault, Flaw, key_of, path_of, thing_for
from pidice.games.race.rules.effects import EFFECTS

__all__ = ["BoardFault", "Flaw", "can_win_from", "doubts", "faults"]

MOST_MISSED = 9
_IDLE = ("nothing", "detour")  # they do nothing to a peg until its next move


def faults(board: Board, *, playable: bool = True) -> list[BoardFault]:
    """Every fault. With `playable` false, loops and dead ends are not looked for."""
    sizes = list(_size_faults(board))
    # Where the size itself is wrong, the layout is judged against the largest board.
    layout = _Layout(board, board.squares if _has_a_size(board) else MOST_SQUARES)
    sound = layout.sound_part()
    found = [*sizes, *_rule_faults(board), *_house_rule_faults(board), *layout.faults]
    if playable and _has_a_size(board) and board.start in (0, 1) and board.rules.dice in (1, 2):
        found += route_faults(sound)
    return found


def doubts(board: Board) -> Iterator[tuple[tuple[str, ...], Phrase]]:
    """Things that are allowed but that the owner probably did not mean, each with its key."""
    for key in ("corner", "numbering"):
        if getattr(board, key) != getattr(board.grid, key):
            yield (key,), phrase("route.not_a_grid", key=key)
    if board.start == 1 and 1 in board.ladders:
        thing = phrase("thing.ladder", start=1, end=board.ladders[1])
        yield key_of(board, 1), phrase("route.on_start", thing=thing)
    elif board.start == 1 and (place := board.place_on.get(1)) and place.effect not in _IDLE:
        yield key_of(board, 1), phrase("route.on_start", thing=thing_for(place))


def _has_a_size(board: Board) -> bool:
    return 2 <= board.squares <= MOST_SQUARES


def _size_faults(board: Board) -> Iterator[BoardFault]:
    for key, number, least in (("squares", board.squares, 2), ("columns", board.columns, 1)):
        if not least <= number <= MOST_SQUARES:
            said = phrase("board.size", key=key, least=least, most=MOST_SQUARES, number=number)
            yield BoardFault(Flaw.SIZE, None, (key,), said)
    if board.start not in (0, 1):
        yield BoardFault(Flaw.SIZE, None, ("start",), phrase("board.start", number=board.start))


def _rule_faults(board: Board) -> Iterator[BoardFault]:
    match board.rules.dice, board.rules.roll_again:
        case 2, "six":
            key, said = "dice", phrase("board.six")
        case 1, "doubles":
            key, said = "roll_again", phrase("board.doubles")
        case 1 | 2, _:
            return
        case dice, _:
            key, said = "dice", phrase("board.dice", number=dice)
    yield BoardFault(Flaw.RULES, None, ("rules", key), said)


def _house_rule_faults(board: Board) -> Iterator[BoardFault]:
    rules = board.rules
    clashes = (
        ("start_on", rules.start_on and board.start != 0, "house.start"),
        ("start_on", rules.start_on and rules.dice != 1, "house.one_die"),
        ("start_on", rules.start_on and board.first_throws, "house.first_throws"),
        ("three_sixes", rules.three_sixes != "play on" and rules.dice != 1, "house.one_die"),
    )
    for key, clash, said in clashes:
        if clash:
            yield BoardFault(Flaw.RULES, None, ("rules", key), phrase(said, key=key))


class _Layout:
    """Lays things on the board one at a time, and notes each that does not fit."""

    def __init__(self, board: Board, last: int) -> None:
        self.board, self.last = board, last
        self.faults: list[BoardFault] = []
        self.taken: dict[Square, Phrase] = {}
        self.room = MOST_SQUARES - (last if last == board.squares else 0)
        self.lengths = {detour.name: detour.length for detour in board.detours}

    def sound_part(self) -> Board:
        """The board without its faulty parts, so that its routes can still be followed."""
        board = self.board
        ladders = {a: b for a, b in board.ladders.items() if self._jump_fits("ladder", a, b)}
        snakes = {a: b for a, b in board.snakes.items() if self._jump_fits("snake", a, b)}
        detours = tuple(filter(self._detour_fits, board.detours))
        sound = replace(board, ladders=ladders, snakes=snakes, detours=detours)
        places = [
            place
            for place in (*board.places, *board.events)
            if self._place_fits(place)
            and (isinstance(place.square, int) or place.square in sound.side_squares)
        ]
        numbers = {place.number for place in places}
        throws = {r: end for r, end in board.first_throws.items() if self._throw_fits(r, end)}
        for spot in board.positions:
            if spot != board.start:
                self._is_on_board(spot, ("positions", str(spot)), "off.position")
        return replace(
            sound,
            rules=replace(board.rules, start_on=0 if board.start else board.rules.start_on),
            first_throws=throws,
            events=(),  # they are among the places
            places=tuple(
                replace(p, effect="nothing")
                if EFFECTS[p.effect].amount == "place" and p.amount not in numbers
                else p
                for p in places
            ),
        )

    def _jump_fits(self, kind: str, start: int, end: int) -> bool:
        path, thing = (f"{kind}s", str(start)), phrase(f"thing.{kind}", start=start, end=end)
        if not self._is_on_board(start, path, "off.starts", thing):
            return False
        if (kind, end, self.board.start) == ("snake", 0, 1) and start > 1:
            said = phrase("jump.to_zero", thing=thing, start=start)
            return self._refuse(Flaw.OFF_BOARD, end, path, said)
        to_start = kind == "snake" and end == self.board.start == 0
        if not (to_start or self._is_on_board(end, path, "off.ends", thing)):
            return False
        if start == end:
            return self._refuse(Flaw.WRONG_WAY, start, path, phrase("jump.nowhere", thing=thing))
        if (end > start) != (kind == "ladder"):
            key = "jump.ladder_down" if kind == "ladder" else "jump.snake_up"
            said = phrase(key, thing=thing, start=start, end=end)
            return self._refuse(Flaw.WRONG_WAY, start, path, said)
        return self._take(start, path, thing)

    def _throw_fits(self, roll: tuple[int, ...], end: int) -> bool:
        typed = "+".join(map(str, roll))
        path, thing = ("first_throws", typed), phrase("thing.first_throw", roll=typed)
        if len(roll) != self.board.rules.dice:
            said = phrase("house.throw_dice", thing=thing, number=self.board.rules.dice)
            return self._refuse(Flaw.RULES, end, path, said)
        return self._is_on_board(end, path, "off.ends", thing)

    def _detour_fits(self, detour: Detour) -> bool:
        path, thing = ("detours", detour.name), phrase("thing.detour", name=detour.name)
        ends = [
            self._is_on_board(detour.fork, (*path, "from"), "off.starts", thing),
            self._is_on_board(detour.rejoin, (*path, "to"), "off.ends", thing),
        ]
        if not 1 <= detour.length <= self.room:
            key = "detour.too_long" if detour.length > 0 else "detour.empty"
            said = phrase(key, thing=thing, most=MOST_SQUARES)
            return self._refuse(Flaw.SIZE, detour.fork, (*path, "squares"), said)
        self.room -= detour.length
        if all(ends) and detour.rejoin <= detour.fork:
            said = phrase("detour.backwards", thing=thing, fork=detour.fork)
            return self._refuse(Flaw.WRONG_WAY, detour.fork, (*path, "to"), said)
        return all(ends) and self._take(detour.fork, (*path, "from"), thing)

    def _place_fits(self, place: Place) -> bool:
        path, thing, kind = path_of(place), thing_for(place), EFFECTS[place.effect].amount
        square, effect, fork = place.square, (*path, "effect"), self.board.forks.get(place.square)
        fits = self._is_on_board(square, (*path, "square"), "off.lies", thing)
        if fits and fork and self.taken.get(square) == phrase("thing.detour", name=fork.name):
            del self.taken[square]  # a place may give a fork its name and story
        fits = fits and self._take(square, (*path, "square"), thing)
        if fork and place.effect not in _IDLE:
            said = phrase("place.on_fork", thing=thing, square=square, name=fork.name)
            return self._refuse(Flaw.TAKEN, square, effect, said)
        if place.effect == "detour" and not fork:
            said = phrase("place.no_detour", thing=thing, square=square)
            return self._refuse(Flaw.MISSING, square, effect, said)
        if kind == "place" and place.amount not in self.board.place_numbered:
            said = phrase("place.no_place", thing=thing, number=place.amount)
            return self._refuse(Flaw.MISSING, square, effect, said)
        if kind == "square" and place.amount == square:
            return self._refuse(Flaw.WRONG_WAY, square, effect, phrase("jump.nowhere", thing=thing))
        if kind == "square" and place.amount != self.board.start:
            return self._is_on_board(place.amount, effect, "off.ends", thing) and fits
        if kind == "throws" and not 1 <= place.amount <= MOST_MISSED:
            said = phrase("place.throws", thing=thing, most=MOST_MISSED, number=place.amount)
            return self._refuse(Flaw.SIZE, square, effect, said)
        if kind == "steps" and not 1 <= place.amount <= MOST_SQUARES:
            said = phrase("place.steps", thing=thing, most=MOST_SQUARES, number=place.amount)
            return self._refuse(Flaw.SIZE, square, effect, said)
        return fits

    def _is_on_board(
        self, square: Square, path: tuple[str, ...], key: str, thing: Phrase | str = ""
    ) -> bool:
        if isinstance(square, int):
            if 1 <= square <= self.last:
                return True
            could_grow = self.last < square <= MOST_SQUARES
            mend = phrase("off.use_or_grow" if could_grow else "off.use", last=self.last)
        else:
            name, _, step = square.rpartition(" ")
            if name not in self.lengths:
                mend = phrase("off.no_detour", name=name)
            elif step.isdecimal() and 1 <= int(step) <= self.lengths[name]:
                return True
            else:
                mend = phrase("off.detour_squares", last=self.lengths[name])
        said = phrase(key, thing=thing, square=square).then(mend)
        return self._refuse(Flaw.OFF_BOARD, square, path, said)

    def _take(self, square: Square, path: tuple[str, ...], thing: Phrase) -> bool:
        if square == self.last:
            said = phrase("board.last_square", thing=thing)
            return self._refuse(Flaw.LAST_SQUARE, square, path, said)
        if first := self.taken.get(square):
            said = phrase("board.taken", square=square, first=first, second=thing)
            return self._refuse(Flaw.TAKEN, square, path, said)
        self.taken[square] = thing
        return True

    def _refuse(self, kind: Flaw, square: Square, path: tuple[str, ...], said: Phrase) -> bool:
        self.faults.append(BoardFault(kind, square, path, said))
        return False
