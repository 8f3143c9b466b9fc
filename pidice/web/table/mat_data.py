"""The dice that can be tapped and the score sheet, as JSON for the Table page."""

from dataclasses import asdict

from pidice.dialogue.state import State
from pidice.dialogue.tapping import can_tap, has_marks
from pidice.engine.beats import under_way
from pidice.web.messages import Data


def mat_data(state: State) -> Data | None:
    """Like the screen, it shows a step from the moment when the box begins to tell it."""
    session = state.table.saved
    if session is None:
        return None
    progress = under_way(state.speech.beats + (state.menu.untold if state.menu else ()))
    at = progress.after if progress else session.position
    if (mat := state.table.presenter.show_mat(at)) is None:
        return None
    is_open = can_tap(state) and at == session.position
    turn = session.game.turn(at)
    return {
        "title": mat.title,
        "dice": [{"face": f, "kept": n in mat.hand.kept} for n, f in enumerate(mat.hand.faces)],
        "by_marks": [asdict(offer) for offer in mat.by_marks if is_open],
        "others": [asdict(offer) for offer in mat.others if is_open],
        "changes": session.changes,
        "has_marks": has_marks(state),
        "sheet": {**asdict(mat.sheet), "seat": turn and turn.seat},
    }
