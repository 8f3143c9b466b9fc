"""Changes who sits where. A name cannot be typed by button, so nobody is ever forgotten."""

from collections.abc import Collection
from dataclasses import asdict, replace

from pidice.settings import Player, Settings


def called(player: Player) -> str:
    """What the voice calls a player, for comparing two. It is empty for one called by seat."""
    if player.name:
        return player.name.casefold()
    return "the box" if player.box else player.peg and f"{player.peg} peg"


def with_players(
    settings: Settings, players: tuple[Player, ...], forget: Collection[Player] = ()
) -> Settings:
    """Seats these players. Those who leave go first under `others`, unless in `forget`."""
    others, known = [], {called(player) or player for player in (Player(), *players)}
    for player in (*(p for p in settings.players if p not in forget), *settings.others):
        if (call := called(player) or player) not in known:
            known.add(call)
            others.append(player)
    return replace(settings, players=players, others=tuple(others))


def with_seats(settings: Settings, count: int) -> Settings:
    """Changes the number of players. New seats go to those who left theirs most recently."""
    waiting = with_players(settings, settings.players).others
    return with_players(settings, (settings.players + waiting + (Player(),) * count)[:count])


def with_change(settings: Settings, seat: int, was: Player, now: Player) -> Settings:
    """Makes the change from `was` to `now` in the settings, where that player may have moved."""
    changes = {key: value for key, value in asdict(now).items() if value != getattr(was, key)}
    seats, everyone = len(settings.players), [*settings.players, *settings.others]
    same = [n for n, player in enumerate(everyone) if called(player) == called(was) != ""]
    if same and seat not in same:
        seat = same[0]
    elif not same and seat >= seats:
        return replace(settings, others=(*settings.others, now)) if changes else settings
    found = everyone[seat]
    everyone[seat] = replace(found, **changes)
    if "name" in changes and found.name not in ("", was.name, now.name):
        everyone.append(found)  # whoever typed the new name had not seen this one
    return replace(settings, players=tuple(everyone[:seats]), others=tuple(everyone[seats:]))


def seat_among(seated: tuple[Player, ...], players: tuple[Player, ...], seat: int) -> int | None:
    """Where `players[seat]` is among `seated`: by name or peg, or else renamed in the same seat."""
    calls, call = [called(player) for player in seated], called(players[seat])
    if call and call in calls:
        return seat if calls[seat : seat + 1] == [call] else calls.index(call)
    taken = {called(player) for player in players} - {""}
    return seat if seat < len(calls) and calls[seat] not in taken else None


def with_habits(player: Player, of: Player) -> Player:
    """The player with another's habits: the settings that can change in the middle of a game."""
    return replace(player, style=of.style, own_die=of.own_die)


def without_habits(player: Player) -> Player:
    return with_habits(player, Player())


def same_people(some: tuple[Player, ...], others: tuple[Player, ...]) -> bool:
    return [*map(without_habits, some)] == [*map(without_habits, others)]
