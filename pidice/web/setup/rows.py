"""Events and first throws as the editor's rows hold them, where every value is text."""

from dataclasses import replace

from pidice.errors import PidiceError
from pidice.games.race.rules.board import MOST_SQUARES, Board, Place, Square, Text
from pidice.games.race.rules.effects import EFFECTS
from pidice.storage.toml.typed_values import as_number
from pidice.web.messages import Data, take

CHOICES = {name: effect.amount for name, effect in EFFECTS.items() if effect.typed}

Throw = tuple[tuple[int, ...], int]  # the dice, and the square that they lead to


def rows_of(board: Board, language: str) -> Data:
    events = [
        {
            "was": str(event.square),
            "square": str(event.square),
            "effect": event.effect,
            "amount": str(event.amount) if CHOICES[event.effect] else "",
            "name": event.name.into(language),
            "story": event.story.into(language),
        }
        for event in board.events
    ]
    throws = [
        {"first": str(roll[0]), "second": "".join(map(str, roll[1:])), "to": str(end)}
        for roll, end in board.first_throws.items()
    ]
    return {"events": events, "first_throws": throws}


def events_in(form: Data, base: Board) -> tuple[Place, ...]:
    """The form's events. Each keeps its picture and its other languages, which no row shows."""
    known = {str(event.square): event for event in base.events}
    language, events = take(form, "language", str), []
    for row in _rows(form, "events"):
        if (effect := take(row, "effect", str)) not in CHOICES:
            raise PidiceError(f"effect must be one of {', '.join(CHOICES)}.")
        was = known.get(take(row, "was", str), Place(0, 0))
        event = replace(
            was,
            square=_square(take(row, "square", str), base),
            effect=effect,
            amount=number(row.get("amount")) if CHOICES[effect] else 0,
            name=retyped(was.name, take(row, "name", str), language),
            story=retyped(was.story, take(row, "story", str), language),
        )
        events.append(event)
    return tuple(events)


def throws_in(form: Data, base: Board) -> list[Throw]:
    throws = []
    for row in _rows(form, "first_throws"):
        dice = [take(row, "first", str), *filter(None, [take(row, "second", str)])]
        if not all(1 <= number(die) <= 6 for die in dice):
            raise PidiceError("A die shows 1 to 6.")
        throws.append((tuple(sorted(map(number, dice))), number(row.get("to"))))
    return throws


def number(raw: object) -> int:
    """The whole number that was typed, or else -1, which the board's checks then report."""
    found = as_number(raw)
    return int(found) if found is not None and found.is_integer() else -1


def _rows(form: Data, key: str) -> list[Data]:
    if len(rows := take(form, key, list)) > MOST_SQUARES:
        raise PidiceError(f"{key} can have at most {MOST_SQUARES} rows.")
    return [take({key: row}, key, dict) for row in rows]


def _square(typed: str, base: Board) -> Square:
    return typed.strip() if typed.strip() in base.side_squares else number(typed)


def retyped(text: Text, typed: str, language: str) -> Text:
    """`text` with new words in one language. Emptying the field removes it in all of them."""
    typed = " ".join(typed.split())
    if typed == text.into(language):
        return text
    if not typed:
        return Text()
    is_translated = any(text.versions)  # otherwise one wording stands for every language
    return Text({**text.versions, language: typed} if is_translated else {"": typed})
