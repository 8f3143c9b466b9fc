"""Who has won most, and each player's best game alone. Every game hands them on to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pidice.players import called
from pidice.settings import Player


@dataclass(frozen=True)
class Score:
    player: Player
    seat: int  # tells players apart who have neither a name nor a peg
    wins: int = 0
    fewest_rolls: Mapping[str, int] = field(default_factory=dict)  # alone, by the game's id
    most_points: Mapping[str, int] = field(default_factory=dict)  # likewise

    def belongs_to(self, player: Player, seat: int) -> bool:
        return (called(self.player) or self.seat) == (called(player) or seat)


Scores = tuple[Score, ...]


def score_of(scores: Scores, player: Player, seat: int) -> Score:
    known = next((score for score in scores if score.belongs_to(player, seat)), None)
    return replace(known, player=player, seat=seat) if known else Score(player, seat)


def with_win(scores: Scores, player: Player, seat: int) -> Scores:
    score = score_of(scores, player, seat)
    return _with(scores, replace(score, wins=score.wins + 1))


def with_game_alone(scores: Scores, player: Player, game_id: str, rolls: int) -> Scores:
    score = score_of(scores, player, 0)
    best = min(rolls, score.fewest_rolls.get(game_id, rolls))
    return _with(scores, replace(score, fewest_rolls={**score.fewest_rolls, game_id: best}))


def with_points_alone(scores: Scores, player: Player, game_id: str, points: int) -> Scores:
    score = score_of(scores, player, 0)
    best = max(points, score.most_points.get(game_id, points))
    return _with(scores, replace(score, most_points={**score.most_points, game_id: best}))


def _with(scores: Scores, score: Score) -> Scores:
    return *(other for other in scores if not other.belongs_to(score.player, score.seat)), score
