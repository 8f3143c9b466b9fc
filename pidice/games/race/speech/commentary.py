"""Following the game: a remark after a move, and a recap after a win. Neither ever mocks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from pidice.games.race.rules.highlights import highlight, lead_changes, mishap_beside
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import steps_to_finish
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script

_RECAP = 3  # sentences


def worth_a_remark(narrator: RaceNarrator, moves: Sequence[Move]) -> str | None:
    move = moves[-1]
    player = narrator.players[move.player]
    if not narrator.remarks or player.style == "brief":
        return None
    what = highlight(narrator.board, moves)
    says_you = what and what.startswith(("near", "same"))
    misheard = player.box or any(map(move.after.waits, move.skipped))  # as about someone else
    return None if says_you and misheard else what


def tell_remark(narrator: RaceNarrator, moves: Sequence[Move], what: str) -> Script:
    """The wordings take turns, so that a replay says the same."""
    keys = [key for key in narrator.catalogue.entries if key.startswith(f"remark.{what}_")]
    move = moves[-1]
    mishap = what == "near_place" and mishap_beside(narrator.board, move.legs[-1].end)
    return narrator.say(
        keys[len(moves) % len(keys)],
        name=narrator.name(move.player),
        mishap=narrator.words(f"part.mishap_{mishap}") if mishap else "",
    )


def tell_recap(narrator: RaceNarrator, moves: Sequence[Move]) -> Script:
    race = [move for move in moves if move.roll and not move.roll_off]
    return sum(islice(_worth_recalling(narrator, race, moves[-1].after), _RECAP), ())


def _worth_recalling(
    narrator: RaceNarrator, race: Sequence[Move], end: Position
) -> Iterator[Script]:
    """Those who did not win get a mention where they have earned one."""
    say, board = narrator.say, narrator.board
    if rolls := sum(move.player == end.winner for move in race):
        yield say("recap.rolls", count=rolls)
    if (changes := lead_changes(board, race)) > 1:
        yield say("recap.lead", count=changes)
    left = [steps_to_finish(board, square) for square in end.squares]
    near = (seat for seat, steps in enumerate(left) if steps in board.rules.totals)
    feats = {
        "close": (seat for seat in near if not end.waits(seat)),
        "ladders": (move.player for move in race for leg in move.legs if leg.how == "ladder"),
        "sixes": (move.player for move in race for die in move.roll if die == 6),
    }
    earned = {feat: _most_often(seats) for feat, seats in feats.items()}
    for feat, seat in sorted(earned.items(), key=lambda each: each[1] == end.winner):
        if seat is not None:
            yield say(f"recap.{feat}", name=narrator.name(seat))
    yield say("recap.well_played")
    yield say("recap.thanks")


def _most_often(seats: Iterable[int]) -> int | None:
    """Nobody, if it is a tie."""
    top = Counter(seats).most_common(2)
    return top[0][0] if top and (len(top) == 1 or top[0][1] > top[1][1]) else None
