"""Every sentence that a game can need, likeliest first, so that a slow voice can render ahead."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, product

from pidice.dialogue.next_game import ready_made
from pidice.dialogue.table import Table
from pidice.engine.dice import COUNTS, SIDES, Dice, numbered
from pidice.engine.dice_speech import tell_every_throw
from pidice.games.race.menu.find_the_square import tell_hint
from pidice.games.race.menu.pick_square import tell_span
from pidice.games.race.menu.places import place_groups
from pidice.games.race.rules.board import MOST_PLAYERS
from pidice.games.race.rules.track import steps_to_finish
from pidice.games.race.speech.explain import explain_rules
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, Sentence, Sound
from pidice.narration.words import Value, Words
from pidice.settings import COLOURS, SHAPES, SPEEDS, VOLUMES, Player

# The catalogue's tables of whole sentences, likeliest first.
_TABLES = (
    *("remark", "recap", "menu", "ask", "undo", "game", "turn", "roll", "mend", "pause", "score"),
    *("settings", "new", "dice", "setup", "teach", "find", "house", "newer"),
    *("refuse", "trouble", "phone"),
)
# What {count} runs through, where that is not the number of players.
_COUNTS: Mapping[str, Sequence[int]] = {
    **dict.fromkeys(("recap.rolls", "score.rolls", "score.best", "undo.to_break"), range(1, 101)),
    "recap.lead": range(2, 21),
    "undo.count": (*range(2, 21), *range(30, 101, 10)),
    "game.must_miss": range(1, 4),
    "dice.count": COUNTS,
    "dice.numbers": SIDES,
}
_FIRST_START = ("setup", "ask")

Choices = Mapping[str, Sequence[Value]]


def repertoire(table: Table) -> Iterator[Sentence]:
    """For a voice that can afford to have what is heard in every turn in longer phrases."""
    often = (sentence.phrased() for sentence in _sentences(_every_turn(table)))
    return _sentences(chain([often], _now_and_then(table), _on_request(table)))


def in_play(table: Table) -> Iterator[Sentence]:
    """What a game needs from its opening to its win, if nobody opens the menu."""
    return _sentences(chain(_every_turn(table), _now_and_then(table)))


def on_request(table: Table) -> Iterator[Sentence]:
    return _sentences(_on_request(table))


def _sentences(scripts: Iterable[Iterable[Sentence | Sound]]) -> Iterator[Sentence]:
    seen: set[Sentence] = set()
    for said in chain.from_iterable(scripts):
        if isinstance(said, Sentence) and said not in seen:
            seen.add(said)
            yield said


def _every_turn(table: Table) -> Iterator[Script]:
    if record := table.saved and table.record:
        narrator, way = table.narrator, record.way
        yield way.tell_opening(narrator, replace(record.game, position=record.opening))
        keys = (key for key in way.keys_in_play(narrator) if key.startswith(("roll.", "turn.")))
        yield from _filled(narrator, keys, _choices(table))
        yield from way.tell_every_move(narrator)


def _now_and_then(table: Table) -> Iterator[Script]:
    if record := table.saved and table.record:
        yield from _filled(table.narrator, record.way.keys_in_play(table.narrator), _choices(table))


def _on_request(table: Table) -> Iterator[Script]:
    narrator, choices = table.narrator, _choices(table)
    for words in map(catalogue, LANGUAGES):
        yield words.say("language.offer") + words.say("language.name")
    for name in (*(() if table.saved else _FIRST_START), *_TABLES):
        keys = (key for key in narrator.catalogue.entries if key.startswith(f"{name}."))
        yield from _filled(narrator, keys, choices)
    yield from (narrator.echo(square) for square in narrator.board.track)
    yield from _about_the_layout(narrator)
    yield (*explain_rules(narrator.board, narrator.language), *narrator.say("explain.die"))
    for dice in (*ready_made(table.settings).values(), Dice(faces=numbered(SIDES[-1]))):
        yield from tell_every_throw(narrator, dice)
    # Players who choose their pegs by button are called at once.
    pegs = {"name": [narrator.name_of(Player(peg=peg), 0) for peg in SHAPES + COLOURS]}
    yield from _filled(narrator, ("turn.next", "turn.wins"), pegs)


def _about_the_layout(narrator: Narrator) -> Iterator[Script]:
    say, board = narrator.say, narrator.board
    if board.numbered:
        for span in board.grid.spans():
            yield tell_span(narrator, span)
            yield say("ask.row_span", row_first=span[0], row_last=span[-1])
            yield from (tell_hint(narrator, square) for square in span)
        yield from (say("teach.ladder", foot=f, top=t) for f, t in board.ladders.items())
        yield from (say("teach.snake", head=h, tail=t) for h, t in board.snakes.items())
    for group in place_groups(board):
        yield say("correct.places", first_place=group[0], last_place=group[-1])
    if board.detours or not board.numbered:
        furthest = max(board.squares, *(steps_to_finish(board, s) for s in board.track))
        longest = furthest + max((detour.length for detour in board.detours), default=0)
        yield from (say("ask.steps", count=count) for count in range(1, longest + 1))


def _filled(narrator: Narrator, keys: Iterable[str], choices: Choices) -> Iterator[Script]:
    """In every possible way. An entry with a placeholder that has no choices is left out."""
    for key in keys:
        names = sorted(narrator.catalogue.placeholders(key) - {"button"})
        offered = {**choices, "count": _COUNTS[key]} if key in _COUNTS else choices
        for values in product(*(offered.get(name, ()) for name in names)):
            yield narrator.say(key, **dict(zip(names, values, strict=True)))


def _choices(table: Table) -> Choices:
    narrator, language = table.narrator, table.narrator.language
    board, dice = narrator.board, narrator.board.rules.dice
    numbers = [square for square in board.track if narrator.has_number(square)]
    characters = [text for b in (board, *table.shelf.values()) for text in b.characters]
    people = [*(Player(peg=peg) for peg in SHAPES + COLOURS), Player(box=True)]
    people += [Player(text.into(language)) for text in characters]
    people += [*narrator.players, *table.settings.players, *table.settings.others]
    return {
        "name": [narrator.name(seat) for seat in range(len(narrator.players))],
        "seat": [narrator.name_of(Player(), seat) for seat in range(MOST_PLAYERS)],
        "someone": [narrator.name_of(person, 0) for person in people],
        "roll": range(1, 7) if dice == 1 else (),
        "first": range(1, 7) if dice == 2 else (),
        "second": range(1, 7),
        "total": board.rules.totals,
        "count": range(1, MOST_PLAYERS + 1),
        "square": numbers,
        "end": [square for square in numbers if square],
        "grid": [narrator.grid(int(square)) for square in numbers if square],
        "at": [narrator.at(square) for square in board.track],
        "landmark": [narrator.landmark(s) for s in (*board.place_on, board.squares)],
        "number": list(board.place_numbered),
        "start_landmark": [narrator.landmark(board.start)],
        "foot": list(board.ladders),
        "head": list(board.snakes),
        "board": [b.name.into(language) or ref for ref, b in table.shelf.items()],
        "address": [narrator.address("0123456789.:0")],
        "code": [Words.spelt(f"1{digit}") for digit in range(10)],
        "volume": VOLUMES,
        "speed": SPEEDS,
    }
