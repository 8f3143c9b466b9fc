"""What is said and shown of Pig."""

from pidice.engine.beats import Beats, Gate, pages
from pidice.engine.presenter import Presenter, Standing, Values, tell_record
from pidice.engine.screens import Icon, MoveScreen, Screen
from pidice.engine.session import Session
from pidice.games.pig.rules import GOAL, Pig, PigStep, Points
from pidice.narration.script import Script, Sound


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
        return roll + (say("roll.total", total=after.at_stake) if before.at_stake else ())

    def tell_choice(self, at: Points, choice: str) -> Script:
        return self.narrator.say("pig.bank", count=at.at_stake)

    def tell_position(self, at: Points, in_detail: bool = False) -> Script:
        say, name = self.narrator.say, self.narrator.name
        banked = (say("pig.has", name=name(seat), count=n) for seat, n in enumerate(at.banked))
        at_stake = say("pig.at_stake", name=name(at.seat), count=at.at_stake) if at.at_stake else ()
        return sum(banked, ()) + at_stake

    def tell_earlier_position(self, at: Points) -> Script:
        say, name = self.narrator.say, self.narrator.name
        return sum(
            (say("pig.had", name=name(seat), count=n) for seat, n in enumerate(at.banked)), ()
        )

    def tell_remarks(self, session: Session) -> Beats:
        return pages(tell_record(session, self.narrator), Gate.FREE) if session.is_over else ()

    def standing(self, at: Points, seat: int) -> Standing:
        at_stake = f" + {at.at_stake}" if seat == at.seat and at.at_stake else ""
        return Standing(f"{at.banked[seat]}{at_stake}")

    def show_step(self, session: Session, step: PigStep) -> Screen:
        if not step.roll:
            return self.show_position(session, step.after)
        name, points = self.narrator.name(step.player), self.standing(step.after, step.player).text
        icon = (
            Icon.WIN if self.game.ranking(step.after) else Icon.MISS if step.roll == (1,) else None
        )
        footer = self.show_turn(session, step.after)
        return MoveScreen(name.caption, step.roll, note=points, icon=icon, footer=footer)

    def keys_in_play(self) -> list[str]:
        own = ["pig.has", "pig.banks", "pig.bank", "pig.lost", "pig.nothing", "pig.at_stake"]
        own += ["turn.box_chooses"] * any(player.box for player in self.narrator.players)
        return [
            "roll.one",
            "roll.total",
            "turn.roll_again",
            "turn.how_to_choose",
            "turn.play_again",
            "game.rolled_one",
            *own,
        ]

    def values(self) -> Values:
        points = range(GOAL + 6)
        counts = {
            f"pig.{key}:count": points
            for key in ("has", "had", "banks", "bank", "lost", "at_stake")
        }
        return {"roll": range(1, 7), "total": points[2:GOAL], **counts}
