"""What a correction or an undo means on the wood. Each peg that moves gets exactly one order."""

from dataclasses import replace

from pidice.engine.beats import Beat, Beats, Progress
from pidice.games.race.move_beats import after_legs, leg_by_leg, remarks, tell_hint
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.moves import Move, Position, RaceState
from pidice.games.race.rules.track import PUT, Leg
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.games.race.speech.turns import rolls_again, tell_claim, tell_outcome, tell_places
from pidice.games.race.speech.whereabouts import tell_put, tell_who_waits
from pidice.games.race.view.race_screens import pegs_screen
from pidice.narration.script import Script, Sound


def corrected(before: RaceSoFar, now: RaceSoFar, index: int | None, square: Square) -> Beats:
    """The correction concerns move number `index`, if any, from where it reached `square`."""
    narrator, heard, beats = now.narrator, before.position, Beats()
    if index is not None and (move := _from_square(now, index, square)):
        scripts = tell_claim(narrator, move, says_where=now.race.tracked)
        scripts[-1] += tell_hint(now, move) if move.legs[-1].steps else ()
        heard = after_legs(heard, move.player, move.legs[:1])
        progress = Progress(move.player, heard, heard, is_fresh=False)
        beats = leg_by_leg(now, move, scripts, progress, whole=now.moves[index])
        heard = after_legs(heard, move.player, move.legs)
        if move.legs[-1].how == "nothing" and heard.squares == before.position.squares:
            heard = before.position  # nothing so far has told her that a wait is off

    script = tell_pegs_to_move(narrator, now.state, heard)
    if len(now.moves) < len(before.moves):
        script += narrator.say("correct.rolls_dropped")
    last = now.moves[-1] if now.moves else None
    ends_anew = last and (not last.roll or _ending(now) != _ending(before))
    for seat in last.skipped if last and ends_anew else ():
        if heard.owed[seat] < 0 == now.position.owed[seat]:
            script += narrator.say("turn.skipped", name=narrator.name(seat))
            heard = replace(heard, owed=(*heard.owed[:seat], 0, *heard.owed[seat + 1 :]))
    script += tell_other_changes(narrator, now.position, heard)
    script += tell_outcome(narrator, last) if last and ends_anew and rolls_again(last) else ()
    changes = Beat(script, pegs_screen(now, now.position) if script and not beats else None)
    is_won = now.session.is_over and not before.session.is_over
    return *beats, changes, *(remarks(now) if is_won else ())


def tell_pegs_to_move(
    narrator: RaceNarrator,
    now: RaceState,
    heard: Position,
    also: frozenset[int] = frozenset(),
    back: bool = False,
) -> Script:
    """One order for each peg that is not where the players have it, and for those in `also`."""
    script: Script = ()
    for seat, square in enumerate(now.position.squares):
        if now.tracked and (seat in also or square != heard.squares[seat]):
            script += tell_put(narrator, seat, square, back)
        elif seat in also and back:
            script += narrator.say("undo.by_hand", name=narrator.name(seat))
        elif seat in heard.places and seat not in now.position.places:
            script += narrator.say("game.not_home", name=narrator.name(seat))
    return script


def tell_other_changes(narrator: RaceNarrator, now: Position, heard: Position) -> Script:
    """Who waits, who misses throws and who has finished, where that is news."""
    script = tell_who_waits(narrator, heard, now)
    news = [n for n, seat in enumerate(now.places) if heard.places[n : n + 1] != (seat,)]
    return script + ((Sound.FANFARE, *tell_places(narrator, now)[news[0] :]) if news else ())


def _ending(so_far: RaceSoFar) -> object:
    return [(move.again, move.skipped) for move in so_far.moves[-1:]]


def _from_square(so_far: RaceSoFar, index: int, square: Square) -> Move | None:
    """The rest of a move from `square` on, unless later moves have taken its pegs on."""
    if index >= len(so_far.moves):
        return None
    move = so_far.moves[index]
    reached = [
        n
        for n, leg in enumerate(move.legs)
        if leg.end == square and leg.seat is None and (leg.how == PUT or leg.start != square)
    ]
    rest = move.legs[reached[0] + 1 :] if reached and not move.roll else ()
    rest = move.legs[reached[-1] + 1 :] if reached and move.roll else rest
    if so_far.race.tracked:
        ends = {move.player if leg.seat is None else leg.seat: leg.end for leg in rest}
        moved_since = any(later.player == move.player for later in so_far.moves[index + 1 :])
        if moved_since or any(so_far.position.squares[s] != end for s, end in ends.items()):
            return None
    return replace(move, legs=(Leg(PUT, square, square), *rest)) if rest else None
