"""What is said and shown of Ludo."""

from collections.abc import Iterator, Sequence

from pidice.engine.dice_speech import drawn_face, face
from pidice.engine.presenter import Presenter, Standing, Values
from pidice.engine.screens import MoveScreen, Screen
from pidice.engine.session import Session
from pidice.games.ludo.rules import TRIES, Ludo, LudoStep, Report, Turns, report_in, seats_playing
from pidice.narration.script import Script, Sound

_FACES = range(1, 7)


class LudoPresenter(Presenter[Ludo]):
    tables = ("ludo",)

    @property
    def title(self) -> str:
        return self.narrator.text(f"ludo_name.{self.game.id}")

    def tell_opening(self, at: Turns) -> Script:
        say = self.narrator.say
        return say("ludo.opening") + say("ludo.how_to_report") + say("ludo.beginning")

    def tell_rules(self) -> Script:
        say, rules, best = self.narrator.say, self.game.rules, self.game.best_face
        script = say("ludo.opening") + say(f"ludo_{best}.rules")
        script += say(f"ludo_{best}.extra_roll" if rules.extra_roll else "ludo.no_extra_roll")
        script += say("ludo.with_three_tries" if rules.three_tries else "ludo.with_one_try")
        return script + say("ludo.how_to_report") + say("ludo.how_to_type")

    def tell_step(self, before: Turns, step: LudoStep) -> Script:
        say, name = self.narrator.say, self.narrator.name(step.player)
        if step.choice:
            return self._tell_report(step)
        (shown,), was_out = self.game.dice.showing(step.roll), before.has_peg_out[step.player]
        if shown == self.game.best_face:
            move = say(f"ludo_{shown}.out_or_move" if was_out else "ludo.bring_out")
            return say(f"ludo_{shown}.rolls", name=name) + move
        if shown == "star":
            roll, move = say("ludo_star.rolls", name=name), say("ludo_star.move")
        else:
            roll, move = say("roll.one", name=name, roll=shown), ()
        return roll + (move if was_out else say("ludo.stays_in"))

    def _tell_report(self, step: LudoStep) -> Script:
        say, name = self.narrator.say, self.narrator.name(step.player)
        if report_in(step.choice) is not Report.HOME:
            return self._tell_pegs(step.after, step.player)
        if self.game.turn(step.after) is None:  # the fanfare and the whole result follow
            return say("ludo.home", name=name)
        place = len(step.after.home)
        result = say("turn.place" if place > 1 else "turn.wins", name=name, count=place)
        return *say("ludo.home", name=name), Sound.FANFARE, *result, *say("ludo.play_on")

    def _tell_pegs(self, at: Turns, seat: int) -> Script:
        key = "ludo.peg_out" if at.has_peg_out[seat] else "ludo.none_out"
        return self.narrator.say(key, name=self.narrator.name(seat))

    def tell_turn(self, at: Turns, last: LudoStep | None = None) -> Script:
        if self.game.turn(at) is None:
            return super().tell_turn(at)
        say, name = self.narrator.say, self.narrator.name(at.seat)
        is_box = self.narrator.players[at.seat].box
        if at.failed_tries and not is_box:
            is_last = at.failed_tries == TRIES - 1 or not self.game.rules.three_tries
            return say("ludo.last_try" if is_last else "ludo.try_again", name=name)
        if at.is_extra_roll and not is_box:
            return say("ludo.roll_again", name=name) + self._tell_tries(at)
        return super().tell_turn(at) + self._tell_tries(at)

    def _tell_tries(self, at: Turns) -> Script:
        has_all = not (at.has_peg_out[at.seat] or at.failed_tries) and self.game.rules.three_tries
        return self.narrator.say("ludo.three_tries") if has_all else ()

    def tell_position(self, at: Turns, in_detail: bool = False) -> Script:
        seats = sorted(seats_playing(at)) if self.game.turn(at) else []
        return sum((self._tell_pegs(at, seat) for seat in seats), ())

    def tell_as_past(self, step: LudoStep) -> Script:
        say, name = self.narrator.say, self.narrator.name(step.player)
        if step.choice:
            return say(f"ludo.told_{report_in(step.choice).name.lower()}", name=name)
        (shown,) = self.game.dice.showing(step.roll)
        if shown.isdecimal():
            return super().tell_as_past(step)
        return say(f"ludo_{shown}.rolled", name=name)

    def tell_change(self, heard: Turns, at: Turns, steps: Sequence[LudoStep], back: bool) -> Script:
        """The box does not know which pegs were moved, so the players must see to them."""
        key = "ludo.move_back" if back else "ludo.move_again"
        script = self.narrator.say(key) if any(step.roll for step in steps) else ()
        if heard.home != at.home:
            return script + super().tell_change(heard, at, steps, back)
        changed = (n for n in seats_playing(at) if heard.has_peg_out[n] != at.has_peg_out[n])
        return script + sum((self._tell_pegs(at, seat) for seat in changed), ())

    def standing(self, at: Turns, seat: int) -> Standing:
        key = "home" if seat in at.home else "peg_out" if at.has_peg_out[seat] else "none_out"
        return Standing(self.narrator.text(f"ludo_screen.{key}"))

    def show_step(self, session: Session, step: LudoStep) -> Screen:
        if step.choice:
            return self.show_position(session, step.after)
        text, name = self.narrator.text, self.narrator.name(step.player).caption
        before = session.position_after(len(session.steps) - 1)
        is_best = self.game.dice.showing(step.roll) == (self.game.best_face,)
        if before.has_peg_out[step.player]:
            note = text("ludo_screen.out_or_move") if is_best else ""
        else:
            note = text("ludo_screen.bring_out" if is_best else "ludo_screen.stays_in")
        dice = (drawn_face(self.game.dice, step.roll[0]),)
        return MoveScreen(name, dice, note=note, footer=self.show_turn(session, step.after))

    def show_turn(self, session: Session, at: Turns) -> str:
        text, name = self.narrator.text, self.narrator.name(at.seat)
        if self.game.turn(at) is None or session.throws_own_die:
            return super().show_turn(session, at)
        if at.failed_tries:
            return text("ludo_screen.try", name=name, count=at.failed_tries + 1)
        if at.is_extra_roll:
            return text("ludo_screen.again", name=name)
        return super().show_turn(session, at)

    def keys_in_play(self) -> list[str]:
        rules, players = self.game.rules, len(self.narrator.players)
        own = ["bring_out", "stays_in", "none_out", "peg_out", "home"]
        own += ["three_tries", "try_again", "last_try"] * rules.three_tries
        own += ["roll_again"] * rules.extra_roll
        own += ["told_none_out", "told_peg_out", "told_home", "told_none_out_before"]
        places = ["ludo.play_on", "turn.place"] * (players > 2)
        return [*(f"ludo.{key}" for key in own), *places, "turn.play_again"]

    def values(self) -> Values:
        faces = [face(self.narrator, self.game.dice, number) for number in _FACES]
        places = range(2, len(self.narrator.players))
        return {
            "roll.just_one:roll": [*range(10), *faces],
            "total": faces,
            "turn.place:count": places,
        }

    def every_step(self) -> Iterator[Script]:
        players = len(self.narrator.players)
        for seat in range(players):
            for is_out in (True, False):
                before = Turns((is_out,) * players, seat)
                for number in _FACES:
                    step = self.game.play(before, (number,))
                    yield self.tell_step(before, step) + self.tell_as_past(step)
