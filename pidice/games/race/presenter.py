"""The ways of playing. Each holds all that sets it apart: what is said, shown and offered."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from pidice.engine.dice import Dice
from pidice.engine.topic import Topic
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.effects import effect_of
from pidice.games.race.rules.landing import set_out
from pidice.games.race.rules.moves import Move, Position, RaceState, every_move, play
from pidice.games.race.rules.track import Leg, walk
from pidice.games.race.speech.commentary import worth_a_remark
from pidice.games.race.speech.explain import explain_rules
from pidice.games.race.speech.legs import tell_legs
from pidice.narration import any_dice, turns, whereabouts
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, Sound, captions

if TYPE_CHECKING:
    from pidice.engine.session import Session

_EXPLANATIONS = 3  # of a sound, before it stands alone


class Way:
    """What any race has: players who take turns until one of them wins."""

    name: str  # in the saved game
    follows_pegs: bool  # the box knows where they are
    is_a_race = True
    menu: tuple[str, ...]  # its own items
    settings: tuple[str, ...] = ("style", "own_die")  # and those among the settings

    @property
    def sides(self) -> int:
        """Of each die."""
        return 6

    def followed(self, move: Move) -> tuple[Leg, ...]:
        """The legs along which the box follows the mover's peg."""
        return ()

    def tell_opening(self, narrator: Narrator, game: RaceState) -> Script:
        return whereabouts.tell_opening(narrator, game)

    def explain(self, narrator: Narrator) -> Script:
        return tuple(explain_rules(narrator.board, narrator.language))

    def tell_move(self, narrator: Narrator, move: Move) -> list[Script]:
        """The roll and the legs. A guided player pauses between the scripts."""
        roll = turns.tell_roll(narrator, move)
        if move.roll_off:
            return [roll]
        legs = self.tell_claim(narrator, move) if move.claimed else self.tell_walk(narrator, move)
        return [roll + legs[0], *legs[1:]]

    def tell_walk(self, narrator: Narrator, move: Move) -> list[Script]:
        if move.legs:  # a third six
            return tell_legs(narrator, move.legs, "normal", says_where=False)
        board, total = narrator.board, sum(move.roll)
        if set_out(board, board.start, move.roll) != walk(board, board.start, total):
            return [()]  # only the players know whether the peg is still on the start
        return [narrator.say("move.steps", count=total)]

    def tell_claim(self, narrator: Narrator, move: Move) -> list[Script]:
        """From the square on which the players have said that the peg is."""
        return turns.tell_claim(narrator, move, says_where=False)

    def tell_hint(self, narrator: Narrator, record: "Session", move: Move, in_full: bool) -> Script:
        """What a hold would be good for after this move. `in_full`: even if that is well known."""
        return ()

    def remarks_on(self, narrator: Narrator, record: "Session") -> str | None:
        """What in the last move, if anything."""
        return None

    def tell_next(self, narrator: Narrator, record: "Session") -> Script:
        """Straight after a roll."""
        return self.tell_turn(narrator, record.game, turns.names_who_is_next(record.moves[-1]))

    def tell_turn(self, narrator: Narrator, game: RaceState, named: bool = False) -> Script:
        return turns.tell_turn(narrator, game, named)

    def tell_pegs(self, narrator: Narrator, game: RaceState, with_rows: bool = False) -> Script:
        return whereabouts.tell_pegs(narrator, game, lambda seat: ())

    def tell_ahead(self, narrator: Narrator, game: RaceState) -> Script:
        """What lies within the next player's reach."""
        return ()

    def tell_put(self, narrator: Narrator, seat: int, square: Square, back: bool) -> Script:
        """For a peg that a correction or an undo has moved. Empty if the box cannot say where."""
        return ()

    def tell_earlier_pegs(self, narrator: Narrator, position: Position) -> Script:
        return ()

    def tell_every_move(self, narrator: Narrator) -> Iterator[Script]:
        """For a voice that renders ahead."""
        return iter(())

    def keys_in_play(self, narrator: Narrator) -> list[str]:
        """The other sentences that this game can need. A family should record no more."""
        return turns.keys_in_play(narrator)

    def show_title(self, narrator: Narrator) -> str:
        """In place of pegs that the box does not follow."""
        return narrator.board.name.into(narrator.language)

    def show_hint(self, narrator: Narrator, record: "Session") -> str:
        return ""

    def show_turn(self, narrator: Narrator, record: "Session", position: Position) -> str:
        last = record.moves[-1] if record.moves and position is record.game.position else None
        if position.is_over:
            return narrator.text("screen.wins", name=narrator.name(position.places[0]))
        key = "next"
        if record.throws_own_die and position is record.game.position:
            key = "dots_of"
        elif last and last.roll_off and not position.contenders:
            key = "starts"
        elif last and turns.rolls_again(last):
            key = "again"
        return narrator.text(f"screen.{key}", name=narrator.name(position.turn))

    def topic_after_roll(self, record: "Session") -> Topic:
        """Where a hold opens the menu."""
        return Topic("menu")


