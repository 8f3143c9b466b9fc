"""What is said and shown of Yatzy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

from pidice.engine.beats import Beats, Gate, pages
from pidice.engine.dice import Roll
from pidice.engine.mat import Mat
from pidice.engine.presenter import Presenter, Standing, Values
from pidice.engine.scores import score_of
from pidice.engine.screens import Hand, HandScreen, Screen, TextScreen
from pidice.engine.session import Session
from pidice.games.yatzy import sheet as sheets
from pidice.games.yatzy.phrases import dice_in_words, listed, row_in_words, tell_keep
from pidice.games.yatzy.rules import THROWS, Yatzy, YatzyPosition, YatzyStep, kept_by, row_of
from pidice.games.yatzy.sheet import (
    BEST_TOTAL,
    BONUS_FROM,
    DICE,
    FACES,
    MOST_IN_A_ROW,
    ROWS,
    UPPER_ROWS,
)
from pidice.games.yatzy.view import hand_of, mat_of, title_of_throw
from pidice.narration.script import Script, Sound
from pidice.narration.words import capitalised


class YatzyPresenter(Presenter[Yatzy]):
    tables = ("yatzy",)

    @property
    def title(self) -> str:
        return self.narrator.text("yatzy.title")

    def tell_opening(self, at: YatzyPosition) -> Script:
        return self.narrator.say("yatzy.opening")

    def tell_rules(self) -> Script:
        return self.narrator.say("yatzy.rules")

    def tell_news(self, session: Session, again: bool) -> Beats:
        """A player who has just chosen what to keep goes straight on to hear her new dice."""
        beats, first = super().tell_news(session, again), session.steps[-session.news]
        rolled_at_once = first.choice and beats[1:] and session.steps[1 - session.news].roll
        if again or self.narrator.players[first.player].box or not rolled_at_once:
            return beats
        _, throw, *rest = beats
        dice = dice_in_words(self.narrator, session.steps[1 - session.news].after.dice)
        script = self.narrator.say("yatzy.just_dice", dice=dice.capitalised()) + throw.script[1:]
        return replace(throw, script=script), *rest

    def tell_step(self, before: YatzyPosition, step: YatzyStep) -> Script:
        say, after = self.narrator.say, step.after
        if step.roll:
            key = "yatzy.first_throw" if before.throws_left == THROWS else "yatzy.next_throw"
            is_yatzy = sheets.points("yatzy", after.dice) and None in after.sheet[-1:]
            cheer = say("yatzy.yatzy") if is_yatzy else ()
            return self._tell_dice(key, step.player, after.dice) + cheer
        if not row_of(step.choice):
            return self._tell_kept("yatzy.keeps", after)
        script = self._tell_written("yatzy.writes", "yatzy.strikes", step)
        if sheets.bonus(after.sheets[step.player]) > sheets.bonus(before.sheet):
            script += (Sound.LADDER, *say("yatzy.bonus"))
        if self.game.ranking(after):
            script += say("yatzy.full") + self._tell_totals("yatzy.has", after)
        return script

    def tell_remarks(self, session: Session) -> Beats:
        """After a game for one, her best so far."""
        if not session.is_over or session.players[1:]:
            return ()
        best = score_of(session.earlier_scores, session.players[0], 0).most_points.get(Yatzy.id, 0)
        key = "yatzy.new_best" if sheets.total(session.position.sheet) > best else "yatzy.best"
        return pages(self.narrator.say(key, points=self.narrator.number(best)), Gate.FREE)

    def tell_turn(self, at: YatzyPosition, last: YatzyStep | None = None) -> Script:
        turn, is_box = self.game.turn(at), self.narrator.players[at.seat].box
        if not (turn and turn.continues):
            return super().tell_turn(at)
        if is_box:
            return () if last else super().tell_turn(at)
        whose = () if last else super().tell_turn(at)
        is_real = turn.dice and self.narrator.players[at.seat].own_die
        return whose + (self.narrator.say("yatzy.throw", count=DICE - len(at.dice)) * bool(is_real))

    def tell_choice(self, at: YatzyPosition, choice: str) -> Script:
        row = row_of(choice)
        if row is None:
            return tell_keep(self.narrator, kept_by(choice))
        points = sheets.points(row, at.dice)
        key = "yatzy.write" if points else "yatzy.strike"
        return self.narrator.say(key, points=points, row=row_in_words(self.narrator, row))

    def tell_result(self, at: YatzyPosition) -> Script:
        """The totals have just been told, so only the winners are named. Nobody wins alone."""
        say, ranking = self.narrator.say, self.game.ranking(at)
        if not ranking or len(at.sheets) == 1:
            return ()
        wins = (say("turn.wins", name=self.narrator.name(seat)) for seat in ranking[0])
        return sum(wins, say("turn.tie") if ranking[0][1:] else ())

    def tell_position(self, at: YatzyPosition, in_detail: bool = False) -> Script:
        is_wanted = in_detail and not self.game.ranking(at)
        detail = self._tell_sheet(at) if is_wanted else ()
        return self._tell_totals("yatzy.has", at) + detail + self._tell_hand(at)

    def tell_earlier_position(self, at: YatzyPosition) -> Script:
        return self._tell_totals("yatzy.had", at)

    def tell_as_past(self, step: YatzyStep) -> Script:
        if step.roll:
            return self.narrator.say("game.rolled", name=self.narrator.name(step.player))
        if row_of(step.choice):
            return self._tell_written("yatzy.got", "yatzy.struck", step)
        return self._tell_kept("yatzy.kept", step.after)

    def tell_change(
        self, heard: YatzyPosition, at: YatzyPosition, steps: Sequence[YatzyStep], back: bool
    ) -> Script:
        """Every row that has changed is named, and then the dice that lie on the table."""
        script = Script()
        for step in steps:
            if (row := row_of(step.choice)) and back:
                name, words = self.narrator.name(step.player), row_in_words(self.narrator, row)
                script += self.narrator.say("yatzy.free_again", name=name, row=words)
            elif row:
                script += self.tell_as_past(step)
        totals = self._tell_totals("yatzy.has", at) if script else ()
        return script + totals + self._tell_hand(at) + self.tell_result(at)

    def _tell_dice(self, key: str, seat: int, dice: Roll) -> Script:
        narrator = self.narrator
        return narrator.say(key, name=narrator.name(seat), dice=dice_in_words(narrator, dice))

    def _tell_kept(self, key: str, at: YatzyPosition) -> Script:
        if not at.kept:
            return self.narrator.say(f"{key}_none", name=self.narrator.name(at.seat))
        return self._tell_dice(key, at.seat, at.kept)

    def _tell_written(self, key: str, key_for_zero: str, step: YatzyStep) -> Script:
        row, points = _written(step)
        name, words = self.narrator.name(step.player), row_in_words(self.narrator, row)
        return self.narrator.say(
            key if points else key_for_zero, name=name, points=points, row=words
        )

    def _tell_totals(self, key: str, at: YatzyPosition) -> Script:
        say, name, number = self.narrator.say, self.narrator.name, self.narrator.number
        totals = enumerate(map(sheets.total, at.sheets))
        return sum((say(key, name=name(seat), points=number(n)) for seat, n in totals), ())

    def _tell_hand(self, at: YatzyPosition) -> Script:
        if at.throws_left == THROWS:
            return ()
        if len(at.dice) < DICE:
            dice = self._tell_kept("yatzy.keeps", at)
        else:
            dice = self._tell_dice("yatzy.on_table", at.seat, at.dice)
        return dice + self.narrator.say("yatzy.throws_left", count=at.throws_left)

    def _tell_sheet(self, at: YatzyPosition) -> Script:
        """The free rows and the bonus of the next person to play."""
        narrator, say = self.narrator, self.narrator.say
        in_order = [*range(at.seat, len(at.sheets)), *range(at.seat)]
        seats = (n for n in in_order if None in at.sheets[n] and not narrator.players[n].box)
        sheet = at.sheets[seat := next(seats, at.seat)]
        rows = listed(narrator, [row_in_words(narrator, row) for row in sheets.free_rows(sheet)])
        script = say("yatzy.free", name=narrator.name(seat), rows=rows)
        if sheets.bonus(sheet):
            return script + say("yatzy.has_bonus")
        if not sheets.can_reach_bonus(sheet):
            return script + say("yatzy.no_bonus")
        return script + say("yatzy.to_bonus", points=BONUS_FROM - sheets.upper_sum(sheet))

    # What is shown.

    def standing(self, at: YatzyPosition, seat: int) -> Standing:
        return Standing(str(sheets.total(at.sheets[seat])))

    def show_step(self, session: Session, step: YatzyStep) -> Screen:
        if not row_of(step.choice) or self.game.ranking(step.after):
            return self.show_position(session, step.after)
        row, points = _written(step)
        words = capitalised(row_in_words(self.narrator, row).caption)
        written = self.narrator.text("yatzy_screen.written", row=words, points=points)
        name = self.narrator.name(step.player).caption
        return TextScreen(f"{name}\n{written}", self.show_turn(session, step.after))

    def show_position(self, session: Session, at: YatzyPosition) -> Screen:
        if not at.dice:
            return super().show_position(session, at)
        is_waiting = len(at.dice) < DICE and not session.plays_itself(self.game.turn(at))
        footer = self.show_turn(session, at) if is_waiting else ""
        return HandScreen(title_of_throw(self.narrator, at), hand_of(at, at.kept), footer)

    def show_hand(self, at: YatzyPosition, choice: str) -> Hand:
        return hand_of(at, at.dice if row_of(choice) else kept_by(choice))

    def show_mat(self, at: YatzyPosition) -> Mat:
        return mat_of(self, at)

    # What a voice must be able to say.

    def keys_in_play(self) -> list[str]:
        own = ["first_throw", "next_throw", "yatzy", "keep", "keep_none", "keep_none_of"]
        own += ["write_down", "myself", "keeps", "keeps_none", "write", "strike", "writes"]
        own += ["strikes", "bonus", "full", "has", "on_table", "throws_left"]
        own += ["got", "struck", "kept", "kept_none"]  # on coming back to the game
        shared = ["turn.how_to_choose", "turn.tie", "turn.play_again", "game.rolled", "ask.back"]
        own += ["new_best", "best"] * (len(self.narrator.players) == 1)
        if any(player.own_die for player in self.narrator.players):
            own += ["throw"]
            shared += ["turn.own_die", "turn.other_die", "turn.next_die", "turn.first_die"]
        return [f"yatzy.{key}" for key in own] + shared

    def values(self) -> Values:
        """Dice, rows and points are parts of their own, so one sentence can carry each list."""
        narrator = self.narrator
        rows = [row_in_words(narrator, row) for row in ROWS]
        return {
            "dice": [dice_in_words(narrator, (1, 1))],
            "row": rows[:1],
            "points": [1],
            "rows": [listed(narrator, [row, row, row]) for row in rows],
            "yatzy.write:row": rows,
            "yatzy.free_again:row": rows,
            "yatzy.to_bonus:points": range(1, BONUS_FROM + 1),
            "yatzy.keep_none_of:row": rows[: len(UPPER_ROWS)],
            "yatzy.has:points": list(map(narrator.number, range(BEST_TOTAL + 1))),
            "yatzy.throws_left:count": range(THROWS),
        }

    def every_step(self) -> Iterator[Script]:
        for dice in combinations_with_replacement(FACES, DICE):
            words = dice_in_words(self.narrator, dice).capitalised()
            yield self.narrator.say("yatzy.just_dice", dice=words)
        for count in range(1, DICE):
            for kept in combinations_with_replacement(FACES, count):
                yield tell_keep(self.narrator, kept)
        for points in range(1, MOST_IN_A_ROW + 1):
            yield self.narrator.say(
                "yatzy.write", points=points, row=row_in_words(self.narrator, ROWS[0])
            )


def _written(step: YatzyStep) -> tuple[str, int]:
    row = row_of(step.choice)
    assert row
    return row, sheets.filled_rows(step.after.sheets[step.player])[row]
