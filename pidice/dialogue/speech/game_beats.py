"""The game as beats: a move, the opening, where things stand, a correction."""

from dataclasses import replace

from pidice.dialogue.display.game_screens import counting_screen, move_screen, pegs_screen
from pidice.dialogue.speech.beats import Beat, Beats, Gate, Stretch, as_told, pages
from pidice.narration.commentary import tell_recap, tell_remark
from pidice.narration.script import Script, Sentence, Sound
from pidice.narration.turns import tell_outcome, tell_places, tell_roll, tell_skipped
from pidice.narration.whereabouts import tell_at
from pidice.rules.board import Square
from pidice.rules.game import Move, Position
from pidice.rules.track import PUT, Leg
from pidice.sitting.burst import rolls_since_burst_began
from pidice.sitting.record import Record
from pidice.sitting.scores import score_of
from pidice.sitting.table import Table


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
        return (Beat(sum(scripts, ()), move_screen(narrator, record, move), Gate.FREE),)
    if narrator.players[move.player].style != "counting" or not record.way.followed(move):
        return _leg_by_leg(table, move, scripts)
    roll = tell_roll(narrator, move)
    question = Beat(roll + narrator.say("turn.count"), counting_screen(narrator, move), Gate.WAIT)
    return question, *_leg_by_leg(table, move, [sum(scripts, ())[len(roll) :]])


def rolled(table: Table, told: bool = False) -> Beats:
    narrator, record = table.narrator, table.record
    whose_turn = record.way.tell_next(narrator, record)
    if record.throws_own_die and len(record.moves) < 2 * len(record.players):
        whose_turn += narrator.say("turn.own_die")
    return *last_move(table, told), *commentary(table), Beat(whose_turn, gate=Gate.FREE)


def commentary(table: Table) -> Beats:
    narrator, record = table.narrator, table.record
    if record.moves[-1].place == 1 and record.is_over:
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


def pegs(table: Table, with_rows: bool = False) -> Beats:
    narrator, record = table.narrator, table.record
    script = record.way.tell_pegs(narrator, record.game, with_rows) + tell_places(
        narrator, record.game.position
    )
    return (Beat(script, pegs_screen(narrator, record), Gate.FREE),)


def everyone(table: Table, untold: Beats) -> Beats:
    """Where the pegs are; and if no move is under way, what lies within the next player's reach."""
    if (record := as_told(table.record, untold)) is not table.record:
        return pegs(replace(table, saved=record), with_rows=True)
    ahead = record.way.tell_ahead(table.narrator, record.game)
    return pegs(table, with_rows=True) + (turn(table) + pages(ahead, Gate.FREE) if ahead else ())


def resumed(table: Table, untold: Beats, again: bool = False) -> Beats:
    """A move that was broken off goes on by saying whose peg it is, and where that stands."""
    untold = _in_current_language(table, untold)
    if not (untold and (stretch := untold[0].stretch)):
        return untold
    narrator, script = table.narrator, untold[0].script
    if stretch.told and not again:
        script = tell_at(narrator, stretch.seat, stretch.end) + narrator.say("turn.go_on")
    elif not stretch.named:
        script = tell_at(narrator, stretch.seat, stretch.start) + script
    return replace(untold[0], script=script, stretch=replace(stretch, named=True)), *untold[1:]


def _in_current_language(table: Table, untold: Beats) -> Beats:
    sentences = (part for beat in untold for part in beat.script if isinstance(part, Sentence))
    if all(sentence.language == table.narrator.language for sentence in sentences):
        return untold
    move = last_move(table) if table.record.just_rolled else ()
    for n, beat in enumerate(move):
        if beat.stretch and (was := untold[0].stretch) and was.start == beat.stretch.start:
            return replace(beat, stretch=replace(beat.stretch, told=was.told)), *move[n + 1 :]
    return standing(table)


def standing(table: Table) -> Beats:
    """For someone coming back. The last move is locked: a power cut may have cut it off."""
    record = table.record
    if record.paused:
        return ()
    if not record.has_begun:
        return opening(table)
    if not record.just_rolled:
        return _locked(pegs(table))
    move = _locked(last_move(table, told=True))
    return move if record.is_over else move + pegs(table)


def burst(table: Table) -> Beats:
    """The offer to go back to before it, if the game ends in one."""
    if table.record.paused or table.record.is_brisk or not rolls_since_burst_began(table.record):
        return ()
    say = table.narrator.say
    return pages(say("undo.burst") + say("undo.burst_hold"), Gate.FREE)


def corrected_before_told(table: Table) -> Beats:
    """In place of news that the menu cut off and that is now out of date."""
    moot = table.record.is_over or not table.record.way.follows_pegs
    return () if moot else _locked(pegs(table))


