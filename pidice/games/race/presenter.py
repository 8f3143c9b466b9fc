"""What is said and shown of a race. `speech` has its sentences, and `view` its screens."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pidice.engine.beats import Beats
from pidice.engine.game import Step
from pidice.engine.presenter import Presenter, Standing, Values
from pidice.engine.screens import Screen
from pidice.engine.session import Session
from pidice.games.race import correction_beats, move_beats
from pidice.games.race.race import Race
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech import phrases, turns, whereabouts
from pidice.games.race.speech.explain import explain_rules
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.games.race.view.race_screens import move_screen, pegs_screen
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script


class RacePresenter(Presenter[Race]):
    tables = ("remark", "recap", "correct", "teach", "find", "house", "newer", "refuse")
    has_styles = True
    narrator: RaceNarrator

    def __init__(self, game: Race, narrator: Narrator) -> None:
        super().__init__(game, RaceNarrator.on(game.board, narrator))

    @property
    def title(self) -> str:
        return self.game.board.name.into(self.narrator.language) or self.game.id

    def tell_opening(self, at: Position) -> Script:
        return whereabouts.tell_opening(self.narrator, self.game.state(at))

    def tell_rules(self) -> Script:
        board, language = self.game.board, self.narrator.language
        if self.game.tracked:
            return tuple(explain_rules(board, language))
        # An event has no number by which the players could tell the box of it.
        return *explain_rules(replace(board, events=()), language), *self.narrator.say("turn.claim")

    def tell_step(self, before: Position, step: Move) -> Script:
        move = sum(turns.tell_move(self.narrator, step, self.game.tracked), ())
        return move + turns.tell_outcome(self.narrator, step)

    def tell_news(self, session: Session, again: bool) -> Beats:
        return move_beats.last_move(RaceSoFar(session, self.narrator), again)

    def tell_remarks(self, session: Session) -> Beats:
        return move_beats.remarks(RaceSoFar(session, self.narrator))

    def tell_position(self, at: Position, in_detail: bool = False) -> Script:
        return whereabouts.tell_pegs(self.narrator, self.game.state(at), in_detail)

    def tell_turn(self, at: Position, last: Move | None = None) -> Script:
        is_named = bool(last and turns.names_who_is_next(last))
        whose = turns.tell_turn(self.narrator, self.game.state(at), is_named)
        return whose + (turns.tell_exactly(self.narrator, at) if self.game.tracked else ())

    def tell_outlook(self, at: Position) -> Script:
        return (
            whereabouts.tell_ahead(self.narrator, self.game.state(at)) if self.game.tracked else ()
        )

    def tell_as_past(self, step: Step[Position]) -> Script:
        if isinstance(step, Move) and not step.roll:
            name, at = self.narrator.name(step.player), self.narrator.at(step.legs[0].end)
            return self.narrator.say("undo.was_put", name=name, at=at)
        return super().tell_as_past(step)

    def tell_earlier_position(self, at: Position) -> Script:
        return whereabouts.tell_earlier_pegs(self.narrator, at) if self.game.tracked else ()

    def tell_change(
        self, heard: Position, at: Position, steps: Sequence[Move], back: bool
    ) -> Script:
        narrator, now = self.narrator, self.game.state(at)
        movers = frozenset(move.player for move in steps if not move.roll_off)
        pegs = correction_beats.tell_pegs_to_move(
            narrator, now, heard, movers, back and bool(steps)
        )
        return pegs + correction_beats.tell_other_changes(narrator, at, heard)

    def show_step(self, session: Session, step: Move) -> Screen:
        return move_screen(RaceSoFar(session, self.narrator), step)

    def show_position(self, session: Session, at: Position) -> Screen:
        return pegs_screen(RaceSoFar(session, self.narrator), at)

    def show_result(self, session: Session) -> Screen:
        so_far = RaceSoFar(session, self.narrator)
        return move_screen(so_far, so_far.moves[so_far.last_moves()[so_far.position.places[-1]]])

    def standing(self, at: Position, seat: int) -> Standing:
        where = self.narrator.at(at.squares[seat]).caption if self.game.tracked else ""
        return Standing(where, at.waits(seat))

    def keys_in_play(self) -> list[str]:
        return phrases.keys_in_play(self.narrator, self.game.tracked)

    def values(self) -> Values:
        return phrases.values(self.narrator)

    def every_step(self) -> Iterator[Script]:
        return phrases.tell_every_move(self.narrator, self.game.tracked)
