"""Stored answers of format 1, converted as they are read. No other code knows of them.

An answer is a place in a list, and some lists have changed since. Each answer that still means
exactly one thing is carried over. From the first that does not, the box asks again.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pidice.dialogue.menu.pick_game import game_title
from pidice.dialogue.menu.topics import FIRST_START, topic_named
from pidice.dialogue.questions import Asking, Question
from pidice.dialogue.table import Table
from pidice.engine.topic import Topic
from pidice.games.race.menu.pick_jump import kinds_from
from pidice.games.race.menu.pick_square import pick_square
from pidice.games.race.menu.places import place_groups
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Square
from pidice.narration.catalogue import LANGUAGES
from pidice.narration.script import Sentence

Answers = tuple[int, ...]

_LANGUAGES = ("en", "da", "nb")  # in the order of the first question


def converted(topic: Topic, asked_of: Any, now_asked_of: Any, table: Table) -> Topic | None:
    """None if the game or the settings have changed since the answers were given."""
    old = tuple(map(int, topic.answers))
    if topic.name == FIRST_START:
        same_settings = table.saved is None and asked_of[:3] == now_asked_of[:3]
        return _first_start(table, old, asked_of[3:]) if same_settings else None
    if asked_of != now_asked_of or not (table.saved and isinstance(table.saved.game, Race)):
        return None
    race = RaceTable.of(table)
    match topic.name, old:
        case "different", (0, *answers):
            return _without_lone_squares(table, Topic("elsewhere", answers=tuple(answers)))
        case "different", (1, *answers):
            return Topic("no jump", answers=tuple(answers))
        case "different", (2,):
            return Topic("jump")
        case "different", (2, landing, *answers):
            return _jump(race, landing, tuple(answers))
        case "unknown square", _:
            return _unknown_square(race, topic.about, old)
        case "claim" | "place", _:
            return _claim(race, topic.name, old)
        case "teach" | "check" | "count up", _:
            return _without_lone_squares(table, topic)
    return None


def _question(table: Table, topic: Topic) -> Question:
    """The one that these answers lead to."""
    asking = topic_named(table, topic.name)(table, topic.about)
    question = next(asking)
    for answer in topic.answers:
        question = asking.send(answer)
    return question


def _options(table: Table, topic: Topic) -> list[Sentence]:
    """The first sentence of each option of the question that these answers lead to."""
    firsts = (option[0] for option in _question(table, topic).options)
    return [first for first in firsts if isinstance(first, Sentence)]


def _answered(topic: Topic, *answers: int | str) -> Topic:
    return replace(topic, answers=(*topic.answers, *answers))


def _first_start(table: Table, answers: Answers, old_shelf: list[str]) -> Topic:
    """The boards were one list then, and the question about the sheet came before the players."""
    topic, chosen = Topic(FIRST_START), table
    if table.settings.language is None and answers:
        language, answers = _LANGUAGES[answers[0]], answers[1:]
        topic = _answered(topic, LANGUAGES.index(language))
        chosen = replace(table, settings=replace(table.settings, language=language))
    if table.settings.board in old_shelf:
        return _answered(topic, *answers) if table.settings.board in table.shelf else topic
    race = table.shelf.get(old_shelf[answers[0]]) if answers else None
    if not isinstance(race, Race):
        return topic
    say, keys = chosen.narrator.say, table.kind_of(race).menu.name_on_box(race)
    title = say("setup.a_board", board=game_title(chosen, race))
    for wanted in (say(keys[0]), title) if keys else (title,):
        options = _question(table, topic).options
        if options.count(wanted) != 1:
            return topic
        topic = _answered(topic, options.index(wanted))
    if race.board.numbered or not race.board.places:
        return _answered(topic, *answers[1:])
    topic = _answered(topic, *answers[2:])
    asks_about_sheet = _options(table, topic)[0].key == "setup.own_track"
    return _answered(topic, *answers[1:2]) if asks_about_sheet else topic


def _without_lone_squares(table: Table, old: Topic) -> Topic:
    """Format 1 asked "Which square?" even where there was only one to choose."""
    topic, answers = replace(old, answers=()), list(map(int, old.answers))
    while answers and not _question(table, topic).reads_back:
        chosen = _options(table, topic)[answers[0]]
        topic = _answered(topic, answers.pop(0))
        chose_a_row = chosen.key in ("ask.a_row", "ask.row_span")
        if chose_a_row and answers and _options(table, topic)[0].key != "ask.number":
            del answers[0]
    return topic


def _unknown_square(race: RaceTable, older: int, answers: Answers) -> Topic:
    """It offered the squares that the box had asked about, and "Nothing" before the two kinds."""
    newest_first = (race.moves[n] for n in sorted(race.last_moves().values(), reverse=True))
    asked = [(move.player, at) for move in newest_first if (at := race.unknown_square(move))]
    answers = answers if older else (0, *answers)
    if len(asked) != older + 1 or not answers:
        return Topic("jump")
    (seat, square), narrator = asked[answers[0]], race.narrator
    landed = narrator.say("correct.landed", name=narrator.name(seat), at=narrator.at(square))
    landing = _question(race.whole, Topic("jump")).options.index(landed)
    return _jump(race, landing, (answers[1] - 1, *answers[2:]) if answers[1:] else ())


def _jump(race: RaceTable, landing: int, answers: Answers) -> Topic:
    """`answers` chose a snake or a ladder, then its end. Today the end alone is asked for."""
    topic, narrator = Topic("jump", answers=(landing,)), race.narrator
    at = _options(race.whole, Topic("jump"))[landing].values["at"]
    numbered = (square for square in race.board.track if narrator.has_number(square))
    start = next((square for square in numbered if narrator.at(square) == at), None)
    if start is None:
        return _answered(topic, *answers)
    if not answers[1:]:
        return topic
    is_ladder = kinds_from(race.board, start)[answers[0]] == "ladder"
    ends = partial(pick_square, narrator, (), start, is_ladder)
    if (end := _end_of(ends(), answers[1:])) is not None:
        return _answered(topic, str(end))
    in_row = _end_of(ends(), (*answers[1:], 0))  # only the row had been chosen
    first = race.board.grid.spans()[race.board.grid.span_of(int(in_row or 0))][0]
    rows = [row.values["row_first"] for row in _options(race.whole, topic)]
    return _answered(topic, rows.index(first))


def _end_of(asking: Asking[Square], answers: Sequence[int]) -> Square | None:
    """None if these answers do not yet point at one square."""
    try:
        next(asking)
        for answer in answers:
            asking.send(answer)
    except StopIteration as end:
        square: Square = end.value
        return square
    return None


def _claim(race: RaceTable, name: str, answers: Answers) -> Topic:
    """Both topics ask whose move it was, unless only one player has moved."""
    moved = sorted(race.last_moves().values(), reverse=True)
    whose = answers[: len(moved) > 1]
    topic, chosen = Topic("claim", answers=whose), answers[len(whose) :]
    if not chosen:
        return topic
    if name == "claim":  # its list began with "Menu"
        return _answered(topic, chosen[0] - 1) if chosen[0] else topic
    board, square = race.board, _places_ahead(race, moved[whose[0] if whose else 0])[chosen[0]]
    if square == board.squares:
        return _answered(topic, len(place_groups(board)))
    return topic if square is None else _answered(topic, str(board.place_on[square].number))


def _places_ahead(race: RaceTable, index: int) -> list[Square | None]:
    """The first release's one list of places. It began after the last that this player reached."""
    board, move = race.board, race.moves[index]
    squares: list[Square | None] = [
        board.place_numbered[n].square for n in sorted(board.place_numbered)
    ]
    squares.append(board.squares)
    own = [each for each in race.moves[: index + 1] if each.player == move.player and each.legs]
    if own and own[-1].legs[-1].how != "restart":
        cut = squares.index(own[-1].legs[-1].end) + 1
        squares = squares[cut:] + squares[:cut]
    squares[1:1] = [None] * bool(move.claimed)  # "On no place after all"
    return squares