def result(table: Table) -> Beats:
    """What a press gets when it cannot roll."""
    places = () if table.record.paused else tell_places(table.narrator, table.record.game.position)
    return (Beat(places, gate=Gate.FREE), *turn(table))


def mended(before: Record, table: Table, index: int | None, square: Square) -> Beats:
    """What a correction to move `index`, on `square`, means for the pegs on the board."""
    narrator, record = table.narrator, table.record
    beats: Beats = ()
    told: dict[int, Square] = {}  # where those beats leave pegs, which a later move may have met
    held = {seat for seat, _ in before.game.position.waiting}  # as far as the players have heard
    if index is not None and (move := _from_square(record, index, square)):
        scripts = record.way.tell_claim(narrator, move)
        scripts[-1] += (
            record.way.tell_hint(narrator, record, move, False) if move.legs[-1].steps else ()
        )
        beats = _leg_by_leg(table, record.moves[index], scripts, square)
        told = {move.player if leg.seat is None else leg.seat: leg.end for leg in move.legs}
        held = held | {move.player} if move.legs[-1].how == "wait" else held

    script: Script = ()
    for seat, now in enumerate(record.game.position.squares):
        moved = now != told.get(seat, before.game.position.squares[seat])
        if moved or (seat not in told and now != square and _was_put(before, record, index, seat)):
            script += record.way.tell_put(narrator, seat, now, False)
    if len(record.moves) < len(before.moves):
        script += narrator.say("mend.rolls_dropped")
    places, known = record.game.position.places, before.game.position.places
    if news := [n for n, seat in enumerate(places) if known[n : n + 1] != (seat,)]:
        script += (Sound.FANFARE, *tell_places(narrator, record.game.position)[news[0] :])
    if record.moves and _ending(record) != _ending(before):
        last = record.moves[-1]
        script += tell_skipped(narrator, last) if last.place else tell_outcome(narrator, last)
        held -= set(last.freed)
    for seat in sorted(held - set(places)):
        is_free = not record.game.position.waits(seat)
        script += narrator.say("turn.freed", name=narrator.name(seat)) if is_free else ()
    told_of = Beat(script, pegs_screen(narrator, record) if script and not beats else None)
    return *beats, told_of, *(commentary(table) if record.is_over and not before.is_over else ())


def _was_put(before: Record, record: Record, index: int | None, seat: int) -> bool:
    """Whether the players have said where this peg is, so that it is not where the box had it."""
    if index is None:
        return record.opening.squares[seat] != before.opening.squares[seat]
    return any(move.player == seat and move.claimed for move in record.moves[index : index + 1])


def _ending(record: Record) -> object:
    return [(move.again, move.skipped, move.freed) for move in record.moves[-1:]]


def _from_square(record: Record, index: int, square: Square) -> Move | None:
    """The rest of a move from `square` on, if it is still the last word on that peg."""
    if index >= len(record.moves):
        return None
    move = record.moves[index]
    moved_since = any(later.player == move.player for later in record.moves[index + 1 :])
    reached = [
        n
        for n, leg in enumerate(move.legs)
        if leg.end == square and leg.seat is None and (leg.how == PUT or leg.start != square)
    ]
    if not reached or (moved_since and record.way.followed(move)):
        return None
    rest = move.legs[max(reached) + 1 :]
    return replace(move, legs=(Leg(PUT, square, square), *rest)) if rest else None


def _leg_by_leg(
    table: Table, move: Move, scripts: list[Script], start: Square | None = None
) -> Beats:
    """Each script but the first begins with a leg that moves the peg, which is now on `start`."""
    narrator, record = table.narrator, table.record
    screen = move_screen(narrator, record, move)
    if not record.way.followed(move):
        return (Beat(sum(scripts, ()), screen),)
    if narrator.players[move.player].style != "guided":
        scripts = [sum(scripts, ())]
    moving = [n for n, leg in enumerate(move.legs) if leg.start != leg.end]
    at = move.legs[0].start if start is None else start
    beats: list[Beat] = []
    for script, cut in zip(scripts, moving[len(moving) + 1 - len(scripts) :], strict=False):
        so_far = replace(move, legs=move.legs[:cut], after=_unfinished(move.after))
        paused = replace(
            move_screen(narrator, record, so_far), footer=narrator.text("screen.go_on")
        )
        end = [leg.end for leg in so_far.legs if leg.seat is None][-1]
        stretch, at = Stretch(move.player, at, end, named=not beats), end
        beats.append(Beat(script + narrator.say("turn.go_on"), paused, Gate.WAIT, stretch=stretch))
    last = Stretch(move.player, at, move.legs[-1].end, named=not beats)
    return *beats, Beat(scripts[-1], screen, stretch=last)


def _unfinished(position: Position) -> Position:
    return replace(position, winner=None, runners_up=(), playing_on=False)


def _locked(beats: Beats) -> Beats:
    return tuple(replace(beat, gate=Gate.LOCKED) for beat in beats)
