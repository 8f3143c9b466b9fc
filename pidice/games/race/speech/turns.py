"""A turn, always in the same order: who rolled what, how to move, and who is next."""

from pidice.games.race.rules.landing import set_out
from pidice.games.race.rules.moves import Move, Position, RaceState, is_third_six
from pidice.games.race.rules.track import Leg, steps_to_finish, walk
from pidice.games.race.speech.legs import tell_legs
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script, Sound


def tell_roll(narrator: RaceNarrator, move: Move) -> Script:
    say, roll, name = narrator.say, move.roll, narrator.name(move.player)
    if len(roll) == 1:
        return say("roll.one", name=name, roll=roll[0])
    dice = say("roll.two", name=name, first=roll[0], second=roll[1])
    return dice + say("roll.total", total=sum(roll))


def own_legs(race: RaceState, move: Move) -> tuple[Leg, ...]:
    """The legs along which the box follows the mover's own peg."""
    return tuple(leg for leg in move.legs if leg.seat is None) if race.tracked else ()


def tell_move(narrator: RaceNarrator, move: Move, tracked: bool = True) -> list[Script]:
    """Tells the roll and each leg. A guided player pauses between the scripts."""
    if move.roll_off:
        return [tell_roll(narrator, move)]
    if move.claimed or not move.roll:
        scripts = tell_claim(narrator, move, says_where=tracked)
    elif tracked:
        scripts = tell_legs(narrator, move.legs, narrator.players[move.player].style)
    else:
        scripts = _tell_untracked(narrator, move)
    scripts[0] = (tell_roll(narrator, move) if move.roll else ()) + scripts[0]
    scripts[-1] += tell_company(narrator, move) if tracked else ()
    return scripts


def _tell_untracked(narrator: RaceNarrator, move: Move) -> list[Script]:
    if move.legs:  # a third six
        return tell_legs(narrator, move.legs, "normal", says_where=False)
    board, total = narrator.board, sum(move.roll)
    if set_out(board, board.start, move.roll) != walk(board, board.start, total):
        return [()]  # only the players know whether the peg is still on the start
    return [narrator.say("move.steps", count=total)]


def tell_claim(narrator: RaceNarrator, move: Move, says_where: bool) -> list[Script]:
    """Tells a move that began with the players saying where the peg is."""
    style = narrator.players[move.player].style
    first, *rest = tell_legs(narrator, move.legs, style, says_where)
    at = narrator.at(move.legs[0].end)
    return [narrator.say("game.is_at", name=narrator.name(move.player), at=at) + first, *rest]


def tell_company(narrator: RaceNarrator, move: Move) -> Script:
    """Names the other players who stand on the square where the move ended."""
    if narrator.players[move.player].style == "brief" or move.place:
        return ()
    squares = move.after.squares
    return tuple(
        sentence
        for seat, square in enumerate(squares)
        if square == squares[move.player] != 0 and seat != move.player
        for sentence in narrator.say("turn.shared", name=narrator.name(seat))
    )


def tell_outcome(narrator: RaceNarrator, move: Move) -> Script:
    """Tells whatever changes who rolls next: a roll-off, an extra roll, a win or a wait."""
    say, after = narrator.say, move.after
    if move.roll_off:
        if not after.contenders:
            return say("roll.starts", name=narrator.name(after.turn))
        return () if after.throws else say("roll.tie")
    if rolls_again(move):
        key = "turn.box_again" if narrator.players[move.player].box else f"turn.{move.again}"
        return say(key, name=narrator.name(after.turn))
    script: Script = (Sound.FANFARE, *tell_places(narrator, after)[-1:]) if move.place else ()
    return script + tell_skipped(narrator, move)


def tell_skipped(narrator: RaceNarrator, move: Move) -> Script:
    """Tells who is freed and who is skipped. A waiting player is named only once."""
    after, say, script = move.after, narrator.say, Script()
    for seat in (seat for seat in move.freed if seat not in move.waited_out):
        relieved = seat != move.player and after.squares[seat] == after.squares[move.player]
        script += say("turn.freed" if relieved else "turn.all_wait", name=narrator.name(seat))
    for n, seat in enumerate(move.skipped):
        if not after.waits(seat):
            script += say("turn.skipped", name=narrator.name(seat))
        elif seat != move.player and seat not in move.skipped[:n]:
            script += say("turn.waiting", name=narrator.name(seat))
    for seat in move.waited_out:
        script += say("turn.waited_out", name=narrator.name(seat))
    return script


def tell_places(narrator: RaceNarrator, position: Position) -> Script:
    return tuple(
        narrator.say("turn.place" if n > 1 else "turn.wins", name=narrator.name(seat), count=n)[0]
        for n, seat in enumerate(position.places, 1)
    )


def rolls_again(move: Move) -> bool:
    return move.again is not None and not move.skipped


def names_who_is_next(move: Move) -> bool:
    return rolls_again(move) or (move.roll_off and not move.after.contenders)


def tell_turn(narrator: RaceNarrator, game: RaceState, named: bool = False) -> Script:
    """Tells what the next press does. `named` means that the player has just been named."""
    say, position = narrator.say, game.position
    if position.is_over:
        return say("turn.play_on" if position.can_play_on else "turn.play_again")
    if narrator.players[position.turn].box:
        return say("turn.box")
    return () if named else say("turn.next", name=narrator.name(position.turn))


def tell_exactly(narrator: RaceNarrator, position: Position) -> Script:
    """Tells the next player which roll would win, if one roll can and it must be exact."""
    rules = narrator.board.rules
    needed = steps_to_finish(narrator.board, position.squares[position.turn])
    player, racing = narrator.players[position.turn], not position.is_over
    if player.box or player.style == "brief" or position.contenders or not racing:
        return ()
    held = rules.start_on and position.squares[position.turn] == narrator.board.start
    within_reach = rules.finish != "pass" and needed in rules.totals and not held
    void = is_third_six(narrator.board, position, (needed,))
    return narrator.say("turn.exactly", total=needed) if within_reach and not void else ()
