"""What is said and shown while the box is just a die."""

from collections.abc import Iterator
from dataclasses import replace

from pidice.engine.dice_speech import show_throw, tell_every_throw, tell_throw
from pidice.engine.presenter import Presenter
from pidice.engine.screens import Screen, TextScreen
from pidice.engine.session import Session
from pidice.games.dice.just_a_die import JustADie, Throw
from pidice.narration.script import Script, captions


class DicePresenter(Presenter[JustADie]):
    @property
    def title(self) -> str:
        return self.narrator.text("dice.chosen")

    def tell_opening(self, at: None) -> Script:
        return self.narrator.say("dice.chosen") + self._described()

    def _described(self) -> Script:
        """Empty for one or two ordinary dice."""
        say, dice = self.narrator.say, self.game.dice
        how_many = say("dice.count", count=dice.count)
        if dice.are_ordinary:
            return how_many if dice.count > 2 else ()
        return how_many + say(f"dice.{dice.kind}", count=len(dice.faces))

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
        text = "\n".join(captions(self._described())) or self.title
        return TextScreen(text, self.narrator.text("screen.press"))

    def keys_in_play(self) -> list[str]:
        return ["dice.press"]

    def every_step(self) -> Iterator[Script]:
        return tell_every_throw(self.narrator, self.game.dice)
