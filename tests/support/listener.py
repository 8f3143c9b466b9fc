"""A blind player who moves wooden pegs by what she hears, and by nothing else.

She is given each sentence once it has been said to its end, and each sound. She knows the
players' names and what the squares of the wooden board are called. She never sees the box's state.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import catalogue
from pidice.narration.script import Sound
from pidice.narration.words import Words

COUNTING = "between two squares"  # she has been told steps, and not yet where they lead
_BY_STEPS = ("steps", "forward", "back", "repeat", "repeat_back", "bounce_steps")
_NAMES_NEXT = ("turn.next", "turn.six", "turn.doubles", "turn.extra", "roll.starts")


class Wood(NamedTuple):
    """What must be the same at the table and in the box. Players are seats, from 0."""

    pegs: tuple
    turn: int | None  # None once the game is over
    waiting: frozenset
    throws_to_miss: tuple
    places: tuple


class Listener:
    def __init__(self, language, board, players):
        narrator = RaceNarrator(catalogue(language), players, board=board)
        self._catalogue, self._finish = narrator.catalogue, board.squares
        self._squares = _squares_by_name(narrator)
        self._seats = {narrator.name(seat).caption: seat for seat in range(len(players))}
        self._box = next((seat for seat, player in enumerate(players) if player.box), None)
        self._new_game(None)
        self._before_rattle = None
        self._stated = None  # "Anna is on 7", which may turn out to begin a question
        self._last_key, self._last_sound, self._before_repeat = "", None, None

    @property
    def wood(self):
        self._take_statement()
        misses = tuple(self._misses[seat] for seat in range(len(self._pegs)))
        places = tuple(sorted(self._places, key=self._places.get))
        return Wood(tuple(self._pegs), self._turn, frozenset(self._waiting), misses, places)

    def _new_game(self, start):
        self._pegs = [start] * len(self._seats)
        self._turn = self._mover = None
        self._waiting, self._misses, self._places = set(), Counter(), {}
        self.throws_a_die()

    def throws_a_die(self):
        """The next roll that she hears of is a new one."""
        self._has_heard_roll, self._missed_lately = False, Counter()

    def hears_sound(self, sound):
        if sound is None and self._last_sound is Sound.RATTLE:
            self._before_rattle = self._has_heard_roll, self._missed_lately
            self.throws_a_die()
        elif sound is Sound.RISING and self._before_rattle:  # that rattle began a hold
            self._has_heard_roll, self._missed_lately = self._before_rattle
        if sound is not None:
            self._before_rattle = None
        self._last_sound = sound

    def voice_stops(self, cut_off):
        """A repeat that breaks off leaves the pegs as they were, and half a question is nothing."""
        if cut_off:
            self._stated = None
            if self._before_repeat:
                self._pegs, self._waiting, self._misses, self._missed_lately, self._places = (
                    self._before_repeat
                )
        self._before_repeat = None
        self._take_statement()

    def hears(self, caption):
        key = caption.key
        if key == "move.echo":
            return
        self._before_rattle = None
        if key == "ask.right":
            self._stated = None
        self._take_statement()
        # A sentence may have been made from more values than it says.
        spoken = self._catalogue.placeholders(key) & caption.values.keys()
        said = {name: Words.of(caption.values[name]).caption for name in spoken}
        seat = self._seats.get(said.get("name"), self._box)
        if key.startswith("move."):
            self._follow_order(key.removeprefix("move."), said)
        elif key in ("roll.one", "roll.two"):
            self._hear_roll(seat)
        else:
            self._follow_news(key, seat, said)
        self._last_key = key

    def _hear_roll(self, seat):
        is_new = not self._has_heard_roll
        assert is_new or self._last_key == "turn.repeat", "an old move was told as if it were new"
        self._mover, self._has_heard_roll = seat, True

    def _follow_order(self, order, said):
        mover = self._mover
        if order in _BY_STEPS:
            self._pegs[mover] = COUNTING
        elif order == "wait":
            self._waiting.add(mover)
        elif order in ("miss", "miss_many"):
            self._must_miss(mover, int(said.get("count", 1)))
        elif (square := self._square_in(said)) is not None:
            self._put(mover, square)

    def _follow_news(self, key, seat, said):
        match key:
            case "game.pegs":
                self._new_game(self._squares[said["start_at"]])
            case "game.is_at":
                self._stated = seat, self._squares[said["at"]]
            case "game.untracked":  # everything that the box does know follows
                self._remember_wood()
                self._waiting, self._misses, self._places = set(), Counter(), {}
            case "game.put" | "game.put_box" | "undo.back":
                self._put(seat, self._square_in(said))
            case "undo.by_hand" | "game.not_home":
                self._places.pop(seat, None)
            case "turn.waiting":
                self._waiting.add(seat)
            case "turn.freed" | "turn.all_wait" | "turn.waited_out":
                self._waiting.discard(seat)
            case "game.must_miss":
                self._must_miss(seat, int(said.get("count", 1)))
            case "game.no_miss":
                self._must_miss(seat, 0)
            case "turn.skipped" if self._misses[seat]:
                self._misses[seat] -= 1
                self._missed_lately[seat] += 1
            case "turn.repeat":  # so a missed throw that she has counted will be told again
                self._remember_wood()
                self._misses += self._missed_lately
                self._missed_lately = Counter()
            case "turn.wins" | "turn.place":
                self._places[seat] = int(said.get("count", 1))
            case "turn.play_on" | "turn.play_again":
                self._turn = None
            case _ if key in (*_NAMES_NEXT, "turn.box", "turn.box_again"):
                self._turn, self._misses[seat] = seat, 0
                self._waiting.discard(seat)

    def _remember_wood(self):
        """What follows says again what she knows. If it breaks off, she goes by what she knew."""
        wood = self._pegs, self._waiting, self._misses, self._missed_lately, self._places
        self._before_repeat = deepcopy(wood)

    def _take_statement(self):
        """If that player must wait or is home, the box goes on to say so."""
        if self._stated:
            (seat, square), self._stated = self._stated, None
            self._put(seat, square)
            self._mover = seat
            self._must_miss(seat, 0)
            self._waiting.discard(seat)

    def _must_miss(self, seat, throws):
        self._misses[seat], self._missed_lately[seat] = throws, 0

    def _put(self, seat, square):
        self._pegs[seat] = square
        if square != self._finish:
            self._places.pop(seat, None)

    def _square_in(self, said):
        if "end" in said:
            return int(said["end"])
        name = said.get("at") or said.get("landmark") or said.get("start_landmark")
        return name and self._squares[name]


def _squares_by_name(narrator):
    board = narrator.board
    if board.numbered:  # a house rule can move the start on or off the board
        narrator = replace(narrator, board=replace(board, start=0))
    squares = {}
    for square in narrator.board.track:
        names = [narrator.at(square), narrator.at(square, names_track=False)]
        if board.numbered or square in (board.start, *board.place_on):
            landmark = narrator.landmark(square)
            names += [landmark, narrator.words("part.on_landmark", landmark=landmark)]
        for name in names:
            assert squares.setdefault(name.caption, square) == square, f"two squares are {name}"
    return squares
