"""The game as beats: a move, the opening, where things stand, a correction."""

from dataclasses import replace

from pidice.dialogue.table import Table
from pidice.engine.beats import Beat, Beats, Gate, Progress, as_told, pages
from pidice.engine.scores import score_of
from pidice.engine.session import Session
from pidice.games.race.rules.board import Square
from pidice.games.race.rules.effects import throws_for
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import PUT, TURNED_BACK, Leg
from pidice.games.race.speech.commentary import tell_recap, tell_remark
from pidice.games.race.speech.turns import (
    rolls_again,
    tell_as_past,
    tell_outcome,
    tell_places,
    tell_roll,
)
from pidice.games.race.speech.whereabouts import tell_at, tell_who_waits
from pidice.games.race.view.race_screens import counting_screen, move_screen, pegs_screen
from pidice.narration.script import Script, Sentence, Sound


def turn(table: Table) -> Beats:
    """What a press does now."""
    narrator, record = table.narrator, table.record
    if record.paused:
        return (Beat(narrator.say("pause.is_paused") + narrator.say("pause.how"), gate=Gate.FREE),)
    script = record.way.tell_turn(narrator, record.game)
    script += narrator.say("turn.own_die") if record.throws_own_die else ()
    return (Beat(script, gate=Gate.FREE),)


def last_move(table: Table, told: bool = False) -> Beats:
    """The last move, and whatever changes who rolls next. `told`: once more, with no pauses."""
    narrator, record = table.narrator, table.record
    move = record.moves[-1]
    scripts = record.way.tell_move(narrator, move)
    scripts[-1] += record.way.tell_hint(narrator, record, move, told) + tell_outcome(narrator, move)
    if told:
        script = narrator.say("turn.repeat") + sum(scripts, ())
        return (Beat(script, move_screen(narrator, record, move), Gate.FREE),)
    before = record.position_after(len(record.moves) - 1)
    progress = Progress(move.player, before, before, named=True, of_roll=True)
    if narrator.players[move.player].style != "counting" or not record.way.followed(move):
        return _leg_by_leg(table, move, scripts, progress)
    roll, screen = tell_roll(narrator, move), counting_screen(narrator, move)
    question = Beat(roll + narrator.say("turn.count"), screen, Gate.WAIT, progress)
    answer = [sum(scripts, ())[len(roll) :]]
    return question, *_leg_by_leg(table, move, answer, replace(progress, named=False))


def rolled(table: Table, told: bool = False) -> Beats:
    narrator, record = table.narrator, table.record
    whose_turn = record.way.tell_next(narrator, record)
    if record.throws_own_die and len(record.moves) < 2 * len(record.players):
        whose_turn += narrator.say("turn.own_die")
    return *last_move(table, told), *commentary(table), Beat(whose_turn, gate=Gate.FREE)


def commentary(table: Table) -> Beats:
    narrator, record = table.narrator, table.record
    if record.is_over:
        if record.game.position.runners_up:
            return ()
        if len(record.players) == 1 and not record.can_be_best:
            return pages(narrator.say("recap.thanks"), Gate.FREE)
        known = score_of(record.earlier_scores, record.players[0], 0)
        recap = tell_recap(narrator, record.moves, known.fewest_rolls.get(record.board_ref))
        return pages(recap, Gate.FREE)
    what = record.way.remarks_on(narrator, record)
    return (Beat(tell_remark(narrator, record.moves, what), gate=Gate.FREE),) if what else ()


def opening(table: Table, gate: Gate = Gate.LOCKED) -> Beats:
    return pages(table.record.way.tell_opening(table.narrator, table.record.game), gate)


def again(table: Table, untold: Beats) -> Beats:
    """The latest news once more. If it has been told in full, a press may cut it off."""
    record = table.record
    if untold:
        return resumed(table, untold, again=True) + turn(table)
    if record.just_rolled:
        return rolled(table, told=True)
    return (pegs(table) if record.has_begun else opening(table, Gate.FREE)) + turn(table)


def pegs(table: Table, with_rows: bool = False, position: Position | None = None) -> Beats:
    narrator, record = table.narrator, table.record
    game = replace(record.game, position=position or record.game.position)
    script = record.way.tell_pegs(narrator, game, with_rows) + tell_places(narrator, game.position)
    return (Beat(script, pegs_screen(narrator, record, game.position), Gate.FREE),)


