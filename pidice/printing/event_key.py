"""Lists a board's events and house rules for a printed sheet."""

from pidice.games.race.rules.board import Board, Place
from pidice.games.race.speech.explain import explain_rules
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import catalogue

_HOUSE_RULES = ("start_on", "lose_the_throw", "back_to_start", "bump", "swap", "turn_back")
_HOUSE_KEYS = [f"explain.{key}" for key in (*_HOUSE_RULES, "longest_wait", "first_1", "first_2")]


def house_rules_in_words(board: Board, language: str) -> list[str]:
    """The sentences for the house rules and first throws, which no square shows."""
    return [rule.caption for rule in explain_rules(board, language) if rule.key in _HOUSE_KEYS]


def group_alike_events(board: Board) -> list[list[Place]]:
    """Events that differ only in their square go together."""
    groups: dict[str, list[Place]] = {}
    for event in board.events:
        kind = event.name, event.story, event.effect, event.amount, event.picture
        groups.setdefault(repr(kind), []).append(event)
    return list(groups.values())


def where_events_lie(board: Board, events: list[Place], language: str) -> str:
    """Names the events' squares by number. An event with no number or name gets a landmark."""
    narrator = RaceNarrator(catalogue(language), board=board)
    numbers = [str(event.square) for event in events if narrator.has_number(event.square)]
    parts = [narrator.text("print.squares", count=len(numbers), numbers=", ".join(numbers))]
    return "; ".join(
        parts[: len(numbers)]
        + [
            narrator.at(event.square).caption
            for event in events
            if not (narrator.has_number(event.square) or event.name.versions)
        ]
    )
