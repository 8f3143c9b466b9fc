"""A move as beats: the speech and the screen for each time that the peg is picked up."""

from dataclasses import replace
from itertools import islice

from pidice.engine.beats import Beat, Beats, Gate, Progress, pages
from pidice.engine.presenter import tell_record
from pidice.games.race.rules.effects import effect_of, throws_for
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import TURNED_BACK, Leg
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech.commentary import tell_recap, tell_remark, worth_a_remark
from pidice.games.race.speech.turns import own_legs, tell_move, tell_outcome, tell_roll
from pidice.games.race.speech.whereabouts import tell_at, tell_delays
from pidice.games.race.view.race_screens import counting_screen, move_screen
from pidice.narration.script import Script, Sound

_EXPLANATIONS = 3  # of the sound for an unknown square, before it stands alone


def last_move(so_far: RaceSoFar, again: bool) -> Beats:
    """The last move, and whatever changes who rolls next. `again`: once more, with no pauses."""
    narrator, move = so_far.narrator, so_far.moves[-1]
    scripts = tell_move(narrator, move, so_far.race.tracked)
    before = so_far.session.position_after(len(so_far.moves) - 1)
    scripts[-1] += _tell_miss_made_up(so_far, move, before)
    scripts[-1] += tell_hint(so_far, move, in_full=again) + tell_outcome(narrator, move)
    if again:
        return (Beat(sum(scripts, ()), move_screen(so_far, move), Gate.FREE),)
    progress = Progress(move.player, before, before)
    if narrator.players[move.player].style != "counting" or not own_legs(so_far.state, move):
        return leg_by_leg(so_far, move, scripts, progress)
    roll, screen = tell_roll(narrator, move), counting_screen(narrator, move)
    question = Beat(roll + narrator.say("turn.count"), screen, Gate.WAIT, progress)
    progress = replace(progress, lead_in=tell_at(narrator, move.player, move.legs[0].start))
    return question, *leg_by_leg(so_far, move, [sum(scripts, ())[len(roll) :]], progress)


def _tell_miss_made_up(so_far: RaceSoFar, move: Move, before: Position) -> Script:
    """An extra throw that a correction has left her counts against a throw that she must miss."""
    say, name = so_far.narrator.say, so_far.narrator.name(move.player)
    misses, extra = -sum(min(throws_for(leg), 0) for leg in move.legs), before.owed[move.player]
    if not misses or extra <= 0 or move.legs[-1].how == TURNED_BACK:
        return ()
    left = max(misses - extra, 0)
    still = say("game.must_miss" if left else "game.no_miss", name=name, count=left)
    return say("game.extra_used", name=name) + still


def tell_hint(so_far: RaceSoFar, move: Move, in_full: bool = False) -> Script:
    """What a hold would be good for after this move. `in_full`: even if that is well known."""
    say, moves = so_far.narrator.say, so_far.moves
    if so_far.asks_about_square:
        asked = (each for each in moves if each.legs and so_far.board.is_unknown(each.legs[-1].end))
        is_known = any(islice(asked, _EXPLANATIONS, None)) and not in_full
        return Sound.QUERY, *(() if is_known else say("turn.unknown"))
    if so_far.race.tracked or move.roll_off or move.place:
        return ()
    seats = len(so_far.session.players)
    first_round = len(moves) <= seats or moves[-seats - 1].roll_off
    sent_on = bool(move.legs) and effect_of(move.legs[-1]).along
    return say("turn.claim") if first_round or sent_on or in_full else ()


def remarks(so_far: RaceSoFar) -> Beats:
    """A remark on the last move, or the recap after a win."""
    narrator, session, moves = so_far.narrator, so_far.session, so_far.moves
    if not session.is_over:
        what = worth_a_remark(narrator, moves) if so_far.race.tracked else None
        return (Beat(tell_remark(narrator, moves, what), gate=Gate.FREE),) if what else ()
    if so_far.position.runners_up:
        return ()
    if len(session.players) > 1:
        return pages(tell_recap(narrator, moves), Gate.FREE)
    return pages(tell_record(session, narrator) + narrator.say("recap.thanks"), Gate.FREE)


def leg_by_leg(
    so_far: RaceSoFar, move: Move, scripts: list[Script], start: Progress, whole: Move | None = None
) -> Beats:
    """Each script but the first begins with a leg that moves the peg.

    `move` may be only the end of a move. The screen then shows the `whole` of it.
    """
    narrator, seat, whole = so_far.narrator, move.player, whole or move
    if narrator.players[seat].style != "guided" or not own_legs(so_far.state, move):
        scripts = [sum(scripts, ())]
    moving = [n for n, leg in enumerate(move.legs) if leg.start != leg.end]
    unfinished = replace(move.after, winner=None, runners_up=(), playing_on=False)
    beats, progress, go_on = [], start, narrator.say("turn.go_on")
    for script, cut in zip(scripts, moving[len(moving) + 1 - len(scripts) :], strict=False):
        after = after_legs(start.before, seat, move.legs[:cut])
        legs = whole.legs[: cut + len(whole.legs) - len(move.legs)]
        screen = move_screen(so_far, replace(whole, legs=legs, after=unfinished))
        screen = replace(screen, footer=narrator.text("screen.go_on"))
        where = tell_at(narrator, seat, after.squares[seat]) + tell_delays(narrator, after, seat)
        waiting = replace(progress, after=after, waiting_at=where + go_on)
        beats.append(Beat(script + go_on, screen, Gate.WAIT, waiting))
        progress = replace(start, before=after, lead_in=where)
    last = replace(progress, after=move.after)
    return *beats, Beat(scripts[-1], move_screen(so_far, whole), progress=last)


def after_legs(heard: Position, seat: int, legs: tuple[Leg, ...]) -> Position:
    """What the players have once they have been told these legs of one player's move."""
    squares, owed = list(heard.squares), list(heard.owed)
    for leg in legs:
        squares[seat if leg.seat is None else leg.seat] = leg.end
    owed[seat] = 0 if legs[-1].how == TURNED_BACK else min(0, *map(throws_for, legs))
    waiting = tuple(each for each in heard.waiting if each[0] != seat)
    waiting += ((seat, legs[-1].end),) * (legs[-1].how == "wait")
    places = [each for each in heard.places if each != seat]
    if places != list(heard.places):  # the others' places will have to be told again
        heard = replace(heard, winner=None, runners_up=(), playing_on=False)
    return replace(heard, squares=tuple(squares), owed=tuple(owed), waiting=waiting)