class Tracked(Way):
    """The box knows the board, and says where each peg goes."""

    name = "tracked"
    follows_pegs = True
    menu = ("where", "undo", "different")
    settings = ("style", "own_die", "board", "house", "remarks")

    def followed(self, move: Move) -> tuple[Leg, ...]:
        return tuple(leg for leg in move.legs if leg.seat is None)

    def tell_move(self, narrator: Narrator, move: Move) -> list[Script]:
        *scripts, last = super().tell_move(narrator, move)
        return [*scripts, last + (() if move.roll_off else turns.tell_company(narrator, move))]

    def tell_walk(self, narrator: Narrator, move: Move) -> list[Script]:
        return tell_legs(narrator, move.legs, narrator.players[move.player].style)

    def tell_claim(self, narrator: Narrator, move: Move) -> list[Script]:
        return turns.tell_claim(narrator, move, says_where=True)

    def tell_turn(self, narrator: Narrator, game: RaceState, named: bool = False) -> Script:
        whose = super().tell_turn(narrator, game, named)
        return whose + turns.tell_exactly(narrator, game.position)

    def tell_pegs(self, narrator: Narrator, game: RaceState, with_rows: bool = False) -> Script:
        def where(seat: int) -> Script:
            return whereabouts.tell_where(narrator, seat, game.position.squares[seat], with_rows)

        return whereabouts.tell_pegs(narrator, game, where)

    def tell_ahead(self, narrator: Narrator, game: RaceState) -> Script:
        return whereabouts.tell_ahead(narrator, game)

    def tell_put(self, narrator: Narrator, seat: int, square: Square, back: bool) -> Script:
        return whereabouts.tell_put(narrator, seat, square, back)

    def tell_earlier_pegs(self, narrator: Narrator, position: Position) -> Script:
        return whereabouts.tell_earlier_pegs(narrator, position)

    def tell_hint(self, narrator: Narrator, record: "Session", move: Move, in_full: bool) -> Script:
        if not record.asks_about_square:
            return ()
        asked = (m for m in record.moves if m.legs and narrator.board.is_unknown(m.legs[-1].end))
        explained = any(islice(asked, _EXPLANATIONS, None)) and not in_full
        return Sound.QUERY, *(() if explained else narrator.say("turn.unknown"))

    def remarks_on(self, narrator: Narrator, record: "Session") -> str | None:
        return worth_a_remark(narrator, record.moves)

    def show_hint(self, narrator: Narrator, record: "Session") -> str:
        return narrator.text("screen.unknown") if record.asks_about_square else ""

    def tell_every_move(self, narrator: Narrator) -> Iterator[Script]:
        moves = every_move(narrator.board)
        for style in dict.fromkeys(player.style for player in narrator.players):
            for legs in moves:
                yield from tell_legs(narrator, legs, style)

    def keys_in_play(self, narrator: Narrator) -> list[str]:
        board, players, meet = narrator.board, narrator.players, narrator.board.rules.meet
        needed = {
            "game.is_at": True,
            "turn.shared": len(players) > 1,
            "turn.exactly": board.rules.finish != "pass",
            "turn.go_on": any(player.style == "guided" for player in players),
            "turn.count": any(player.style == "counting" for player in players),
            "turn.unknown": board.learning,
            "move.bumped": meet == "bump",
            "move.swapped": meet == "swap",
            "game.put": meet in ("bump", "swap"),
            "game.put_box": meet in ("bump", "swap") and any(player.box for player in players),
            **dict.fromkeys(("move.turned_back", "move.restart"), meet == "turn back"),
            # A correction can put a snake or a ladder anywhere.
            **dict.fromkeys(("move.ladder", "move.snake"), board.numbered),
            **dict.fromkeys(("move.leads", "move.climb", "move.slide"), board.is_grid),
            "move.brief": meet == "turn back" or board.grid.from_top or board.grid.is_spiral,
        }
        return super().keys_in_play(narrator) + [key for key, holds in needed.items() if holds]

    def topic_after_roll(self, record: "Session") -> Topic:
        squares = record.unknown_squares()
        return Topic("unknown square", about=len(squares) - 1) if squares else Topic("menu")


