"""`pidice status`: the saved game. It takes no lock, so it works while the box runs."""

import json

import click

from pidice.engine.rolls import write_rolls
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.games.race.speech.turns import tell_places
from pidice.narration.catalogue import catalogue
from pidice.narration.narrator import Narrator
from pidice.narration.script import captions
from pidice.saves.game_file import read_game
from pidice.storage.home import Home


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the game as JSON.")
def status(as_json: bool) -> None:
    """Show the saved game. Exits with 1 if there is none."""
    path = Home.find().game
    found = read_game(path)
    if found.record is None:
        raise PidiceError(
            f"{path} is too damaged to read. The next game will set it aside."
            if found.damaged
            else f"There is no saved game in {path.parent}."
        )
    if found.damaged:
        click.echo(f"Part of {path} is damaged. This is what can be read.", err=True)
    record = found.record
    if as_json:
        click.echo(json.dumps(_as_data(record)))
    else:
        click.echo("\n".join(_as_text(record)))


def _as_data(record: Session) -> dict[str, object]:
    places = [seat + 1 for seat in record.game.position.places]
    data = {**summary(record), "places": places, "rolls": _rolls(record)}
    if (dice := record.dice) is None:
        return data
    return _as_data(record.in_use()) | {
        "rolls_used": len(record.throws),
        "rolls": write_rolls(record.throws),
        "dice": {"count": dice.count, "faces": dice.faces},
        "kept": data if record.way.is_a_race else None,
    }


def _as_text(record: Session) -> list[str]:
    game = [*_described(record), f"Rolls: {_rolls(record) or 'none yet'}"]
    if (dice := record.dice) is None:
        return game
    throws = ", ".join("+".join(dice.showing(roll)) for roll in record.throws)
    lines = [*_described(record.in_use()), f"Rolls: {throws or 'none yet'}"]
    return [*lines, "", "This game is kept:", *game] if record.way.is_a_race else lines


def _rolls(record: Session) -> str:
    return write_rolls(move.roll for move in record.moves if move.roll)


def summary(record: Session) -> dict[str, object]:
    position = record.game.position
    winner = None if position.winner is None else position.winner + 1
    rolls = sum(bool(move.roll) for move in record.moves)
    return {"squares": list(position.squares), "winner": winner, "rolls_used": rolls}


def _described(record: Session) -> list[str]:
    game = record.game
    narrator = Narrator(catalogue("en"), game.board, record.players)
    if not record.way.is_a_race:
        return captions(record.way.tell_opening(narrator, game))
    script = record.way.tell_pegs(narrator, game) + tell_places(narrator, game.position)
    script += () if record.is_over else record.way.tell_turn(narrator, game)
    script += narrator.say("pause.is_paused") if record.paused else ()
    return [f"Board: {game.board.name.into('en') or record.board_ref}", *captions(script)]