def everyone(table: Table, untold: Beats) -> Beats:
    """Where the pegs are; and if no move is under way, what lies within the next player's reach."""
    record = table.record
    if (position := as_told(record.game.position, untold)) is not record.game.position:
        return pegs(table, True, position)
    ahead = record.way.tell_ahead(table.narrator, record.game)
    return pegs(table, with_rows=True) + (turn(table) + pages(ahead, Gate.FREE) if ahead else ())


def resumed(table: Table, untold: Beats, again: bool = False) -> Beats:
    """A move that was broken off goes on by saying whose peg it is, and where that stands."""
    untold = _in_current_language(table, untold)
    if not (untold and (progress := untold[0].progress)):
        return untold
    narrator, seat, script = table.narrator, progress.seat, untold[0].script
    repeat = narrator.say("turn.repeat")
    if progress.told and progress.before != progress.after and not again:
        script = tell_at(narrator, seat, progress.after.squares[seat]) + narrator.say("turn.go_on")
    elif not progress.named:
        script = repeat + tell_at(narrator, seat, progress.before.squares[seat]) + script
    elif script[:1] != repeat:
        script = repeat + script
    return replace(untold[0], script=script, progress=replace(progress, named=True)), *untold[1:]


def _in_current_language(table: Table, untold: Beats) -> Beats:
    sentences = (part for beat in untold for part in beat.script if isinstance(part, Sentence))
    if all(sentence.language == table.narrator.language for sentence in sentences):
        return untold
    move, was = last_move(table) if table.record.just_rolled else (), untold[0].progress
    for n, beat in enumerate(move):
        if was and beat.progress and (was.before, was.after) == _ends(beat.progress):
            return replace(beat, progress=replace(beat.progress, told=was.told)), *move[n + 1 :]
    return standing(table)


def _ends(progress: Progress) -> tuple[Position, Position]:
    return progress.before, progress.after


def standing(table: Table) -> Beats:
    """For someone coming back. It is locked, since a power cut may have cut off the last move."""
    record = table.record
    if record.paused:
        return ()
    if not record.has_begun:
        return opening(table)
    if not record.way.is_a_race:
        return locked(last_move(table, told=True))
    (where,) = locked(pegs(table))
    last_roll = tell_as_past(table.narrator, record.moves[-1]) if record.just_rolled else ()
    return (replace(where, script=last_roll + where.script),)


def result(table: Table) -> Beats:
    """What a press gets when it cannot roll."""
    places = () if table.record.paused else tell_places(table.narrator, table.record.game.position)
    return (Beat(places, gate=Gate.FREE), *turn(table))


def mended(before: Session, table: Table, index: int | None = None, square: Square = 0) -> Beats:
    """What a correction means on the wood. It concerns move number `index`, on `square`."""
    narrator, record = table.narrator, table.record
    heard, beats = before.game.position, Beats()
    if index is not None and (move := _from_square(record, index, square)):
        scripts = record.way.tell_claim(narrator, move)
        if move.legs[-1].steps:
            scripts[-1] += record.way.tell_hint(narrator, record, move, False)
        heard = _after_legs(heard, move.player, move.legs[:1])
        progress = Progress(move.player, heard, heard, named=True, of_roll=False)
        beats = _leg_by_leg(table, move, scripts, progress, shown=record.moves[index])
        heard = _after_legs(heard, move.player, move.legs)
        if move.legs[-1].how == "nothing" and heard.squares == before.game.position.squares:
            heard = before.game.position  # nothing so far has told her that a wait is off

    script = tell_pegs_to_move(table, heard)
    if len(record.moves) < len(before.moves):
        script += narrator.say("correct.rolls_dropped")
    last = record.moves[-1] if record.moves else None
    is_new = last and (not last.roll or _ending(record) != _ending(before))
    for seat in last.skipped if last and is_new else ():
        if heard.owed[seat] < 0 == record.game.position.owed[seat]:
            script += narrator.say("turn.skipped", name=narrator.name(seat))
            heard = replace(heard, owed=(*heard.owed[:seat], 0, *heard.owed[seat + 1 :]))
    script += tell_other_changes(table, heard)
    script += tell_outcome(narrator, last) if last and is_new and rolls_again(last) else ()
    told_of = Beat(script, pegs_screen(narrator, record) if script and not beats else None)
    return *beats, told_of, *(commentary(table) if record.is_over and not before.is_over else ())


