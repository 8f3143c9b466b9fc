"""A game for learning the board by touch. It changes nothing, so the saved game is kept."""

from zlib import crc32

from pidice.dialogue.questions import Asking, Outcome, Question, written
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script

_IN_EACH_ROW = 3
_TIME_TO_FEEL = 30  # pauses


def begin_finding(table: RaceTable) -> Outcome:
    return Outcome(pages(table.narrator.say("find.intro")), then=Topic("find"), by_chance=True)


def find_the_square(table: RaceTable, chance: int) -> Asking[Outcome]:
    narrator, grid = table.narrator, table.narrator.board.grid
    say, title = narrator.say, written(narrator.say("find.title"))
    for row, squares in enumerate(grid.spans()):
        picked = sorted(squares, key=lambda square: crc32(str(square * (chance + 7)).encode()))
        news = say("find.down" if grid.from_top else "find.up")
        news = news if row and not grid.is_spiral else ()
        for square in picked[:_IN_EACH_ROW]:
            task = news + say("find.square", end=square) + narrator.echo(square)
            hint = tell_hint(narrator, square)
            answer = say("game.on_grid", grid=narrator.grid(square))
            wanted = written(say("find.square", end=square))
            for step, shown in ((task, title), (hint, wanted), (answer, wanted)):
                yield Question(
                    (), (step,), closing=say("find.back"), pauses=_TIME_TO_FEEL, title=shown
                )
            news = ()
    end = "find.middle" if grid.is_spiral else "find.bottom" if grid.from_top else "find.top"
    return Outcome(pages(say(end) + say("find.back")))


def tell_hint(narrator: RaceNarrator, square: int) -> Script:
    first, way = narrator.board.grid.straight(square)
    if narrator.board.grid.is_spiral:
        return narrator.say(f"find.side_{way}", row_first=first)
    return narrator.say("find.left" if way == "right" else "find.right", row_first=first)
