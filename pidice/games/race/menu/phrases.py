"""What the race's menu can say about one board's layout, for a voice that renders ahead."""

from collections.abc import Iterator

from pidice.games.race.menu.find_the_square import tell_hint
from pidice.games.race.menu.pick_square import tell_span
from pidice.games.race.menu.places import place_groups
from pidice.games.race.rules.track import steps_to_finish
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script


def about_the_layout(narrator: RaceNarrator) -> Iterator[Script]:
    say, board = narrator.say, narrator.board
    yield from (narrator.echo(square) for square in board.track)
    if board.numbered:
        for span in board.grid.spans():
            yield tell_span(narrator, span)
            yield say("ask.row_span", row_first=span[0], row_last=span[-1])
            yield from (tell_hint(narrator, square) for square in span)
        for square in range(board.start, board.squares + 1):
            for key in ("correct.is_ladder", "correct.is_snake"):
                yield say(key, first_square=square, last_square=square)
        yield from (say("teach.ladder", foot=f, top=t) for f, t in board.ladders.items())
        yield from (say("teach.snake", head=h, tail=t) for h, t in board.snakes.items())
    for group in place_groups(board):
        yield say("correct.places", first_place=group[0], last_place=group[-1])
    if board.detours or not board.numbered:
        furthest = max(board.squares, *(steps_to_finish(board, s) for s in board.track))
        longest = furthest + max((detour.length for detour in board.detours), default=0)
        yield from (say("ask.steps", count=count) for count in range(1, longest + 1))
