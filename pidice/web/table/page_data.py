"""Turns the news into the JSON that the Table page shows, so that no script needs the rules."""

import base64
import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import lru_cache

from pidice.devices.sound.clips import PAUSE, PAUSE_AFTER_SOUND
from pidice.devices.sound.speaker import gain
from pidice.dialogue.table import Table
from pidice.engine.screens import DiceScreen, Event, Icon, MoveScreen, Screen, Spot
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import effect_of
from pidice.games.race.rules.moves import Position
from pidice.games.race.rules.track import Leg, ahead, behind
from pidice.games.race.speech.legs import tell_legs
from pidice.narration.script import Sentence, Sound, seconds_to_say
from pidice.screens import draw
from pidice.screens.spots import lead
from pidice.settings import COLOURS, Player
from pidice.web.messages import Data
from pidice.web.table.browser import News
from pidice.web.words import words


def view(news: News) -> Data:
    assert news.state, "the app starts before the port opens"
    state, table = news.state, news.state.table
    language = table.narrator.language
    record = table.saved and table.record
    tracked = record if record and record.way.follows_pegs else None
    return {
        "run": news.run,
        "version": news.version,
        "language": language,
        "off": words(language).text("table.off") if state.off else "",
        "lit": news.lit,
        "screen": {"image": _png(news.screen), "text": _described(news.screen, table)},
        "dice": _dice(news.screen),
        "menu_hold": table.settings.timings.small_hold,
        "gain": gain(news.voice.volume),
        "sound": {"number": news.sounds, "name": news.sound, "loops": news.sound is Sound.RATTLE},
        "speaking": news.speaking,
        "said": [
            {"number": speech.number, "parts": [_part(p, news.voice.speed) for p in speech.script]}
            for speech in news.said
        ],
        "board": board_key(tracked.game.board, language) if tracked else None,
        "pegs": list(_pegs(table, state.as_told)) if record and record.way.is_a_race else [],
        "move": _move(table, state.as_told) if tracked else None,
    }


def board_key(board: Board, language: str) -> str:
    """Changes when the picture does."""
    return hashlib.sha256(repr((board, language)).encode()).hexdigest()[:16]


@lru_cache(maxsize=32)
def _png(screen: Screen) -> str:
    file = io.BytesIO()
    draw(screen).save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def _dice(screen: Screen) -> tuple[int | str, ...]:
    """The faces that the screen shows. The page draws them large when there is no board."""
    if isinstance(screen, DiceScreen):
        return screen.dice or screen.words
    return screen.dice if isinstance(screen, MoveScreen) else ()


def _described(screen: Screen, table: Table) -> str:
    def shown(value: object) -> Iterator[str]:
        if isinstance(value, Spot):
            yield f"{lead(value)} {value.landmark}".strip()
        elif isinstance(value, Event):
            yield value.words
        elif is_dataclass(value):
            yield from shown(tuple(vars(value).values()))
        elif isinstance(value, tuple):
            for item in value:
                yield from shown(item)
        elif value and isinstance(value, str | int) and not isinstance(value, Icon):
            yield str(value)

    text, content = words(table.narrator.language).text, ", ".join(shown(screen))
    return text("table.screen", content=content) if content else text("table.dark")


def _part(part: Sentence | Sound, speed: int) -> Data:
    timing = {"cue": _cue(part), "seconds": seconds_to_say((part,))}
    if isinstance(part, Sound):
        return {**timing, "pause": PAUSE_AFTER_SOUND}
    return {**timing, "pause": PAUSE[speed], "caption": part.caption, "language": part.language}


def _cue(part: Sentence | Sound) -> str:
    return part.caption if isinstance(part, Sentence) else part.value


def _pegs(table: Table, position: Position) -> Iterator[Data]:
    narrator, game = table.narrator, table.record.game
    text = words(narrator.language).text
    for seat, colour in enumerate(peg_colours(table.record.players)):
        name, square, role = narrator.name(seat).caption, position.squares[seat], ""
        place = position.places.index(seat) + 1 if seat in position.places else 0
        if place:
            role = "winner" if place == 1 else "place"
        elif seat == position.turn and not position.is_over:
            role = "next"
        elif position.waits(seat):
            role = "waits"
        yield {
            "name": name,
            "initials": initials(name),
            "colour": colour,
            "square": square,
            "at": narrator.at(square).caption if game.tracked else "",
            "role": role,
            "badge": text(f"table.{role}", place=place) if role else "",
        }


def initials(name: str) -> str:
    """The letters on a peg. A bare number could be taken for the number of a place."""
    return "".join(word[0] for word in re.findall(r"\w+", name)[:2]).upper()


def peg_colours(players: tuple[Player, ...]) -> list[str]:
    """Whoever has not chosen a colour gets one that nobody has."""
    spare = (colour for colour in COLOURS if all(player.peg != colour for player in players))
    return [player.peg if player.peg in COLOURS else next(spare) for player in players]


def _move(table: Table, told: Position) -> Data | None:
    """Each leg has its peg, its squares, and the part of the speech at which the peg sets off."""
    record, narrator = table.record, table.narrator
    if not record.just_rolled:
        return None
    move = record.moves[-1]
    style, squares = record.players[move.player].style, told.squares
    legs: list[Data] = []
    untold = 0
    for index, leg in enumerate(move.legs):
        if leg.start != leg.end:
            script = tell_legs(narrator, (leg,) if index else move.legs, style)[0]
            cue = _cue(script[0]) if script else ""
            seat, way = move.player if leg.seat is None else leg.seat, path(record.game.board, leg)
            legs.append({"how": leg.how, "seat": seat, "cue": cue, "path": way})
            if untold or (told is not record.game.position and leg.start == squares[seat]):
                untold += 1
    return {"number": record.changes, "seat": move.player, "legs": legs, "told": len(legs) - untold}


def path(board: Board, leg: Leg) -> list[Square]:
    """Every square that the peg touches after its first."""
    if along := effect_of(leg).along:
        go = ahead if along > 0 else behind
        return list(dict.fromkeys(go(board, leg.start, n) for n in range(1, leg.steps + 1)))
    return [leg.end]
