"""What is said and shown of Pig."""

from pidice.engine.beats import Beats, Gate, pages
from pidice.engine.presenter import Presenter, Standing, Values, tell_record
from pidice.engine.screens import Icon, MoveScreen, Screen
from pidice.engine.session import Session
from pidice.games.pig.rules import GOAL, Pig, PigStep, Points
from pidice.narration.script import Script, Sound

_ABOUT_THE_STAKE = ("so_far", "bank", "banks", "lost", "at_stake")


class PigPresenter(Presenter[Pig]):
    tables = ("pig",)

    @property
    def title(self) -> str:
        return self.narrator.text("pig.title")

    def tell_opening(self, at: Points) -> Script:
        return self.narrator.say("pig.opening")

    def tell_rules(self) -> Script:
        return self.narrator.say("pig.rules") + self.narrator.say("pig.opening")

    def tell_step(self, before: Points, step: PigStep) -> Script:
        say, name, after = self.narrator.say, self.narrator.name(step.player), step.after
        has = say("pig.has", name=name, count=after.banked[step.player])
        if step.choice:
            return say("pig.banks", name=name, count=before.at_stake) + has
        roll = say("roll.one", name=name, roll=step.roll[0])
        if step.roll == (1,):
            lost = say("pig.lost", count=before.at_stake) if before.at_stake else say("pig.nothing")
            return *roll, Sound.BUMP, *lost
        if self.game.ranking(after):
            return roll + has
        return roll + (say("pig.so_far", count=after.at_stake) if before.at_stake else ())

    def tell_choice(self, at: Points, choice: str) -> Script:
        return self.narrator.say("pig.bank", count=at.at_stake)

    def tell_position(self, at: Points, in_detail: bool = False) -> Script:
        say, name = self.narrator.say, self.narrator.name
        banked = (say("pig.has", name=name(seat), count=n) for seat, n in enumerate(at.banked))
        at_stake = say("pig.at_stake", name=name(at.seat), count=at.at_stake) if at.at_stake else ()
        return sum(banked, ()) + at_stake

    def tell_as_past(self, step: PigStep) -> Script:
        if step.choice:
            return self.narrator.say("pig.banked", name=self.narrator.name(step.player))
        return super().tell_as_past(step)

    def tell_earlier_position(self, at: Points) -> Script:
        say, name = self.narrator.say, self.narrator.name
        return sum(
            (say("pig.had", name=name(seat), count=n) for seat, n in enumerate(at.banked)), ()
        )

    def tell_remarks(self, session: Session) -> Beats:
        return (
            pages(tell_record(session, self.narrator, "pig"), Gate.FREE) if session.is_over else ()
        )

    def standing(self, at: Points, seat: int) -> Standing:
        at_stake = f" + {at.at_stake}" if seat == at.seat and at.at_stake else ""
        return Standing(f"{at.banked[seat]}{at_stake}")

    def show_step(self, session: Session, step: PigStep) -> Screen:
        if not step.roll:
            return self.show_position(session, step.after)
        name, points = self.narrator.name(step.player), self._show_points(step.after, step.player)
        icon = (
            Icon.WIN if self.game.ranking(step.after) else Icon.STAY if step.roll == (1,) else None
        )
        footer = self.show_turn(session, step.after)
        return MoveScreen(name.caption, step.roll, note=points, icon=icon, footer=footer)

    def show_choosing(self, session: Session) -> str:
        """She has rolled, or there would be nothing to bank."""
        at, text = session.position, self.narrator.text
        name, roll = self.narrator.name(at.seat), session.steps[-1].roll[0]
        points = self._show_points(at, at.seat).replace("\n", ", ")
        return f"{text('pig_screen.rolled', name=name, roll=roll)}\n{points}"

    def _show_points(self, at: Points, seat: int) -> str:
        text = self.narrator.text
        key = "pig_screen.won_with" if at.banked[seat] >= GOAL else "pig_screen.has"
        has = text(key, points=at.banked[seat])
        if seat != at.seat or not at.at_stake:
            return has
        return f"{text('pig_screen.at_stake', points=at.at_stake)}\n{has}"

    def keys_in_play(self) -> list[str]:
        own = ["so_far", "bank", "banks", "has", "lost", "nothing", "at_stake", "banked"]
        shared = ["roll.one", "turn.roll_again", "turn.how_to_choose", "turn.play_again"]
        shared += ["game.rolled_one"]
        if len(self.narrator.players) == 1:
            own, shared = [*own, "new_best", "best"], [*shared, "score.rolls"]
        return [f"pig.{key}" for key in own] + shared

    def values(self) -> Values:
        """Only the winner has more than 99, and her last roll takes her to 105 at most."""
        return {
            "roll": range(1, 7),
            "total": range(1, 7),  # a real die is read back
            **{f"pig.{key}:count": range(GOAL + 6) for key in ("has", "had")},
            **{f"pig.{key}:count": range(2, GOAL) for key in _ABOUT_THE_STAKE},
            "pig.best:count": range(1, 101),
        }
