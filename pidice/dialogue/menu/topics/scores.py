"""Who has won most?"""

from pidice.dialogue.menu.questions import Asking, Outcome, choose, confirm
from pidice.dialogue.table import Table
from pidice.engine.actions import ScoresCleared
from pidice.engine.beats import Beats, pages
from pidice.games.race.menu.pick_jump import refused
from pidice.games.race.rules.board import MOST_PLAYERS
from pidice.narration.script import Script


def tell_scores(table: Table) -> Beats:
    narrator, record = table.narrator, table.record
    wins: Script = ()
    alone: Script = ()
    for score in sorted(record.scores, key=lambda score: -score.wins):
        someone = narrator.name_of(score.player, score.seat)
        if score.wins:
            wins += narrator.say("score.wins", someone=someone, count=score.wins)
        if rolls := score.fewest_rolls.get(record.board_ref):
            alone += narrator.say("score.alone", someone=someone, count=rolls)
    return pages(wins[:MOST_PLAYERS] + alone[:MOST_PLAYERS] or narrator.say("score.none"))


def keep_or_clear(table: Table, about: int) -> Asking[Outcome]:
    narrator = table.narrator
    say = narrator.say
    options = [(say("score.keep"), False), (say("score.clear"), True)]
    if not (yield from choose(narrator, say("score.what"), options, rounds=1)):
        return Outcome()
    if not (yield from confirm(narrator, say("score.sure"))):
        return refused(narrator)
    return Outcome(pages(say("score.cleared")), ScoresCleared())