def tell_pegs_to_move(
    table: Table, heard: Position, also: frozenset[int] = frozenset(), back: bool = False
) -> Script:
    """One order for each peg that is not where the players have it, and for those in `also`."""
    narrator, record = table.narrator, table.record
    script: Script = ()
    for seat, square in enumerate(record.game.position.squares):
        if record.way.follows_pegs and (seat in also or square != heard.squares[seat]):
            script += record.way.tell_put(narrator, seat, square, back)
        elif seat in also and back:
            script += narrator.say("undo.by_hand", name=narrator.name(seat))
        elif seat in heard.places and seat not in record.game.position.places:
            script += narrator.say("game.not_home", name=narrator.name(seat))
    return script


def tell_other_changes(table: Table, heard: Position) -> Script:
    """Who waits, who misses throws and who has finished, where that is news."""
    narrator, now = table.narrator, table.record.game.position
    script = tell_who_waits(narrator, heard, now)
    news = [n for n, seat in enumerate(now.places) if heard.places[n : n + 1] != (seat,)]
    return script + ((Sound.FANFARE, *tell_places(narrator, now)[news[0] :]) if news else ())


def _ending(record: Session) -> object:
    return [(move.again, move.skipped) for move in record.moves[-1:]]


def _from_square(record: Session, index: int, square: Square) -> Move | None:
    """The rest of a move from `square` on, unless later moves have taken its pegs on."""
    if index >= len(record.moves):
        return None
    move = record.moves[index]
    reached = [
        n
        for n, leg in enumerate(move.legs)
        if leg.end == square and leg.seat is None and (leg.how == PUT or leg.start != square)
    ]
    rest = move.legs[reached[0] + 1 :] if reached and not move.roll else ()
    rest = move.legs[reached[-1] + 1 :] if reached and move.roll else rest
    if record.way.follows_pegs:
        ends = {move.player if leg.seat is None else leg.seat: leg.end for leg in rest}
        moved_since = any(later.player == move.player for later in record.moves[index + 1 :])
        if moved_since or any(record.game.position.squares[s] != end for s, end in ends.items()):
            return None
    return replace(move, legs=(Leg(PUT, square, square), *rest)) if rest else None


def _after_legs(heard: Position, seat: int, legs: tuple[Leg, ...]) -> Position:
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


def _leg_by_leg(
    table: Table, move: Move, scripts: list[Script], start: Progress, shown: Move | None = None
) -> Beats:
    """Each script but the first begins with a leg that moves the peg."""
    narrator, record, shown = table.narrator, table.record, shown or move
    if narrator.players[move.player].style != "guided" or not record.way.followed(move):
        scripts = [sum(scripts, ())]
    moving = [n for n, leg in enumerate(move.legs) if leg.start != leg.end]
    beats: list[Beat] = []
    progress, hidden = start, len(shown.legs) - len(move.legs)
    for script, cut in zip(scripts, moving[len(moving) + 1 - len(scripts) :], strict=False):
        after = _after_legs(start.before, move.player, move.legs[:cut])
        so_far = replace(shown, legs=shown.legs[: cut + hidden], after=_unfinished(move.after))
        paused = replace(
            move_screen(narrator, record, so_far), footer=narrator.text("screen.go_on")
        )
        script += narrator.say("turn.go_on")
        beats.append(Beat(script, paused, Gate.WAIT, replace(progress, after=after)))
        progress = replace(start, before=after, named=False)
    screen = move_screen(narrator, record, shown)
    return *beats, Beat(scripts[-1], screen, progress=replace(progress, after=move.after))


def _unfinished(position: Position) -> Position:
    return replace(position, winner=None, runners_up=(), playing_on=False)


def locked(beats: Beats) -> Beats:
    return tuple(replace(beat, gate=Gate.LOCKED) for beat in beats)
