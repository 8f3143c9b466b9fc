"""How to move a peg, one leg at a time."""

from pidice.games.race.rules.board import Square
from pidice.games.race.rules.effects import STEPS, effect_of, throws_for
from pidice.games.race.rules.track import (
    BOUNCE,
    BUMPED,
    FIRST_THROW,
    HELD,
    LOST,
    PUT,
    SWAPPED,
    THIRD_SIX,
    TURNED_BACK,
    WALK,
    Leg,
)
from pidice.games.race.speech.directions import directions
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.games.race.speech.whereabouts import tell_put
from pidice.narration import names
from pidice.narration.script import Script, Sound
from pidice.narration.words import Words, capitalised
from pidice.settings import Style

# A guided player hears directions and then the square, in place of these sentences.
_KEYS_THAT_NAME_THE_SQUARE = ("move.leads", "move.stay", "move.lands", "move.echo")


def tell_legs(
    narrator: RaceNarrator, legs: tuple[Leg, ...], style: Style, says_where: bool = True
) -> list[Script]:
    """One script for each time the peg is picked up, so that a guided player can pause between.

    `says_where`: a leg that is counted in steps also names the square that it leads to.
    """
    if style == "brief" and _can_be_told_by_number(narrator, legs):
        causes = sum((_sound(leg) + _cause(narrator, leg) for leg in legs), ())
        end = legs[-1].end
        key = "move.stay" if end == legs[0].start else "move.brief"
        return [(*causes, *narrator.say(key, end=end, at=narrator.at(end)), *narrator.echo(end))]

    scripts: list[Script] = []
    for index, leg in enumerate(legs):
        before = legs[index - 1] if index else None
        after = legs[index + 1] if index + 1 < len(legs) else None
        bounces = after is not None and after.how == BOUNCE
        script = _place(narrator, leg, style) if before and _is_caused_by_square(leg) else ()
        script += _sound(leg)
        instruction = _instruction(narrator, leg, before, after, says_where)
        script += _guided(narrator, leg, instruction, bounces) if style == "guided" else instruction
        if scripts and (leg.start == leg.end or not scripts[-1]):
            scripts[-1] += script
        else:
            scripts.append(script)
    return scripts


def _is_caused_by_square(leg: Leg) -> bool:
    """Whether the leg is caused by the square that it starts on."""
    return leg.how not in STEPS or leg.how == LOST


def _sound(leg: Leg) -> Script:
    return (Sound(sound),) if (sound := effect_of(leg).sound) else ()


def _cause(narrator: RaceNarrator, leg: Leg) -> Script:
    """In the brief style, names the snake, ladder or bounce, or the square seems a wrong sum."""
    if leg.how == WALK:
        return ()
    return narrator.say("move.bounced" if leg.how == BOUNCE else f"move.{leg.how}")


def _guided(narrator: RaceNarrator, leg: Leg, instruction: Script, bounces: bool) -> Script:
    """Adds directions for the fingers. The square comes last, so that she remembers it."""
    way = directions(narrator, leg) if leg.how != PUT and leg.seat is None else ()
    if not way or bounces:
        return instruction + way
    kept = (
        each
        for each in instruction
        if isinstance(each, Sound) or each.key not in _KEYS_THAT_NAME_THE_SQUARE
    )
    return (*kept, *way, *_lands(narrator, leg.end))


def _can_be_told_by_number(narrator: RaceNarrator, legs: tuple[Leg, ...]) -> bool:
    simple = all(leg.how in (WALK, BOUNCE, "ladder", "snake") for leg in legs)
    return bool(legs) and simple and narrator.has_number(legs[-1].end) and legs[-1].end != 0


def _place(narrator: RaceNarrator, leg: Leg, style: Style) -> Script:
    place = narrator.board.place_on.get(leg.start)
    if place is None:
        return ()
    # A square has just been called by its number, or if it has none, by its place's name.
    script: Script = ()
    title = place.name.into(narrator.language)
    if place.number in (0, leg.start) and narrator.has_number(leg.start) and names.spoken(title):
        script = narrator.say("move.titled", title=Words.named(capitalised(title)))
    elif place.number and narrator.has_number(leg.start):
        script = narrator.say("move.place", place=narrator.place(place))
    story = place.story.into(narrator.language)
    return script + (
        narrator.say("move.own", text=Words.story(story)) if story and style != "brief" else ()
    )


