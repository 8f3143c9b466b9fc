"""Whether what was read from a saved game can be played on.

A checksum shows that a line is as it was written, but not that pidice wrote it.
"""

from typing import Any

from pidice.engine.actions import Action, Played, Revision, Seated, SetAside, Updated
from pidice.engine.game import AnyGame
from pidice.engine.scores import Score
from pidice.engine.session import Session
from pidice.settings import COLOURS, MOST_PLAYERS, SHAPES, Player


def is_sound_header(session: Session) -> bool:
    seated = 0 < len(session.players) <= MOST_PLAYERS and all(map(_is_player, session.players))
    return seated and all(map(_is_score, session.earlier_scores))


def can_follow(session: Session, action: Action) -> bool:
    match action:
        case Revision(keep, steps, game):
            is_whole = keep >= 0 and (bool(steps) or not isinstance(action, Played))
            kept = session.steps[:keep] if game else ()
            return is_whole and _can_have(session, game or session.game, kept + steps)
        case Updated(game):
            return _can_have(session.main, game, session.main.steps)
        case Seated(players):
            return len(players) == len(session.main.players) and all(map(_is_player, players))
        case SetAside(game):
            return not game.takes_turns
    return True


def _can_have(session: Session, game: AnyGame, steps: tuple[Any, ...]) -> bool:
    players = len(session.players)
    fit = (0 <= step.player < players and game.can_have(step, players) for step in steps)
    return type(game) is type(session.game) and all(fit)


def _is_player(player: Player) -> bool:
    return player.peg in ("", *SHAPES, *COLOURS)


def _is_score(score: Score) -> bool:
    counts = (score.seat, score.wins, *score.fewest_rolls.values(), *score.most_points.values())
    return _is_player(score.player) and all(count >= 0 for count in counts)
