"""A remark after a move, and a recap after a win. Neither ever mocks a player."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from pidice.games.race.rules.highlights import highlight, lead_changes, mishap_beside
from pidice.games.race.rules.moves import Move, Position
from pidice.games.race.rules.track import steps_to_finish
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script

_RECAP_SENTENCES = 3


def worth_a_remark(narrator: RaceNarrator, moves: Sequence[Move]) -> str | None:
    """The key of a remark on the last move, or None if the box should make none."""
    move = moves[-1]
    player = narrator.players[move.player]
    if not narrator.remarks or player.style == "brief":
        return None
    what = highlight(narrator.board, moves)
    says_you = what and what.startswith(("near", "same"))
    # "You" would be taken to mean someone else: the box, or a waiting player who was just named.
    misheard = player.box or any(map(move.after.waits, move.skipped))
    return None if says_you and misheard else what


def tell_remark(narrator: RaceNarrator, moves: Sequence[Move], what: str) -> Script:
    """Picks the wording by the number of moves, so that a replay says the same."""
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
    return sum(islice(_recap_sentences(narrator, race, moves[-1].after), _RECAP_SENTENCES), ())


def _recap_sentences(
    narrator: RaceNarrator, race: Sequence[Move], end: Position
) -> Iterator[Script]:
    """The sentences for a recap, best first. Players who lost are praised before the winner."""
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
    """The seat that occurs most often, or None if there is a tie."""
    top = Counter(seats).most_common(2)
    return top[0][0] if top and (len(top) == 1 or top[0][1] > top[1][1]) else None
