"""`pidice status`: the saved game. It takes no lock, so it works while the box runs."""

import json

import click

from pidice.dialogue.table import Table
from pidice.engine.rolls import write_actions
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.games.all_games import KINDS
from pidice.narration.script import captions
from pidice.saves.game_file import read_game
from pidice.settings import Settings
from pidice.storage.home import Home


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the game as JSON.")
def status(as_json: bool) -> None:
    """Show the saved game. Exits with 1 if there is none."""
    path = Home.find().game
    found = read_game(path)
    if found.session is None:
        raise PidiceError(
            f"{path} is too damaged to read. The next game will set it aside."
            if found.damaged
            else f"There is no saved game in {path.parent}."
        )
    if found.damaged:
        click.echo(f"Part of {path} is damaged. This is what can be read.", err=True)
    session = found.session
    if as_json:
        click.echo(json.dumps(_as_data(session)))
    else:
        click.echo("\n".join(_as_text(session)))


def summary(session: Session) -> dict[str, object]:
    """The keys that `status` and `replay` share. Seats are counted from 1."""
    winners = [seat + 1 for seat in session.ranking[0]] if session.ranking else []
    return {
        **session.game.summary(session.position),
        "winner": winners[0] if winners else None,
        "winners": winners,
        "turn": session.turn and session.turn.seat + 1,
        "rolls_used": len(write_actions(session.steps)),
    }


def _as_data(session: Session) -> dict[str, object]:
    places = [seat + 1 for seats in session.ranking for seat in seats]
    data = {**summary(session), "places": places, "rolls": " ".join(write_actions(session.steps))}
    if session.game.takes_turns:
        return data
    return data | {"kept": session.kept and _as_data(session.kept)}


def _as_text(session: Session) -> list[str]:
    table = Table(KINDS, Settings("en"), {}, session)
    presenter, at = table.presenter, session.position
    script = presenter.tell_position(at) + presenter.tell_result(at)
    if session.turn and not session.game.takes_turns:
        assert session.turn.dice
        throws = ", ".join("+".join(session.turn.dice.showing(step.roll)) for step in session.steps)
        kept = ["", "This game is kept:", *_as_text(session.kept)] if session.kept else []
        return [*captions(script), f"Rolls: {throws or 'none yet'}", *kept]
    script += () if session.is_over else presenter.tell_turn(at)
    script += table.narrator.say("pause.is_paused") if session.paused else ()
    rolls = " ".join(write_actions(session.steps)) or "none yet"
    return [f"Board: {presenter.title}", *captions(script), f"Rolls: {rolls}"]
