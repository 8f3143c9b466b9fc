"""What is said and shown while the box is just a die."""

from collections.abc import Iterator
from dataclasses import replace

from pidice.engine.dice import Dice
from pidice.engine.dice_speech import face, show_throw, tell_every_throw, tell_throw
from pidice.engine.presenter import Presenter, Values
from pidice.engine.screens import Screen, TextScreen
from pidice.engine.session import Session
from pidice.games.dice.in_turns import DiceInTurns, TurnStep, WhoseTurn
from pidice.games.dice.just_a_die import JustADie, Throw
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, captions


class DicePresenter(Presenter[JustADie]):
    @property
    def title(self) -> str:
        return self.narrator.text("dice.chosen")

    def tell_opening(self, at: None) -> Script:
        return self.narrator.say("dice.chosen") + _described(self.narrator, self.game.dice)

    def tell_rules(self) -> Script:
        return self.narrator.say("dice.rules")

    def tell_step(self, before: None, step: Throw) -> Script:
        return tell_throw(self.narrator, self.game.dice, step.roll)

    def tell_position(self, at: None, in_detail: bool = False) -> Script:
        return self.tell_opening(at)

    def tell_turn(self, at: None, last: Throw | None = None) -> Script:
        return () if last else self.narrator.say("dice.press")

    def show_step(self, session: Session, step: Throw) -> Screen:
        thrown = show_throw(self.narrator, self.game.dice, step.roll)
        return replace(thrown, footer=self.narrator.text("screen.press"))

    def show_position(self, session: Session, at: None) -> Screen:
        text = "\n".join(captions(_described(self.narrator, self.game.dice))) or self.title
        return TextScreen(text, self.narrator.text("screen.press"))

    def keys_in_play(self) -> list[str]:
        return ["dice.press"]

    def every_step(self) -> Iterator[Script]:
        return tell_every_throw(self.narrator, self.game.dice)


class InTurnsPresenter(Presenter[DiceInTurns]):
    tables = ("in_turns",)

    @property
    def title(self) -> str:
        return self.narrator.text("in_turns.title")

    def tell_opening(self, at: WhoseTurn) -> Script:
        return self.narrator.say("in_turns.opening") + _described(self.narrator, self.game.dice)

    def tell_rules(self) -> Script:
        return self.narrator.say("in_turns.opening") + self.narrator.say("dice.rules")

    def tell_step(self, before: WhoseTurn, step: TurnStep) -> Script:
        return self._tell_roll(step, "roll.one", "in_turns.rolls")

    def tell_as_past(self, step: TurnStep) -> Script:
        return self._tell_roll(step, "game.rolled_one", "game.rolled")

    def _tell_roll(self, step: TurnStep, one_die: str, several: str) -> Script:
        """`one_die` and `several` are the keys of the sentence that names the player."""
        narrator, dice, name = self.narrator, self.game.dice, self.narrator.name(step.player)
        if dice.count == 1:
            return narrator.say(one_die, name=name, roll=face(narrator, dice, step.roll[0]))
        return narrator.say(several, name=name) + tell_throw(narrator, dice, step.roll)

    def tell_position(self, at: WhoseTurn, in_detail: bool = False) -> Script:
        return self.tell_opening(at) if in_detail else ()

    def show_step(self, session: Session, step: TurnStep) -> Screen:
        thrown = show_throw(self.narrator, self.game.dice, step.roll)
        name = self.narrator.name(step.player).caption
        return replace(thrown, name=name, footer=self.show_turn(session, step.after))

    def show_position(self, session: Session, at: WhoseTurn) -> Screen:
        return TextScreen(self.title, self.show_turn(session, at))

    def keys_in_play(self) -> list[str]:
        if self.game.dice.count == 1:
            return ["roll.one", "game.rolled_one"]
        return ["in_turns.rolls", "game.rolled"]

    def values(self) -> Values:
        dice = self.game.dice
        faces = [face(self.narrator, dice, n) for n in range(1, len(dice.faces) + 1)]
        return {"roll": faces, "roll.just_one:roll": [*range(10), *faces], "total": faces}

    def every_step(self) -> Iterator[Script]:
        dice = self.game.dice
        return tell_every_throw(self.narrator, dice) if dice.count > 1 else iter(())


def _described(narrator: Narrator, dice: Dice) -> Script:
    """Says which dice they are, unless they are one or two ordinary ones."""
    how_many = narrator.say("dice.count", count=dice.count)
    if dice.are_ordinary:
        return how_many if dice.count > 2 else ()
    return how_many + narrator.say(f"dice.{dice.kind}", count=len(dice.faces))