def _instruction(
    narrator: RaceNarrator, leg: Leg, before: Leg | None, after: Leg | None, says_where: bool
) -> Script:
    bounces = after is not None and after.how == BOUNCE
    if after and after.how == TURNED_BACK and throws_for(leg) < 0:
        return ()  # a peg that is turned back misses no throw
    if leg.how == WALK:
        return _walk(narrator, leg, bounces)
    if leg.how == BOUNCE:
        return _bounce(narrator, leg, before)
    if leg.how == LOST:
        return narrator.say("move.too_many") + narrator.say("move.stay", at=narrator.at(leg.end))
    if leg.how in ("ladder", "snake"):
        return _jump(narrator, leg)
    if leg.how in (BUMPED, SWAPPED) and leg.seat is not None:
        met = narrator.say(f"move.{leg.how}", name=narrator.name(leg.seat))
        return met + tell_put(narrator, leg.seat, leg.end)
    if leg.how in (HELD, THIRD_SIX):
        return _by_house_rule(narrator, leg)
    if leg.how in (FIRST_THROW, TURNED_BACK):
        return narrator.say(f"move.{leg.how}") + _straight_to(narrator, leg.end)
    if leg.how == "wait" and narrator.board.rules.wait == "three throws":
        return narrator.say("move.wait") + narrator.say("move.longest_wait")
    if leg.how == "go_square":
        return _straight_to(narrator, leg.end)
    if f"move.{leg.how}" not in narrator.catalogue.entries:
        return ()  # told with who is where, or with who rolls next
    if after and bounces:
        return _overshoot(narrator, leg, after)
    script = narrator.say(
        f"move.{leg.how}" if leg.seat is None else f"move.{leg.how}_other",
        count=leg.steps,
        name="" if leg.seat is None else narrator.name(leg.seat),
        at=narrator.at(leg.end),
        landmark=narrator.landmark(leg.end),
        start_landmark=narrator.landmark(narrator.board.start),
    )
    return script + (_lands(narrator, leg.end) if says_where and effect_of(leg).along else ())


def _overshoot(narrator: RaceNarrator, leg: Leg, bounce: Leg) -> Script:
    """Tells a square's effect that overshoots the finish. "You land" would sound like a win."""
    key = f"move.{leg.how}"
    if not narrator.has_number(leg.end):
        return narrator.say(key, count=leg.steps)
    in_all = narrator.say(key, count=leg.steps + bounce.steps)
    return in_all + narrator.say("move.to_last", count=leg.steps, end=leg.end)


def _by_house_rule(narrator: RaceNarrator, leg: Leg) -> Script:
    say, board = narrator.say, narrator.board
    if leg.how == HELD:
        return say("move.held", total=board.rules.start_on)
    # The rule may have been changed since the move. On the players' own sheet, no leg moves a peg.
    was_sent_back = leg.end != leg.start or board.rules.three_sixes == "back to start"
    if was_sent_back and leg.end == board.start:
        start = narrator.landmark(board.start)
        return say("move.third_six") + say("move.restart", start_landmark=start)
    return say("move.third_six") + say("move.void")


def _straight_to(narrator: RaceNarrator, square: Square) -> Script:
    if square == narrator.board.start:
        return narrator.say("move.restart", start_landmark=narrator.landmark(square))
    if narrator.has_number(square):
        return narrator.say("move.brief", end=square) + narrator.echo(square)
    return _lands(narrator, square)


def _walk(narrator: RaceNarrator, leg: Leg, bounces: bool) -> Script:
    say = narrator.say
    forks = leg.start in narrator.board.forks
    if forks or not (narrator.has_number(leg.start) and narrator.has_number(leg.end)):
        script = say("move.by_detour") if forks else ()
        script += say("move.steps", count=leg.steps)
        return script if bounces else script + _lands(narrator, leg.end)
    if bounces:
        return say("move.to_last", count=leg.steps, end=leg.end)
    key = "move.walk" if leg.start else "move.enter"
    return say(key, start=leg.start, end=leg.end) + narrator.echo(leg.end)


def _bounce(narrator: RaceNarrator, leg: Leg, before: Leg | None) -> Script:
    back = narrator.say("move.bounce_steps", count=leg.steps)
    if before and before.start == leg.end:
        return back + narrator.say("move.stay", at=narrator.at(leg.end)) + narrator.echo(leg.end)
    if narrator.has_number(leg.end) and leg.end:
        return narrator.say("move.bounce", count=leg.steps, end=leg.end) + narrator.echo(leg.end)
    return back + _lands(narrator, leg.end)


def _jump(narrator: RaceNarrator, leg: Leg) -> Script:
    script = narrator.say(f"move.{leg.how}")
    if not narrator.board.is_grid or leg.end == 0:
        return script + _lands(narrator, leg.end)
    key, wrong_way = ("move.climb", "down") if leg.how == "ladder" else ("move.slide", "up")
    if wrong_way in narrator.board.grid.ways(int(leg.start), int(leg.end)):
        key = "move.brief"  # "slide down" would send the fingers the wrong way
    script += narrator.say("move.leads", grid=narrator.grid(int(leg.end)))
    return script + narrator.say(key, end=leg.end) + narrator.echo(leg.end)


def _lands(narrator: RaceNarrator, square: Square) -> Script:
    script = narrator.say("move.by_main_track") if narrator.is_past_fork(square) else ()
    at = narrator.at(square, names_track=False)
    return script + narrator.say("move.lands", at=at) + narrator.echo(square)
