"""Turns the news into the JSON that the Table page shows, so that no script needs the rules."""

import base64
import io
import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any

from pidice.devices.sound.clips import PAUSE, PAUSE_AFTER_SOUND
from pidice.devices.sound.speaker import gain
from pidice.dialogue.menu.topics import CHOICE
from pidice.dialogue.table import Table
from pidice.engine.screens import DiceScreen, Event, Hand, Icon, MoveScreen, Picture, Screen, Spot
from pidice.narration.script import Sentence, Sound, seconds_to_say
from pidice.screens import draw
from pidice.screens.spots import lead
from pidice.settings import COLOURS, Player
from pidice.web.messages import Data
from pidice.web.table.browser import News
from pidice.web.table.mat_data import mat_data
from pidice.web.table.race_data import board_key, cue, last_move, tracked_board
from pidice.web.words import words


def view(news: News) -> Data:
    assert news.state, "the app starts before the port opens"
    state, table = news.state, news.state.table
    language = table.narrator.language
    board, has_players = tracked_board(table), table.saved and table.saved.game.takes_turns
    is_choosing = state.menu and state.menu.topic.name == CHOICE and table.session.steps
    last_step = is_choosing and table.presenter.show_step(table.session, table.session.steps[-1])
    dice = _dice(last_step or news.screen) or _result(table, state.as_told)
    return {
        "run": news.run,
        "version": news.version,
        "language": language,
        "off": words(language).text("table.off") if state.off else "",
        "lit": news.lit,
        "screen": {"image": _png(news.screen), "text": _described(news.screen, table)},
        "dice": [{"picture": f.value} if isinstance(f, Picture) else f for f in dice],
        "mat": mat_data(state),
        "menu_hold": table.settings.timings.small_hold,
        "gain": gain(news.voice.volume),
        "sound": {"number": news.sounds, "name": news.sound, "loops": news.sound is Sound.RATTLE},
        "speaking": news.speaking,
        "said": [
            {"number": speech.number, "parts": [_part(p, news.voice.speed) for p in speech.script]}
            for speech in news.said
        ],
        "board": board_key(board, language) if board else None,
        "pegs": list(_pegs(table, state.as_told)) if has_players else [],
        "move": last_move(table, state.as_told) if board else None,
    }


@lru_cache(maxsize=32)
def _png(screen: Screen) -> str:
    file = io.BytesIO()
    draw(screen).save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def _dice(screen: Screen) -> tuple[int | str | Picture, ...]:
    """The faces that the screen shows. The page draws them large when there is no board."""
    if isinstance(screen, DiceScreen):
        return screen.dice or screen.words
    return screen.dice if isinstance(screen, MoveScreen) else ()


def _result(table: Table, at: Any) -> tuple[str, ...]:
    """Once the game is over, the large die says who has won, since no roll is to come."""
    is_over = table.saved and table.session.game.turn(at) is None
    return (table.presenter.show_turn(table.session, at),) if is_over else ()


def _described(screen: Screen, table: Table) -> str:
    def shown(value: object) -> Iterator[str]:
        if isinstance(value, Spot):
            yield f"{lead(value)} {value.landmark}".strip()
        elif isinstance(value, Event):
            yield value.words
        elif isinstance(value, Picture):
            yield table.narrator.text(f"face.{value.value}")
        elif isinstance(value, Hand):
            yield from shown(value.faces)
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
    timing = {"cue": cue(part), "seconds": seconds_to_say((part,))}
    if isinstance(part, Sound):
        return {**timing, "pause": PAUSE_AFTER_SOUND}
    caption = part.caption if part.is_shown else ""
    return {**timing, "pause": PAUSE[speed], "caption": caption, "language": part.language}


def _pegs(table: Table, at: Any) -> Iterator[Data]:
    narrator, game, text = table.narrator, table.session.game, words(table.narrator.language).text
    places = {seat: n for n, seats in enumerate(game.ranking(at), 1) for seat in seats}
    turn = game.turn(at)
    for seat, colour in enumerate(peg_colours(table.session.players)):
        name, standing = narrator.name(seat).caption, table.presenter.standing(at, seat)
        role = "waits" if standing.waits else ""
        if seat in places:
            role = "winner" if places[seat] == 1 else "place"
        elif turn and seat == turn.seat:
            role = "next"
        yield {
            "name": name,
            "initials": initials(name),
            "colour": colour,
            "square": at.squares[seat] if tracked_board(table) else None,
            "at": standing.text,
            "role": role,
            "badge": text(f"table.{role}", place=places.get(seat, 0)) if role else "",
        }


def initials(name: str) -> str:
    """The letters on a peg. A bare number could be taken for the number of a place."""
    return "".join(word[0] for word in re.findall(r"\w+", name)[:2]).upper()


def peg_colours(players: tuple[Player, ...]) -> list[str]:
    """Each player's colour. Whoever has not chosen one gets a colour that nobody has."""
    spare = (colour for colour in COLOURS if all(player.peg != colour for player in players))
    return [player.peg if player.peg in COLOURS else next(spare) for player in players]
