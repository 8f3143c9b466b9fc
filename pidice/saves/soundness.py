"""Whether what was read from a saved game can be played on.

A checksum shows that a line is as it was written, but not that pidice wrote it.
"""

from pidice.engine.actions import Action, DiceChosen, Played, Revision, Seated, Threw, Updated
from pidice.engine.dice import COUNTS, LONGEST_FACE, SIDES, Dice
from pidice.engine.scores import Score
from pidice.engine.session import Session
from pidice.games.race.race import Race
from pidice.games.race.rules.board import MOST_PLAYERS, MOST_SQUARES
from pidice.games.race.rules.effects import EFFECTS, STEPS
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import Leg
from pidice.settings import COLOURS, SHAPES, STYLES, Player

_FACES = frozenset(range(1, 7))
_COUNTS = frozenset(range(-MOST_SQUARES, MOST_SQUARES + 1))  # of steps, or of throws


class Soundness:
    def __init__(self, header: Session) -> None:
        self._header, self._game = header, header.game
        self._track = frozenset(header.game.board.track)
        self._seats = frozenset(range(len(header.players)))
        self._dice: Dice | None = None  # as the actions so far have left them

    def of_header(self) -> bool:
        header = self._header
        seated = 0 < len(header.players) <= MOST_PLAYERS and self._of_players(header.players)
        return seated and all(map(_is_score, header.earlier_scores))

    def of(self, action: Action) -> bool:
        match action:
            case Revision():
                fits = action.keep >= 0 and all(map(self._of_move, action.moves))
                rolled = bool(action.moves) or not isinstance(action, Played)
                return fits and rolled and (action.race is None or self._of_race(action.race))
            case Updated():
                return self._of_race(action.race)
            case Seated():
                return self._of_players(action.players)
            case DiceChosen(dice):
                if dice and not _are_dice(dice):
                    return False
                self._dice = dice
            case Threw(roll):
                if self._dice is None or len(roll) != self._dice.count:
                    return False
                return _are_in(roll, frozenset(range(1, len(self._dice.faces) + 1)))
        return True

    def _of_players(self, players: tuple[Player, ...]) -> bool:
        return len(players) == len(self._seats) and all(map(_is_player, players))

    def _of_position(self, position: Position) -> bool:
        seats = (position.turn, *position.places, *position.contenders)
        waiting = [seat for seat, _ in position.waiting]
        return (
            len(position.squares) == len(position.owed) == len(self._seats)
            and len(position.throws) < (len(position.contenders) or 1)
            and _are_in(position.squares, self._track)
            and _are_in((*seats, *waiting), self._seats)
            and len({*waiting, *position.places}) == len(waiting) + len(position.places)
            and _are_in(tuple(square for _, square in position.waiting), self._track)
            and _is_count(position.sixes)
            and _are_in(position.owed + position.throws, _COUNTS)
            and type(position.winner) in (int, type(None))
            and (position.winner is not None or not (position.playing_on or position.runners_up))
            and not (position.playing_on and position.turn in position.places)
        )

    def _of_move(self, move: Move) -> bool:
        return (
            self._of_position(move.after)
            and _are_in((move.player, *move.skipped, *move.freed), self._seats)
            and len(move.roll) in (self._game.board.rules.dice, 0 if move.legs else None)
            and _are_in(move.roll, _FACES)
            and _are_in(move.claimed, self._track)
            and all(map(self._of_leg, move.legs))
            and bool(move.legs or move.roll_off or not self._game.tracked)
        )

    def _of_leg(self, leg: Leg) -> bool:
        return (
            (leg.how in STEPS or leg.how in EFFECTS)
            and _are_in((leg.start, leg.end), self._track)
            and _are_in((leg.steps,), _COUNTS)
            and (leg.seat is None or _are_in((leg.seat,), self._seats))
        )

    def _of_race(self, race: Race) -> bool:
        return (
            set(race.board.track) == self._track
            and race.board.rules.dice == self._game.board.rules.dice
        )


def _is_player(player: Player) -> bool:
    pegs = ("", *SHAPES, *COLOURS)
    return isinstance(player.name, str) and player.peg in pegs and player.style in STYLES


def _are_dice(dice: Dice) -> bool:
    texts = all(isinstance(face, str) and 0 < len(face) <= LONGEST_FACE for face in dice.faces)
    known = dice.kind in ("numbers", "own") or (
        dice.kind == "colours" and set(dice.faces) <= set(COLOURS)
    )
    return (
        texts
        and known
        and _is_count(dice.count)
        and dice.count in COUNTS
        and len(dice.faces) in SIDES
    )


def _is_score(score: Score) -> bool:
    counts = (score.seat, score.wins, *score.fewest_rolls.values())
    return _is_player(score.player) and all(map(_is_count, counts))


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _are_in(values: tuple[object, ...], allowed: frozenset[object]) -> bool:
    """4.0 equals 4, and cannot stand in for it."""
    return allowed.issuperset(values) and float not in map(type, values)
