"""The answers given so far to a run of questions, kept through a power cut."""

import json
from pathlib import Path

from pidice.dialogue.table import Table
from pidice.engine.topic import Topic
from pidice.files import json_table, read_stored, write_durably
from pidice.games.shelf import READY
from pidice.saves.migrations import converted

FORMAT = 1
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
    """None if they are damaged, have been acted on, or would now answer other questions."""
    try:
        data = json_table(read_stored(path, _LARGEST))
        topic = Topic(data["topic"], data["about"], tuple(data["answers"]))
        current = data["format"] == FORMAT and data["asked_of"] == _asked_of(table)
        counts = all(type(n) is int and n >= 0 for n in (topic.about, *topic.answers))
    except (OSError, LookupError, TypeError):  # a lost answer is only asked for again
        return None
    return converted(topic) if current and counts and isinstance(topic.name, str) else None


def _asked_of(table: Table) -> object:
    """Answers are places in lists, and this is what those lists were made from."""
    if table.saved:
        return table.saved.main.changes
    settings = table.settings
    return [
        settings.language,
        settings.board,
        len(settings.players),
        *(id for id in table.shelf if id not in READY),
    ]
