"""What is said and shown of a game. Each game has a subclass, and most methods have a default."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pidice.engine.beats import Beat, Beats, Gate, Progress
from pidice.engine.game import AnyGame, Step
from pidice.engine.mat import Mat
from pidice.engine.scores import score_of
from pidice.engine.screens import Hand, PegsScreen, Screen
from pidice.engine.session import Session
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, Sound
from pidice.narration.words import Value

GameType = TypeVar("GameType", bound=AnyGame)

# All that each placeholder can stand for. Under "turn.place:count", that holds for one sentence.
Values = Mapping[str, Sequence[Value]]


class Standing(NamedTuple):
    """How one player is doing, for the list of players on the page."""

    text: str = ""
    waits: bool = False


class Presenter(ABC, Generic[GameType]):
    """A method that takes `at` tells of that position, which need not be the session's latest."""

    tables: ClassVar[tuple[str, ...]] = ()  # the game's own tables of sentences in the catalogue
    has_styles: ClassVar[bool] = False  # whether what it says depends on a player's style

    def __init__(self, game: GameType, narrator: Narrator) -> None:
        self.game, self.narrator = game, narrator

    # What is said.

    @property
    @abstractmethod
    def title(self) -> str:
        """The game's name."""

    @abstractmethod
    def tell_opening(self, at: Any) -> Script: ...

    @abstractmethod
    def tell_rules(self) -> Script: ...

    @abstractmethod
    def tell_step(self, before: Any, step: Any) -> Script: ...

    @abstractmethod
    def tell_position(self, at: Any, in_detail: bool = False) -> Script:
        """How everyone stands. The result is told after it, if there is one."""

    def tell_news(self, session: Session, again: bool) -> Beats:
        """The steps that have just been played. `again`: she has asked to hear them once more."""
        beats = []
        for number in range(len(session.steps) - session.news, len(session.steps)):
            before, step = session.position_after(number), session.steps[number]
            script = self.tell_step(before, step)
            if self.game.turn(step.after) is None:
                script += (Sound.FANFARE, *self.tell_result(step.after))
            progress = None if again else Progress(step.player, before, step.after)
            gate = Gate.FREE if again else Gate.LOCKED
            beats.append(Beat(script, self.show_step(session, step), gate, progress))
        return tuple(beats)

    def tell_remarks(self, session: Session) -> Beats:
        """Whatever follows the news, and may be cut off."""
        return ()

    def tell_turn(self, at: Any, last: Any = None) -> Script:
        """What a press does now. `last` is the step that has only just been told, if any."""
        say, turn = self.narrator.say, self.game.turn(at)
        if turn is None:
            return say("turn.play_again")
        if self.narrator.players[turn.seat].box:
            return say("turn.box_chooses" if turn.choices else "turn.box")
        goes_on = last is not None and last.player == turn.seat and turn.choices
        return () if goes_on else say("turn.next", name=self.narrator.name(turn.seat))

    def tell_result(self, at: Any) -> Script:
        say, name, script = self.narrator.say, self.narrator.name, Script()
        for place, seats in enumerate(self.game.ranking(at), 1):
            script += say("turn.tie") if place == 1 and seats[1:] else ()
            for seat in seats:
                script += say(
                    "turn.place" if place > 1 else "turn.wins", name=name(seat), count=place
                )
        return script

    def tell_choice(self, at: Any, choice: str) -> Script:
        """One of the turn's choices, as it is offered."""
        return ()

    def tell_outlook(self, at: Any) -> Script:
        """What the next roll could bring."""
        return ()

    def tell_as_past(self, step: Step[Any]) -> Script:
        """What a step was, in words that nobody can take for an order."""
        say, roll, name = self.narrator.say, step.roll, self.narrator.name(step.player)
        if len(roll) == 1:
            return say("game.rolled_one", name=name, roll=roll[0])
        if len(roll) == 2:
            return say("game.rolled_two", name=name, first=roll[0], second=roll[1])
        return say("game.rolled" if roll else "game.chose", name=name)

    def tell_earlier_position(self, at: Any) -> Script:
        """The same for a position, to help someone find the one that she wants to go back to."""
        return ()

    def tell_change(self, heard: Any, at: Any, steps: Sequence[Any], back: bool) -> Script:
        """What taking these steps `back`, or putting them back, means to those who had `heard`."""
        return self.tell_position(at) + self.tell_result(at)

    # What is shown.

    @abstractmethod
    def show_step(self, session: Session, step: Any) -> Screen: ...

    def standing(self, at: Any, seat: int) -> Standing:
        return Standing()

    def show_position(self, session: Session, at: Any) -> Screen:
        seats = range(len(session.players))
        rows = tuple((self.narrator.name(n).caption, self.standing(at, n).text) for n in seats)
        return PegsScreen(rows, self.show_turn(session, at))

    def show_choosing(self, session: Session) -> str:
        """The text above each of the current player's choices."""
        assert session.turn
        return self.narrator.name(session.turn.seat).caption

    def show_result(self, session: Session) -> Screen:
        return self.show_step(session, session.steps[-1])

    def show_mat(self, at: Any) -> Mat | None:
        """Dice to tap and a score sheet, for the page."""
        return None

    def show_hand(self, at: Any, choice: str) -> Hand | None:
        """The dice to show on the screen while this choice is offered."""
        return None

    def show_turn(self, session: Session, at: Any) -> str:
        """The screen's bottom line."""
        text, name, turn = self.narrator.text, self.narrator.name, self.game.turn(at)
        if turn is None:
            winner, *tied = self.game.ranking(at)[0]
            return text("screen.tie") if tied else text("screen.wins", name=name(winner))
        counts_dots = session.throws_own_die and at is session.position and not turn.choices
        return text("screen.dots_of" if counts_dots else "screen.next", name=name(turn.seat))

    # What a voice must be able to say, so that it can be rendered or recorded beforehand.

    @abstractmethod
    def keys_in_play(self) -> list[str]:
        """The game's own sentences that play can need. A family should have to record no others."""

    def values(self) -> Values:
        return {}

    def every_step(self) -> Iterator[Script]:
        """Sentences of play that `keys_in_play` and `values` cannot produce."""
        return iter(())


def tell_record(session: Session, narrator: Narrator, table: str = "score") -> Script:
    """After a game for one: how long it took, and her best so far.

    `table` is the one in the catalogue that has the sentences `new_best` and `best`.
    """
    rolls, say = session.game.rolls_alone(session.steps), narrator.say
    if len(session.players) > 1 or not rolls:
        return ()
    best = score_of(session.earlier_scores, session.players[0], 0).fewest_rolls.get(session.game.id)
    is_best = best is None or rolls < best
    record = say(f"{table}.new_best") if is_best else say(f"{table}.best", count=best or 0)
    return say("score.rolls", count=rolls) + record
