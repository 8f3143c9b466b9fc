"""The rules of a board in words, for the voice and for the printed sheet."""

from pidice.games.race.rules.board import Board, Place
from pidice.games.race.rules.grid import Grid
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import catalogue
from pidice.narration.script import Sentence


def explain_rules(board: Board, language: str) -> list[Sentence]:
    narrator, rules = RaceNarrator(catalogue(language), board=board), board.rules
    applies = {
        "goal": True,
        **dict.fromkeys(_numbering(board.grid), board.is_grid),
        rules.first_player.replace("-", "_"): True,
        "one_die" if rules.dice == 1 else "two_dice": True,
        "ladders": board.ladders or board.learning,
        "snakes": board.snakes or board.learning,
        "places": board.places,
        "events": board.events,
        "wait": board.has_waiting_squares,
        "longest_wait": board.has_waiting_squares and rules.wait == "three throws",
        "detours": board.detours,
        "chain": rules.chain,
        rules.roll_again: rules.roll_again != "never",
        "start_on": rules.start_on,
        rules.three_sixes.replace(" ", "_"): rules.three_sixes != "play on",
        rules.meet.replace(" ", "_"): rules.meet != "share",
        rules.finish: True,
    }
    ends = {
        "start_landmark": narrator.landmark(board.start),
        "finish_landmark": narrator.landmark(board.squares),
    }
    keys = [key for key, holds in applies.items() if holds]
    said = [narrator.say(f"explain.{key}", total=rules.start_on, **ends) for key in keys]
    for roll, square in board.first_throws.items():
        key, at = f"explain.first_{len(roll)}", narrator.at(square)
        said.append(narrator.say(key, first=roll[0], second=roll[-1], at=at))
    return [sentence for sentences in said for sentence in sentences]


def _numbering(grid: Grid) -> list[str]:
    if grid.is_usual:
        return ["zigzag"] if grid.height > 1 else []
    corner = grid.corner.replace(" ", "_")
    if grid.height == 1:
        return [corner]
    shape = {
        "zigzag": "to_and_fro",
        "rows": "rows_leftward" if grid.from_right else "rows_rightward",
        "spiral": "spiral",
        "clockwise spiral": "clockwise_spiral",
    }
    return [corner, shape[grid.numbering], *["rows_counted"] * (grid.from_top or grid.is_spiral)]


def effect_in_short(place: Place, language: str) -> str:
    """A place's effect in a few words, such as "forward 5". It is empty if there is none."""
    return catalogue(language).text(f"effect.{place.effect}", amount=place.amount)


def effect_on(board: Board, place: Place, language: str) -> str:
    """A place's effect in a few words, without any square number that the board does not show."""
    if place.effect != "go_square" or (board.numbered and place.amount):
        return effect_in_short(place, language)
    narrator = RaceNarrator(catalogue(language), board=board)
    if place.amount == board.start:
        return narrator.text("effect.restart")
    return narrator.text("effect.go_at", at=narrator.at(place.amount))
