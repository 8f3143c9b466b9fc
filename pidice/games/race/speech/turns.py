"""A turn, always in the same order: who rolled what, how to move, and who is next."""

from pidice.games.race.rules.effects import EFFECTS
from pidice.games.race.rules.moves import Move, Position, RaceState, is_third_six
from pidice.games.race.rules.track import steps_to_finish
from pidice.games.race.speech.legs import tell_legs
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, Sound


def tell_roll(narrator: Narrator, move: Move) -> Script:
    say, roll, name = narrator.say, move.roll, narrator.name(move.player)
    if len(roll) == 1:
        return say("roll.one", name=name, roll=roll[0])
    dice = say("roll.two", name=name, first=roll[0], second=roll[1])
    return dice + say("roll.total", total=sum(roll))


def tell_as_past(narrator: Narrator, move: Move) -> Script:
    """What a move was, in words that nobody can take for an order."""
    say, roll, name = narrator.say, move.roll, narrator.name(move.player)
    if not roll:
        return say("undo.was_put", at=narrator.at(move.legs[0].end))
    if len(roll) == 1:
        return say("game.rolled_one", name=name, roll=roll[0])
    return say("game.rolled_two", name=name, first=roll[0], second=roll[1])


def tell_claim(narrator: Narrator, move: Move, says_where: bool) -> list[Script]:
    """A move from where its first leg, which is always a PUT, left the peg."""
    style = narrator.players[move.player].style
    first, *rest = tell_legs(narrator, move.legs, style, says_where)
    at = narrator.at(move.legs[0].end)
    return [narrator.say("game.is_at", name=narrator.name(move.player), at=at) + first, *rest]


def tell_company(narrator: Narrator, move: Move) -> Script:
    if narrator.players[move.player].style == "brief" or move.place:
        return ()
    squares = move.after.squares
    return tuple(
        sentence
        for seat, square in enumerate(squares)
        if square == squares[move.player] != 0 and seat != move.player
        for sentence in narrator.say("turn.shared", name=narrator.name(seat))
    )


def tell_outcome(narrator: Narrator, move: Move) -> Script:
    """Whatever changes who rolls next."""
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


def tell_skipped(narrator: Narrator, move: Move) -> Script:
    """And who has been freed. Someone who waits is named once, however often the turn goes by."""
    after, say, script = move.after, narrator.say, Script()
    for seat in move.freed:
        relieved = seat != move.player and after.squares[seat] == after.squares[move.player]
        script += say("turn.freed" if relieved else "turn.all_wait", name=narrator.name(seat))
    for n, seat in enumerate(move.skipped):
        if not after.waits(seat):
            script += say("turn.skipped", name=narrator.name(seat))
        elif seat != move.player and seat not in move.skipped[:n]:
            script += say("turn.waiting", name=narrator.name(seat))
    return script


def tell_places(narrator: Narrator, position: Position) -> Script:
    return tuple(
        narrator.say("turn.place" if n > 1 else "turn.wins", name=narrator.name(seat), count=n)[0]
        for n, seat in enumerate(position.places, 1)
    )


def rolls_again(move: Move) -> bool:
    return move.again is not None and not move.skipped


def names_who_is_next(move: Move) -> bool:
    return rolls_again(move) or (move.roll_off and not move.after.contenders)


def tell_turn(narrator: Narrator, game: RaceState, named: bool = False) -> Script:
    """What a press does now. `named`: the next player's name has only just been said."""
    say, position = narrator.say, game.position
    if position.is_over:
        return say("turn.play_on" if position.can_play_on else "turn.play_again")
    if narrator.players[position.turn].box:
        return say("turn.box")
    return () if named else say("turn.next", name=narrator.name(position.turn))


def tell_exactly(narrator: Narrator, position: Position) -> Script:
    rules = narrator.board.rules
    needed = steps_to_finish(narrator.board, position.squares[position.turn])
    player, racing = narrator.players[position.turn], not position.is_over
    if player.box or player.style == "brief" or position.contenders or not racing:
        return ()
    held = rules.start_on and position.squares[position.turn] == narrator.board.start
    within_reach = rules.finish != "pass" and needed in rules.totals and not held
    void = is_third_six(narrator.board, position, (needed,))
    return narrator.say("turn.exactly", total=needed) if within_reach and not void else ()


def keys_in_play(narrator: Narrator) -> list[str]:
    """The sentences about rolls and turns that these players can meet on this board."""
    rules, players = narrator.board.rules, narrator.players
    effects = {place.effect for place in narrator.board.place_on.values()}
    throws = [EFFECTS[effect].throws for effect in effects]
    needed = {
        "roll.one": rules.dice == 1,
        **dict.fromkeys(("roll.two", "roll.total"), rules.dice == 2),
        "game.rolled_one" if rules.dice == 1 else "game.rolled_two": True,
        **dict.fromkeys(("turn.next", "turn.repeat"), True),
        **dict.fromkeys(
            ("roll.starts", "roll.tie"), len(players) > 1 and rules.first_player == "roll-off"
        ),
        f"turn.{rules.roll_again}": rules.roll_again != "never",
        "turn.extra": max(throws, default=0) > 0,
        **dict.fromkeys(("turn.skipped", "game.must_miss"), min(throws, default=0) < 0),
        **dict.fromkeys(("turn.freed", "turn.all_wait", "turn.waiting"), "wait" in effects),
        **dict.fromkeys(
            ("move.third_six", "move.void", "move.restart"), rules.three_sixes != "play on"
        ),
        **dict.fromkeys(("turn.box", "turn.box_again"), any(player.box for player in players)),
        **dict.fromkeys(
            ("turn.own_die", "turn.recount", "turn.check", "roll.just_one"),
            any(p.own_die for p in players),
        ),
        **dict.fromkeys(
            ("turn.first_die", "turn.other_die", "roll.just_two"),
            rules.dice == 2 and any(p.own_die for p in players),
        ),
        **dict.fromkeys(("turn.wins", "game.welcome_back"), True),
        "turn.play_on" if len(players) > 1 else "turn.play_again": True,
        **dict.fromkeys(("score.rolls", "score.new_best", "score.best"), len(players) == 1),
    }
    return [key for key, holds in needed.items() if holds]
