"""The answers given so far to a run of questions, kept through a power cut."""

import json
from pathlib import Path

from pidice.dialogue.table import Table
from pidice.engine.topic import Topic
from pidice.files import json_table, read_stored, write_durably
from pidice.narration.catalogue import LANGUAGES
from pidice.saves import answer_migrations

FORMAT = 2
_LARGEST = 2**20


def write_answers(path: Path, topic: Topic | None, table: Table) -> None:
    if topic is None:
        path.unlink(missing_ok=True)
        return
    data = {
        "format": FORMAT,
        "asked_of": _asked_of(table),
        "topic": topic.name,
        "about": topic.about,
        "answers": topic.answers,
    }
    write_durably(path, json.dumps(data).encode())


def read_answers(path: Path, table: Table) -> Topic | None:
    """Returns None if the answers are damaged, have been acted on, or fit other questions."""
    try:
        data = json_table(read_stored(path, _LARGEST))
        topic = Topic(data["topic"], data["about"], tuple(data["answers"]))
        counts = type(topic.about) is int and all(map(_is_answer, (topic.about, *topic.answers)))
        if not (counts and isinstance(topic.name, str)):
            return None
        if data["format"] == 1:
            return answer_migrations.converted(topic, data["asked_of"], _asked_of(table), table)
        return topic if (data["format"], data["asked_of"]) == (FORMAT, _asked_of(table)) else None
    except (OSError, LookupError, TypeError, ValueError, StopIteration):
        return None  # a lost answer is only asked for again


def _is_answer(answer: object) -> bool:
    if isinstance(answer, str):
        return answer.isascii() and answer.isdecimal() and len(answer) < 10
    return type(answer) is int and answer >= 0


def _asked_of(table: Table) -> object:
    """What the lists of options were made from. Answers are only valid for the same lists."""
    if table.saved:
        return table.saved.main.changes
    settings = table.settings
    return [
        settings.language,
        settings.board,
        len(settings.players),
        *table.shelf,
        *LANGUAGES,
    ]
