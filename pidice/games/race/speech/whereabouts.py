"""Tells where the pegs stand: at the start, on request, and after a correction."""

from pidice.games.race.rules.board import Square
from pidice.games.race.rules.landing import rolls_from, travel
from pidice.games.race.rules.moves import Position, RaceState, is_third_six
from pidice.games.race.rules.track import RollContext
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script


def tell_opening(narrator: RaceNarrator, game: RaceState) -> Script:
    say, board, players = narrator.say, game.board, len(narrator.players)
    on_square = narrator.has_number(board.start) and board.start
    at = narrator.words("part.on_landmark", landmark=narrator.landmark(board.start))
    script = say("game.pegs", count=players, start_at=at if on_square else narrator.at(board.start))
    if any(player.box for player in narrator.players):
        script += say("game.for_box")
    if players > 2 and not game.clockwise:
        script += say("game.anticlockwise")
    return script + (say("game.roll_off") if game.position.contenders else ())


def tell_pegs(narrator: RaceNarrator, game: RaceState, with_rows: bool = False) -> Script:
    script: Script = () if game.tracked else narrator.say("game.untracked")
    for seat, square in enumerate(game.position.squares):
        if game.tracked:
            script += tell_where(narrator, seat, square, with_rows)
        script += tell_delays(narrator, game.position, seat)
    return script + (narrator.say("game.roll_off") if game.position.contenders else ())


def tell_delays(narrator: RaceNarrator, position: Position, seat: int) -> Script:
    """Follows "Anna is on 7", which would otherwise mean that nothing holds her up."""
    name, misses = narrator.name(seat), -position.owed[seat]
    script = narrator.say("game.must_miss", name=name, count=misses) if misses > 0 else ()
    return script + (narrator.say("turn.waiting", name=name) if position.waits(seat) else ())


def tell_earlier_pegs(narrator: RaceNarrator, position: Position) -> Script:
    return tuple(
        sentence
        for seat, square in enumerate(position.squares)
        for sentence in narrator.say(
            "undo.was_at", name=narrator.name(seat), at=narrator.at(square)
        )
    )


def tell_who_waits(narrator: RaceNarrator, heard: Position, now: Position) -> Script:
    """Tells who waits or misses throws, where that differs from what the players have heard."""
    script: Script = ()
    for seat, owed in enumerate(now.owed):
        name, misses = narrator.name(seat), max(-owed, 0)
        if now.waits(seat) != heard.waits(seat):
            script += narrator.say("turn.waiting" if now.waits(seat) else "turn.freed", name=name)
        if misses != max(-heard.owed[seat], 0):
            key = "game.must_miss" if misses else "game.no_miss"
            script += narrator.say(key, name=name, count=misses)
        if owed > max(heard.owed[seat], 0):
            script += narrator.say("game.extra_due", name=name)
    return script


def tell_where(narrator: RaceNarrator, seat: int, square: Square, with_row: bool) -> Script:
    with_row = with_row or narrator.players[seat].style == "guided"
    return tell_at(narrator, seat, square) + (_on_grid(narrator, square) if with_row else ())


def tell_at(narrator: RaceNarrator, seat: int, square: Square) -> Script:
    script = narrator.say("game.is_at", name=narrator.name(seat), at=narrator.at(square))
    return script + narrator.echo(square)


def tell_put(narrator: RaceNarrator, seat: int, square: Square, back: bool = False) -> Script:
    """Tells a player to put her peg on a square. `back` means that it has been there before."""
    key = "undo.back" if back and square and narrator.has_number(square) else "game.put"
    key = "game.put_box" if narrator.players[seat].box else key
    script = narrator.say(key, name=narrator.name(seat), at=narrator.at(square), end=square)
    guided = narrator.players[seat].style == "guided"
    return script + narrator.echo(square) + (_on_grid(narrator, square) if guided else ())


def _on_grid(narrator: RaceNarrator, square: Square) -> Script:
    if narrator.board.is_grid and square:
        return narrator.say("game.on_grid", grid=narrator.grid(int(square)))
    return ()


def tell_ahead(narrator: RaceNarrator, game: RaceState) -> Script:
    """Tells of the snakes and ladders within one roll of the next player."""
    board, position = game.board, game.position
    moving = not (position.is_over or position.contenders)
    if not (moving and board.jumps):
        return ()
    script: Script = ()
    unknown = False
    square = position.squares[position.turn]
    for roll in rolls_from(board, square):
        if is_third_six(board, position, roll):
            continue
        legs, total = travel(board, square, sum(roll), RollContext(roll)), sum(roll)
        unknown = unknown or board.is_unknown(legs[-1].end)
        if leg := next((leg for leg in legs if leg.how in ("ladder", "snake")), None):
            key = f"game.{leg.how}_ahead" if board.numbered else f"game.{leg.how}_near"
            script += narrator.say(key, total=total, foot=leg.start, head=leg.start)
    return script if script or unknown else narrator.say("game.nothing_ahead")
