"""All that a race can say, for a voice that renders ahead and for a family that records it."""

from collections.abc import Iterator

from pidice.engine.presenter import Values
from pidice.games.race.rules.effects import EFFECTS
from pidice.games.race.rules.highlights import MISHAPS
from pidice.games.race.rules.moves import Position, RaceState, every_move, play
from pidice.games.race.speech.legs import tell_legs
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script


def keys_in_play(narrator: RaceNarrator, tracked: bool) -> list[str]:
    """The sentences that these players can meet on this board, besides those of the moves."""
    on_own_sheet = ["turn.claim", "game.is_at", "game.untracked"]
    return _turn_keys(narrator) + (_tracked_keys(narrator) if tracked else on_own_sheet)


def _turn_keys(narrator: RaceNarrator) -> list[str]:
    rules, players = narrator.board.rules, narrator.players
    effects = {place.effect for place in narrator.board.place_on.values()}
    throws = [EFFECTS[effect].throws for effect in effects]
    rolls_off = len(players) > 1 and rules.first_player == "roll-off"
    has_own_dice = rules.dice == 2 and any(player.own_die for player in players)
    return _needed(
        ("roll.one game.rolled_one", rules.dice == 1),
        ("roll.two roll.total game.rolled_two", rules.dice == 2),
        ("roll.starts roll.tie", rolls_off),
        (f"turn.{rules.roll_again}", rules.roll_again != "never"),
        ("turn.extra", max(throws, default=0) > 0),
        ("turn.skipped game.must_miss", min(throws, default=0) < 0),
        ("turn.freed turn.all_wait turn.waiting", "wait" in effects),
        ("turn.waited_out turn.skipped", "wait" in effects and rules.wait == "three throws"),
        ("move.third_six move.void move.restart", rules.three_sixes != "play on"),
        ("turn.box_again", any(player.box for player in players)),
        ("turn.first_die turn.other_die roll.just_two", has_own_dice),
        ("turn.play_on", len(players) > 1),
        ("turn.play_again score.rolls score.new_best score.best", len(players) == 1),
    )


def _tracked_keys(narrator: RaceNarrator) -> list[str]:
    board, players, meet = narrator.board, narrator.players, narrator.board.rules.meet
    return _needed(
        ("game.is_at", True),
        ("turn.shared", len(players) > 1),
        ("turn.exactly", board.rules.finish != "pass"),
        ("turn.go_on", any(player.style == "guided" for player in players)),
        ("turn.count", any(player.style == "counting" for player in players)),
        ("turn.unknown", board.learning),
        ("move.bumped game.put", meet == "bump"),
        ("move.swapped game.put", meet == "swap"),
        ("game.put_box", meet in ("bump", "swap") and any(player.box for player in players)),
        ("move.turned_back move.brief move.restart", meet == "turn back"),
        # A correction can put a snake or a ladder anywhere.
        ("move.ladder move.snake", board.numbered),
        ("move.leads move.climb move.slide", board.is_grid),
        ("move.brief", board.grid.from_top or board.grid.is_spiral),
    )


def _needed(*groups: tuple[str, bool]) -> list[str]:
    return [key for keys, is_needed in groups if is_needed for key in keys.split()]


def tell_every_move(narrator: RaceNarrator, tracked: bool) -> Iterator[Script]:
    board = narrator.board
    if tracked:
        moves = every_move(board)
    else:
        yield from (narrator.say("move.steps", count=total) for total in board.rules.totals)
        ready = RaceState(board, Position((board.start,), 0, (0,)), tracked=False)
        moves = [play(ready, (1,) * board.rules.dice, (s,))[1].legs for s in board.place_on]
    for style in dict.fromkeys(player.style for player in narrator.players):
        for legs in moves:
            yield from tell_legs(narrator, legs, style, says_where=tracked)


def values(narrator: RaceNarrator) -> Values:
    """Every value that each placeholder in the race's sentences can have on this board."""
    board, dice = narrator.board, narrator.board.rules.dice
    numbers = [square for square in board.track if narrator.has_number(square)]
    return {
        "roll": range(1, 7) if dice == 1 else (),
        "first": range(1, 7) if dice == 2 else (),
        "second": range(1, 7),
        "total": board.rules.totals,
        "square": numbers,
        "end": [square for square in numbers if square],
        "grid": [narrator.grid(int(square)) for square in numbers if square],
        "at": [narrator.at(square) for square in board.track],
        "landmark": [narrator.landmark(s) for s in (*board.place_on, board.squares)],
        "number": list(board.place_numbered),
        "start_landmark": [narrator.landmark(board.start)],
        "mishap": [narrator.words(f"part.mishap_{mishap}") for mishap in MISHAPS],
        "foot": list(board.ladders),
        "head": list(board.snakes),
        "recap.rolls:count": range(1, 101),
        "recap.lead:count": range(2, 21),
        "game.must_miss:count": range(1, 4),
    }