class Untracked(Way):
    """The players move on a sheet of their own, and say which places they reach."""

    name = "untracked"
    follows_pegs = False
    menu = ("where", "undo", "claim")

    def explain(self, narrator: Narrator) -> Script:
        # An event has no number by which the players could tell the box of it.
        rules = explain_rules(replace(narrator.board, events=()), narrator.language)
        return *rules, *narrator.say("turn.claim")

    def tell_hint(self, narrator: Narrator, record: "Session", move: Move, in_full: bool) -> Script:
        if move.roll_off or move.place:
            return ()
        seats = len(record.players)
        first_round = len(record.moves) <= seats or record.moves[-seats - 1].roll_off
        sent_on = bool(move.legs) and effect_of(move.legs[-1]).along
        return narrator.say("turn.claim") if first_round or sent_on or in_full else ()

    def show_hint(self, narrator: Narrator, record: "Session") -> str:
        return narrator.text("screen.claim")

    def tell_pegs(self, narrator: Narrator, game: RaceState, with_rows: bool = False) -> Script:
        return narrator.say("game.untracked") + super().tell_pegs(narrator, game)

    def tell_every_move(self, narrator: Narrator) -> Iterator[Script]:
        board = narrator.board
        yield from (narrator.say("move.steps", count=total) for total in board.rules.totals)
        ready = RaceState(board, Position((board.start,), 0, (0,)), tracked=False)
        moves = [play(ready, (1,) * board.rules.dice, (s,))[1].legs for s in board.place_on]
        for style in dict.fromkeys(player.style for player in narrator.players):
            for legs in moves:
                yield from tell_legs(narrator, legs, style, says_where=False)

    def keys_in_play(self, narrator: Narrator) -> list[str]:
        return [*super().keys_in_play(narrator), "turn.claim", "game.is_at", "game.untracked"]

    def topic_after_roll(self, record: "Session") -> Topic:
        return Topic("menu" if record.moves[-1].roll_off else "last place")


@dataclass(frozen=True)
class JustADie(Way):
    """For any other game. It has one nameless seat and an empty board."""

    dice: Dice

    name = "die"
    follows_pegs = False
    is_a_race = False
    menu = ()
    settings = ()

    @property
    def sides(self) -> int:
        return len(self.dice.faces)

    def tell_opening(self, narrator: Narrator, game: RaceState) -> Script:
        return narrator.say("game.just_a_die") + any_dice.describe(narrator, self.dice)

    def explain(self, narrator: Narrator) -> Script:
        return narrator.say("explain.die")

    def tell_move(self, narrator: Narrator, move: Move) -> list[Script]:
        return [any_dice.tell_throw(narrator, self.dice, move.roll)]

    def tell_next(self, narrator: Narrator, record: "Session") -> Script:
        return ()

    def tell_turn(self, narrator: Narrator, game: RaceState, named: bool = False) -> Script:
        return narrator.say("turn.die")

    def tell_every_move(self, narrator: Narrator) -> Iterator[Script]:
        dice = replace(self.dice, count=narrator.board.rules.dice)
        return any_dice.tell_every_throw(narrator, dice)

    def keys_in_play(self, narrator: Narrator) -> list[str]:
        return ["turn.die", "turn.repeat", "game.welcome_back"]

    def show_title(self, narrator: Narrator) -> str:
        described = captions(any_dice.describe(narrator, self.dice))
        return "\n".join(described) or narrator.text("game.just_a_die")

    def show_turn(self, narrator: Narrator, record: "Session", position: Position) -> str:
        return narrator.text("screen.press")


TRACKED: Way = Tracked()
UNTRACKED: Way = Untracked()
JUST_A_DIE: Way = JustADie(Dice())  # as the first release saved it: a game of its own
WAYS = {way.name: way for way in (TRACKED, UNTRACKED, JUST_A_DIE)}
