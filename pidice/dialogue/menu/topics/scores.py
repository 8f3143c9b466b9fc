"""Reading out the scores, and clearing them."""

from pidice.dialogue.questions import Asking, Outcome, choose, confirm, refused
from pidice.dialogue.table import Table
from pidice.engine.actions import ScoresCleared
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.narration.script import Script
from pidice.settings import MOST_PLAYERS


def tell_scores(table: Table) -> Outcome:
    narrator, session = table.narrator, table.session
    wins: Script = ()
    alone: Script = ()
    for score in sorted(session.scores, key=lambda score: -score.wins):
        someone = narrator.name_of(score.player, score.seat)
        if score.wins:
            wins += narrator.say("score.wins", someone=someone, count=score.wins)
        if rolls := score.fewest_rolls.get(session.main.game.id):
            alone += narrator.say("score.alone", someone=someone, count=rolls)
        if points := score.most_points.get(session.main.game.id):
            alone += narrator.say("score.points", someone=someone, points=narrator.number(points))
    script = wins[:MOST_PLAYERS] + alone[:MOST_PLAYERS] or narrator.say("score.none")
    return Outcome(pages(script), then=Topic("scores"))


def keep_or_clear(table: Table, about: int) -> Asking[Outcome]:
    narrator = table.narrator
    say = narrator.say
    options = [(say("score.keep"), False), (say("score.clear"), True)]
    if not (yield from choose(narrator, say("score.what"), options, rounds=1)):
        return Outcome()
    if not (yield from confirm(narrator, say("score.sure"))):
        return refused(narrator)
    return Outcome(pages(say("score.cleared")), ScoresCleared())
