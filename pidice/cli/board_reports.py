"""What `pidice board` says about a board: its odds, its contents and any warnings."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from pidice.games.race.rules.board import Board
from pidice.printing.drawing.layout import lay_out

if TYPE_CHECKING:
    from pidice.games.race.rules.odds.stats import Stats

_A_DAY = 24 * 60


def odds_report(figures: "Stats") -> Iterator[str]:
    from pidice.printing.text_art import length_plot

    players = len(figures.win_chance)
    games, give_or_take = figures.simulated_games, f" ± {figures.win_chance_error:.1%}"
    rounds = format(figures.mean_rounds, ".1f" if figures.mean_rounds < 1e6 else ".1e")
    yield "\nRolls for one peg to finish"
    yield f"  mean    {figures.mean_rolls:.6g}"
    yield f"  median  {figures.median_rolls or 'too many to count'}"
    yield f"  mode    {figures.mode_rolls or 'too many to count'}"
    yield f"  fewest  {figures.fewest_rolls}"
    if players > 1:
        yield "\nChance of winning, in order of play"
        for seat, chance in enumerate(figures.win_chance, 1):
            yield f"  seat {seat}  {chance:.{1 if games else 2}%}" + (give_or_take if games else "")
    yield (
        f"\nWith {count(players, 'player')}, a game averages {rounds} rounds:"
        f" about {_duration(figures.mean_minutes)}."
    )
    if games:
        yield (
            f"Exact figures would take too long, so {games:,} games were simulated. The error is"
            f" ± {figures.mean_rounds_error:.1f} rounds\nand ± {figures.mean_minutes_error:.1f}"
            " minutes. About 19 times in 20, the truth lies within each ±."
        )
    yield "That is an estimate of how long the box talks. Moving the pegs adds to it."
    if figures.mean_minutes > _A_DAY:
        yield "That is too long to play. Take away some of what sends pegs back."
    if sum(figures.last_round) > 0.99:
        yield ""
        yield from length_plot(figures.last_round, figures.mean_minutes / figures.mean_rounds)


def _duration(minutes: float) -> str:
    for unit, length in (("years", 365 * _A_DAY), ("days", _A_DAY), ("hours", 60)):
        if minutes >= 2 * length:
            amount = minutes / length
            return f"{amount:,.0f} {unit}" if amount < 1e9 else f"{amount:.1e} {unit}"
    return count(max(round(minutes), 1), "minute")


def contents(found: Board) -> str:
    things = {
        "square": range(found.squares),
        "ladder": found.ladders,
        "snake": found.snakes,
        "place": found.places,
        "event": found.events,
        "first throw": found.first_throws,
        "detour": found.detours,
    }
    return ", ".join(count(len(some), thing) for thing, some in things.items() if some)


def count(number: int, thing: str) -> str:
    return f"{number} {thing}" + ("" if number == 1 else "s")


def warn_if_crowded(found: Board) -> bool:
    if clash := lay_out(found).crowded:
        note(
            f"squares {clash[0]} and {clash[1]} lie on top of each other, so drawings leave"
            " [positions] aside. Move them apart."
        )
    return bool(clash)


def warn_of_unknown_pictures(found: Board) -> bool:
    from pidice.printing.colour.place_pictures import picture_names

    unknown = {place.picture.lower() for place in found.place_on.values()} - {"", *picture_names()}
    if unknown:
        missing, known = ", ".join(sorted(unknown)), ", ".join(picture_names())
        note(f"there is no picture called {missing}. The pictures are {known}.")
    return bool(unknown)


def note(text: str) -> None:
    click.echo(f"Note: {text}", err=True)
