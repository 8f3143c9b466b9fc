"""The players on a page: who is shown in each seat, and what becomes of a change to one."""

from typing import Any

from pidice.app.game_at_start import DEFAULT_PLAYERS
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.narration.narrator import Narrator
from pidice.players import with_change, with_players, with_seats, without_habits
from pidice.settings import LONGEST_NAME, MOST_PLAYERS, Player, Settings
from pidice.storage.settings.settings_file import settings_from_data
from pidice.storage.toml.problems import FaultyFileError
from pidice.web.messages import Complaint, Data, RefusedError, take
from pidice.web.words import words

KEYS = ("seats", "edits")


def seated(settings: Settings, game: Session | None) -> Settings:
    """The settings, with the players of a new game filled in if the file names none."""
    if settings.players:
        return settings
    if game:
        return with_players(settings, game.players)
    return with_seats(settings, DEFAULT_PLAYERS)


def reseated(old: Settings, changes: Data) -> Settings:
    """Applies a page's changes to the players.

    `seats` is how many play. Each of `edits` has a seat, what it showed and what was typed.
    """
    new, touched = old, set()
    count = take(changes, "seats", int) if "seats" in changes else len(new.players)
    count = min(max(count, 1), MOST_PLAYERS)
    if count > len(new.players):
        new = with_seats(new, count)
    complaints: list[Complaint] = []
    for edit in take(changes, "edits", list) if "edits" in changes else ():
        if not isinstance(edit, dict) or take(edit, "seat", int) not in range(MOST_PLAYERS):
            raise PidiceError("Each edit in the request needs a seat.")
        seat, was = edit["seat"], _read(take(edit, "was", dict))
        try:
            now = player_from(take(edit, "now", dict), seat, old)
            if old.players[seat : seat + 1] != (now,):  # equal when a save is sent again
                new = with_change(new, seat, was, now)
            touched.add(seat)
        except RefusedError as error:
            complaints += error.complaints if seat < count else ()  # hidden seats show no note
    if count < len(new.players):
        new = with_seats(new, count)
    # A seat whose edit was refused still holds its old player, who may not be the one that clashes.
    refused = {complaint.field for complaint in complaints}
    complaints += [c for c in _clashes(new, old, touched) if refused.isdisjoint(c.depends_on)]
    if complaints:
        raise RefusedError(*complaints)
    return new


def player_from(typed: Any, seat: int, settings: Settings) -> Player:
    """Reads a seat's fields. A mistake in the name is refused with the seat's number."""
    typed = typed if isinstance(typed, dict) else {"name": typed}
    name = " ".join(str(typed.get("name", "")).split())  # a pasted tab is a space
    try:
        player = _read({**typed, "name": name})
    except FaultyFileError as error:
        if error.problems[0].path[-1] != "name":
            raise
        key = "long_name" if len(name) > LONGEST_NAME else "hidden_letter"
        raise RefusedError(_complaint(settings, key, seat, "name")) from error
    if name and not player.name:
        raise RefusedError(_complaint(settings, "unseen_name", seat, "name"))
    return player


def _read(typed: Data) -> Player:
    return settings_from_data({"players": [typed]}).players[0]


def _clashes(new: Settings, old: Settings, touched: set[int]) -> list[Complaint]:
    """Complains of players whom the voice would call the same, unless it already did."""
    narrator, complaints = Narrator.of(new, new.players), []
    calls = [narrator.name_of(p, n).caption.casefold() for n, p in enumerate(new.players)]
    now, before = [*map(without_habits, new.players)], [*map(without_habits, old.players)]
    for later, player in enumerate(new.players):
        for first, other in enumerate(new.players[:later]):
            same_peg = player.peg and player.peg == other.peg and not (player.name or other.name)
            is_old = later < len(before) and all(now[n] == before[n] for n in (first, later))
            if is_old or not (same_peg or calls[first] == calls[later]):
                continue
            blamed = first in touched and later not in touched
            seat, twin = (first, later) if blamed else (later, first)
            is_box = player.box and other.box and not same_peg
            part = "name" if player.name or other.name else "box" if is_box else "peg"
            complaints.append(_complaint(new, f"same_{part}", seat, part, twin))
            break
    return complaints


def _complaint(settings: Settings, key: str, seat: int, part: str, twin: int = -1) -> Complaint:
    text = words(settings.language or "en").text
    return Complaint(
        text(f"problem.{key}", number=seat + 1, other=twin + 1, most=LONGEST_NAME),
        field=f"players.{seat}.{part}",
        depends_on=tuple(
            f"players.{n}.{each}" for n in (seat, twin) for each in ("name", part) if n >= 0
        ),
    )
