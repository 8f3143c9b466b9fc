"""The settings that can be changed by button."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pidice.dialogue.menu.items import choose_item, merged, opens
from pidice.dialogue.menu.pick_game import pick_player
from pidice.dialogue.menu.topics.scores import tell_scores
from pidice.dialogue.orders import OpenPhone
from pidice.dialogue.questions import Asking, Outcome, choose, choose_key
from pidice.dialogue.table import Item, Table
from pidice.engine.actions import Seated
from pidice.engine.beats import Gate, pages
from pidice.engine.topic import Topic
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


def for_grown_ups(table: Table, win_is_told: bool) -> Asking[Outcome]:
    session, has_turns = table.session, table.session.game.takes_turns
    own = [
        (Item("settings.phone", lambda table: Outcome(order=OpenPhone()), careful=True), True),
        (Item("settings.volume", opens("volume")), True),
        (Item("settings.speed", opens("speed")), True),
        (Item("settings.style", _style), has_turns and table.presenter.has_styles),
        (Item("settings.own_die", _own_die), has_turns),
        (Item("settings.language", _language), True),
        (Item("settings.screen", opens("screen")), True),
        (
            Item("menu.scores", tell_scores),
            session.scores if win_is_told else session.earlier_scores,
        ),
        (Item("settings.how_to_play", how_to_play), True),
    ]
    return choose_item(table, "", merged(own, table.menu.settings(table)), title="menu.grown_ups")


def _language(table: Table) -> Asking[Outcome]:
    narrator = table.narrator
    codes = sorted(LANGUAGES, key=lambda code: code != narrator.language)
    names = [(catalogue(code).say("language.name"), code) for code in codes]
    code = yield from choose(narrator, narrator.say("settings.which_language"), names)
    return _saved(table, replace(table.settings, language=code))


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
    return choose(
        narrator,
        narrator.say(f"settings.{what}_is", **{what: now}),
        options,
        {n: n for n in levels},
    )


def _adjusted(table: Table, settings: Settings, topic: str) -> Outcome:
    """Saves a change and asks again, so that the player can judge it and go on adjusting."""
    return (
        Outcome() if settings == table.settings else Outcome(settings=settings, then=Topic(topic))
    )


def _style(table: Table) -> Asking[Outcome]:
    narrator, players = table.narrator, table.session.players
    seat = yield from pick_player(narrator, "settings.whose_style", range(len(players)))
    styles = sorted(STYLES, key=lambda style: style != players[seat].style)
    options = [(narrator.say(f"settings.{style}"), style) for style in styles]
    style = yield from choose(narrator, narrator.say("settings.which_style"), options)
    return _reseated(table, [seat], lambda player: replace(player, style=style))


def _own_die(table: Table) -> Asking[Outcome]:
    narrator, players = table.narrator, table.session.players
    seats = [seat for seat, player in enumerate(players) if not player.box] or [0]
    if len(seats) > 1:
        whose = [(narrator.say("ask.player", name=narrator.name(seat)), [seat]) for seat in seats]
        whose.insert(0, (narrator.say("settings.everyone"), seats))
        seats = yield from choose(narrator, narrator.say("settings.whose_die"), whose)
    keys = ["real_die", "boxs_die"][:: 1 if players[seats[0]].own_die else -1]
    own = (yield from choose_key(narrator, "settings", "which_die", keys)) == "real_die"
    return _reseated(table, seats, lambda player: replace(player, own_die=own))


def _reseated(table: Table, seats: list[int], change: Callable[[Player], Player]) -> Outcome:
    """Changes these players in this game, and in the settings for the next."""
    settings, players = table.settings, table.session.players
    for seat in seats:
        if (known := seat_among(settings.players, players, seat)) is not None:
            was = settings.players[known]
            settings = with_change(settings, known, was, change(was))
    changed = tuple(change(each) if n in seats else each for n, each in enumerate(players))
    return replace(_saved(table, settings), action=Seated(changed))


def _saved(table: Table, settings: Settings) -> Outcome:
    narrator = replace(table, settings=settings).narrator
    return Outcome(pages(narrator.say("ask.saved"), Gate.FREE), settings=settings)


def how_to_play(table: Table) -> Outcome:
    return Outcome(pages(table.presenter.tell_rules() + how_to_press(table.narrator), Gate.FREE))


def how_to_press(narrator: Narrator) -> Script:
    return narrator.say("setup.two_buttons" if narrator.small_button else "setup.button")
