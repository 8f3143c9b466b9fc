"""What the screen shows of a race. The screen alone must be enough to play by."""

from dataclasses import replace

from pidice.engine.screens import (
    Event,
    Icon,
    MoveScreen,
    PegsScreen,
    Screen,
    Stop,
    TextScreen,
)
from pidice.games.race.rules.board import Place
from pidice.games.race.rules.effects import STEPS, effect_of
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import (
    BUMPED,
    FIRST_THROW,
    HELD,
    MET,
    SWAPPED,
    THIRD_SIX,
    TURNED_BACK,
    Leg,
    steps_to_finish,
)
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech.commentary import worth_a_remark
from pidice.games.race.speech.explain import effect_in_short
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.games.race.speech.turns import own_legs, rolls_again
from pidice.games.race.view.spots import spot
from pidice.narration.words import capitalised

_CHARACTERS_PER_LINE = 25  # characters that fit across the screen


def move_screen(so_far: RaceSoFar, move: Move) -> MoveScreen:
    narrator, position = so_far.narrator, so_far.position
    footer = _whose_turn(so_far, position)
    if move.after.is_over and position.is_over:
        footer = narrator.text("screen.play_on" if position.can_play_on else "screen.play_again")
    legs = own_legs(so_far.state, move)
    icon = _icon(narrator, move.legs[-1]) if move.legs and not _is_a_stop(move.legs[-1]) else None
    screen = MoveScreen(
        name=narrator.name(move.player).caption,
        dice=move.roll,
        note=_note(so_far, move),
        icon=Icon.WIN if move.place else icon,
        footer=footer,
    )
    if not legs:
        return screen
    stops = [leg for leg in legs if _is_a_stop(leg)]
    if all(map(narrator.has_number, (legs[0].start, *(leg.end for leg in stops)))):
        shown = tuple(Stop(str(leg.end), _icon(narrator, leg)) for leg in stops)
        return replace(screen, start=str(legs[0].start), stops=shown)
    return replace(
        screen,
        spot=spot(narrator, legs[-1].end),
        events=tuple(filter(None, (_event(narrator, leg, sum(move.roll)) for leg in legs))),
        note=screen.note
        if screen.icon is Icon.WIN
        else _by_house_rule(narrator, move)
        or "\n".join(_freed(narrator, move))
        or _first_throw(narrator, move)
        or _remark_or_hint(so_far, move),
    )


def counting_screen(narrator: RaceNarrator, move: Move) -> MoveScreen:
    """Shows the roll but not where it leads, for a player who counts by herself."""
    start = move.legs[0].start
    note = narrator.text("screen.count", start=start) if narrator.has_number(start) else ""
    name, footer = narrator.name(move.player).caption, narrator.text("screen.answer")
    return MoveScreen(name, move.roll, note=note, footer=footer)


def _event(narrator: RaceNarrator, leg: Leg, total: int) -> Event | None:
    icon = _icon(narrator, leg)
    if leg.how in (HELD, THIRD_SIX):  # the note tells of these
        return None
    if icon in (Icon.LADDER, Icon.SNAKE, Icon.BOUNCE, Icon.STAY):
        return Event(narrator.text(f"screen.{icon}"), icon)
    place = None if leg.how in STEPS else narrator.board.place_on.get(leg.start)
    if place and place.effect == leg.how and (effect := _effect(narrator, place, total)):
        return Event(effect, icon, str(place.number or ""))
    return Event(narrator.text("effect.detour"), icon) if leg.how == "detour" else None


def _is_a_stop(leg: Leg) -> bool:
    return (leg.how in STEPS and leg.how != MET) or effect_of(leg).sends is not None


def _effect(narrator: RaceNarrator, place: Place, total: int) -> str:
    if place.effect == "repeat" or (place.effect == "go_square" and not narrator.board.numbered):
        return narrator.text(f"screen.{place.effect}", count=total)
    return effect_in_short(place, narrator.language)


