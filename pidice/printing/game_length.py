"""How long the box talks in a game: the words of every move, weighted by how often it is made.

Rendering them all would be too slow on a Pi, so their length is estimated.
"""

from dataclasses import replace
from random import Random

from pidice.errors import PidiceError
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.moves import Move, RaceState
from pidice.games.race.rules.odds.chain import Timer
from pidice.games.race.rules.odds.race import Effort
from pidice.games.race.rules.odds.remembered_rolls import count_others_named
from pidice.games.race.rules.odds.stats import Stats, stats
from pidice.games.race.rules.track import MEETING
from pidice.games.race.speech import turns
from pidice.games.race.speech.commentary import tell_remark, worth_a_remark
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, seconds_to_say
from pidice.printing.progress import Progress, quietly
from pidice.settings import Player, Settings

_MOST_LEGS = 12  # the rest of a longer chain is taken to be like its beginning
_NAMES = ("Anna", "Ben", "Clara", "David", "Emma", "Finn", "Greta", "Hugo")
_SEED = 1
_ROUGHLY = 10_000  # rolls, for a length that is only given in whole minutes


def timed_stats(
    board: Board,
    players: int,
    language: str,
    rolls: int = Effort.rolls,
    progress: Progress = quietly,
) -> Stats:
    effort = Effort(rolls, Random(_SEED).random, progress)
    return stats(board, players, move_timer(board, language), effort)


def playable(board: Board, players: int, language: str) -> Stats | None:
    """Quick, and so rough where pegs affect one another. None if a game takes more than a day."""
    try:
        figures = timed_stats(board, players, language, _ROUGHLY)
    except PidiceError:
        return None
    return figures if figures.mean_minutes <= 24 * 60 else None


def move_timer(board: Board, language: str) -> Timer:
    narrator = RaceNarrator.on(board, Narrator.of(Settings(language), tuple(map(Player, _NAMES))))
    known: dict[object, float] = {}

    def seconds(move: Move) -> float:
        if (kind := _kind(move)) not in known:
            told = replace(move, legs=move.legs[:_MOST_LEGS])
            whole = seconds_to_say(_turn(narrator, told))
            known[kind] = whole * len(move.legs) / len(told.legs)
        return known[kind]

    return seconds


def _kind(move: Move) -> object:
    """Moves that land on one square, and do the same to the others, are told much alike."""
    legs, after = move.legs, move.after
    landing = [(leg.how, leg.end) for leg in legs[:2] if leg.how not in MEETING]
    company = after.squares.count(legs[-1].end)
    others = company, count_others_named(move)
    return *landing, len(legs), legs[-1].how, move.again, others


def _turn(narrator: RaceNarrator, move: Move) -> Script:
    """A missed throw is counted with the move that lost it, so that one peg's chain can see it."""
    after, seat = move.after, move.player
    move = replace(move, skipped=tuple(s for s in move.skipped if s == seat or after.waits(s)))
    script = sum(turns.tell_move(narrator, move), ()) + turns.tell_outcome(narrator, move)
    if what := worth_a_remark(narrator, [move]):  # only those that need no earlier move
        script += tell_remark(narrator, [move], what)
    script += turns.tell_turn(
        narrator, RaceState(narrator.board, after), turns.names_who_is_next(move)
    )
    script += narrator.say("turn.skipped", name=narrator.name(seat)) * -after.owed[seat]
    return script + turns.tell_exactly(narrator, replace(after, turn=seat))
