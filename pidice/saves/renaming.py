"""Makes a saved game follow its board when the board has moved from a path to an id."""

import re
from collections.abc import Mapping
from typing import Any

from pidice.saves.game_file import _entry, _line, _padded


def with_boards_renamed(content: bytes, new_refs: Mapping[str, str]) -> bytes:
    """A saved game of any format, with each old path replaced. Other lines stay byte for byte."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {renamed(key): renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [renamed(item) for item in value]
        return new_refs.get(value, value) if isinstance(value, str) else value

    def renamed_line(line: bytes) -> bytes:
        entry = _entry(line.rstrip(b" \n"))
        if entry is None or renamed(entry) == entry:
            return line
        new_line = _line(renamed(entry))
        return _padded(new_line) if line.endswith(b"\n\n") else new_line

    return re.sub(rb".+\n*", lambda line: renamed_line(line[0]), content)