def _icon(narrator: RaceNarrator, leg: Leg) -> Icon | None:
    if leg.how in ("go_square", THIRD_SIX):
        before, after = (steps_to_finish(narrator.board, s) for s in (leg.start, leg.end))
        if after > before:
            return Icon.BACK
    return Icon(icon) if (icon := effect_of(leg).icon) else None


def pegs_screen(so_far: RaceSoFar, at: Position) -> Screen:
    narrator, footer = so_far.narrator, _whose_turn(so_far, at)
    if not so_far.race.tracked:
        return TextScreen(so_far.board.name.into(narrator.language), footer)

    def name(seat: int) -> str:
        own = narrator.name(seat)
        return narrator.text("screen.waits", name=own) if at.waits(seat) else own.caption

    numbered = all(map(narrator.has_number, at.squares))
    pegs = tuple(
        (name(seat), str(square) if numbered else spot(narrator, square))
        for seat, square in enumerate(at.squares)
    )
    return PegsScreen(pegs, footer)


def _whose_turn(so_far: RaceSoFar, at: Position) -> str:
    narrator, is_latest = so_far.narrator, at is so_far.position
    if at.is_over:
        return narrator.text("screen.wins", name=narrator.name(at.places[0]))
    last, key = so_far.moves[-1] if so_far.moves and is_latest else None, "next"
    if so_far.session.throws_own_die and is_latest:
        key = "dots_of"
    elif last and last.roll_off and not at.contenders:
        key = "starts"
    elif last and rolls_again(last):
        key = "again"
    return narrator.text(f"screen.{key}", name=narrator.name(at.turn))


def _note(so_far: RaceSoFar, move: Move) -> str:
    narrator = so_far.narrator
    if move.place:
        key = "screen.wins" if move.place == 1 else "screen.place"
        return narrator.text(key, name=narrator.name(move.player), count=move.place)
    if move.roll_off:
        tie = move.after.contenders and not move.after.throws
        return narrator.text("screen.roll_off_tie" if tie else "screen.roll_off")
    if by_rule := _by_house_rule(narrator, move):
        return by_rule
    place_on = narrator.board.place_on
    acted = [place_on[leg.start] for leg in move.legs[1:] if leg.start in place_on]
    if acted:
        return "\n".join(
            (_place_note(narrator, acted[-1], sum(move.roll)), *_freed(narrator, move))
        )
    freed = "\n".join(_freed(narrator, move))
    return freed or _first_throw(narrator, move) or _remark_or_hint(so_far, move)


def _freed(narrator: RaceNarrator, move: Move) -> list[str]:
    return [narrator.text("screen.freed", name=narrator.name(seat)) for seat in move.freed]


def _first_throw(narrator: RaceNarrator, move: Move) -> str:
    is_special = any(leg.how == FIRST_THROW for leg in move.legs)
    return narrator.text("screen.first_throw") if is_special else ""


def _by_house_rule(narrator: RaceNarrator, move: Move) -> str:
    for leg in reversed(move.legs):
        if leg.how in (BUMPED, SWAPPED, TURNED_BACK, HELD, THIRD_SIX):
            name = narrator.name(move.player if leg.seat is None else leg.seat)
            at, total = narrator.at(leg.end), narrator.board.rules.start_on
            return narrator.text(f"screen.{leg.how}", name=name, at=at, total=total)
    return ""


def _remark_or_hint(so_far: RaceSoFar, move: Move) -> str:
    """A remark or a hint. It is cut down to one line, so that the destination stays large."""
    narrator = so_far.narrator
    if not so_far.race.tracked:
        return narrator.text("screen.claim")
    is_news = so_far.session.news and move is so_far.moves[-1]
    if is_news and (what := worth_a_remark(narrator, so_far.moves)):
        return narrator.text(f"screen.{what}")
    return narrator.text("screen.unknown") if so_far.asks_about_square else ""


def _place_note(narrator: RaceNarrator, place: Place, total: int) -> str:
    name, effect = place.name.into(narrator.language), _effect(narrator, place, total)
    title = f"{place.number or ''} {capitalised(name)}".strip()
    joint = ": " if len(title + effect) < _CHARACTERS_PER_LINE else "\n"
    return joint.join(filter(None, (title, effect)))
