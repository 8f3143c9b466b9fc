"""What the Table page needs in order to move a race's pegs on the picture of its board."""

import hashlib

from pidice.dialogue.table import Table
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.effects import effect_of
from pidice.games.race.rules.moves import Position
from pidice.games.race.rules.track import Leg, ahead, behind
from pidice.games.race.speech.legs import tell_legs
from pidice.narration.script import Sentence, Sound
from pidice.web.messages import Data


def tracked_board(table: Table) -> Board | None:
    race = table.saved and table.saved.game
    return race.board if isinstance(race, Race) and race.tracked else None


def board_key(board: Board, language: str) -> str:
    """A short text that changes whenever the board's picture does."""
    return hashlib.sha256(repr((board, language)).encode()).hexdigest()[:16]


def cue(part: Sentence | Sound) -> str:
    """How the page recognises this part of the speech."""
    return part.caption if isinstance(part, Sentence) else part.value


def last_move(table: Table, told: Position) -> Data | None:
    """Each leg has its peg, its squares, and the part of the speech at which the peg sets off."""
    so_far = RaceTable.of(table)
    session, narrator = so_far.session, so_far.narrator
    if not session.news:
        return None
    move = so_far.moves[-1]
    style, squares = session.players[move.player].style, told.squares
    legs: list[Data] = []
    untold = 0
    for index, leg in enumerate(move.legs):
        if leg.start != leg.end:
            script = tell_legs(narrator, (leg,) if index else move.legs, style)[0]
            starts_at = cue(script[0]) if script else ""
            seat, way = move.player if leg.seat is None else leg.seat, path(so_far.board, leg)
            legs.append({"how": leg.how, "seat": seat, "cue": starts_at, "path": way})
            if untold or (told is not so_far.position and leg.start == squares[seat]):
                untold += 1
    return {
        "number": session.changes,
        "seat": move.player,
        "legs": legs,
        "told": len(legs) - untold,
    }


def path(board: Board, leg: Leg) -> list[Square]:
    """Every square that the peg touches after its first."""
    if along := effect_of(leg).along:
        go = ahead if along > 0 else behind
        return list(dict.fromkeys(go(board, leg.start, n) for n in range(1, leg.steps + 1)))
    return [leg.end]
