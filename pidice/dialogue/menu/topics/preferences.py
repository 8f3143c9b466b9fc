"""The settings that can be changed by button."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pidice.dialogue.menu.questions import Asking, Outcome, choose, choose_key
from pidice.dialogue.orders import OpenPhone
from pidice.dialogue.table import Table
from pidice.engine.actions import Seated
from pidice.engine.beats import Beats, Gate, pages
from pidice.engine.topic import Topic
from pidice.games.race.menu.house_rules import house_rules
from pidice.games.race.menu.pick_square import pick_player
from pidice.games.race.menu.teaching import check_or_teach
from pidice.games.race.presenter import TRACKED
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.players import seat_among, with_change
from pidice.settings import SPEEDS, STYLES, VOLUMES, Controller, Player, Settings

# In doubt "auto" takes the SSD1306, so the other is tried first.
_NEXT_CONTROLLER: dict[str, Controller | Literal["auto"]] = {
    "auto": "sh1106",
    "sh1106": "ssd1306",
    "ssd1306": "auto",
}


def preferences(table: Table) -> Asking[Outcome]:
    narrator, settings, game = table.narrator, table.settings, table.record.game
    keys = ["volume", "speed", "style", "language", "board", "own_die", "house", "how_to_play"]
    keys += ["digit_echo", "phone", "screen", "remarks"]
    own = {*table.record.way.settings} - (set() if game.board.numbered else {"board"})
    keys = [key for key in keys if key in own or key not in TRACKED.settings]
    match key := (yield from choose_key(narrator, "settings", "what", keys)):
        case "style":
            return (yield from _style(table))
        case "house":
            return (yield from house_rules(table))
        case "own_die":
            return (yield from _own_die(table))
        case "remarks":
            keys = ["remarks_on", "remarks_off"][:: 1 if narrator.remarks else -1]
            on = (yield from choose_key(narrator, "settings", "want_remarks", keys)) == "remarks_on"
            return _saved(table, replace(settings, voice=replace(settings.voice, remarks=on)))
        case "language":
            codes = sorted(LANGUAGES, key=lambda code: code != narrator.language)
            names = [(catalogue(code).say("language.name"), code) for code in codes]
            code = yield from choose(narrator, narrator.say("settings.which_language"), names)
            return _saved(table, replace(settings, language=code))
        case "board":
            return (yield from check_or_teach(table))
        case "how_to_play":
            return Outcome(how_to_play(table))
        case "digit_echo":
            keys = ["echo_on", "echo_off"][:: 1 if narrator.digit_echo else -1]
            echo = (yield from choose_key(narrator, "settings", "echo", keys)) == "echo_on"
            return _saved(table, replace(settings, voice=replace(settings.voice, digit_echo=echo)))
        case "phone":
            return Outcome(order=OpenPhone())
    return Outcome(then=Topic(key))


def volume(table: Table, about: int) -> Asking[Outcome]:
    voice = table.settings.voice
    level = yield from _level(table.narrator, "volume", voice.volume, VOLUMES, "louder", "quieter")
    return _adjusted(table, replace(table.settings, voice=replace(voice, volume=level)), "volume")


def speed(table: Table, about: int) -> Asking[Outcome]:
    voice = table.settings.voice
    level = yield from _level(table.narrator, "speed", voice.speed, SPEEDS, "faster", "slower")
    return _adjusted(table, replace(table.settings, voice=replace(voice, speed=level)), "speed")


def screen(table: Table, about: int) -> Asking[Outcome]:
    display, keys = table.settings.display, ["screen_fine", "upside_down", "noise"]
    match (yield from choose_key(table.narrator, "settings", "screen_fault", keys)):
        case "upside_down":
            display = replace(display, upside_down=not display.upside_down)
        case "noise":
            display = replace(display, controller=_NEXT_CONTROLLER[display.controller])
    return _adjusted(table, replace(table.settings, display=display), "screen")


def _level(
    narrator: Narrator, what: str, now: int, levels: range, up: str, down: str
) -> Asking[int]:
    steps = {"keep": now, up: now + 1, down: now - 1}
    options = [(narrator.say(f"settings.{key}"), n) for key, n in steps.items() if n in levels]
    return choose(narrator, narrator.say(f"settings.{what}_is", **{what: now}), options)


def _adjusted(table: Table, settings: Settings, topic: str) -> Outcome:
    """Ask again, so that the player hears or sees the change and can go on."""
    return (
        Outcome() if settings == table.settings else Outcome(settings=settings, then=Topic(topic))
    )


def _style(table: Table) -> Asking[Outcome]:
    narrator, players = table.narrator, table.record.players
    seat = yield from pick_player(narrator, "settings.whose_style", range(len(players)))
    styles = sorted(STYLES, key=lambda style: style != players[seat].style)
    options = [(narrator.say(f"settings.{style}"), style) for style in styles]
    style = yield from choose(narrator, narrator.say("settings.which_style"), options)
    return _reseated(table, [seat], lambda player: replace(player, style=style))


def _own_die(table: Table) -> Asking[Outcome]:
    narrator, players = table.narrator, table.record.players
    seats = [seat for seat, player in enumerate(players) if not player.box] or [0]
    if len(seats) > 1:
        whose = [(narrator.say("ask.player", name=narrator.name(seat)), [seat]) for seat in seats]
        whose.insert(0, (narrator.say("settings.everyone"), seats))
        seats = yield from choose(narrator, narrator.say("settings.whose_die"), whose)
    keys = ["real_die", "boxs_die"][:: 1 if players[seats[0]].own_die else -1]
    own = (yield from choose_key(narrator, "settings", "which_die", keys)) == "real_die"
    return _reseated(table, seats, lambda player: replace(player, own_die=own))


def _reseated(table: Table, seats: list[int], change: Callable[[Player], Player]) -> Outcome:
    """A habit holds in this game, and in the settings for the next."""
    settings, players = table.settings, table.record.players
    for seat in seats:
        if (known := seat_among(settings.players, players, seat)) is not None:
            was = settings.players[known]
            settings = with_change(settings, known, was, change(was))
    changed = tuple(change(each) if n in seats else each for n, each in enumerate(players))
    return replace(_saved(table, settings), action=Seated(changed))


def _saved(table: Table, settings: Settings) -> Outcome:
    narrator = replace(table, settings=settings).narrator
    return Outcome(pages(narrator.say("correct.saved"), Gate.FREE), settings=settings)


def how_to_play(table: Table) -> Beats:
    narrator = table.narrator
    return pages(table.record.way.explain(narrator) + how_to_press(narrator), Gate.FREE)


def how_to_press(narrator: Narrator) -> Script:
    return narrator.say("setup.two_buttons" if narrator.small_button else "setup.button")
