"""A game from given rolls and choices, told exactly as the box would tell it."""

from pidice.dialogue import game_beats
from pidice.dialogue.table import Table
from pidice.engine.actions import Played
from pidice.engine.beats import Beats
from pidice.engine.rolls import read_action, split_actions
from pidice.engine.session import Session
from pidice.narration.script import Script


def transcript(table: Table, actions: str) -> tuple[Session, list[Script]]:
    """The opening and each step. Forced choices are listed too, and rolls after the end ignored."""
    scripts = [_script(game_beats.opening(table) + game_beats.turn(table))]
    for number, word in enumerate(split_actions(actions), 1):
        session = table.session
        if session.turn is None:
            break
        step = session.game.play(session.position, read_action(word, session.turn, number))
        table = table.after(Played(len(session.steps), (step,)))
        scripts.append(_script(game_beats.played(table)))
    return table.session, scripts


def _script(beats: Beats) -> Script:
    return tuple(said for beat in beats for said in beat.script)
